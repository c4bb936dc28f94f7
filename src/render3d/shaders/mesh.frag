// AlphaMode, and Side in mesh_shape.hpp.
const int OPAQUE = 0;
const int MASK = 1;
const int ADD = 3;
const int BACK = 1;
const int FRONT = 2;

struct Placement {
    vec4 matrix;
    vec2 offset;
    vec2 set_shares;
};

// It mirrors MaterialBlock in scene_painter.cpp.
layout(std140) uniform Material {
    vec4 color;
    vec3 emissive;
    float roughness;
    float metallic;
    float normal_strength;
    float occlusion_strength;
    float alpha_cutoff;
    int alpha_mode;
    Placement placements[5];
} material;

uniform vec4 u_uv_bounds;
uniform sampler2D u_color_map;
uniform sampler2D u_normal_map;
uniform sampler2D u_metallic_roughness_map;
uniform sampler2D u_occlusion_map;
uniform sampler2D u_emissive_map;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_tangent;
centroid in vec4 v_uvs;
centroid in vec4 v_color;
centroid in float v_centroid_scale;
#ifdef NORMAL_MAP
in vec4 v_middle_uvs;
#endif
#ifdef MASKED
flat in float v_seed;
#endif
flat in vec4 v_tint;
flat in float v_receives_shadows;
flat in int v_side;

out vec4 o_color;

vec2 uv_of(int map, vec4 uvs) {
    vec4 matrix = material.placements[map].matrix;
    vec2 uv = mat2(uvs.xy, uvs.zw) * material.placements[map].set_shares;
    return mat2(matrix.xy, matrix.zw) * uv + material.placements[map].offset;
}

vec2 uv_of(int map) {
    vec4 uvs = v_uvs / v_centroid_scale;
    // Coverage is rounded to a fraction of a pixel, so even a covered sample can lie just over the edge.
    return uv_of(map, vec4(clamp(uvs.xy, u_uv_bounds.xy, u_uv_bounds.zw), uvs.zw));
}

// The colour of the vertices and the map. Its alpha is 0 or 1, unless the material blends or adds.
vec4 painted() {
    vec4 color = max(v_color, 0.0);
    vec4 texel = vec4(1.0);
#ifdef COLOR_MAP
    texel = texture(u_color_map, uv_of(0));
    if (material.alpha_mode != OPAQUE) texel.rgb /= max(texel.a, 1e-4);
#endif
#if defined(MASKED) && defined(COLOR_MAP)
    float alpha = mask(u_color_map, uv_of(0), texel.a, material.color.a * color.a, material.alpha_cutoff, v_seed);
#elif defined(MASKED)
    float alpha = step(material.alpha_cutoff, material.color.a * color.a);
#else
    float alpha = material.alpha_mode == OPAQUE ? 1.0 : color.a * texel.a;
#endif
    return vec4(color.rgb * texel.rgb, alpha);
}

vec3 emitted() {
#ifdef OTHER_MAPS
    return material.emissive * texture(u_emissive_map, uv_of(4)).rgb;
#else
    return material.emissive;
#endif
}

#if !defined(UNLIT) && !defined(DEPTH_ONLY)

vec3 mapped_normal(vec3 normal) {
#ifdef NORMAL_MAP
    // With no tangents, the directions in which the image's x grows and its y falls serve.
    vec2 uv = uv_of(1, v_middle_uvs);
    vec2 along_x = dFdx(uv);
    vec2 along_y = dFdy(uv);
    float flip = along_x.x * along_y.y < along_x.y * along_y.x ? -1.0 : 1.0;
    vec3 right = (dFdx(v_position) * along_y.y - dFdy(v_position) * along_x.y) * flip;
    vec3 up = (dFdx(v_position) * along_y.x - dFdy(v_position) * along_x.x) * flip;
    if (v_tangent.w != 0.0) {
        right = v_tangent.xyz;
        up = cross(normal, right) * v_tangent.w;
    }
    right = unit_or_zero(right - normal * dot(normal, right));
    up = unit_or_zero(up - normal * dot(normal, up));
    vec3 texel = texture(u_normal_map, uv_of(1)).xyz * 2.0 - 1.0;
    return unit_or_zero(mat3(right, up, normal) * vec3(texel.xy * material.normal_strength, texel.z));
#else
    return normal;
#endif
}

vec3 shade(vec3 color) {
    float facing = gl_FrontFacing ? 1.0 : -1.0;
    vec3 face = unit_or_zero(cross(dFdx(v_position), dFdy(v_position)));
    vec3 front = dot(v_normal, v_normal) > 1e-6 ? normalize(v_normal) : face * facing;

    vec2 finish = vec2(material.roughness, material.metallic);
    float openness = 1.0;
#ifdef OTHER_MAPS
    finish *= texture(u_metallic_roughness_map, uv_of(2)).gb;
    openness = mix(1.0, texture(u_occlusion_map, uv_of(3)).r, material.occlusion_strength);
#endif
    finish = clamp(finish, vec2(0.04, 0.0), vec2(1.0));

    // Where the normal turns fast across a pixel, a highlight is widened so that it does not sparkle.
    float turning = 0.25 * (dot(dFdx(front), dFdx(front)) + dot(dFdy(front), dFdy(front)));
    float roughness = sqrt(sqrt(min(pow(finish.x, 4.0) + min(turning, 0.1), 1.0)));

    Surface surface = Surface(v_position, mapped_normal(front) * facing,
                              unit_or_zero(mix(frame.camera_axes[2].xyz, -v_position, frame.perspective)),
                              color * (1.0 - finish.y), mix(vec3(0.04), color, finish.y), roughness);
    return light_of_suns(surface, front * facing, v_receives_shadows > 0.0) + light_of_lamps(surface) +
           light_of_sky(surface) * openness;
}

#endif

// Pixels are discarded last, since their neighbours' derivatives need them.
void main() {
    vec4 paint = painted();
    vec4 color = material.color * paint;
    if (material.alpha_mode == OPAQUE || material.alpha_mode == MASK) color.a = paint.a;
    color = vec4(color.rgb * v_tint.rgb, min(color.a * v_tint.a, 1.0));
#ifdef DEPTH_ONLY
    o_color = color;
#else
#ifndef UNLIT
    color.rgb = shade(color.rgb);
#endif
    o_color = through_fog(color.rgb + emitted(), color.a, material.alpha_mode == ADD, v_position);
#endif

#if defined(DISCARDS) && defined(FADING)
    // Only what would be solid without the fade hides anything.
    if (paint.a < 0.99) discard;
#elif defined(DISCARDS) && defined(DEPTH_ONLY)
    if (color.a < 0.5) discard;
#elif defined(DISCARDS)
    if (color.a <= 0.0 || v_side == (gl_FrontFacing ? BACK : FRONT)) discard;
#endif
}
