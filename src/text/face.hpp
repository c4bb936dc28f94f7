#pragma once

#include "color_bitmaps.hpp"

#include <keel/assets/image.hpp>
#include <keel/core/math.hpp>

#include <ft2build.h>
#include <hb.h>
#include FT_FREETYPE_H

#include <memory>
#include <string>
#include <vector>

namespace keel::text {

template <auto Destroy>
struct Destroyer {
    void operator()(auto* handle) const { Destroy(handle); }
};

/// Owns a C library's handle.
template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

/// Only a damaged font has a glyph of more pixels a side.
constexpr int MAX_GLYPH_SIDE = 4096;

/// One picture of one glyph. Lengths are in 64ths of a pixel.
struct GlyphShape {
    std::uint32_t index = 0;
    std::int32_t size = 0;
    /// How far the pen stands right of a pixel's edge.
    std::int32_t shift = 0;
    /// How far the glyph is grown on every side.
    std::int32_t outline = 0;
    /// Moves horizontal edges onto pixel rows.
    bool is_hinted = false;

    bool operator==(const GlyphShape&) const = default;
};

struct GlyphBitmap {
    /// From the pen to the top-left corner, y down.
    IVec2 offset{};
    IVec2 size{};
    std::vector<std::uint8_t> coverage{};
    /// In place of `coverage`, for a glyph with colours of its own.
    std::vector<Pixel> colors{};
};

/// An open font. Each has a FreeType library of its own, so that fonts can load on several threads.
class Face {
public:
    explicit Face(std::string bytes);
    static std::shared_ptr<Face> built_in();

    /// Equal for equal files.
    std::uint64_t fingerprint() const { return fingerprint_; }
    bool has(char32_t character) const { return FT_Get_Char_Index(face_.get(), character) != 0; }
    bool has_color() const { return has_layers_ || !bitmaps_.is_empty(); }
    /// Whether its colour glyphs are all of a kind that cannot be drawn.
    bool has_unreadable_color() const {
        return !has_color() && !(table("COLR").empty() && table("SVG ").empty());
    }

    /// In ems.
    float ascent() const { return ascent_; }
    float descent() const { return descent_; }
    float line_height() const { return line_height_; }
    /// No glyph goes further from its pen.
    float reach() const { return reach_; }

    /// It works in the font's own units, so text is shaped once for every size.
    hb_font_t* shaper() const { return shaper_.get(); }
    float in_ems(FT_Pos units) const { return static_cast<float>(units) / units_in_em_; }

    /// Empty for a blank or damaged glyph.
    GlyphBitmap rasterize(const GlyphShape& shape);

private:
    /// Empty if there is none.
    std::string_view table(std::string_view tag) const;
    void read_metrics();
    bool load_outline(std::uint32_t index, FT_Int32 flags);
    GlyphBitmap rasterize_layers(std::uint32_t index);

    std::string bytes_;
    std::uint64_t fingerprint_;
    Owned<FT_Library, FT_Done_FreeType> library_;
    Owned<FT_Face, FT_Done_Face> face_;
    Owned<hb_font_t*, hb_font_destroy> shaper_;
    ColorBitmaps bitmaps_;
    /// Whether it has glyphs of COLR's version 0.
    bool has_layers_ = false;
    float units_in_em_ = 0;
    float ascent_ = 0;
    float descent_ = 0;
    float line_height_ = 0;
    float reach_ = 0;
    std::int32_t size_ = 0;
};

} // namespace keel::text
