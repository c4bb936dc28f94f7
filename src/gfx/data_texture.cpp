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

void DataTexture::write_pieces(std::span<const Piece> pieces, int unit) {
    const TexelLayout layout = layout_of(texel_);
    std::size_t texels = 0;
    for (const Piece piece : pieces) texels += piece.size() / layout.bytes;
    bind(unit);
    if (const std::size_t rows = (texels + ROW_TEXELS - 1) / ROW_TEXELS; rows > rows_) grow_to(rows);

    std::size_t next = 0;
    for (Piece piece : pieces) {
        // Up to three rectangles: the rest of a row, whole rows, and the start of a row.
        while (const std::size_t left = piece.size() / layout.bytes) {
            const std::size_t column = next % ROW_TEXELS;
            const std::size_t width = std::min(left, ROW_TEXELS - column);
            const std::size_t height = width == ROW_TEXELS ? left / ROW_TEXELS : 1;
            object_.gl().TexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(column),
                                       static_cast<GLint>(next / ROW_TEXELS), static_cast<GLsizei>(width),
                                       static_cast<GLsizei>(height), layout.channels, layout.type,
                                       piece.data());
            next += width * height;
            piece = piece.subspan(width * height * layout.bytes);
        }
    }
}

} // namespace keel::gfx
