#pragma once

#include "render2d/affine.hpp"

#include <keel/gfx/objects.hpp>

#include <array>
#include <optional>
#include <vector>

namespace keel::render2d {

/// As the vertex shader reads it: four texels.
struct Quad {
    /// From the unit square to clip space.
    Affine shape;
    /// Premultiplied RGBA, red in the low byte.
    std::uint32_t color = 0;
    /// Set by the batch.
    std::uint32_t unit = 0;
    /// Texture coordinates at the square's corners (0, 0) and (1, 1).
    Vec4 texture_corners{};
    /// Half a texel, in texture coordinates.
    Vec2 half_texel{};
    Vec2 padding{};
};

/// Draws quads in the order given. One draw call covers several textures, so sprites that alternate between a
/// few textures need not be reordered to be fast.
class QuadBatch {
public:
    explicit QuadBatch(Window& window);

    void add(const Quad& quad, const gfx::Texture& texture) {
        if (quads_.size() == gfx::QuadStream::MAX_QUADS) flush();
        if (textures_.empty() || textures_[unit_] != &texture) switch_to(texture);
        quads_.emplace_back(quad).unit = unit_;
    }

    void flush();
    std::size_t take_draw_calls() { return std::exchange(draw_calls_, 0); }

private:
    /// Half of what OpenGL 3.3 promises: every texture in a batch makes its fragments a little dearer.
    static constexpr std::size_t MAX_TEXTURES = 8;

    void switch_to(const gfx::Texture& texture);
    const gfx::Program& program_for(std::size_t textures);

    Window& window_;
    gfx::QuadStream stream_;
    /// By the number of textures, less one; compiled on first use.
    std::array<std::optional<gfx::Program>, MAX_TEXTURES> programs_;
    std::vector<Quad> quads_;
    std::vector<const gfx::Texture*> textures_;
    std::uint32_t unit_ = 0;
    std::size_t draw_calls_ = 0;
};

} // namespace keel::render2d
