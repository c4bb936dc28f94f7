#include "gfx/data_texture.hpp"

#include "context.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::gfx {
namespace {

/// As in DataTexture::GLSL. Every GPU allows this width.
constexpr std::size_t ROW_TEXELS = 2048;

struct TexelLayout {
    GLint format;
    GLenum channels;
    GLenum type;
    std::size_t bytes;
};

TexelLayout layout_of(DataTexture::Texel texel) {
    switch (texel) {
    case DataTexture::Texel::FourFloats: break;
    case DataTexture::Texel::FourIntegers: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
    case DataTexture::Texel::OneInteger: return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4};
    }
    return {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};
}

} // namespace

DataTexture::DataTexture(Window& window, Texel texel)
    : object_(window, Object::Kind::Texture), texel_(texel) {
    bind(0);
    // With any other filter, a texture of integers or of whole floats reads as black.
    object_.gl().TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    object_.gl().TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    grow_to(1);
}

void DataTexture::bind(int unit) const {
    bind_texture(object_.window(), object_.name(), unit);
}

void DataTexture::grow_to(std::size_t rows) {
    const auto most_rows = static_cast<std::size_t>(max_texture_side(object_.window()));
    if (rows > most_rows && is_context_alive(object_.window())) {
        throw Error(fmt::format("this GPU takes arrays of up to {} texels, not {}", most_rows * ROW_TEXELS,
                                rows * ROW_TEXELS));
    }
    rows_ = std::min(std::max(rows, 2 * rows_), most_rows);
    const TexelLayout layout = layout_of(texel_);
    object_.gl().TexImage2D(GL_TEXTURE_2D, 0, layout.format, ROW_TEXELS, static_cast<GLsizei>(rows_), 0,
                            layout.channels, layout.type, nullptr);
}

void DataTexture::write_bytes(std::span<const std::byte> bytes, int unit) {
    const TexelLayout layout = layout_of(texel_);
    const std::size_t whole_rows = bytes.size() / layout.bytes / ROW_TEXELS;
    const std::size_t rest = bytes.size() / layout.bytes % ROW_TEXELS;
    bind(unit);
    if (const std::size_t rows = whole_rows + (rest > 0 ? 1 : 0); rows > rows_) grow_to(rows);

    const auto upload = [&](std::size_t first_row, std::size_t width, std::size_t height) {
        object_.gl().TexSubImage2D(GL_TEXTURE_2D, 0, 0, static_cast<GLint>(first_row),
                                   static_cast<GLsizei>(width), static_cast<GLsizei>(height), layout.channels,
                                   layout.type, bytes.data() + first_row * ROW_TEXELS * layout.bytes);
    };
    if (whole_rows > 0) upload(0, ROW_TEXELS, whole_rows);
    if (rest > 0) upload(whole_rows, rest, 1);
}

} // namespace keel::gfx
