#pragma once

#include "render2d/quad_programs.hpp"

#include <vector>

namespace keel::render2d {

/// Draws quads in the order given. One draw call covers several textures, so sprites that alternate between a
/// few textures need not be reordered to be fast.
class QuadBatch {
public:
    QuadBatch(Window& window, const Assets& assets) : stream_(window), programs_(window, assets) {}

    void begin_frame(float frame_dt);
    // Each of these two draws what was added before it.
    void set_projection(const Projection& projection);
    void set_material(const Material& material);

    void add(const Quad& quad, const gfx::Texture& texture) {
        if (quads_.size() == gfx::QuadStream::MAX_QUADS) flush();
        if (textures_.empty() || textures_[unit_] != &texture) switch_to(texture);
        quads_.emplace_back(quad).unit = unit_;
    }

    void flush();
    /// Since the frame began.
    std::size_t draw_calls() const { return draw_calls_; }

private:
    void switch_to(const gfx::Texture& texture);

    gfx::QuadStream stream_;
    QuadPrograms programs_;
    Projection projection_;
    Material material_;
    std::vector<Quad> quads_;
    std::vector<const gfx::Texture*> textures_;
    std::uint32_t unit_ = 0;
    std::size_t draw_calls_ = 0;
    double seconds_ = 0;
};

} // namespace keel::render2d
