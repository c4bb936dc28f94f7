// Averages a pixel's samples. One that is brighter than the screen can show counts for less, or it would flood
// the pixel and leave the edge as jagged as before.

uniform sampler2DMS u_source;
out vec4 o_color;

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 color = texelFetch(u_source, ivec2(gl_FragCoord.xy), i);
        float weight = 1.0 / max(max(color.r, color.g), max(color.b, 1.0));
        sum += color * weight;
        total += weight;
    }
    o_color = sum / total;
}
