// parameters: the rim's colour, and its width in texels.
vec4 effect(vec2 uv) {
    vec2 reach = parameters.w / picture_size();
    float rim = 0.0;
    for (float angle = 0.0; angle < 6.28; angle += 0.393)
        rim = max(rim, color_at(uv + reach * vec2(cos(angle), sin(angle))).a);
    vec4 color = color_at(uv);
    return vec4(mix(parameters.rgb, color.rgb, color.a), max(rim, color.a));
}
