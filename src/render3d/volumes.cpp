#include "volumes.hpp"

#include "core/float4.hpp"

#include <glm/gtc/quaternion.hpp>

namespace keel::render3d {
namespace {

/// The smallest ball, on the view's axis, that holds the view from one depth to another.
Ball ball_around(const ViewVolume& view, float from, float to) {
    const float near_corner = length(view.half_size + view.spread * from);
    const float far_corner = length(view.half_size + view.spread * to);
    const float depth =
        std::min((from + to + (far_corner * far_corner - near_corner * near_corner) / (to - from)) / 2, to);
    return {view.axes[2] * depth, length(Vec2(far_corner, to - depth))};
}

using simd::Float4;
using simd::Int4;

/// Four balls, one in each lane, measured from the eye.
struct FourBalls {
    FourBalls(const Ball* balls, Vec3 eye) {
        using simd::pick;
        const std::array rows{simd::load(balls), simd::load(balls + 1), simd::load(balls + 2),
                              simd::load(balls + 3)};
        const Float4 first_xy = pick<0, 4, 1, 5>(rows[0], rows[1]);
        const Float4 last_xy = pick<0, 4, 1, 5>(rows[2], rows[3]);
        const Float4 first_zr = pick<2, 6, 3, 7>(rows[0], rows[1]);
        const Float4 last_zr = pick<2, 6, 3, 7>(rows[2], rows[3]);
        x = pick<0, 1, 4, 5>(first_xy, last_xy) - eye.x;
        y = pick<2, 3, 6, 7>(first_xy, last_xy) - eye.y;
        z = pick<0, 1, 4, 5>(first_zr, last_zr) - eye.z;
        radius = pick<2, 3, 6, 7>(first_zr, last_zr);
    }

    Float4 along(Vec3 axis) const { return x * axis.x + y * axis.y + z * axis.z; }

    Float4 x;
    Float4 y;
    Float4 z;
    Float4 radius;
};

/// As ViewVolume::touches.
Int4 passes_of_view(const ViewVolume& view, const FourBalls& balls) {
    const Float4 depth = balls.along(view.axes[2]);
    const auto is_within = [&](int axis) {
        return simd::abs(balls.along(view.axes[axis])) <=
               view.half_size[axis] + view.spread[axis] * depth + view.slant[axis] * balls.radius;
    };
    return is_within(0) & is_within(1) & (depth + balls.radius >= view.near_plane) &
           (depth - balls.radius <= view.far_plane) & std::int32_t{IN_VIEW};
}

Int4 passes_of_cascades(const Cascades& cascades, const FourBalls& balls) {
    using simd::abs, simd::max;
    const glm::mat3 axes = glm::transpose(cascades.to_light);
    const Float4 x = balls.along(axes[0]);
    const Float4 y = balls.along(axes[1]);
    const Float4 z = balls.along(axes[2]);
    Int4 passes{};
    for (std::size_t index = 0; index < CASCADES; ++index) {
        const Ball& cube = cascades.cubes[index];
        // Anything between the cube and the sun casts into it.
        const Float4 outside = max(z - cube.center.z, max(abs(y - cube.center.y), abs(x - cube.center.x)));
        passes |= (outside <= cube.radius + balls.radius) & (1 << index);
    }
    return passes;
}

} // namespace

Ball Ball::moved_by(const Mat4& matrix) const {
    // Gershgorin's bound on the greatest stretch, which is exact where there is no shear.
    const glm::mat3 axes(matrix);
    const glm::mat3 products = glm::transpose(axes) * axes;
    const Vec3 sums = glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2]);
    return {matrix * Vec4(center, 1), radius * std::sqrt(std::max(std::max(sums.x, sums.y), sums.z))};
}

ViewVolume::ViewVolume(const View3D& view)
    : eye(view.position),
      axes(glm::mat3_cast(view.rotation)),
      half_size(view.half_size_at(0)),
      spread(view.half_size_at(1) - half_size),
      slant(glm::sqrt(spread * spread + 1.0F)),
      near_plane(view.camera.near_plane),
      far_plane(view.camera.far_plane) {
    axes[2] = -axes[2];
}

Cascades::Cascades(const ViewVolume& view, Vec3 light_direction, float distance, int resolution) {
    // In perspective, what is near needs the most texels.
    const std::array shares =
        view.is_perspective() ? std::array{0.06F, 0.16F, 0.4F, 1.0F} : std::array{0.25F, 0.5F, 0.75F, 1.0F};
    // The shader fades to the next cascade over the last tenth of each, and filters over a few texels.
    constexpr float OVERLAP = 0.9F;
    constexpr float MARGIN_TEXELS = 5;

    to_light = glm::transpose(glm::mat3_cast(look_at({}, -light_direction).rotation));
    // Doubles, since far from the origin a float is coarser than a texel.
    const glm::dvec3 eye = glm::dmat3(to_light) * glm::dvec3(view.eye);
    const float reach =
        std::min(distance - std::min(view.near_plane, 0.0F), view.far_plane - view.near_plane);
    for (std::size_t index = 0; index < CASCADES; ++index) {
        ends[index] = reach * shares[index];
        const float start = index == 0 ? 0 : ends[index - 1] * OVERLAP;
        const Ball ball = ball_around(view, view.near_plane + start, view.near_plane + ends[index]);
        const float radius = ball.radius / (1 - 2 * MARGIN_TEXELS / static_cast<float>(resolution));
        const double texel = 2.0 * radius / resolution;
        cubes[index] = {glm::round((eye + glm::dvec3(to_light * ball.center)) / texel) * texel - eye, radius};
    }
}

Mat4 Cascades::to_clip(std::size_t index) const {
    const auto [center, radius] = cubes[index];
    Mat4 matrix(to_light / radius);
    matrix[3] = Vec4(-center / radius, 1);
    // The cube's far side stays at 1.
    Mat4 deepen(1);
    deepen[2].z = 1 / DEPTH_IN_CUBES;
    deepen[3].z = 1 - 1 / DEPTH_IN_CUBES;
    return deepen * matrix;
}

void cull(const ViewVolume& view, const std::optional<Cascades>& cascades, std::span<const Ball> balls,
          std::span<Passes> passes) {
    // Copies, which the loop's writes cannot be thought to change.
    const ViewVolume own_view = view;
    const std::optional<Cascades> own_cascades = cascades;
    for (std::size_t i = 0; i < balls.size(); i += 4) {
        const FourBalls four(&balls[i], own_view.eye);
        Int4 seen = passes_of_view(own_view, four);
        if (own_cascades) seen |= passes_of_cascades(*own_cascades, four);
        simd::store(&passes[i], simd::from_bits(simd::bits_of(simd::load(&passes[i])) & seen));
    }
}

} // namespace keel::render3d
