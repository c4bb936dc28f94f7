// The light of the sky, and the fog before it.

uniform sampler2D u_blurred_sky;

vec2 sky_uv(vec3 direction) {
    return panorama_uv(direction) + vec2(frame.sky_rotation / (2.0 * PI), 0.0);
}

vec3 sky_band(vec2 uv, float band) {
    float margin = 0.5 * BANDS / float(textureSize(u_blurred_sky, 0).y);
    return textureLod(u_blurred_sky, vec2(uv.x, (band + clamp(uv.y, margin, 1.0 - margin)) / BANDS), 0.0).rgb;
}

// What a surface of that roughness reflects from around `direction`.
vec3 sky_light(vec3 direction, float roughness) {
    vec2 uv = sky_uv(direction);
    float band = min(floor(roughness * BANDS), BANDS - 1.0);
    vec3 sharper = band == 0.0 ? panorama_at(uv, 2.0 * roughness * roughness) : sky_band(uv, band - 1.0);
    return mat3(frame.sky_colors) * mix(sharper, sky_band(uv, band), roughness * BANDS - band);
}

// What a matte surface receives: at full roughness, the GGX lobe is the cosine lobe.
vec3 sky_irradiance(vec3 normal) {
    return mat3(frame.sky_colors) * sky_band(sky_uv(normal), BANDS - 1.0);
}

// The part of the sky that is behind this pixel.
vec3 sky_direction() {
    vec2 across = (gl_FragCoord.xy * frame.pixel_size * 2.0 - 1.0) * frame.sky_spread;
    return mat3(frame.camera_axes) * normalize(vec3(across, -1.0));
}

// The colour to blend into the frame, premultiplied. What only adds light covers nothing, not even with fog.
vec4 through_fog(vec3 light, float alpha, bool adds, vec3 position) {
    float covers = adds ? 0.0 : 1.0;
    light = clamp(light, 0.0, BRIGHTEST);
    if (frame.fog_density > 0.0) {
        float range = mix(depth_of(position), length(position), frame.perspective);
        vec3 sky = mat3(frame.sky_colors) * panorama_at(sky_uv(sky_direction()), 0.04);
        vec3 fog = mix(sky, frame.fog_color.rgb, frame.fog_color.a);
        light = mix(fog * covers, light, exp(-frame.fog_density * max(range - frame.fog_start, 0.0)));
    }
    return vec4(light, covers) * alpha;
}
