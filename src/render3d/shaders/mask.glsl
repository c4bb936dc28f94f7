// From afar, the alpha that is filtered over a wire fence reaches the cutoff nowhere. But it is about the share
// of the texels that do, so that share of the pixels is kept.

// The Wrap of the mask's map, on each axis.
uniform vec2 u_mask_wraps;

// Not textureLod: with anisotropy on, some drivers filter that too.
float unfiltered_alpha(sampler2D map, vec2 uv, vec2 size) {
    uv = mix(uv, fract(uv), equal(u_mask_wraps, vec2(1.0)));
    uv = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(u_mask_wraps, vec2(2.0)));
    return texelFetch(map, ivec2(clamp(uv * size, vec2(0.0), size - 1.0)), 0).a;
}

// 1 if this pixel is kept, else 0. `filtered` is the map's alpha at `uv`, and `factor` multiplies it. With
// different seeds, layers fill each other's gaps.
float mask(sampler2D map, vec2 uv, float filtered, float factor, float cutoff, float seed) {
    vec2 size = vec2(textureSize(map, 0));
    float texels_a_pixel = max(length(dFdx(uv) * size), length(dFdy(uv) * size));
    float is_far = clamp(texels_a_pixel - 1.0, 0.0, 1.0);

    // One texel shows what the cutoff adds to an alpha here, or takes from it. Amid its like, it speaks for all.
    float own = unfiltered_alpha(map, uv, size);
    float passes = step(cutoff, own * factor);
    bool is_typical = abs(own - 0.5) < 0.49 && abs(own - filtered) < 0.15;
    float share = is_typical ? passes : (filtered + passes - own) * step(cutoff, factor);

    float threshold = fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)) + seed);
    return step(0.002 + 0.996 * threshold, mix(step(cutoff, filtered * factor), share, is_far));
}
