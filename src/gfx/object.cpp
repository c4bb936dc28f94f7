#include "context.hpp"

#include <keel/gfx/objects.hpp>

#include <utility>

namespace keel::gfx {

Object::Object(Window& window, Kind kind)
    : window_(&window), kind_(kind), generation_(window.context_generation()) {
    window.make_current();
    if (!is_context_alive(window)) return;
    switch (kind) {
    case Kind::Buffer: gl().GenBuffers(1, &name_); break;
    case Kind::Texture: gl().GenTextures(1, &name_); break;
    case Kind::Renderbuffer: gl().GenRenderbuffers(1, &name_); break;
    case Kind::Framebuffer: gl().GenFramebuffers(1, &name_); break;
    case Kind::VertexArray: gl().GenVertexArrays(1, &name_); break;
    case Kind::Program: name_ = gl().CreateProgram(); break;
    }
}

Object::Object(Object&& other) noexcept
    : window_(other.window_),
      kind_(other.kind_),
      name_(std::exchange(other.name_, 0)),
      generation_(other.generation_) {}

Object& Object::operator=(Object&& other) noexcept {
    std::swap(window_, other.window_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    std::swap(generation_, other.generation_);
    return *this;
}

Object::~Object() {
    if (name() == 0) return;
    window_->make_current();
    switch (kind_) {
    case Kind::Buffer: gl().DeleteBuffers(1, &name_); break;
    case Kind::Texture: gl().DeleteTextures(1, &name_); break;
    case Kind::Renderbuffer: gl().DeleteRenderbuffers(1, &name_); break;
    case Kind::Framebuffer: gl().DeleteFramebuffers(1, &name_); break;
    case Kind::VertexArray: gl().DeleteVertexArrays(1, &name_); break;
    case Kind::Program: gl().DeleteProgram(name_); break;
    }
}

} // namespace keel::gfx
