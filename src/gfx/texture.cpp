#include "formats.hpp"

#include <keel/core/error.hpp>
#include <keel/gfx/objects.hpp>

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

Pixel premultiplied(Pixel pixel) {
    const auto scaled = [&](std::uint8_t part) {
        return static_cast<std::uint8_t>((part * pixel.a + 127) / 255);
    };
    return {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
}

void check_texture_size(Window& window, IVec2 size) {
    if (!is_context_alive(window)) return;
    const int limit = max_texture_side(window);
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limit) {
        throw Error(fmt::format("this GPU takes textures of 1 to {} pixels a side, not {}x{}", limit, size.x,
                                size.y));
    }
}

void check_texel_count(IVec2 size, std::size_t count) {
    if (count != static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y))
        throw Error(fmt::format("a {}x{} image cannot have {} pixels", size.x, size.y, count));
}

} // namespace

void bind_texture(Window& window, std::uint32_t name, int unit) {
    const GlFunctions& gl = window.gl();
    gl.ActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    gl.BindTexture(GL_TEXTURE_2D, name);
}

Texture::Texture(Window& window, IVec2 size, TextureOptions options, Format format)
    : object_(window, Object::Kind::Texture), size_(size), options_(options), format_(format) {
    check_texture_size(window, size);
    const GlFunctions& gl = window.gl();
    bind(0);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                     gl_filter(options.min_filter.value_or(options.filter)));
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, gl_filter(options.filter));
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl_wrap(options.wrap));
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, gl_wrap(options.wrap_y.value_or(options.wrap)));
    if (format == Format::Depth)
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const GlFormat stored = gl_format(format);
    gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(stored.format), size.x, size.y, 0, stored.channels,
                  stored.type, nullptr);
}

Texture::Texture(Window& window, const Image& image, TextureOptions options)
    : Texture(window, IVec2{image.width, image.height}, options) {
    write(image, {});
}

void Texture::write(const Image& image, IVec2 corner) const {
    check_texel_count({image.width, image.height}, image.pixels.size());
    std::vector<Pixel> texels(image.pixels.size());
    std::ranges::transform(image.pixels, texels.begin(), premultiplied);
    bind(0);
    object_.gl().TexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, image.width, image.height, GL_RGBA,
                               GL_UNSIGNED_BYTE, texels.data());
}

void Texture::write(std::size_t count, std::uint32_t type, const void* texels) const {
    check_texel_count(size_, count);
    bind(0);
    object_.gl().TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, type, texels);
}

void Texture::write(std::span<const Pixel> texels) const {
    write(texels.size(), GL_UNSIGNED_BYTE, texels.data());
}

void Texture::write(std::span<const Vec4> texels) const {
    write(texels.size(), GL_FLOAT, texels.data());
}

void Texture::make_mipmaps(float anisotropy) const {
    if (options_.mipmaps == Mipmaps::Off) return;
    const GlFunctions& gl = object_.gl();
    bind(0);
    gl.GenerateMipmap(GL_TEXTURE_2D);
    const Filter min_filter = options_.min_filter.value_or(Filter::Linear);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, gl_filter(min_filter, options_.mipmaps));
    // Some drivers smooth every texel once anisotropy is on.
    const bool is_smooth = options_.filter == Filter::Linear && min_filter == Filter::Linear;
    if (is_smooth && gl.has_anisotropy)
        gl.TexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
}

} // namespace keel::gfx
