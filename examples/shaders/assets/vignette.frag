vec4 effect(vec2 uv) {
    return vec4(color_at(uv).rgb * (1.0 - 0.7 * smoothstep(0.35, 0.8, distance(uv, vec2(0.5)))), 1.0);
}
