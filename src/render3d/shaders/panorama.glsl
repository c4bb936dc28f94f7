// An equirectangular picture of the sky, and its blurred copies for roughness 0.2 to 1, stacked in bands.

const float BANDS = 5.0;

uniform sampler2D u_panorama;

vec2 panorama_uv(vec3 direction) {
    return vec2(0.5 + atan(direction.x, 1e-20 - direction.z) / 6.2831853,
                acos(clamp(direction.y, -1.0, 1.0)) / 3.14159265);
}

// Averaged over `angle` radians.
vec3 panorama_at(vec2 uv, float angle) {
    float height = float(textureSize(u_panorama, 0).y);
    float level = log2(max(angle * height / 3.14159265, 1.0));
    // It repeats from side to side, but must not from pole to pole.
    float margin = min(0.5 * exp2(ceil(level)) / height, 0.5);
    return textureLod(u_panorama, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), level).rgb;
}
