layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv;
layout(location = 4) in vec2 a_second_uv;
layout(location = 5) in vec4 a_color;
layout(location = 6) in vec4 a_joints;
layout(location = 7) in vec4 a_weights;

// MeshList in mesh_list.hpp describes these three.
uniform usampler2D u_order;
uniform sampler2D u_instances;
uniform sampler2D u_extras;
// For each target and vertex, the change of position and of normal.
uniform sampler2D u_morphs;
// Where the draw starts in u_order.
uniform int u_first;
uniform int u_morph_count;
uniform int u_vertex_count;

// A fading mesh is drawn by two programs, whose depths must be equal.
invariant gl_Position;

out vec3 v_position;
out vec3 v_normal;
out vec4 v_tangent;
// The middle of a pixel that is partly covered may lie outside the triangle, in another part of an atlas.
centroid out vec4 v_uvs;
centroid out vec4 v_color;
// Mesa's llvmpipe corrects a centroid for the perspective of the pixel's middle, which can push it out again.
// This is 1 at each vertex, so it carries the same error, and a division takes that out.
centroid out float v_centroid_scale;
#ifdef NORMAL_MAP
// At the same point as v_position, so that their derivatives agree.
out vec4 v_middle_uvs;
#endif
#ifdef MASKED
flat out float v_seed;
#endif
flat out vec4 v_tint;
flat out float v_receives_shadows;
flat out int v_side;

// Three rows. A point times this is the moved point.
mat3x4 matrix_at(int texel) {
    return mat3x4(texelFetch(u_extras, keel_texel(texel), 0),
                  texelFetch(u_extras, keel_texel(texel + 1), 0),
                  texelFetch(u_extras, keel_texel(texel + 2), 0));
}

// The quaternion may have any length.
mat3x4 matrix_of(vec3 position, vec4 rotation, vec3 scale) {
    vec3 doubled = rotation.xyz * 2.0 / max(dot(rotation, rotation), 1e-30);
    vec3 x = doubled * rotation.x;
    vec3 y = doubled * rotation.y;
    vec3 z = doubled * rotation.z;
    vec3 w = doubled * rotation.w;
    return mat3x4(vec4(vec3(1.0 - y.y - z.z, x.y - w.z, x.z + w.y) * scale, position.x),
                  vec4(vec3(x.y + w.z, 1.0 - x.x - z.z, y.z - w.x) * scale, position.y),
                  vec4(vec3(x.z - w.y, y.z + w.x, 1.0 - x.x - y.y) * scale, position.z));
}

void main() {
    int entry = int(texelFetch(u_order, keel_texel(u_first + gl_InstanceID), 0).r);
    int instance = entry / 4 * 4;
    vec4 first = texelFetch(u_instances, keel_texel(instance), 0);
    vec4 second = texelFetch(u_instances, keel_texel(instance + 1), 0);
    vec4 third = texelFetch(u_instances, keel_texel(instance + 2), 0);
    int extras = int(third.z);

    vec3 position = a_position;
    vec3 normal = a_normal;
#ifdef MORPHED
    for (int target = 0; target < u_morph_count; ++target) {
        float weight = texelFetch(u_extras, keel_texel(extras + target), 0).x;
        if (weight == 0.0) continue;
        int texel = (target * u_vertex_count + gl_VertexID) * 2;
        position += texelFetch(u_morphs, keel_texel(texel), 0).xyz * weight;
        normal += texelFetch(u_morphs, keel_texel(texel + 1), 0).xyz * weight;
    }
    extras += u_morph_count;
#endif

#ifdef SKINNED
    ivec4 joints = ivec4(a_joints) * 3 + extras;
    mat3x4 rows = matrix_at(joints.x) * a_weights.x + matrix_at(joints.y) * a_weights.y +
                  matrix_at(joints.z) * a_weights.z + matrix_at(joints.w) * a_weights.w;
#else
    mat3x4 rows = extras >= 0 ? matrix_at(extras)
                              : matrix_of(first.xyz, vec4(first.w, second.xyz), vec3(second.w, third.xy));
#endif

    mat3 axes = transpose(mat3(rows));
    vec3 origin = vec3(rows[0].w, rows[1].w, rows[2].w);
    v_position = axes * position + (origin - frame.eye);
    gl_Position = u_to_clip * vec4(v_position, 1.0);
#if defined(DEPTH_ONLY) && !defined(FADING)
    // What is nearer to the sun than a shadow map reaches is flattened onto its near plane, and still casts.
    gl_Position.z = max(gl_Position.z, -0.999);
#endif

    // Cofactors keep normals upright under any scale, even a flat one, but a mirror turns them inwards.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v_normal = unit_or_zero(cofactors * normal) * handedness;
    v_tangent = vec4(unit_or_zero(axes * a_tangent.xyz), a_tangent.w * handedness);
    v_uvs = vec4(a_uv, a_second_uv);
    // A constant would be folded into the fragment shader.
    v_centroid_scale = float(gl_Position != vec4(0.0));
#ifdef NORMAL_MAP
    v_middle_uvs = v_uvs;
#endif
#ifdef MASKED
    v_seed = seed_of(gl_VertexID, origin);
#endif
    v_color = a_color;
    v_tint = to_linear(texelFetch(u_instances, keel_texel(instance + 3), 0));
    v_receives_shadows = third.w;
    v_side = entry - instance;
}
