#include "placeholders.hpp"

#include <algorithm>

namespace keel::translation {

Piece take_piece(std::string_view& pattern) {
    const std::string_view whole = pattern;
    const std::size_t brace = std::min(whole.find_first_of("{}"), whole.size());
    if (brace > 0) {
        pattern.remove_prefix(brace);
        return {Piece::Kind::Text, whole.substr(0, brace)};
    }
    if (whole.size() > 1 && whole[1] == whole[0]) {
        pattern.remove_prefix(2);
        return {Piece::Kind::Text, whole.substr(0, 1)};
    }
    const std::size_t next = whole.find_first_of("{}", 1);
    if (whole[0] == '{' && next != std::string_view::npos && whole[next] == '}') {
        pattern.remove_prefix(next + 1);
        return {Piece::Kind::Placeholder, whole.substr(1, next - 1)};
    }
    pattern.remove_prefix(1);
    return {Piece::Kind::StrayBrace, whole.substr(0, 1)};
}

} // namespace keel::translation
