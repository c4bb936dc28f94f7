// From sRGB.
vec4 to_linear(vec4 color) {
    vec3 curve = pow((max(color.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(color.rgb / 12.92, curve, step(0.04045, color.rgb)), color.a);
}
