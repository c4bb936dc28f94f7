// Four texels a Card: see card_list.hpp.
uniform usampler2D u_cards;

out vec3 v_position;
out vec2 v_uv;
flat out vec4 v_color;
// The corners of its part of the texture.
flat out vec4 v_region;
flat out int v_alpha_mode;
flat out int v_slot;
flat out float v_seed;

uvec4 texel(int index) {
    return texelFetch(u_cards, keel_texel(gl_VertexID / 4 * 4 + index), 0);
}

void main() {
    vec4 place = uintBitsToFloat(texel(0));
    vec3 size_and_brightness = uintBitsToFloat(texel(1).xyz);
    ivec3 style = ivec3(uvec3(texel(1).w) >> uvec3(0u, 8u, 16u) & 255u);
    vec4 picture = uintBitsToFloat(texel(2));
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2 % 2);
    vec2 offset = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w)) * ((corner - 0.5) * size_and_brightness.xy);

    vec3 right = frame.camera_axes[0].xyz;
    vec3 up = frame.camera_axes[1].xyz;
    if (style.y != 0) {
        right = unit_or_zero(vec3(right.x, 0.0, right.z));
        up = vec3(0.0, 1.0, 0.0);
    }
    v_position = (place.xyz - frame.eye) + right * offset.x + up * offset.y;
    v_uv = picture.xy + vec2(corner.x, 1.0 - corner.y) * picture.zw;
    v_region = vec4(min(picture.xy, picture.xy + picture.zw), max(picture.xy, picture.xy + picture.zw));
    v_color = to_linear(uintBitsToFloat(texel(3))) * vec4(vec3(size_and_brightness.z), 1.0);
    v_alpha_mode = style.x;
    v_slot = style.z;
    v_seed = seed_of(0, place.xyz);
    gl_Position = u_to_clip * vec4(v_position, 1.0);
}
