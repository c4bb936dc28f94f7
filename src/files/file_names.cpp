#include "files/file_names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace keel::detail {
namespace {

std::string map_unicode(const std::string& text, int options) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                     static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return size < 0 ? text : std::string(bytes, bytes + size);
}

} // namespace

bool is_utf8(std::string_view text) {
    for (utf8proc_int32_t point = 0; !text.empty();) {
        const utf8proc_ssize_t size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                       std::ssize(text), &point);
        if (size < 0) return false;
        text.remove_prefix(static_cast<std::size_t>(size));
    }
    return true;
}

std::string to_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string as_utf8(const std::string& text) {
    if (is_utf8(text)) return text;
    // The bytes from 0x80 on. Every other byte is its own code point.
    constexpr std::u16string_view UNLIKE_LATIN_1 =
        u"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x8D\u017D\x8F"
        u"\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x9D\u017E\u0178";
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const int point = byte >= 0x80 && byte < 0xA0 ? UNLIKE_LATIN_1[byte - 0x80U] : byte;
        std::array<utf8proc_uint8_t, 4> bytes{};
        const utf8proc_ssize_t size = utf8proc_encode_char(point, bytes.data());
        result.append(bytes.begin(), bytes.begin() + size);
    }
    return result;
}

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        std::uint8_t byte = 0;
        const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result += is_escape ? static_cast<char>(byte) : text[i];
        if (is_escape) i += 2;
    }
    return result;
}

std::string composed(const std::string& text) {
    return map_unicode(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string folded(const std::string& name) {
    return map_unicode(to_lower_case(name), UTF8PROC_STABLE | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
}

std::filesystem::path folded_path(const std::filesystem::path& path) {
    std::filesystem::path result;
    for (const std::filesystem::path& name : path) result /= folded(name.string());
    return result;
}

} // namespace keel::detail
