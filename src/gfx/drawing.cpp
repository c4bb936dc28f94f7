#include "gfx/drawing.hpp"

#include <keel/core/error.hpp>

#include <epoxy/gl.h>
#include <fmt/core.h>

namespace keel::gfx {
namespace {

void set_enabled(GLenum capability, bool is_enabled) {
    if (is_enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

} // namespace

void apply(const DrawState& state) {
    set_enabled(GL_BLEND, state.blend);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    set_enabled(GL_DEPTH_TEST, state.test_depth);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(state.write_depth);
    glColorMask(state.write_color, state.write_color, state.write_color, state.write_color);
    set_enabled(GL_FRAMEBUFFER_SRGB, state.encode_srgb);
    set_enabled(GL_CULL_FACE, state.hide_back_faces);
    glFrontFace(state.is_mirrored ? GL_CW : GL_CCW);
    set_enabled(GL_DEPTH_CLAMP, state.is_for_shadows);
    set_enabled(GL_POLYGON_OFFSET_FILL, state.is_for_shadows);
    glPolygonOffset(1.5F, 4);
}

void UniformBuffer::write_bytes(std::span<const std::byte> bytes) const {
    glBindBuffer(GL_UNIFORM_BUFFER, buffer_.name());
    glBufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_DYNAMIC_DRAW);
}

void UniformBuffer::bind(int slot) const {
    glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(slot), buffer_.name());
}

void TexelBuffer::write(std::span<const std::byte> bytes, std::size_t texel_size) const {
    const std::size_t count = bytes.size() / texel_size;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &limit);
    if (count > static_cast<std::size_t>(limit))
        throw Error(fmt::format("this GPU takes buffers of up to {} texels, not {}", limit, count));
    // New storage each time, so the upload never waits for the draws before it.
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    glBufferData(GL_TEXTURE_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
    bind(0);
    glTexBuffer(GL_TEXTURE_BUFFER, texel_size == sizeof(Vec4) ? GL_RGBA32F : GL_R32UI, buffer_.name());
}

void TexelBuffer::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
}

Geometry::Geometry(Window& window, std::initializer_list<VertexAttribute> attributes,
                   std::span<const std::uint32_t> indices)
    : layout_(window, Object::Kind::VertexArray),
      vertices_(window, Object::Kind::Buffer),
      indices_(window, Object::Kind::Buffer),
      index_count_(indices.size()) {
    glBindVertexArray(layout_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(indices)), indices.data(), GL_STATIC_DRAW);

    GLsizeiptr size = 0;
    for (const VertexAttribute& attribute : attributes) size += std::ssize(attribute.values);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBufferData(GL_ARRAY_BUFFER, size, nullptr, GL_STATIC_DRAW);
    GLintptr offset = 0;
    for (GLuint location = 0; const auto& [values, width, fallback] : attributes) {
        if (values.empty()) {
            fallbacks_.emplace_back(location, fallback);
        } else {
            glBufferSubData(GL_ARRAY_BUFFER, offset, std::ssize(values), values.data());
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
            glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, 0, reinterpret_cast<void*>(offset));
            glEnableVertexAttribArray(location);
        }
        offset += std::ssize(values);
        ++location;
    }
}

void Geometry::draw(std::size_t instances) const {
    glBindVertexArray(layout_.name());
    for (const auto& [location, value] : fallbacks_) glVertexAttrib4fv(location, &value.x);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(index_count_), GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances));
}

} // namespace keel::gfx
