// How high a fog with a colour of its own reaches, in metres: it hides the horizon, but not the zenith.
const float FOG_HEIGHT = 20.0;
const float SUN_RADIUS = 0.018;

out vec4 o_color;

void main() {
    vec3 direction = sky_direction();
    vec3 light = mat3(frame.sky_colors) * panorama_at(sky_uv(direction), 0.0);

    float from_sun = distance(direction, frame.to_suns[0].xyz);
    float disc = 12.0 * (1.0 - smoothstep(0.8 * SUN_RADIUS, SUN_RADIUS, from_sun));
    float halo = 0.25 * exp(-9.0 * from_sun);
    light += frame.sun_colors[0].rgb * (disc + halo) * frame.sun_disc * smoothstep(-0.01, 0.01, direction.y);

    float haze = 1.0 - exp(-frame.fog_density * FOG_HEIGHT / max(direction.y, 1e-4));
    o_color = vec4(min(mix(light, frame.fog_color.rgb, haze * frame.fog_color.a), BRIGHTEST), 1.0);
}
