#pragma once

#include <keel/core/color.hpp>

#include <charconv>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace keel::tiled {

/// From "#RRGGBB" or "#AARRGGBB", with or without the "#".
inline std::optional<Color> parse_color(std::string_view digits) {
    if (digits.starts_with('#')) digits.remove_prefix(1);
    if (digits.size() != 6 && digits.size() != 8) return std::nullopt;
    std::uint32_t bits = 0;
    const char* const end = std::to_address(digits.end());
    if (std::from_chars(std::to_address(digits.begin()), end, bits, 16).ptr != end) return std::nullopt;
    return Color::hex(bits, digits.size() == 8 ? static_cast<float>(bits >> 24) / 255 : 1);
}

/// What a property holds in which no colour was chosen.
inline constexpr Color UNSET_COLOR{0, 0, 0, 0};

} // namespace keel::tiled
