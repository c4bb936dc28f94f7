#include "paragraph.hpp"

#include <keel/core/error.hpp>

#include <algorithm>

namespace keel::text {
namespace {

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

void Paragraph::find_levels() {
    const auto length = static_cast<FriBidiStrIndex>(characters_.size());
    types_.resize(characters_.size());
    levels_.assign(characters_.size(), 0);
    fribidi_get_bidi_types(characters_.data(), length, types_.data());
    // Most text has nothing that runs leftwards.
    if (std::ranges::none_of(
            types_, [](FriBidiCharType type) { return FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type); }))
        return;
    brackets_.resize(characters_.size());
    fribidi_get_bracket_types(characters_.data(), length, types_.data(), brackets_.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types_.data(), brackets_.data(), length, &direction,
                                            levels_.data()) == 0)
        throw Error("the text's directions cannot be worked out");
}

void Paragraph::assign(Characters characters, const FaceChain& faces) {
    characters_ = characters;
    faces_ = &faces;
    styles_.clear();
    if (characters.empty()) return;
    find_levels();
    Style style;
    // What comes before the first letter goes with it.
    for (const std::uint32_t character : characters)
        if (style.script == HB_SCRIPT_COMMON) style.script = script_of(character, HB_SCRIPT_COMMON);
    for (const FriBidiLevel level : levels_) {
        const std::uint32_t character = characters[styles_.size()];
        style = {face_for(character, style.face, faces), script_of(character, style.script), level};
        styles_.push_back(style);
    }
}

void Paragraph::find_runs(std::span<const Style> styles) {
    runs_.clear();
    int deepest = 0;
    for (unsigned index = 0; index < styles.size(); ++index) {
        if (runs_.empty() || runs_.back().style != styles[index]) runs_.push_back({styles[index], index});
        ++runs_.back().length;
        deepest = std::max(deepest, styles[index].level);
    }
    // Rule L2 of Unicode's bidirectional algorithm: each level reverses every stretch at least so deep.
    for (int level = deepest; level > 0; --level) {
        const auto is_deep = [level](const Run& run) { return run.style.level >= level; };
        for (auto last = runs_.begin(); last != runs_.end();) {
            const auto first = std::find_if(last, runs_.end(), is_deep);
            last = std::find_if_not(first, runs_.end(), is_deep);
            std::reverse(first, last);
        }
    }
}

const ShapedLine& Paragraph::shape(Characters line, bool is_hyphenated) {
    auto styles =
        std::span(styles_).subspan(static_cast<std::size_t>(line.data() - characters_.data()), line.size());
    if (is_hyphenated) {
        // A soft hyphen has the font and the direction of the letter before it, so the two are shaped
        // together.
        line_characters_.assign(line.begin(), line.end());
        line_styles_.assign(styles.begin(), styles.end());
        line_characters_.back() = '-';
        if (Face*& face = line_styles_.back().face; !face->has('-')) face = face_for('-', nullptr, *faces_);
        line = line_characters_;
        styles = line_styles_;
    }
    shaped_.glyphs.clear();
    shaped_.advances.assign(line.size(), 0);
    shaped_.width = 0;
    find_runs(styles);
    for (const auto& [style, first, length] : runs_) {
        // No language is set or guessed: a guess is the locale's, and sizes would differ between players.
        hb_buffer_clear_contents(buffer_.get());
        hb_buffer_set_script(buffer_.get(), style.script);
        hb_buffer_set_direction(buffer_.get(), style.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
        hb_buffer_add_codepoints(buffer_.get(), line.data(), static_cast<int>(line.size()), first, length);
        hb_shape(style.face->shaper(), buffer_.get(), nullptr, 0);

        unsigned count = 0;
        const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
        const Face& face = *style.face;
        for (unsigned index = 0; index < count; ++index) {
            const hb_glyph_position_t& place = places[index];
            const Vec2 pen{shaped_.width + face.in_ems(place.x_offset), -face.in_ems(place.y_offset)};
            shaped_.glyphs.push_back({style.face, glyphs[index].codepoint, pen});
            shaped_.advances[glyphs[index].cluster] += face.in_ems(place.x_advance);
            shaped_.width += face.in_ems(place.x_advance);
        }
    }
    return shaped_;
}

} // namespace keel::text
