// Convolves the panorama with the GGX lobe of each band's roughness. Each sample reads the mipmap that is as
// wide as its share of the lobe, so a small bright sun leaves no speckles.

const int SAMPLES = 512;
const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.39996323;

in vec2 v_uv;
out vec4 o_color;

void main() {
    float roughness = (floor(v_uv.y * BANDS) + 1.0) / BANDS;
    float alpha2 = pow(roughness, 4.0);
    float turn = (v_uv.x - 0.5) * 2.0 * PI;
    float drop = fract(v_uv.y * BANDS) * PI;
    vec3 normal = vec3(sin(drop) * sin(turn), cos(drop), -sin(drop) * cos(turn));
    vec3 east = vec3(cos(turn), 0.0, sin(turn));
    mat3 axes = mat3(east, cross(normal, east), normal);

    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        float share = (float(i) + 0.5) / float(SAMPLES);
        float half_cos2 = (1.0 - share) / (1.0 + (alpha2 - 1.0) * share);
        float cosine = 2.0 * half_cos2 - 1.0;
        if (cosine <= 0.0) break;
        float around = float(i) * GOLDEN_ANGLE;
        vec3 direction = axes * vec3(sqrt(1.0 - cosine * cosine) * vec2(cos(around), sin(around)), cosine);
        float falloff = half_cos2 * (alpha2 - 1.0) + 1.0;
        float solid_angle = 4.0 * PI * falloff * falloff / (alpha2 * float(SAMPLES));
        sum += vec4(panorama_at(panorama_uv(direction), sqrt(solid_angle)), 1.0) * cosine;
    }
    o_color = sum / sum.a;
}
