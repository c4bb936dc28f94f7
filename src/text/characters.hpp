#pragma once

#include "layout.hpp"

namespace keel::text {

using Characters = std::span<const std::uint32_t>;

/// Unseen, unless a line breaks after it.
constexpr std::uint32_t SOFT_HYPHEN = 0xAD;
constexpr std::uint32_t ZERO_WIDTH_JOINER = 0x200D;
constexpr std::uint32_t ELLIPSIS = 0x2026;

constexpr bool is_within(std::uint32_t character, std::uint32_t first, std::uint32_t last) {
    return character >= first && character <= last;
}

/// Two of these make a flag.
constexpr bool is_regional_indicator(std::uint32_t character) {
    return is_within(character, 0x1F1E6, 0x1F1FF);
}

constexpr bool is_skin_tone(std::uint32_t character) {
    return is_within(character, 0x1F3FB, 0x1F3FF);
}

/// Directional isolates, embeddings and overrides. They are unseen, and go with what follows them.
constexpr bool opens_direction(std::uint32_t character) {
    return is_within(character, 0x2066, 0x2068) ||
           (is_within(character, 0x202A, 0x202E) && character != 0x202C);
}

/// What ends those, and the directional marks. They go with what comes before them.
constexpr bool closes_direction(std::uint32_t character) {
    return character == 0x2069 || character == 0x202C || character == 0x61C ||
           is_within(character, 0x200E, 0x200F);
}

constexpr bool ends_paragraph(std::uint32_t character) {
    return is_within(character, '\n', '\r') || character == 0x85 || is_within(character, 0x2028, 0x2029);
}

/// What a character belongs to in its layout.
struct CharacterOwner {
    std::uint32_t grapheme = 0;
    std::uint32_t span = 0;
};

/// A layout's text as code points. It keeps its memory from one text to the next.
class DecodedText {
public:
    /// Gives `layout` its graphemes, which are yet to be placed.
    void assign(Layout& layout);

    /// An invalid byte is U+FFFD, a tab is four spaces, and CR LF is one character.
    std::vector<std::uint32_t> characters;
    std::vector<CharacterOwner> owners;

private:
    Owned<hb_buffer_t*, hb_buffer_destroy> decoder_{hb_buffer_create()};
};

/// The font for `character`: `own`, or else the first of `faces` that has it. `previous` is the font of the
/// character before, if that is of the same style.
Face* face_for(std::uint32_t character, Face* previous, Face& own, FaceChain faces);

/// Null unless the grapheme is to be an emoji, and a colour font has it.
Face* emoji_face_for(Characters grapheme, Face& own, FaceChain faces);

} // namespace keel::text
