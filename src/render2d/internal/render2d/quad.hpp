#pragma once

#include <keel/render2d/painter.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace keel::render2d {

/// As the vertex shader reads it: four texels.
struct Quad {
    /// Set in `texture` to leave out corner (1, 1).
    static constexpr std::uint32_t TRIANGLE = 1U << 31;

    /// What keeps samples away from a picture's neighbours.
    struct Limits {
        /// Half a texel, in texture coordinates. For a box: half the quad's size.
        Vec2 margin{};
        /// The image's corner and size in an atlas page, in texels. Zero if the texture is its own.
        std::array<std::uint16_t, 4> in_page{};
    };

    /// The camera is applied on the GPU, after the corners are found, so tiles that share an edge in the
    /// world share it exactly on screen.
    Affine2D shape{};
    /// Premultiplied RGBA, red in the low byte. An alpha of zero adds light.
    std::uint32_t color = 0;
    /// OpenGL's name for it. The shader finds the unit, so a quad can join any batch unchanged.
    std::uint32_t texture = 0;
    /// Texture coordinates at corners (0, 0) and (1, 1). For a box: its half size, radius and outline.
    Vec4 picture{};
    Limits limits{};
};
static_assert(sizeof(Quad) == 4 * sizeof(Vec4));

/// What cannot change within a draw call, apart from textures.
struct Material {
    bool is_box = false;
    Handle<Shader> shader{};
    Vec4 parameters{};
    /// The low corner and then the high one, from the view's centre.
    std::optional<Vec4> clip{};

    bool operator==(const Material&) const = default;
};

/// From a painter's space to clip space.
struct Projection {
    Vec2 center{};
    Vec2 x{};
    Vec2 y{};
    /// For clips, the way back: the target's middle in pixels, and the axes of a pixel in the painter's
    /// space.
    Vec2 middle{};
    Vec4 from_pixels{};
};

} // namespace keel::render2d
