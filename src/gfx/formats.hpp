#pragma once

#include "context.hpp"

#include <keel/gfx/objects.hpp>

namespace keel::gfx {

/// OpenGL ES wants the channels and type that go with a format, even where no texels are given.
struct GlFormat {
    GLenum format = GL_RGBA8;
    GLenum channels = GL_RGBA;
    GLenum type = GL_UNSIGNED_BYTE;
};

inline GlFormat gl_format(Format format) {
    switch (format) {
    case Format::Bytes: break;
    case Format::Srgb: return {GL_SRGB8_ALPHA8};
    case Format::Light: return {GL_RGBA16F, GL_RGBA, GL_FLOAT};
    case Format::Depth: return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    }
    return {};
}

} // namespace keel::gfx
