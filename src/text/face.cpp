#include "face.hpp"

#include "dilation.hpp"
#include "text/built_in_font.hpp"

#include <keel/assets/assets.hpp>
#include <keel/text/font.hpp>

#include <hb-ft.h>
#include FT_OUTLINE_H

#include <algorithm>

namespace keel::text {
namespace {

constexpr char BUILT_IN_FONT[] =
#include "builtin_font.inc"
    ;

/// Only a damaged font has a glyph of more pixels a side.
constexpr FT_Pos MAX_GLYPH_SIDE = 4096;

bool is_oversized(const FT_Outline& outline) {
    FT_BBox box{};
    FT_Outline_Get_CBox(&outline, &box);
    return std::max(box.xMax - box.xMin, box.yMax - box.yMin) > MAX_GLYPH_SIDE * 64;
}

} // namespace

Face::Face(std::string bytes) : bytes_(std::move(bytes)), fingerprint_(std::hash<std::string>{}(bytes_)) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw Error("FreeType cannot start");
    library_.reset(library);

    FT_Face face = nullptr;
    const auto* data = reinterpret_cast<const FT_Byte*>(bytes_.data());
    if (FT_New_Memory_Face(library, data, static_cast<FT_Long>(bytes_.size()), 0, &face) == 0)
        face_.reset(face);
    if (!face_ || !FT_IS_SFNT(face)) throw Error("this is not a TrueType or OpenType font, or it is damaged");
    if (!FT_IS_SCALABLE(face))
        throw Error("this font has no outlines: it holds only bitmaps, or is cut short");
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0) throw Error("this font has no Unicode characters");

    // Kept open, because HarfBuzz takes ten times longer to prepare a font than to shape a label with it.
    const Owned<hb_face_t*, hb_face_destroy> tables(hb_ft_face_create(face, nullptr));
    shaper_.reset(hb_font_create(tables.get()));
}

std::string_view built_in_font_file() {
    return {BUILT_IN_FONT, sizeof(BUILT_IN_FONT) - 1};
}

std::shared_ptr<Face> Face::built_in() {
    return std::make_shared<Face>(std::string(built_in_font_file()));
}

float Face::reach() const {
    const FT_BBox& box = face_->bbox;
    return in_ems(std::max({-box.xMin, -box.yMin, box.xMax, box.yMax}));
}

GlyphBitmap Face::rasterize(const GlyphShape& shape) {
    if (std::exchange(size_, shape.size) != shape.size) FT_Set_Char_Size(face_.get(), 0, size_, 0, 0);
    const FT_Int32 flags = FT_LOAD_NO_BITMAP | (shape.is_hinted ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING);
    if (FT_Load_Glyph(face_.get(), shape.index, flags) != 0) return {};
    FT_GlyphSlotRec& drawn = *face_->glyph;
    if (drawn.format != FT_GLYPH_FORMAT_OUTLINE || is_oversized(drawn.outline)) return {};
    FT_Outline_Translate(&drawn.outline, shape.shift, 0);
    if (shape.outline > 0) return rasterize_dilated(drawn.outline, static_cast<float>(shape.outline) / 64);
    if (FT_Render_Glyph(&drawn, FT_RENDER_MODE_NORMAL) != 0) return {};

    GlyphBitmap bitmap{{drawn.bitmap_left, -drawn.bitmap_top}, {drawn.bitmap.width, drawn.bitmap.rows}};
    for (std::ptrdiff_t y = 0; y < bitmap.size.y; ++y) {
        const std::uint8_t* row = drawn.bitmap.buffer + y * drawn.bitmap.pitch;
        bitmap.coverage.insert(bitmap.coverage.end(), row, row + bitmap.size.x);
    }
    return bitmap;
}

} // namespace keel::text

namespace keel {

Font::Font(std::string bytes) : face_(std::make_shared<text::Face>(std::move(bytes))) {}

void Font::keel_on_register(Assets& assets) {
    assets.add_loader<Font>({".ttf", ".otf", ".ttc"},
                            [](LoadContext& file) { return Font(std::string(file.text())); });
}

} // namespace keel
