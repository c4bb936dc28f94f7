// The volumes that the camera and the sun's shadow maps see, and which of them a thing is in.
#pragma once

#include <keel/render3d/camera.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <span>

namespace keel::render3d {

/// A sphere that holds something.
struct Ball {
    Vec3 center{};
    float radius = 0;

    /// One that holds the moved thing, under any scale or shear.
    Ball moved_by(const Mat4& matrix) const;
};

/// What a camera sees: at depth d, up to `half_size + spread * d` to each side.
struct ViewVolume {
    explicit ViewVolume(const View3D& view);

    /// To the right, up, and ahead.
    Vec3 locate(Vec3 world) const { return (world - eye) * axes; }
    /// From the world's axes to those.
    glm::mat3 to_view() const { return glm::transpose(axes); }
    bool is_perspective() const { return spread.y > 0; }
    /// Near the volume's edges, it may say yes to a ball that is just outside.
    bool touches(const Ball& ball) const {
        const Vec3 at = locate(ball.center);
        const Vec2 room = half_size + spread * at.z + slant * ball.radius;
        const bool is_in_width = std::abs(at.x) <= room.x;
        const bool is_in_height = std::abs(at.y) <= room.y;
        return is_in_width & is_in_height & (at.z + ball.radius >= near_plane) &
               (at.z - ball.radius <= far_plane);
    }

    Vec3 eye;
    glm::mat3 axes;
    Vec2 half_size;
    Vec2 spread;
    /// How much wider a ball is across the view than square to its sides.
    Vec2 slant;
    float near_plane;
    float far_plane;
};

inline constexpr std::size_t CASCADES = 4;

/// The sun's shadow maps. Each is a cube around one stretch of the view. Its size never depends on where the
/// camera looks, and it moves by whole texels, so the edges of shadows stand still.
struct Cascades {
    Cascades(const ViewVolume& view, Vec3 light_direction, float distance, int resolution);

    /// WebGL cannot clamp depth, so a map holds this many cubes' depth: its own, and the rest towards the
    /// sun. As in lighting.glsl.
    static constexpr float DEPTH_IN_CUBES = 64;

    /// From a position measured from the eye.
    Mat4 to_clip(std::size_t index) const;

    /// From the world's axes to the light's, which shines along +z.
    glm::mat3 to_light{1};
    /// Along the light's axes, from the eye.
    std::array<Ball, CASCADES> cubes{};
    /// How far beyond the near plane each is used.
    std::array<float, CASCADES> ends{};
};

/// One bit for each pass that draws a thing: the cascades, then the view.
using Passes = std::uint32_t;
inline constexpr std::size_t VIEW_PASS = CASCADES;
inline constexpr Passes IN_VIEW = 1U << VIEW_PASS;
inline constexpr Passes IN_SHADOWS = IN_VIEW - 1;

/// Clears the bits of the passes that cannot see each ball. It takes them four at a time, so their number
/// must divide by four.
void cull(const ViewVolume& view, const std::optional<Cascades>& cascades, std::span<const Ball> balls,
          std::span<Passes> passes);

} // namespace keel::render3d
