// For the text files that App reads back: recordings and state listings.
#pragma once

#include <algorithm>
#include <string_view>

namespace keel {

/// Removes the text up to and including `separator`, and returns what came before it.
inline std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

/// Without the spaces or the carriage return that an editor may have left at its end.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = take_until(text, '\n');
    return line.substr(0, line.find_last_not_of(" \r") + 1);
}

} // namespace keel
