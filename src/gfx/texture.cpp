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

GLint gl_filter(Filter filter) {
    return filter == Filter::Linear ? GL_LINEAR : GL_NEAREST;
}

GLint gl_filter(Filter filter, Mipmaps mipmaps) {
    if (mipmaps == Mipmaps::Linear)
        return filter == Filter::Linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    return filter == Filter::Linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
}

GLint gl_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

Pixel premultiplied(Pixel pixel) {
    const auto scaled = [&](std::uint8_t part) {
        return static_cast<std::uint8_t>((part * pixel.a + 127) / 255);
    };
    return {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
}

GLenum gl_format(Format format) {
    switch (format) {
    case Format::Bytes: break;
    case Format::Srgb: return GL_SRGB8_ALPHA8;
    case Format::Light: return GL_RGBA16F;
    case Format::Depth: return GL_DEPTH_COMPONENT24;
    case Format::Shadow: return GL_DEPTH_COMPONENT16;
    }
    return GL_RGBA8;
}

void check_texture_size(IVec2 size) {
    const GLint limit = gl_limit(GL_MAX_TEXTURE_SIZE);
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limit) {
        throw Error(fmt::format("this GPU takes textures of 1 to {} pixels a side, not {}x{}", limit, size.x,
                                size.y));
    }
}

} // namespace

Texture::Texture(Window& window, IVec2 size, TextureOptions options, Format format)
    : object_(window, Object::Kind::Texture), size_(size), options_(options) {
    check_texture_size(size);
    bind(0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    gl_filter(options.min_filter.value_or(options.filter)));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, gl_filter(options.filter));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl_wrap(options.wrap));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, gl_wrap(options.wrap_y.value_or(options.wrap)));
    if (format == Format::Shadow)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const bool is_depth = format == Format::Depth || format == Format::Shadow;
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(gl_format(format)), size.x, size.y, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

Texture::Texture(Window& window, IVec2 size, Format format, int samples)
    : object_(window, Object::Kind::Texture), size_(size), is_multisampled_(true) {
    check_texture_size(size);
    bind(0);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, gl_format(format), size.x, size.y, GL_TRUE);
}

Texture::Texture(Window& window, const Image& image, TextureOptions options)
    : Texture(window, IVec2{image.width, image.height}, options) {
    std::vector<Pixel> texels(image.pixels.size());
    std::ranges::transform(image.pixels, texels.begin(), premultiplied);
    write(texels);
}

void Texture::write(std::size_t count, std::uint32_t layout, std::uint32_t type, const void* texels) const {
    if (count != static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y))
        throw Error(fmt::format("a {}x{} image cannot have {} pixels", size_.x, size_.y, count));
    bind(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, layout, type, texels);
}

void Texture::write(std::span<const Pixel> texels) const {
    write(texels.size(), GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
}

void Texture::write(std::span<const Vec3> texels) const {
    write(texels.size(), GL_RGB, GL_FLOAT, texels.data());
}

void Texture::make_mipmaps(float anisotropy) const {
    if (options_.mipmaps == Mipmaps::Off) return;
    bind(0);
    glGenerateMipmap(GL_TEXTURE_2D);
    const Filter min_filter = options_.min_filter.value_or(Filter::Linear);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, gl_filter(min_filter, options_.mipmaps));
    // Some drivers smooth every texel once anisotropy is on.
    const bool is_smooth = options_.filter == Filter::Linear && min_filter == Filter::Linear;
    if (is_smooth && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(is_multisampled_ ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, name());
}

Framebuffer::Framebuffer(Window& window, const Texture* color, const Texture* depth)
    : object_(window, Object::Kind::Framebuffer),
      size_(color   ? color->size()
            : depth ? depth->size()
                    : IVec2{}) {
    bind();
    if (color) {
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color->name(), 0);
    } else {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    if (depth) glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth->name(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the GPU cannot make a render target of {}x{}", size_.x, size_.y));
    }
}

void Framebuffer::bind() const {
    bind({}, size_);
}

void Framebuffer::bind(IVec2 corner, IVec2 size) const {
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    glViewport(corner.x, corner.y, size.x, size.y);
}

void Framebuffer::clear(Color color) const {
    bind();
    glClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

int usable_samples(Window& window, int wanted) {
    window.make_current();
    int samples =
        std::min({wanted, gl_limit(GL_MAX_COLOR_TEXTURE_SAMPLES), gl_limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
    // Those limits need not hold for every format, and OpenGL 3.3 has no way to ask but to try.
    for (; samples > 1; samples /= 2) {
        try {
            const Texture color(window, {1, 1}, Format::Light, samples);
            const Texture depth(window, {1, 1}, Format::Depth, samples);
            const Framebuffer trial(window, &color, &depth);
            return samples;
        } catch (const Error&) {
            continue;
        }
    }
    return 1;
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
