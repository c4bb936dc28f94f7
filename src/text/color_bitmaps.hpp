#pragma once

#include <keel/core/math.hpp>

#include <cstdint>
#include <string_view>

namespace keel::text {

struct GlyphBitmap;

/// The PNG files in a font's CBDT or sbix table. They are read here because FreeType and HarfBuzz are built
/// without that for some platforms.
struct ColorBitmaps {
    std::string_view cblc{};
    std::string_view cbdt{};
    std::string_view sbix{};

    bool is_empty() const { return (cblc.empty() || cbdt.empty()) && sbix.empty(); }
    /// With an em of `size` pixels. Empty if the glyph has no picture, or a damaged one.
    GlyphBitmap rasterize(std::uint32_t glyph, float size) const;
};

/// Fonts are big-endian. What lies outside the table reads as zero.
std::uint32_t read_number(std::string_view table, std::uint64_t offset, unsigned bytes);

} // namespace keel::text
