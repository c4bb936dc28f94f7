// The libunibreak that systems have may be as old as Unicode 6.2, and departs from the default rules for
// Japanese. So it is shown stand-ins, which every version puts in the right class, and the rules that Unicode
// has added since are applied afterwards.
#include "line_breaker.hpp"

#include <linebreak.h>

#include <algorithm>
#include <mutex>

namespace keel::text {
namespace {

constexpr std::uint32_t ZERO_WIDTH_SPACE = 0x200B;
constexpr std::uint32_t ICON = 0xFFFC;
constexpr std::uint32_t IDEOGRAPHIC_SPACE = 0x3000;

// One member of each of the classes BA, NS and ID.
constexpr std::uint32_t BREAK_AFTER = 0x2003;
constexpr std::uint32_t NONSTARTER = 0x30FB;
constexpr std::uint32_t IDEOGRAPH = 0x4E00;

bool is_among(std::uint32_t character, std::u32string_view set) {
    return set.find(character) != std::u32string_view::npos;
}

hb_unicode_general_category_t category_of(std::uint32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/// The class CJ: small kana and the long-vowel marks.
bool is_small_kana(std::uint32_t character) {
    return (is_within(character, 0x3041, 0x30FC) &&
            is_among(character, U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー")) ||
           is_within(character, 0x31F0, 0x31FF) || is_within(character, 0xFF67, 0xFF70) ||
           is_within(character, 0x1B132, 0x1B167);
}

bool is_emoji(std::uint32_t character) {
    return is_regional_indicator(character) || is_within(character, 0x1F300, 0x1F64F) ||
           is_within(character, 0x1F680, 0x1F6FF) || is_within(character, 0x1F7E0, 0x1F7FF) ||
           is_within(character, 0x1F90C, 0x1F9FF) || is_within(character, 0x1FA70, 0x1FAFF);
}

/// Accents, variation selectors, joiners and skin tones go with the character before them.
bool attaches(std::uint32_t character) {
    const auto category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || character == ZERO_WIDTH_JOINER ||
           is_skin_tone(character) || closes_direction(character);
}

std::uint32_t stand_in_for(std::uint32_t character) {
    if (is_small_kana(character)) return NONSTARTER;
    if (is_emoji(character)) return IDEOGRAPH;
    // So that an icon stays with the number that it touches.
    if (character == ICON) return 'a';
    return character == IDEOGRAPHIC_SPACE ? BREAK_AFTER : character;
}

/// Of the scripts that put spaces between words, which Unicode numbers before Chinese, Japanese and Korean.
bool is_alphabetic(std::uint32_t character) {
    const auto category = category_of(character);
    return character < 0x2E80 && category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
           category <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER;
}

/// The classes PR and PO.
bool is_number_affix(std::uint32_t character) {
    return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_CURRENCY_SYMBOL ||
           is_among(character, U"%+\\°±‰′″℃℉№−％");
}

/// Whether a newer rule forbids a break that libunibreak allows, or calls for one that it forbids.
bool corrected(bool may_break, std::uint32_t before, std::uint32_t after) {
    if (before == ' ' || before == ZERO_WIDTH_SPACE) return may_break;
    if (after == ELLIPSIS) return false;                               // LB22
    if (is_alphabetic(before) && is_number_affix(after)) return false; // LB24
    // LB21a, which only newer versions have, would keep a Hebrew word whole where its writer divided it.
    if (before == SOFT_HYPHEN && is_alphabetic(after)) return true;
    const bool opens_wide =
        after >= 0x3008 && category_of(after) == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION;
    return may_break || (opens_wide && (is_alphabetic(before) || is_within(before, '0', '9'))); // LB30
}

} // namespace

void LineBreaker::assign(Characters paragraph) {
    stand_ins_.clear();
    starts_.clear();
    bool is_half_a_flag = false;
    for (std::size_t index = 0; index < paragraph.size(); ++index) {
        const std::uint32_t character = paragraph[index];
        const bool ends_flag = is_half_a_flag && is_regional_indicator(character);
        is_half_a_flag = !ends_flag && is_regional_indicator(character);
        const bool has_base = index > 0 && !is_among(paragraph[index - 1], U" \u200B");
        if (ends_flag || (has_base && attaches(character))) continue;
        stand_ins_.push_back(stand_in_for(character));
        starts_.push_back(index);
    }

    static std::once_flag once;
    std::call_once(once, init_linebreak);
    verdicts_.resize(stand_ins_.size());
    set_linebreaks_utf32(stand_ins_.data(), stand_ins_.size(), nullptr, verdicts_.data());

    may_break_after_.assign(paragraph.size(), false);
    for (std::size_t next = 1; next < starts_.size(); ++next) {
        const std::size_t last = starts_[next] - 1;
        // A soft hyphen with no letter before it has nothing to divide.
        const bool is_stray_hyphen =
            paragraph[last] == SOFT_HYPHEN && (last == 0 || paragraph[last - 1] == ' ');
        may_break_after_[last] =
            paragraph[last] != ZERO_WIDTH_JOINER && !opens_direction(paragraph[last]) && !is_stray_hyphen &&
            corrected(verdicts_[next - 1] != LINEBREAK_NOBREAK, stand_ins_[next - 1], stand_ins_[next]);
    }
}

} // namespace keel::text
