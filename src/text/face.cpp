#include "face.hpp"

#include "dilation.hpp"
#include "text/built_in_font.hpp"

#include <keel/assets/assets.hpp>
#include <keel/text/font.hpp>

#include <hb-ft.h>
#include FT_COLOR_H
#include FT_OUTLINE_H
#include FT_PARAMETER_TAGS_H
#include FT_TRUETYPE_TABLES_H

#include <algorithm>

namespace keel::text {
namespace {

constexpr char BUILT_IN_FONT[] =
#include "builtin_font.inc"
    ;

FT_BBox box_of(const FT_Outline& outline) {
    FT_BBox box{};
    FT_Outline_Get_CBox(&outline, &box);
    return box;
}

bool is_oversized(const FT_BBox& box) {
    return std::max(box.xMax - box.xMin, box.yMax - box.yMin) > FT_Pos{MAX_GLYPH_SIDE} * 64;
}

} // namespace

Face::Face(std::string bytes) : bytes_(std::move(bytes)), fingerprint_(std::hash<std::string>{}(bytes_)) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw Error("FreeType cannot start");
    library_.reset(library);

    FT_Face face = nullptr;
    // Otherwise FreeType hides the outlines of a font that also has such pictures.
    FT_Parameter ignore_sbix{FT_PARAM_TAG_IGNORE_SBIX, nullptr};
    FT_Open_Args source{};
    source.flags = FT_OPEN_MEMORY | FT_OPEN_PARAMS;
    source.memory_base = reinterpret_cast<const FT_Byte*>(bytes_.data());
    source.memory_size = static_cast<FT_Long>(bytes_.size());
    source.num_params = 1;
    source.params = &ignore_sbix;
    if (FT_Open_Face(library, &source, 0, &face) == 0) face_.reset(face);
    if (!face_ || !FT_IS_SFNT(face)) throw Error("this is not a TrueType or OpenType font, or it is damaged");

    // Kept open, because HarfBuzz takes ten times longer to prepare a font than to shape a label with it.
    const Owned<hb_face_t*, hb_face_destroy> tables(hb_ft_face_create(face, nullptr));
    shaper_.reset(hb_font_create(tables.get()));

    bitmaps_ = {table("CBLC"), table("CBDT"), table("sbix")};
    has_layers_ = read_number(table("COLR"), 2, 2) > 0 && !table("CPAL").empty();
    if (!FT_IS_SCALABLE(face) && bitmaps_.is_empty())
        throw Error("this font has no outlines: it holds only plain bitmaps, or is cut short");
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0) throw Error("this font has no Unicode characters");
    read_metrics();
}

std::string_view Face::table(std::string_view tag) const {
    const Owned<hb_blob_t*, hb_blob_destroy> blob(
        hb_face_reference_table(hb_font_get_face(shaper_.get()), read_number(tag, 0, 4)));
    // It points into `bytes_`, which outlives it.
    unsigned length = 0;
    const char* data = hb_blob_get_data(blob.get(), &length);
    return {data, length};
}

void Face::read_metrics() {
    const FT_FaceRec& face = *face_;
    if (FT_IS_SCALABLE(face_)) {
        units_in_em_ = face.units_per_EM;
        ascent_ = in_ems(face.ascender);
        descent_ = -in_ems(face.descender);
        line_height_ = in_ems(face.height);
        reach_ = in_ems(std::max({-face.bbox.xMin, -face.bbox.yMin, face.bbox.xMax, face.bbox.yMax}));
    } else {
        // FreeType gives none for a font without outlines.
        const auto* header = static_cast<const TT_HoriHeader*>(FT_Get_Sfnt_Table(face_.get(), FT_SFNT_HHEA));
        if (!header) throw Error("this font has no metrics");
        units_in_em_ = static_cast<float>(hb_face_get_upem(hb_font_get_face(shaper_.get())));
        ascent_ = in_ems(header->Ascender);
        descent_ = -in_ems(header->Descender);
        line_height_ = ascent_ + descent_ + in_ems(header->Line_Gap);
    }
    // The font's bounding box need not hold its pictures.
    if (!bitmaps_.is_empty()) reach_ = std::max(reach_, 2.0F);
}

std::string_view built_in_font_file() {
    return {BUILT_IN_FONT, sizeof(BUILT_IN_FONT) - 1};
}

std::shared_ptr<Face> Face::built_in() {
    return std::make_shared<Face>(std::string(built_in_font_file()));
}

bool Face::load_outline(std::uint32_t index, FT_Int32 flags) {
    return FT_Load_Glyph(face_.get(), index, FT_LOAD_NO_BITMAP | flags) == 0 &&
           face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE && !is_oversized(box_of(face_->glyph->outline));
}

/// Empty for a glyph that has no layers.
GlyphBitmap Face::rasterize_layers(std::uint32_t index) {
    FT_LayerIterator layers{};
    FT_UInt layer = 0;
    FT_UInt color = 0;
    FT_BBox all{};
    while (FT_Get_Color_Glyph_Layer(face_.get(), index, &layer, &color, &layers) != 0) {
        if (!load_outline(layer, FT_LOAD_NO_HINTING)) return {};
        const FT_BBox box = box_of(face_->glyph->outline);
        all = {std::min(all.xMin, box.xMin), std::min(all.yMin, box.yMin), std::max(all.xMax, box.xMax),
               std::max(all.yMax, box.yMax)};
    }
    if (layers.num_layers == 0 || is_oversized(all) ||
        !load_outline(index, FT_LOAD_NO_HINTING | FT_LOAD_COLOR))
        return {};
    FT_GlyphSlotRec& drawn = *face_->glyph;
    if (FT_Render_Glyph(&drawn, FT_RENDER_MODE_NORMAL) != 0 || drawn.bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
        return {};

    GlyphBitmap bitmap{{drawn.bitmap_left, -drawn.bitmap_top}, {drawn.bitmap.width, drawn.bitmap.rows}};
    for (std::ptrdiff_t y = 0; y < bitmap.size.y; ++y) {
        for (std::ptrdiff_t x = 0; x < bitmap.size.x; ++x) {
            const std::uint8_t* bgra = drawn.bitmap.buffer + y * drawn.bitmap.pitch + 4 * x;
            const auto straight = [alpha = std::max<int>(bgra[3], 1)](int premultiplied) {
                return static_cast<std::uint8_t>(std::min(premultiplied * 255 / alpha, 255));
            };
            bitmap.colors.push_back({straight(bgra[2]), straight(bgra[1]), straight(bgra[0]), bgra[3]});
        }
    }
    return bitmap;
}

GlyphBitmap Face::rasterize(const GlyphShape& shape) {
    const bool has_outlines = FT_IS_SCALABLE(face_);
    if (has_outlines && std::exchange(size_, shape.size) != shape.size)
        FT_Set_Char_Size(face_.get(), 0, size_, 0, 0);
    if (has_color()) {
        GlyphBitmap picture = bitmaps_.rasterize(shape.index, static_cast<float>(shape.size) / 64);
        if (picture.colors.empty() && has_layers_ && has_outlines) picture = rasterize_layers(shape.index);
        if (!picture.colors.empty()) return shape.outline > 0 ? GlyphBitmap{} : std::move(picture);
    }
    if (!has_outlines ||
        !load_outline(shape.index, shape.is_hinted ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING))
        return {};
    FT_GlyphSlotRec& drawn = *face_->glyph;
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
    assets.add_loader<Font>({".ttf", ".otf", ".ttc"}, [](LoadContext& file) {
        Font font{std::string(file.text())};
        if (font.face_->has_unreadable_color())
            file.warn(
                "its colour glyphs are COLR version 1 or SVG, which are not drawn; use the font's edition "
                "with CBDT or sbix bitmaps, or COLR version 0");
        return font;
    });
}

} // namespace keel
