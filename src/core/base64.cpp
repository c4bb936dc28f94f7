#include "core/base64.hpp"

#include <cstdint>

namespace keel::detail {
namespace {

constexpr std::string_view BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace

std::string to_base64(std::string_view bytes) {
    std::string text;
    std::uint32_t pending = 0;
    int bits = 0;
    for (const char byte : bytes) {
        pending = pending << 8 | static_cast<unsigned char>(byte);
        for (bits += 8; bits >= 6; bits -= 6) text += BASE64_DIGITS[pending >> (bits - 6) & 63];
    }
    if (bits > 0) text += BASE64_DIGITS[pending << (6 - bits) & 63];
    text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    constexpr std::string_view SKIPPED = "= \t\r\n";
    std::string bytes;
    std::uint32_t pending = 0;
    int bits = 0;
    for (const char letter : text) {
        const std::size_t digit = BASE64_DIGITS.find(letter);
        if (digit == std::string_view::npos) {
            if (SKIPPED.find(letter) != std::string_view::npos) continue;
            return std::nullopt;
        }
        pending = pending << 6 | static_cast<std::uint32_t>(digit);
        bits += 6;
        if (bits >= 8) bytes.push_back(static_cast<char>(pending >> (bits -= 8)));
    }
    return bytes;
}

} // namespace keel::detail
