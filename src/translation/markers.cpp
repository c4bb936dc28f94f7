#include "markers.hpp"

namespace keel::translation {
namespace {

constexpr std::string_view MARKER_PREFIX = "\xEF\xB7";

bool is_last_byte_of_marker(char byte) {
    const auto marker = static_cast<Marker>(byte);
    return marker >= Marker::Begin && marker <= Marker::End;
}

} // namespace

std::size_t find_marker(std::string_view text, std::size_t from) {
    for (std::size_t at = text.find(MARKER_PREFIX, from); at != NOT_FOUND;
         at = text.find(MARKER_PREFIX, at + 1)) {
        if (at + MARKER_SIZE <= text.size() && is_last_byte_of_marker(text[at + 2])) return at;
    }
    return NOT_FOUND;
}

Marker marker_at(std::string_view text, std::size_t position) {
    return static_cast<Marker>(text[position + 2]);
}

void append_marker(std::string& out, Marker marker) {
    out += MARKER_PREFIX;
    out += static_cast<char>(marker);
}

void append_literal(std::string& out, std::string_view text) {
    // Checks the output, since broken UTF-8 on both sides of a marker could close up into another.
    for (const char byte : text) {
        if (is_last_byte_of_marker(byte) && out.ends_with(MARKER_PREFIX))
            out.resize(out.size() - MARKER_PREFIX.size());
        else
            out += byte;
    }
}

} // namespace keel::translation
