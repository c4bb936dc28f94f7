#pragma once

#include "gfx/quad_stream.hpp"
#include "render2d/quad_programs.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace keel::render2d {

/// Draws quads in the order given. One draw call covers several textures, so sprites that alternate between a
/// few textures need not be reordered to be fast.
class QuadBatch {
public:
    QuadBatch(Window& window, const Assets& assets, EffectSources& sources);

    /// `time` is for shaders.
    void begin_frame(float time);
    // Each of these two draws what was added before it.
    void set_projection(const Projection& projection);
    void set_material(const Material& material);

    /// The quads must last until the next flush.
    void add(std::span<const Quad> quads, const gfx::Texture& texture);

    void flush();
    /// Since the frame began.
    std::size_t draw_calls() const { return draw_calls_; }

private:
    void close_piece();
    void clear();
    void use(const gfx::Program& program);

    gfx::QuadStream stream_;
    QuadPrograms programs_;
    Projection projection_;
    Material material_;
    std::vector<const gfx::Texture*> textures_;
    /// The next draw call's quads are those of `pieces_`, and then `open_piece_`.
    std::vector<gfx::DataTexture::Piece> pieces_;
    gfx::DataTexture::Piece open_piece_;
    std::size_t size_ = 0;
    /// Short pieces are gathered here. It never moves.
    std::vector<std::byte> copies_;
    std::size_t draw_calls_ = 0;
    float time_ = 0;
};

} // namespace keel::render2d
