// One indexed draw that pulls from a texture uploads each quad once, as instancing does, without the cost
// that drivers pay for every tiny instance.
#pragma once

#include "gfx/data_texture.hpp"

#include <vector>

namespace keel::gfx {

/// Draws quads that have no vertex data. The vertex shader reads quad `gl_VertexID / 4` from a DataTexture of
/// FourIntegers, and its corner is the two low bits.
class QuadStream {
public:
    /// What 16-bit indices can reach. In WebGL, 65535 is no vertex but restarts the primitive.
    static constexpr std::size_t MAX_QUADS = 16383;

    explicit QuadStream(Window& window);

    /// `data` is whole texels; it is bound to texture unit `unit`.
    void draw(std::span<const DataTexture::Piece> data, std::size_t quads, int unit);

private:
    Object layout_;
    Object indices_;
    /// They take turns, so an upload seldom has to wait for a draw that still reads its texture.
    std::vector<DataTexture> textures_;
    std::size_t turn_ = 0;
};

} // namespace keel::gfx
