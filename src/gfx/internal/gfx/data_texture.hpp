#pragma once

#include <keel/gfx/objects.hpp>

namespace keel::gfx {

/// An array that shaders read with `texelFetch`. WebGL has no buffer textures, so it is folded into rows.
class DataTexture {
public:
    enum class Texel {
        /// For a `sampler2D`.
        FourFloats,
        /// These two are for a `usampler2D`.
        FourIntegers,
        OneInteger,
    };

    using Piece = std::span<const std::byte>;

    /// Defines `keel_texel`, which finds the texel that has an index.
    static constexpr std::string_view GLSL =
        "ivec2 keel_texel(int index) { return ivec2(index & 2047, index >> 11); }\n";

    DataTexture(Window& window, Texel texel);

    /// Records are of whole texels. It stays bound to `unit`. Throws if there are more than the GPU allows.
    template <class Record>
    void write(std::span<const Record> records, int unit) {
        const Piece whole = std::as_bytes(records);
        write_pieces({&whole, 1}, unit);
    }
    /// The same, for an array that lies in several places.
    void write_pieces(std::span<const Piece> pieces, int unit);
    void bind(int unit) const;

private:
    void grow_to(std::size_t rows);

    Object object_;
    Texel texel_;
    std::size_t rows_ = 0;
};

} // namespace keel::gfx
