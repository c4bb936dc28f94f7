#include "characters.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace keel::text {
namespace {

constexpr std::size_t SPACES_IN_TAB = 4;
constexpr std::uint32_t TEXT_SELECTOR = 0xFE0E;
constexpr std::uint32_t EMOJI_SELECTOR = 0xFE0F;
constexpr std::uint32_t KEYCAP = 0x20E3;

const utf8proc_property_t& properties_of(std::uint32_t character) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
}

bool is_pictograph(std::uint32_t character) {
    return properties_of(character).boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

/// By Unicode's technical standard 51. The pictographs that are emoji by default are the wide ones.
bool asks_for_color(Characters grapheme) {
    const auto has = [&](std::uint32_t character) {
        return std::ranges::find(grapheme, character) != grapheme.end();
    };
    const std::uint32_t base = grapheme.front();
    if (base < 0x80) return base > ' ' && has(KEYCAP);
    if (has(TEXT_SELECTOR)) return false;
    if (is_regional_indicator(base) || is_skin_tone(base)) return true;
    return is_pictograph(base) && (properties_of(base).charwidth == 2 || has(EMOJI_SELECTOR) ||
                                   has(ZERO_WIDTH_JOINER) || std::ranges::any_of(grapheme, is_skin_tone));
}

} // namespace

void DecodedText::assign(Layout& layout) {
    hb_buffer_clear_contents(decoder_.get());
    hb_buffer_add_utf8(decoder_.get(), layout.text.data(), static_cast<int>(layout.text.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* decoded = hb_buffer_get_glyph_infos(decoder_.get(), &count);

    characters.clear();
    owners.clear();
    layout.graphemes.reserve(count);
    std::uint32_t span = 0;
    std::uint32_t previous = '\n';
    utf8proc_int32_t state = 0;
    for (const hb_glyph_info_t& info : std::span(decoded, count)) {
        const std::uint32_t character = info.codepoint;
        const std::uint32_t before = std::exchange(previous, character);
        if (before == '\r' && character == '\n') continue;
        while (span + 1 < layout.spans.size() && layout.spans[span + 1].begin <= info.cluster) ++span;

        const bool breaks = utf8proc_grapheme_break_stateful(
            static_cast<utf8proc_int32_t>(before), static_cast<utf8proc_int32_t>(character), &state);
        if (ends_paragraph(before) || ends_paragraph(character) ||
            (breaks && !opens_direction(before) && !closes_direction(character)))
            layout.graphemes.push_back({.begin = info.cluster, .span = span});
        else if (opens_direction(before))
            layout.graphemes.back().span = span;

        for (std::size_t copy = 0; copy < (character == '\t' ? SPACES_IN_TAB : 1); ++copy) {
            characters.push_back(character == '\t' ? ' ' : character);
            owners.push_back({static_cast<std::uint32_t>(layout.graphemes.size() - 1), span});
        }
    }
}

Face* face_for(std::uint32_t character, Face* previous, Face& own, FaceChain faces) {
    // Accents and joiners stay in the font of the letter before them, because only there can they act on it.
    const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK;
    if (previous && (category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (is_mark && previous->has(character))))
        return previous;
    if (own.has(character)) return &own;

    // An emoji font also has digits, a space and signs such as ©, which are text unless they ask otherwise.
    Face* last_resort = nullptr;
    for (Face* face : faces) {
        if (!face->has(character)) continue;
        if (!face->has_color() || (character >= 0x80 && !is_pictograph(character))) return face;
        if (!last_resort) last_resort = face;
    }
    return last_resort ? last_resort : faces.back();
}

Face* emoji_face_for(Characters grapheme, Face& own, FaceChain faces) {
    if (!asks_for_color(grapheme)) return nullptr;
    const auto serves = [&](const Face* face) { return face->has_color() && face->has(grapheme.front()); };
    if (serves(&own)) return &own;
    const auto found = std::ranges::find_if(faces, serves);
    return found == faces.end() ? nullptr : *found;
}

} // namespace keel::text
