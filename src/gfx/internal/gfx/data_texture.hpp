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

    /// Defines `keel_texel`, which finds the texel that has an index.
    static constexpr std::string_view GLSL =
        "ivec2 keel_texel(int index) { return ivec2(index & 2047, index >> 11); }\n";

    DataTexture(Window& window, Texel texel);

    /// Records are of whole texels. It stays bound to `unit`. Throws if there are more than the GPU allows.
    template <class Record>
    void write(std::span<const Record> records, int unit) {
        write_bytes(std::as_bytes(records), unit);
    }
    void bind(int unit) const;

private:
    void write_bytes(std::span<const std::byte> bytes, int unit);
    void grow_to(std::size_t rows);

    Object object_;
    Texel texel_;
    std::size_t rows_ = 0;
};

} // namespace keel::gfx
