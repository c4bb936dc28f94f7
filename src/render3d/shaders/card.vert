// Four texels a Card: see card_list.hpp.
uniform usamplerBuffer u_cards;
uniform int u_upright;

out vec3 v_position;
out vec2 v_uv;
flat out vec4 v_color;

vec4 texel(int index) {
    return uintBitsToFloat(texelFetch(u_cards, gl_VertexID / 4 * 4 + index));
}

void main() {
    vec4 place = texel(0);
    vec4 shape = texel(1);
    vec4 picture = texel(2);
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2 % 2);
    vec2 offset = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w)) * ((corner - shape.zw) * shape.xy);

    vec3 right = frame.camera_axes[0].xyz;
    vec3 up = frame.camera_axes[1].xyz;
    if (u_upright != 0) {
        right = unit_or_zero(vec3(right.x, 0.0, right.z));
        up = vec3(0.0, 1.0, 0.0);
    }
    v_position = (place.xyz - frame.eye) + right * offset.x + up * offset.y;
    v_uv = picture.xy + vec2(corner.x, 1.0 - corner.y) * picture.zw;
    v_color = to_linear(texel(3));
    gl_Position = u_to_clip * vec4(v_position, 1.0);
}
