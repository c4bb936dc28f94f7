#include "gfx/drawing.hpp"

#include "context.hpp"

namespace keel::gfx {
namespace {

void set_enabled(const GlFunctions& gl, GLenum capability, bool is_enabled) {
    if (is_enabled)
        gl.Enable(capability);
    else
        gl.Disable(capability);
}

} // namespace

void apply(Window& window, const DrawState& state) {
    const GlFunctions& gl = window.gl();
    set_enabled(gl, GL_BLEND, state.blend);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    set_enabled(gl, GL_DEPTH_TEST, state.test_depth);
    gl.DepthFunc(GL_LEQUAL);
    gl.DepthMask(state.write_depth);
    gl.ColorMask(state.write_color, state.write_color, state.write_color, state.write_color);
    set_enabled(gl, GL_CULL_FACE, state.hide_back_faces);
    gl.FrontFace(state.is_mirrored ? GL_CW : GL_CCW);
    set_enabled(gl, GL_POLYGON_OFFSET_FILL, state.is_for_shadows);
    gl.PolygonOffset(1.5F, 16);
}

void clip_to(Window& window, IVec2 corner, IVec2 size) {
    window.gl().Enable(GL_SCISSOR_TEST);
    window.gl().Scissor(corner.x, corner.y, size.x, size.y);
}

void stop_clipping(Window& window) {
    window.gl().Disable(GL_SCISSOR_TEST);
}

void UniformBuffer::write_bytes(std::span<const std::byte> bytes) const {
    const GlFunctions& gl = buffer_.gl();
    gl.BindBuffer(GL_UNIFORM_BUFFER, buffer_.name());
    gl.BufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_DYNAMIC_DRAW);
}

void UniformBuffer::bind(int slot) const {
    buffer_.gl().BindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(slot), buffer_.name());
}

Geometry::Geometry(Window& window, std::initializer_list<VertexAttribute> attributes,
                   std::span<const std::uint32_t> indices)
    : layout_(window, Object::Kind::VertexArray),
      vertices_(window, Object::Kind::Buffer),
      indices_(window, Object::Kind::Buffer),
      index_count_(indices.size()) {
    const GlFunctions& gl = window.gl();
    gl.BindVertexArray(layout_.name());
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(indices)), indices.data(),
                  GL_STATIC_DRAW);

    GLsizeiptr size = 0;
    for (const VertexAttribute& attribute : attributes) size += std::ssize(attribute.values);
    gl.BindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    gl.BufferData(GL_ARRAY_BUFFER, size, nullptr, GL_STATIC_DRAW);
    GLintptr offset = 0;
    for (GLuint location = 0; const auto& [values, width, fallback] : attributes) {
        if (values.empty()) {
            fallbacks_.emplace_back(location, fallback);
        } else {
            gl.BufferSubData(GL_ARRAY_BUFFER, offset, std::ssize(values), values.data());
            gl.VertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, 0,
                                   buffer_offset(static_cast<std::size_t>(offset)));
            gl.EnableVertexAttribArray(location);
        }
        offset += std::ssize(values);
        ++location;
    }
}

void Geometry::draw(std::size_t instances) const {
    if (layout_.name() == 0) return;
    const GlFunctions& gl = layout_.gl();
    gl.BindVertexArray(layout_.name());
    for (const auto& [location, value] : fallbacks_) gl.VertexAttrib4fv(location, &value.x);
    gl.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(index_count_), GL_UNSIGNED_INT, nullptr,
                             static_cast<GLsizei>(instances));
}

} // namespace keel::gfx
