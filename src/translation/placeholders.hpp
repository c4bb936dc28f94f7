#pragma once

#include <string_view>

namespace keel::translation {

/// A part of a source text or a translation.
struct Piece {
    enum class Kind { Text, Placeholder, StrayBrace };

    Kind kind = Kind::Text;
    /// For a placeholder, what stands between its braces.
    std::string_view text{};
};

/// Takes the first piece off a pattern that is not empty.
Piece take_piece(std::string_view& pattern);

} // namespace keel::translation
