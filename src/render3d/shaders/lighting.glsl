// glTF's metallic-roughness model, under the suns, the local lights and the sky.

// Lighting in lighting.hpp describes these.
const int SLICES = 32;
uniform sampler2D u_lights;
uniform usampler2D u_light_masks;
// The four cascades, two by two.
uniform sampler2DShadow u_shadows;
// As in Cascades, in volumes.hpp.
const float DEPTH_IN_CUBES = 64.0;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;
    // The reflectance when seen head-on.
    vec3 specular;
    float roughness;
};

// Times pi, so that a light of intensity 1 shows a matte surface in its own colour.
vec3 reflected(Surface surface, vec3 to_light) {
    vec3 halfway = unit_or_zero(to_light + surface.to_eye);
    float n_l = clamp(dot(surface.normal, to_light), 0.0, 1.0);
    float n_v = clamp(dot(surface.normal, surface.to_eye), 1e-4, 1.0);
    float n_h = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float alpha = surface.roughness * surface.roughness;
    float alpha2 = alpha * alpha;

    float peak = alpha / max(1.0 - n_h * n_h + n_h * n_h * alpha2, alpha2);
    float visibility = 0.5 / (n_l * sqrt(mix(n_v * n_v, 1.0, alpha2)) + n_v * sqrt(mix(n_l * n_l, 1.0, alpha2)));
    float grazing = pow(clamp(1.0 - dot(halfway, to_light), 1e-6, 1.0), 5.0);
    return n_l * (surface.diffuse * (1.0 - mix(0.04, 1.0, grazing)) +
                  mix(surface.specular, vec3(1.0), grazing) * peak * peak * visibility);
}

float shadow_tap(float u, float v, float depth) {
    return textureLod(u_shadows, vec3(u, v, depth), 0.0);
}

float light_in_cascade(int index, vec3 position, vec3 normal) {
    vec4 cascade = frame.cascades[index];
    float texel = 1.0 / float(textureSize(u_shadows, 0).x);
    // Lifted off the surface, which would otherwise shadow itself under the filter's outer taps.
    vec3 lifted = position + normal * (1.5 * 4.0 * cascade.w * texel);
    vec3 place = (mat3(frame.sun_axes) * lifted - cascade.xyz) / cascade.w * 0.5 + 0.5;
    place.xy = (place.xy + vec2(index % 2, index / 2)) * 0.5;
    place.z = 1.0 - (1.0 - place.z) / DEPTH_IN_CUBES;

    // A box of three texels a side covers four by four. A well-placed filtered tap weighs two by two of those.
    vec2 corner = floor(place.xy / texel - 0.5);
    vec2 part = place.xy / texel - 0.5 - corner;
    vec2 low = (corner - 0.5 + 1.0 / (2.0 - part)) * texel;
    vec2 high = (corner + 1.5 + part / (1.0 + part)) * texel;
    vec2 share = (1.0 + part) / 3.0;
    vec2 lower = vec2(shadow_tap(low.x, low.y, place.z), shadow_tap(high.x, low.y, place.z));
    vec2 upper = vec2(shadow_tap(low.x, high.y, place.z), shadow_tap(high.x, high.y, place.z));
    return dot(mix(lower, upper, share.y), vec2(1.0 - share.x, share.x));
}

// The last tenth of each cascade fades into the next, and the last into full light.
float sunlight_at(vec3 position, vec3 normal) {
    float depth = depth_of(position) - frame.near_plane;
    float light = 0.0;
    float left = 1.0;
    for (int index = int(dot(step(frame.cascade_ends, vec4(depth)), vec4(1.0))); index < 4 && left > 0.0; ++index) {
        float share = left * clamp((1.0 - depth / frame.cascade_ends[index]) * 10.0, 0.0, 1.0);
        light += share * light_in_cascade(index, position, normal);
        left -= share;
    }
    return light + left;
}

// `normal` is the one without the normal map.
vec3 light_of_suns(Surface surface, vec3 normal, bool receives_shadows) {
    vec3 sum = vec3(0.0);
    for (int sun = 0; sun < frame.sun_count; ++sun) {
        vec3 light = reflected(surface, frame.to_suns[sun].xyz) * frame.sun_colors[sun].rgb;
        if (sun == frame.shadowed_sun && receives_shadows) light *= sunlight_at(surface.position, normal);
        sum += light;
    }
    return sum;
}

vec3 light_of_lamp(Surface surface, int lamp) {
    vec4 place = texelFetch(u_lights, keel_texel(lamp * 3), 0);
    vec4 color = texelFetch(u_lights, keel_texel(lamp * 3 + 1), 0);
    vec4 axis = texelFetch(u_lights, keel_texel(lamp * 3 + 2), 0);
    vec3 to_light = unit_or_zero(place.xyz - surface.position);
    float nearness = max(1.0 - distance(place.xyz, surface.position) / place.w, 0.0);
    float cone = smoothstep(0.0, 1.0, dot(axis.xyz, to_light) * color.w + axis.w);
    return reflected(surface, to_light) * color.rgb * nearness * nearness * cone;
}

vec3 light_of_lamps(Surface surface) {
    float ahead = sqrt(max(depth_of(surface.position) - frame.near_plane, 0.0) / frame.light_reach);
    ivec3 slice = ivec3(min(vec3(gl_FragCoord.xy * frame.pixel_size, ahead), 0.999) * float(SLICES));
    ivec3 first = (slice + ivec3(0, SLICES, 2 * SLICES)) * frame.light_words;
    vec3 sum = vec3(0.0);
    for (int word = 0; word < frame.light_words; ++word) {
        uint lamps = texelFetch(u_light_masks, keel_texel(first.x + word), 0).r & texelFetch(u_light_masks, keel_texel(first.y + word), 0).r &
                     texelFetch(u_light_masks, keel_texel(first.z + word), 0).r;
        while (lamps != 0u) {
            uint lowest = lamps & (~lamps + 1u);
            lamps ^= lowest;
            // This GLSL cannot count bits, but a float's exponent does.
            sum += light_of_lamp(surface, word * 32 + (floatBitsToInt(float(lowest)) >> 23) - 127);
        }
    }
    return sum;
}

// The split-sum approximation, with Karis's fit of its table. What a rough surface would lose between its
// facets is given back, so a white object in an even sky is exactly as bright as the sky.
vec3 light_of_sky(Surface surface) {
    float n_v = clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0);
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 table = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y) + fit.zw;
    vec3 mirrored = (surface.specular * table.x + table.y) * mix(vec3(1.0), vec3(1.0 / (table.x + table.y)), surface.specular);

    // A rough lobe leans towards the normal.
    float lean = surface.roughness * surface.roughness;
    vec3 direction = unit_or_zero(mix(reflect(-surface.to_eye, surface.normal), surface.normal, lean));
    return mirrored * (sky_light(direction, surface.roughness) + frame.ambient.rgb) +
           (1.0 - mirrored) * surface.diffuse * (sky_irradiance(surface.normal) + frame.ambient.rgb);
}
