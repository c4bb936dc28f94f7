// The GPU averages a pixel's samples evenly, so one that is brighter than the screen can show floods the pixel,
// and leaves the edge as jagged as before. WebGL cannot read the samples. But a pixel on an edge is a mix of its
// darkest and its brightest neighbour, so this finds that mix, and counts what is too bright for less.

uniform sampler2D u_source;
out vec4 o_color;

float peak_of(vec4 color) {
    return max(max(color.r, color.g), color.b);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(u_source, 0) - 1;
    vec4 own = texelFetch(u_source, pixel, 0);
    vec4 dark = own;
    vec4 bright = own;
    for (int side = 0; side < 4; ++side) {
        ivec2 way = (side < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (side % 2 * 2 - 1);
        vec4 other = texelFetch(u_source, clamp(pixel + way, ivec2(0), last), 0);
        if (peak_of(other) < peak_of(dark)) dark = other;
        if (peak_of(other) > peak_of(bright)) bright = other;
    }

    float samples = float(SAMPLES) * (peak_of(own) - peak_of(dark)) / max(peak_of(bright) - peak_of(dark), 1e-4);
    // An edge covers whole samples. The slope of a highlight seldom does, and is left as it is.
    float is_edge = 1.0 - smoothstep(0.05, 0.15, abs(samples - round(samples)));
    float share = round(samples) / float(SAMPLES);
    vec2 weights = vec2(1.0 - share, share) / max(vec2(peak_of(dark), peak_of(bright)), 1.0);
    vec4 weighted = mix(dark, bright, weights.y / (weights.x + weights.y));
    // As a ratio, which is 1 wherever nothing is too bright, even if the pixel is no such mix.
    o_color = own * mix(vec4(1.0), (weighted + 1e-4) / (mix(dark, bright, share) + 1e-4), is_edge);
}
