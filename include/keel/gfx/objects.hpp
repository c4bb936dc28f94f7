// OpenGL objects, each owned by one value. All must be destroyed before the window whose context holds them.
// None outlasts a lost context, so keep them in a PerContext.
#pragma once

#include <keel/assets/texture.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/platform/window.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace keel::gfx {

/// Owns one OpenGL name, and deletes it in its own context even if another is current.
class Object {
public:
    enum class Kind { Buffer, Texture, Renderbuffer, Framebuffer, VertexArray, Program };

    Object(Window& window, Kind kind);
    Object(Object&& other) noexcept;
    Object& operator=(Object&& other) noexcept;
    ~Object();

    /// Zero once its context is gone, since in the next one the same name may be another object's.
    std::uint32_t name() const {
        return generation_ == window_->context_generation() && !window_->is_context_lost() ? name_ : 0;
    }
    Window& window() const { return *window_; }
    const GlFunctions& gl() const { return window_->gl(); }

private:
    Window* window_;
    Kind kind_;
    std::uint32_t name_ = 0;
    std::uint64_t generation_;
};

/// The oldest error that OpenGL has noted since the last call, or zero.
std::uint32_t take_error(Window& window);
/// At least 2048.
int max_texture_side(Window& window);
void bind_texture(Window& window, std::uint32_t name, int unit);

enum class Format {
    /// Four bytes a texel, read as they are.
    Bytes,
    /// The same, but a shader reads their colour as linear light. Never draw into it: only OpenGL ES would
    /// encode.
    Srgb,
    /// Four 16-bit floats.
    Light,
    /// As a texture, it is for a `sampler2DShadow`.
    Depth,
};

class Texture {
public:
    /// The image's top row is at v = 0. Its texels get premultiplied alpha, so filtering never drags in the
    /// colour of a transparent one. Throws if the image is larger than the GPU allows.
    Texture(Window& window, const Image& image, TextureOptions options);
    /// With undefined contents, to be drawn into.
    Texture(Window& window, IVec2 size, TextureOptions options, Format format = Format::Bytes);

    /// Replaces every texel, row by row from v = 0. Throws unless there is one for each.
    void write(std::span<const Pixel> texels) const;
    void write(std::span<const Vec4> texels) const;
    /// Replaces a part, which must lie within it, with an image. Its texels get premultiplied alpha.
    void write(const Image& image, IVec2 corner) const;
    /// Makes smaller copies of what it holds now, and samples those from afar, if its options allow. An
    /// `anisotropy` above 1 keeps a smooth texture sharp at a slant, where the GPU can.
    void make_mipmaps(float anisotropy = 1) const;

    IVec2 size() const { return size_; }
    Format format() const { return format_; }
    std::uint32_t name() const { return object_.name(); }
    void bind(int unit) const { bind_texture(object_.window(), name(), unit); }

private:
    void write(std::size_t count, std::uint32_t type, const void* texels) const;

    Object object_;
    IVec2 size_;
    TextureOptions options_;
    Format format_;
};

/// Pixels to draw into that no shader can read. See `usable_samples`.
class Renderbuffer {
public:
    Renderbuffer(Window& window, IVec2 size, Format format, int samples);

    IVec2 size() const { return size_; }
    Format format() const { return format_; }
    std::uint32_t name() const { return object_.name(); }

private:
    Object object_;
    IVec2 size_;
    Format format_;
};

/// Lets textures and renderbuffers, which must outlive it, be drawn into.
class Framebuffer {
public:
    /// With a texture of Format::Depth, it has no colour.
    Framebuffer(Window& window, const Texture& texture, const Renderbuffer* depth = nullptr);
    Framebuffer(Window& window, const Renderbuffer& color, const Renderbuffer& depth);

    std::uint32_t name() const { return object_.name(); }
    /// Later draws cover all of it.
    void bind() const;
    /// Later draws cover only this part, in texels from the bottom-left corner.
    void bind(IVec2 corner, IVec2 size) const;
    /// Binds it, and fills it. Depth becomes the farthest.
    void clear(Color color) const;
    /// Averages each pixel's samples into a target of the same size and format.
    void resolve_into(const Framebuffer& target) const;

private:
    void check_complete(Format format) const;

    Object object_;
    IVec2 size_;
};

/// The most samples a pixel, up to `wanted`, that a framebuffer of Light and Depth can have.
int usable_samples(Window& window, int wanted);

/// A texture with its framebuffer. Its bottom row is at v = 0.
class RenderTarget {
public:
    RenderTarget(Window& window, IVec2 size, TextureOptions options = {}, Format format = Format::Bytes)
        : window_(&window), texture_(window, size, options, format), framebuffer_(window, texture_) {}

    const Texture& texture() const { return texture_; }
    const Framebuffer& framebuffer() const { return framebuffer_; }
    IVec2 size() const { return texture_.size(); }
    /// Waits for drawing to finish. Black while the context is lost.
    Image read() const;

private:
    Window* window_;
    Texture texture_;
    Framebuffer framebuffer_;
};

/// A vertex shader and a fragment shader without their `#version` line. They must be valid both as
/// GLSL 3.30 and as GLSL ES 3.00, in which everything is `highp`.
class Program {
public:
    /// Throws with the compiler's messages.
    Program(Window& window, std::string_view vertex_source, std::string_view fragment_source);

    void use() const;
    // Each of these uses the program first.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, Vec2 value) const;
    void set(const char* uniform, Vec4 value) const;
    void set(const char* uniform, const Mat4& value) const;
    /// Feeds a uniform block from the UniformBuffer that is bound to `slot`.
    void set_block(const char* block, int slot) const;

private:
    int locate(const char* uniform) const;

    Object object_;
};

} // namespace keel::gfx
