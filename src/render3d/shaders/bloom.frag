// One step down or up a chain of ever smaller pictures: four filtered taps, less the light under the threshold.

// Keeps a glint of one pixel from flashing over the whole picture.
const float LIMIT = 50.0;

uniform sampler2D u_source;
uniform vec2 u_reach;
uniform float u_threshold;
uniform float u_gain;

in vec2 v_uv;
out vec4 o_color;

vec3 tap(vec2 side) {
    vec3 light = texture(u_source, v_uv + side * u_reach).rgb * u_gain;
    float peak = max(max(light.r, light.g), light.b);
    return peak > u_threshold ? light * min(peak - u_threshold, LIMIT) / peak : vec3(0.0);
}

void main() {
    o_color = vec4((tap(vec2(-1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0))) / 4.0, 0.0);
}
