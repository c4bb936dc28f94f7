// AlphaMode.
const int OPAQUE = 0;
const int ADD = 3;

uniform sampler2D u_card_maps[SLOTS];

in vec3 v_position;
in vec2 v_uv;
flat in vec4 v_color;
flat in vec4 v_region;
flat in int v_alpha_mode;
flat in int v_slot;
flat in float v_seed;
out vec4 o_color;

// Half a texel inside the region, so that its neighbours in a sheet do not bleed in.
vec2 uv_in(sampler2D map) {
    vec2 margin = min(0.5 / vec2(textureSize(map, 0)), (v_region.zw - v_region.xy) / 2.0);
    return clamp(v_uv, v_region.xy + margin, v_region.zw - margin);
}

// GLSL indexes samplers only by constants, so the choice is spelled out.
#define READ(map) textureGrad(map, uv_in(map), along_x, along_y)
#define TRY_SLOT(slot) if (slot < SLOTS && v_slot == slot) return READ(u_card_maps[slot % SLOTS]);

vec4 filtered_texel() {
    vec2 along_x = dFdx(v_uv);
    vec2 along_y = dFdy(v_uv);
    TRY_SLOT(1) TRY_SLOT(2) TRY_SLOT(3) TRY_SLOT(4) TRY_SLOT(5) TRY_SLOT(6) TRY_SLOT(7)
    return READ(u_card_maps[0]);
}

void main() {
    vec4 texel = filtered_texel();
    if (v_alpha_mode != OPAQUE) texel.rgb /= max(texel.a, 1e-4);
    vec4 color = texel * v_color;
#ifdef SOLID
    float is_kept = mask(u_card_maps[0], uv_in(u_card_maps[0]), texel.a, v_color.a, 0.5, v_seed);
    color.a = v_alpha_mode == OPAQUE ? 1.0 : is_kept;
#endif
    if (color.a <= 0.0) discard;
    o_color = through_fog(color.rgb, min(color.a, 1.0), v_alpha_mode == ADD, v_position);
}
