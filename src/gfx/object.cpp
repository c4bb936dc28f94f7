#include <keel/gfx/objects.hpp>

#include <epoxy/gl.h>

#include <utility>

namespace keel::gfx {

Object::Object(Window& window, Kind kind) : window_(&window), kind_(kind) {
    window.make_current();
    switch (kind) {
    case Kind::Buffer: glGenBuffers(1, &name_); break;
    case Kind::Texture: glGenTextures(1, &name_); break;
    case Kind::Framebuffer: glGenFramebuffers(1, &name_); break;
    case Kind::VertexArray: glGenVertexArrays(1, &name_); break;
    case Kind::Program: name_ = glCreateProgram(); break;
    }
}

Object::Object(Object&& other) noexcept
    : window_(other.window_), kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}

Object& Object::operator=(Object&& other) noexcept {
    std::swap(window_, other.window_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
}

Object::~Object() {
    if (name_ == 0) return;
    window_->make_current();
    switch (kind_) {
    case Kind::Buffer: glDeleteBuffers(1, &name_); break;
    case Kind::Texture: glDeleteTextures(1, &name_); break;
    case Kind::Framebuffer: glDeleteFramebuffers(1, &name_); break;
    case Kind::VertexArray: glDeleteVertexArrays(1, &name_); break;
    case Kind::Program: glDeleteProgram(name_); break;
    }
}

} // namespace keel::gfx
