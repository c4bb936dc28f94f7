// What every shader of the scene knows. It mirrors FrameBlock in frame.hpp. Positions are measured from the eye
// along the world's axes, which keeps them precise far from the origin.

const float PI = 3.14159265;
// Half floats end at 65504.
const float BRIGHTEST = 30000.0;

layout(std140) uniform Frame {
    mat4 camera_axes;
    mat4 sky_colors;
    mat4 sun_axes;
    vec4 cascades[4];
    vec4 cascade_ends;
    vec4 to_suns[4];
    vec4 sun_colors[4];
    vec4 ambient;
    vec4 fog_color;
    vec3 eye;
    float perspective;
    vec2 pixel_size;
    vec2 sky_spread;
    float near_plane;
    float light_reach;
    float fog_density;
    float fog_start;
    float sky_rotation;
    float sun_disc;
    int sun_count;
    int shadowed_sun;
    int light_words;
} frame;

uniform mat4 u_to_clip;

vec3 unit_or_zero(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// A number from 0 to 1 that differs from one primitive to the next, and stays as it is from frame to frame.
float seed_of(int vertex, vec3 place) {
    return fract(float(vertex % 1024) * 0.618034 + dot(floor(place), vec3(0.309, 0.577, 0.829)));
}

float depth_of(vec3 position) {
    return -dot(position, frame.camera_axes[2].xyz);
}
