// OpenGL objects, each owned by one value. All must be destroyed before the window whose context holds them.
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
    enum class Kind { Buffer, Texture, Framebuffer, VertexArray, Program };

    Object(Window& window, Kind kind);
    Object(Object&& other) noexcept;
    Object& operator=(Object&& other) noexcept;
    ~Object();

    std::uint32_t name() const { return name_; }

private:
    Window* window_;
    Kind kind_;
    std::uint32_t name_ = 0;
};

enum class Format {
    /// Four bytes a texel, read as they are.
    Bytes,
    /// The same, but a shader reads their colour as linear light.
    Srgb,
    /// Four 16-bit floats.
    Light,
    Depth,
    /// For a `sampler2DShadow`.
    Shadow,
};

class Texture {
public:
    /// The image's top row is at v = 0. Its texels get premultiplied alpha, so filtering never drags in the
    /// colour of a transparent one. Throws if the image is larger than the GPU allows.
    Texture(Window& window, const Image& image, TextureOptions options);
    /// With undefined contents, to be drawn into.
    Texture(Window& window, IVec2 size, TextureOptions options, Format format = Format::Bytes);
    /// With several values a texel, for a `sampler2DMS`. See `usable_samples`.
    Texture(Window& window, IVec2 size, Format format, int samples);

    /// Replaces every texel, row by row from v = 0. Throws unless there is one for each.
    void write(std::span<const Pixel> texels) const;
    void write(std::span<const Vec3> texels) const;
    /// Makes smaller copies of what it holds now, and samples those from afar, if its options allow. An
    /// `anisotropy` above 1 keeps a smooth texture sharp at a slant, where the GPU can.
    void make_mipmaps(float anisotropy = 1) const;

    IVec2 size() const { return size_; }
    std::uint32_t name() const { return object_.name(); }
    void bind(int unit) const;

private:
    void write(std::size_t count, std::uint32_t layout, std::uint32_t type, const void* texels) const;

    Object object_;
    IVec2 size_;
    TextureOptions options_;
    bool is_multisampled_ = false;
};

/// Lets a texture, which must outlive it, be drawn into.
class Framebuffer {
public:
    Framebuffer(Window& window, const Texture& texture) : Framebuffer(window, &texture, nullptr) {}
    /// Either may be null.
    Framebuffer(Window& window, const Texture* color, const Texture* depth);

    std::uint32_t name() const { return object_.name(); }
    /// Later draws cover all of it.
    void bind() const;
    /// Later draws cover only this part, in texels from the bottom-left corner.
    void bind(IVec2 corner, IVec2 size) const;
    /// Binds it, and fills it. Depth becomes the farthest.
    void clear(Color color) const;

private:
    Object object_;
    IVec2 size_;
};

/// The most samples a pixel, up to `wanted`, that a framebuffer of Light and Depth textures can have. OpenGL
/// promises only one.
int usable_samples(Window& window, int wanted);

/// A texture with its framebuffer. Its bottom row is at v = 0.
class RenderTarget {
public:
    RenderTarget(Window& window, IVec2 size, TextureOptions options = {}, Format format = Format::Bytes)
        : texture_(window, size, options, format), framebuffer_(window, texture_) {}

    const Texture& texture() const { return texture_; }
    const Framebuffer& framebuffer() const { return framebuffer_; }
    IVec2 size() const { return texture_.size(); }
    /// Waits for drawing to finish.
    Image read() const;

private:
    Texture texture_;
    Framebuffer framebuffer_;
};

/// A vertex shader and a fragment shader in GLSL 3.30, without their `#version` line.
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

/// Draws quads that have no vertex data. The vertex shader reads quad `gl_VertexID / 4` from a
/// `usamplerBuffer`, and its corner is the two low bits.
class QuadStream {
public:
    /// What 16-bit indices can reach.
    static constexpr std::size_t MAX_QUADS = 16384;

    explicit QuadStream(Window& window);

    /// `data` is whole uvec4 texels, at most four a quad; it is bound to texture unit `unit`.
    void draw(std::span<const std::byte> data, std::size_t quads, int unit) const;
    /// One point a quad, numbered by `gl_VertexID`, into a target of `size`. OpenGL drops a point whose
    /// centre is out of view, so clip space spans POINT_MARGIN more pixels on each side.
    void draw_points(std::span<const std::byte> data, std::size_t quads, int unit, IVec2 size) const;

    static constexpr int POINT_MARGIN = 8;
    /// In pixels.
    float max_point_size() const { return max_point_size_; }

private:
    void upload(std::span<const std::byte> data, int unit) const;

    float max_point_size_ = 0;
    Object layout_;
    Object indices_;
    Object buffer_;
    Object texture_;
};

} // namespace keel::gfx
