#include "text/paragraph.hpp"

#include <keel/core/error.hpp>

#include <fribidi.h>

#include <algorithm>

namespace keel::text {
namespace {

std::vector<FriBidiLevel> levels_in(Characters paragraph) {
    const auto length = static_cast<FriBidiStrIndex>(paragraph.size());
    std::vector<FriBidiCharType> types(paragraph.size());
    std::vector<FriBidiBracketType> brackets(paragraph.size());
    std::vector<FriBidiLevel> levels(paragraph.size());
    fribidi_get_bidi_types(paragraph.data(), length, types.data());
    fribidi_get_bracket_types(paragraph.data(), length, types.data(), brackets.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &direction,
                                            levels.data()) == 0)
        throw Error("the text's directions cannot be worked out");
    return levels;
}

/// Digits, spaces, punctuation and accents have no script of their own.
hb_script_t script_of(std::uint32_t character, hb_script_t otherwise) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? otherwise : script;
}

/// Accents and joiners stay in the font of the letter before them, because only there can they act on it.
Face* face_for(std::uint32_t character, Face* previous, const FaceChain& faces) {
    const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK;
    if (previous && (category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (is_mark && previous->has(character))))
        return previous;
    const auto found = std::ranges::find_if(faces, [&](const auto& face) { return face->has(character); });
    return (found == faces.end() ? faces.back() : *found).get();
}

} // namespace

Paragraph::Paragraph(Characters characters, const FaceChain& faces) : characters_(characters) {
    if (characters.empty()) return;
    Style style;
    // What comes before the first letter goes with it.
    for (const std::uint32_t character : characters)
        if (style.script == HB_SCRIPT_COMMON) style.script = script_of(character, HB_SCRIPT_COMMON);
    styles_.reserve(characters.size());
    for (const FriBidiLevel level : levels_in(characters)) {
        const std::uint32_t character = characters[styles_.size()];
        style = {face_for(character, style.face, faces), script_of(character, style.script), level};
        styles_.push_back(style);
    }
}

std::vector<Paragraph::Run> Paragraph::runs_in(Characters line) const {
    const auto styles =
        std::span(styles_).subspan(static_cast<std::size_t>(line.data() - characters_.data()));
    std::vector<Run> runs;
    int deepest = 0;
    for (unsigned index = 0; index < line.size(); ++index) {
        if (runs.empty() || runs.back().style != styles[index]) runs.push_back({styles[index], index});
        ++runs.back().length;
        deepest = std::max(deepest, styles[index].level);
    }
    // Rule L2 of Unicode's bidirectional algorithm: each level reverses every stretch that is at least so
    // deep.
    for (int level = deepest; level > 0; --level) {
        const auto is_deep = [level](const Run& run) { return run.style.level >= level; };
        for (auto last = runs.begin(); last != runs.end();) {
            const auto first = std::find_if(last, runs.end(), is_deep);
            last = std::find_if_not(first, runs.end(), is_deep);
            std::reverse(first, last);
        }
    }
    return runs;
}

ShapedLine Paragraph::shape(Characters line) const {
    ShapedLine shaped{.advances = std::vector<float>(line.size())};
    shaped.glyphs.reserve(line.size());
    const Owned<hb_buffer_t*, hb_buffer_destroy> buffer(hb_buffer_create());
    for (const auto& [style, first, length] : runs_in(line)) {
        // No language is set or guessed: a guess is the locale's, and sizes would differ between players.
        hb_buffer_clear_contents(buffer.get());
        hb_buffer_set_script(buffer.get(), style.script);
        hb_buffer_set_direction(buffer.get(), style.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
        hb_buffer_add_codepoints(buffer.get(), line.data(), static_cast<int>(line.size()), first, length);
        hb_shape(style.face->shaper(), buffer.get(), nullptr, 0);

        unsigned count = 0;
        const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        const Face& face = *style.face;
        for (unsigned index = 0; index < count; ++index) {
            const hb_glyph_position_t& place = places[index];
            const Vec2 pen{shaped.width + face.in_ems(place.x_offset), -face.in_ems(place.y_offset)};
            shaped.glyphs.push_back({style.face, glyphs[index].codepoint, pen});
            shaped.advances[glyphs[index].cluster] += face.in_ems(place.x_advance);
            shaped.width += face.in_ems(place.x_advance);
        }
    }
    return shaped;
}

} // namespace keel::text
