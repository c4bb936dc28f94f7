#include "text/face.hpp"

#include "text/built_in_font.hpp"

#include <keel/assets/assets.hpp>
#include <keel/text/font.hpp>

#include <hb-ft.h>
#include FT_GLYPH_H
#include FT_STROKER_H

#include <algorithm>

namespace keel::text {
namespace {

constexpr char BUILT_IN_FONT[] =
#include "builtin_font.inc"
    ;

/// Only a damaged font has a glyph of more pixels a side.
constexpr FT_Pos MAX_GLYPH_SIDE = 4096;

using Glyph = Owned<FT_Glyph, FT_Done_Glyph>;

/// For FreeType's calls that swap a glyph for a new one.
template <class Call>
bool replace(Glyph& glyph, Call call) {
    FT_Glyph raw = glyph.release();
    const FT_Error error = call(&raw);
    glyph.reset(raw);
    return error == 0;
}

bool grow(FT_Library library, Glyph& glyph, FT_Fixed radius) {
    FT_Stroker raw = nullptr;
    if (FT_Stroker_New(library, &raw) != 0) return false;
    const Owned<FT_Stroker, FT_Stroker_Done> stroker(raw);
    FT_Stroker_Set(raw, radius, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    return replace(glyph, [&](FT_Glyph* grown) { return FT_Glyph_StrokeBorder(grown, raw, false, true); });
}

bool is_oversized(const Glyph& glyph) {
    FT_BBox box{};
    FT_Glyph_Get_CBox(glyph.get(), FT_GLYPH_BBOX_PIXELS, &box);
    return std::max(box.xMax - box.xMin, box.yMax - box.yMin) > MAX_GLYPH_SIDE;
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
    FT_Glyph raw = nullptr;
    if (FT_Load_Glyph(face_.get(), shape.index, flags) != 0 || FT_Get_Glyph(face_->glyph, &raw) != 0)
        return {};
    Glyph glyph(raw);
    if (shape.outline > 0 && !grow(library_.get(), glyph, shape.outline)) return {};

    FT_Vector shift{shape.shift, 0};
    const auto render = [&](FT_Glyph* drawn) {
        return FT_Glyph_To_Bitmap(drawn, FT_RENDER_MODE_NORMAL, &shift, true);
    };
    if (is_oversized(glyph) || !replace(glyph, render)) return {};

    const auto& drawn = *reinterpret_cast<FT_BitmapGlyph>(glyph.get());
    GlyphBitmap bitmap{{drawn.left, -drawn.top}, {drawn.bitmap.width, drawn.bitmap.rows}};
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
