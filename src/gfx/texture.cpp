#include <keel/core/error.hpp>
#include <keel/gfx/objects.hpp>

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

namespace keel::gfx {
namespace {

GLint gl_wrap(Wrap wrap) {
    if (wrap == Wrap::Clamp) return GL_CLAMP_TO_EDGE;
    return wrap == Wrap::Repeat ? GL_REPEAT : GL_MIRRORED_REPEAT;
}

Pixel premultiplied(Pixel pixel) {
    const auto scaled = [&](std::uint8_t part) {
        return static_cast<std::uint8_t>((part * pixel.a + 127) / 255);
    };
    return {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
}

} // namespace

Texture::Texture(Window& window, IVec2 size, TextureOptions options)
    : object_(window, Object::Kind::Texture), size_(size) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limit) {
        throw Error(fmt::format("this GPU takes textures of 1 to {} pixels a side, not {}x{}", limit, size.x,
                                size.y));
    }
    bind(0);
    const GLint filter = options.filter == Filter::Linear ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl_wrap(options.wrap));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, gl_wrap(options.wrap));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

Texture::Texture(Window& window, const Image& image, TextureOptions options)
    : Texture(window, IVec2{image.width, image.height}, options) {
    if (std::ssize(image.pixels) != std::ptrdiff_t{image.width} * image.height) {
        throw Error(fmt::format("a {}x{} image cannot have {} pixels", image.width, image.height,
                                image.pixels.size()));
    }
    std::vector<Pixel> texels(image.pixels.size());
    std::ranges::transform(image.pixels, texels.begin(), premultiplied);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels.data());
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, name());
}

Framebuffer::Framebuffer(Window& window, const Texture& texture)
    : object_(window, Object::Kind::Framebuffer), size_(texture.size()) {
    bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the GPU cannot make a render target of {}x{}", size_.x, size_.y));
    }
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    glViewport(0, 0, size_.x, size_.y);
}

void Framebuffer::clear(Color color) const {
    bind();
    glClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    glClear(GL_COLOR_BUFFER_BIT);
}

Image RenderTarget::read() const {
    const auto [width, height] = std::pair(size().x, size().y);
    Image image{width, height,
                std::vector<Pixel>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height))};
    framebuffer_.bind();
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // OpenGL's first row is the bottom one.
    for (int y = 0; y < height / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + width, &image.at(0, height - 1 - y));
    return image;
}

} // namespace keel::gfx
