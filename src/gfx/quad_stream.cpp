// One indexed draw that pulls from a buffer uploads each quad once, as instancing does, without the cost that
// drivers pay for every tiny instance.
#include <keel/gfx/objects.hpp>

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <vector>

namespace keel::gfx {
namespace {

/// More is likely to follow a full draw, and the GPU can work while that is prepared.
void start_if_full(std::size_t quads) {
    if (quads == QuadStream::MAX_QUADS) glFlush();
}

} // namespace

QuadStream::QuadStream(Window& window)
    : layout_(window, Object::Kind::VertexArray),
      indices_(window, Object::Kind::Buffer),
      buffer_(window, Object::Kind::Buffer),
      texture_(window, Object::Kind::Texture) {
    std::vector<std::uint16_t> indices;
    for (std::size_t quad = 0; quad < MAX_QUADS; ++quad) {
        for (const unsigned corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint16_t>(quad * 4 + corner));
    }
    glBindVertexArray(layout_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))), indices.data(),
                 GL_STATIC_DRAW);

    std::array<float, 2> point_sizes{};
    glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes.data());
    max_point_size_ = std::min(point_sizes[1], 2.0F * POINT_MARGIN);
    glEnable(GL_PROGRAM_POINT_SIZE);
}

void QuadStream::upload(std::span<const std::byte> data, int unit) const {
    // New storage each time, so the upload never waits for the draw before it.
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    glBufferData(GL_TEXTURE_BUFFER, std::ssize(data), data.data(), GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer_.name());
    glBindVertexArray(layout_.name());
}

void QuadStream::draw(std::span<const std::byte> data, std::size_t quads, int unit) const {
    upload(data, unit);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(quads * 6), GL_UNSIGNED_SHORT, nullptr);
    start_if_full(quads);
}

void QuadStream::draw_points(std::span<const std::byte> data, std::size_t quads, int unit, IVec2 size) const {
    upload(data, unit);
    glViewport(-POINT_MARGIN, -POINT_MARGIN, size.x + 2 * POINT_MARGIN, size.y + 2 * POINT_MARGIN);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(quads));
    glViewport(0, 0, size.x, size.y);
    start_if_full(quads);
}

} // namespace keel::gfx
