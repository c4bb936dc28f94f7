// A phrase is written as
//     Begin [context Context] source [Plural plural] {Name name Value value} End
// Only a value may hold other phrases. The first argument of a plural phrase is its count.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace keel::translation {

/// The noncharacters from U+FDD0 on, by their last byte in UTF-8. Saved games hold them, so they never
/// change.
enum class Marker : std::uint8_t { Begin = 0x90, Context, Plural, Name, Value, End };

inline constexpr std::size_t MARKER_SIZE = 3;
inline constexpr std::size_t NOT_FOUND = std::string_view::npos;

std::size_t find_marker(std::string_view text, std::size_t from = 0);
/// `position` is one that `find_marker` gave.
Marker marker_at(std::string_view text, std::size_t position);
void append_marker(std::string& out, Marker marker);
/// Leaves out the markers.
void append_literal(std::string& out, std::string_view text);

} // namespace keel::translation
