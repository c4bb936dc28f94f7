// What the CPU and the shaders must agree on.
#pragma once

#include "gfx/drawing.hpp"

#include <keel/render3d/lights.hpp>

#include <array>

namespace keel::render3d {

/// The `Frame` block of frame.glsl. Colours are linear, and positions are measured from the eye.
struct FrameBlock {
    Mat4 camera_axes{1};
    /// Turns what the sky's textures hold into light.
    Mat4 sky_colors{1};
    Mat4 sun_axes{1};
    /// The centre and half side of each.
    std::array<Vec4, 4> cascades{};
    Vec4 cascade_ends{};
    std::array<Vec4, MAX_DIRECTIONAL_LIGHTS> to_suns{};
    std::array<Vec4, MAX_DIRECTIONAL_LIGHTS> sun_colors{};
    Vec4 ambient{};
    /// With an alpha of zero, fog has the sky's colour.
    Vec4 fog_color{};
    Vec3 eye{};
    /// 1, or 0 for an orthographic view.
    float perspective = 1;
    Vec2 pixel_size{};
    Vec2 sky_spread{};
    float near_plane = 0;
    /// How far beyond the near plane the local lights reach.
    float light_reach = 1;
    float fog_density = 0;
    float fog_start = 0;
    float sky_rotation = 0;
    float sun_disc = 0;
    int sun_count = 0;
    int shadowed_sun = -1;
    /// How many 32-bit words each slice's mask of lights has.
    int light_words = 0;
    std::array<int, 3> padding{};
};

/// Texture units. Making a texture disturbs unit 0, so nothing stays there.
namespace units {
inline constexpr int CARDS = 0;
inline constexpr int MORPHS = 0;
/// The first of a material's five, or of the cards' eight.
inline constexpr int MAPS = 1;
/// WebGL promises a shader only 16 units, so the cards' last map borrows this one.
inline constexpr int ORDER = 8;
inline constexpr int INSTANCES = 9;
inline constexpr int EXTRAS = 10;
inline constexpr int LIGHTS = 11;
inline constexpr int LIGHT_MASKS = 12;
inline constexpr int SHADOWS = 13;
inline constexpr int PANORAMA = 14;
inline constexpr int BLURRED_SKY = 15;
} // namespace units

/// Of every map.
inline constexpr float ANISOTROPY = 8;

/// For screen.vert.
inline gfx::Geometry screen_triangle(Window& window) {
    return {window, {std::vector<Vec2>{{0, 0}, {2, 0}, {0, 2}}}, std::array<std::uint32_t, 3>{0, 1, 2}};
}

} // namespace keel::render3d
