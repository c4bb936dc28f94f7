// Copies what a 2D camera drew. Its colours were multiplied by alpha as sRGB, and are wanted so as light.

uniform sampler2D u_source;
uniform int u_is_color;
out vec4 o_color;

void main() {
    vec4 texel = texelFetch(u_source, ivec2(gl_FragCoord.xy), 0);
    // What was added can be brighter than its alpha.
    float scale = max(max(texel.r, texel.g), max(max(texel.b, texel.a), 1e-4));
    o_color = u_is_color != 0 ? vec4(to_linear(texel / scale).rgb * scale, texel.a) : texel;
}
