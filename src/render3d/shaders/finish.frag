// From light to the colours of the screen.

// ToneMapping.
const int NEUTRAL = 0;
const int FILMIC = 1;

uniform sampler2D u_source;
uniform sampler2D u_glow;
uniform float u_exposure;
uniform float u_bloom;
uniform int u_tone_mapping;
// What shows where the scene covers nothing, in linear light.
uniform vec4 u_backdrop;

in vec2 v_uv;
out vec4 o_color;

// The Khronos PBR Neutral curve. It takes away the 4% that any surface mirrors, and bends only above the knee.
vec3 neutral(vec3 light) {
    const float KNEE = 0.76;
    const float ROOM = 1.0 - KNEE;
    float least = min(min(light.r, light.g), min(light.b, 0.08));
    light -= least - least * least / 0.16;
    float peak = max(max(light.r, light.g), light.b);
    if (peak <= KNEE) return light;
    float bent = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM);
    return mix(vec3(bent), light * bent / peak, 1.0 / (0.15 * (peak - bent) + 1.0));
}

// Narkowicz's fit of the ACES curve.
vec3 filmic(vec3 light) {
    light *= 0.6;
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
}

void main() {
    vec4 scene = texture(u_source, v_uv);
    vec3 light = max(scene.rgb * u_exposure + texture(u_glow, v_uv).rgb * u_bloom, 0.0);
    if (u_tone_mapping == NEUTRAL) light = neutral(light);
    if (u_tone_mapping == FILMIC) light = filmic(light);
    light = clamp(light + u_backdrop.rgb * (1.0 - scene.a), 1e-10, 1.0);
    vec3 color = mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));

    // Less than half a step of noise hides the bands in a sky, and leaves exact colours as they are.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))) - 0.5;
    o_color = vec4(color + grain * scene.a * 0.7 / 255.0, 1.0);
}
