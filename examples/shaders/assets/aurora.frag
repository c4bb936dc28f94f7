// A picture made from nothing but `uv` and `time`.
vec4 effect(vec2 uv) {
    vec3 sky = mix(vec3(0.03, 0.03, 0.12), vec3(0.13, 0.12, 0.33), uv.y);
    for (float veil = 0.0; veil < 3.0; veil += 1.0) {
        float hem = 0.3 + 0.12 * veil + 0.1 * sin(uv.x * (5.0 + veil) + time * 0.3 + veil * 2.0);
        float above = hem - uv.y;
        float folds = 0.75 + 0.25 * sin(uv.x * 70.0 + 5.0 * sin(uv.x * 13.0 + veil + time * 0.5));
        float glow = smoothstep(-0.03, 0.02, above) * exp(-7.0 * max(above, 0.0));
        sky += mix(vec3(0.1, 0.9, 0.55), vec3(0.6, 0.2, 0.9), clamp(above * 4.0, 0.0, 1.0)) * glow * folds * 0.35;
    }
    return vec4(sky, 1.0);
}
