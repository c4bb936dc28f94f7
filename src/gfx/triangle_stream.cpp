#include "gfx/triangle_stream.hpp"

#include "context.hpp"

namespace keel::gfx {

TriangleStream::TriangleStream(Window& window)
    : layout_(window, Object::Kind::VertexArray),
      vertices_(window, Object::Kind::Buffer),
      indices_(window, Object::Kind::Buffer) {}

void TriangleStream::write(std::span<const std::byte> vertices,
                           std::span<const std::uint16_t> indices) const {
    const GlFunctions& gl = layout_.gl();
    gl.BindVertexArray(layout_.name());
    // New storage each time, so the upload never waits for the draws before it.
    gl.BindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    gl.BufferData(GL_ARRAY_BUFFER, std::ssize(vertices), vertices.data(), GL_STREAM_DRAW);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(indices)), indices.data(),
                  GL_STREAM_DRAW);
}

void TriangleStream::draw(std::size_t first_index, std::size_t index_count, std::size_t first_vertex) const {
    if (layout_.name() == 0) return;
    const GlFunctions& gl = layout_.gl();
    gl.BindVertexArray(layout_.name());
    gl.BindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    // WebGL has no base vertex, so the attributes start there instead.
    const auto feed = [&](GLuint location, GLint width, GLenum type, std::size_t offset) {
        gl.VertexAttribPointer(location, width, type, type == GL_UNSIGNED_BYTE, sizeof(Vertex),
                               buffer_offset(first_vertex * sizeof(Vertex) + offset));
        gl.EnableVertexAttribArray(location);
    };
    feed(0, 2, GL_FLOAT, offsetof(Vertex, position));
    feed(1, 2, GL_FLOAT, offsetof(Vertex, uv));
    feed(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    gl.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(index_count), GL_UNSIGNED_SHORT,
                    buffer_offset(first_index * sizeof(std::uint16_t)));
}

} // namespace keel::gfx
