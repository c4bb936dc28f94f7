// AlphaMode.
const int OPAQUE = 0;
const int MASK = 1;
const int ADD = 3;

uniform sampler2D u_color_map;
uniform int u_alpha_mode;
uniform float u_brightness;

in vec3 v_position;
in vec2 v_uv;
flat in vec4 v_color;
out vec4 o_color;

void main() {
    vec4 texel = texture(u_color_map, v_uv);
    if (u_alpha_mode != OPAQUE) texel.rgb /= max(texel.a, 1e-4);
    vec4 color = texel * v_color;
    if (u_alpha_mode == OPAQUE) color.a = 1.0;
    if (u_alpha_mode == MASK) color.a = step(0.5, color.a);
    if (color.a <= 0.0) discard;
    o_color = through_fog(color.rgb * u_brightness, min(color.a, 1.0), u_alpha_mode == ADD, v_position);
}
