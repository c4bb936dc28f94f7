// Turns the picture over, with ripples that grow towards the viewer.
vec4 effect(vec2 uv) {
    float wave = sin(24.0 / (uv.y + 0.25) + time * 2.0 + 1.5 * sin(uv.x * 9.0 + time));
    vec3 mirrored = color_at(vec2(uv.x + wave * 0.012 * uv.y, 1.0 - uv.y)).rgb;
    return vec4(mix(mirrored, vec3(0.02, 0.08, 0.16), 0.5 + 0.05 * wave), 1.0);
}
