#include "gfx/quad_stream.hpp"

#include "context.hpp"

namespace keel::gfx {

QuadStream::QuadStream(Window& window)
    : layout_(window, Object::Kind::VertexArray), indices_(window, Object::Kind::Buffer) {
    constexpr std::size_t TEXTURES = 8;
    while (textures_.size() < TEXTURES) textures_.emplace_back(window, DataTexture::Texel::FourIntegers);

    std::vector<std::uint16_t> indices;
    for (std::size_t quad = 0; quad < MAX_QUADS; ++quad) {
        for (const unsigned corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint16_t>(quad * 4 + corner));
    }
    const GlFunctions& gl = window.gl();
    gl.BindVertexArray(layout_.name());
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))), indices.data(),
                  GL_STATIC_DRAW);
}

void QuadStream::draw(std::span<const DataTexture::Piece> data, std::size_t quads, int unit) {
    if (layout_.name() == 0) return;
    turn_ = (turn_ + 1) % textures_.size();
    textures_[turn_].write_pieces(data, unit);
    const GlFunctions& gl = layout_.gl();
    gl.BindVertexArray(layout_.name());
    gl.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(quads * 6), GL_UNSIGNED_SHORT, nullptr);
    // More is likely to follow a full draw, and the GPU can work while that is prepared.
    if (quads == MAX_QUADS) gl.Flush();
}

} // namespace keel::gfx
