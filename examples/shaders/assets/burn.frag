// Eats the picture away along a glowing edge, and gives it back.
vec4 effect(vec2 uv) {
    float grain = sin(uv.x * 23.0 + 2.0 * sin(uv.y * 19.0)) * sin(uv.y * 27.0 + 2.0 * sin(uv.x * 13.0));
    float left = uv.y - uv.x * 0.5 + grain * 0.09 - 0.45 * sin(time) - 0.2;
    vec4 color = color_at(uv);
    vec3 ember = mix(vec3(1.0, 0.95, 0.6), vec3(0.95, 0.25, 0.05), smoothstep(0.0, 0.05, left));
    return vec4(mix(ember, color.rgb, smoothstep(0.04, 0.1, left)), color.a * smoothstep(0.0, 0.01, left));
}
