#include "formats.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::gfx {
namespace {

void attach(const GlFunctions& gl, GLenum point, const Texture& texture) {
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture.name(), 0);
}

void attach(const GlFunctions& gl, GLenum point, const Renderbuffer& buffer) {
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.name());
}

} // namespace

Renderbuffer::Renderbuffer(Window& window, IVec2 size, Format format, int samples)
    : object_(window, Object::Kind::Renderbuffer), size_(size), format_(format) {
    const GlFunctions& gl = window.gl();
    gl.BindRenderbuffer(GL_RENDERBUFFER, name());
    // To OpenGL, a count of one asks for the fewest samples that are more than one.
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, gl_format(format).format,
                                      size.x, size.y);
}

Framebuffer::Framebuffer(Window& window, const Texture& texture, const Renderbuffer* depth)
    : object_(window, Object::Kind::Framebuffer), size_(texture.size()) {
    const GlFunctions& gl = window.gl();
    bind();
    if (texture.format() == Format::Depth) {
        constexpr GLenum NO_COLOR = GL_NONE;
        gl.DrawBuffers(1, &NO_COLOR);
        gl.ReadBuffer(NO_COLOR);
        attach(gl, GL_DEPTH_ATTACHMENT, texture);
    } else {
        attach(gl, GL_COLOR_ATTACHMENT0, texture);
    }
    if (depth) attach(gl, GL_DEPTH_ATTACHMENT, *depth);
    check_complete(texture.format());
}

Framebuffer::Framebuffer(Window& window, const Renderbuffer& color, const Renderbuffer& depth)
    : object_(window, Object::Kind::Framebuffer), size_(color.size()) {
    bind();
    attach(window.gl(), GL_COLOR_ATTACHMENT0, color);
    attach(window.gl(), GL_DEPTH_ATTACHMENT, depth);
    check_complete(color.format());
}

void Framebuffer::check_complete(Format format) const {
    if (object_.gl().CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
        !is_context_alive(object_.window()))
        return;
    throw Error(fmt::format("the GPU cannot make a render target of {}x{}{}", size_.x, size_.y,
                            format == Format::Light
                                ? " half floats. In WebGL and OpenGL ES, 3D needs EXT_color_buffer_float"
                                : ""));
}

void Framebuffer::bind() const {
    bind({}, size_);
}

void Framebuffer::bind(IVec2 corner, IVec2 size) const {
    object_.gl().BindFramebuffer(GL_FRAMEBUFFER, name());
    object_.gl().Viewport(corner.x, corner.y, size.x, size.y);
}

void Framebuffer::clear(Color color) const {
    const GlFunctions& gl = object_.gl();
    bind();
    gl.ClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    gl.DepthMask(GL_TRUE);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Framebuffer::resolve_into(const Framebuffer& target) const {
    const GlFunctions& gl = object_.gl();
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, name());
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, target.name());
    gl.BlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

int usable_samples(Window& window, int wanted) {
    window.make_current();
    // That limit need not hold for every format, and OpenGL 3.3 has no way to ask but to try.
    for (int samples = std::min(wanted, gl_limit(window, GL_MAX_SAMPLES)); samples > 1; samples /= 2) {
        try {
            const Renderbuffer color(window, {1, 1}, Format::Light, samples);
            const Renderbuffer depth(window, {1, 1}, Format::Depth, samples);
            const Framebuffer trial(window, color, depth);
            return samples;
        } catch (const Error&) {
            take_error(window);
        }
    }
    return 1;
}

Image RenderTarget::read() const {
    const auto [width, height] = std::pair(size().x, size().y);
    const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    Image image{width, height, std::vector<Pixel>(count)};
    framebuffer_.bind();
    window_->gl().ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // OpenGL's first row is the bottom one.
    for (int y = 0; y < height / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + width, &image.at(0, height - 1 - y));
    return image;
}

} // namespace keel::gfx
