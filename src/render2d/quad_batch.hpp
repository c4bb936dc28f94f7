#pragma once

#include "gfx/quad_stream.hpp"
#include "render2d/quad_programs.hpp"

#include <vector>

namespace keel::render2d {

/// Draws quads in the order given. One draw call covers several textures, so sprites that alternate between a
/// few textures need not be reordered to be fast.
class QuadBatch {
public:
    QuadBatch(Window& window, const Assets& assets, EffectSources& sources)
        : stream_(window), programs_(window, assets, sources) {}

    /// `time` is for shaders.
    void begin_frame(float time);
    // Each of these two draws what was added before it.
    void set_projection(const Projection& projection);
    void set_material(const Material& material);

    void add(std::span<const Quad> quads, const gfx::Texture& texture) {
        if (quads.size() >= LONG_RUN) return draw_in_place(quads, texture);
        for (const Quad& quad : quads) {
            if (quads_.size() == gfx::QuadStream::MAX_QUADS) flush();
            if (textures_.empty() || textures_[unit_] != &texture) switch_to(texture);
            quads_.emplace_back(quad).unit = unit_;
        }
    }

    void flush();
    /// Since the frame began.
    std::size_t draw_calls() const { return draw_calls_; }

private:
    /// Copying this many quads into a batch costs more than a draw call of their own.
    static constexpr std::size_t LONG_RUN = 1024;

    void switch_to(const gfx::Texture& texture);
    void draw_in_place(std::span<const Quad> quads, const gfx::Texture& texture);
    void use(const gfx::Program& program);

    gfx::QuadStream stream_;
    QuadPrograms programs_;
    Projection projection_;
    Material material_;
    std::vector<Quad> quads_;
    std::vector<const gfx::Texture*> textures_;
    std::uint32_t unit_ = 0;
    std::size_t draw_calls_ = 0;
    float time_ = 0;
};

} // namespace keel::render2d
