// English names for menus, made from those of the enumerators.
#pragma once

#include <keel/input/keys.hpp>

#include <string>

namespace keel::detail {

/// Empty if that value of the enum has none.
std::string_view enumerator_name(const Schema& enumeration, std::uint64_t value);
/// "LeftShift" is "Left Shift" and "Paddle1" is "Paddle 1", but "F1" stays.
std::string space_words(std::string_view name);
/// As on a US keyboard: "A", "1" or "Left Shift".
std::string us_name(Key key);

} // namespace keel::detail
