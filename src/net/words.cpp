#include "net/words.hpp"

#include <utf8proc.h>

#include <random>

namespace keel::net {
namespace {

/// The default is the processor's own generator, and some of those are faulty.
#ifdef _WIN32
constexpr const char* SYSTEM_ENTROPY = "rand_s";
#else
constexpr const char* SYSTEM_ENTROPY = "/dev/urandom";
#endif

bool is_plain(utf8proc_int32_t letter) {
    const utf8proc_category_t category = utf8proc_category(letter);
    const bool turns_text = (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
    // Translatable text is marked with these noncharacters, and a player's words must not pass for it.
    const bool is_marker = letter >= 0xfdd0 && letter <= 0xfdef;
    return !turns_text && !is_marker && category != UTF8PROC_CATEGORY_CC &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

std::string filtered(std::string_view text, std::size_t most_bytes, bool keeps_lines) {
    std::string kept;
    while (!text.empty()) {
        utf8proc_int32_t letter = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(
            reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &letter);
        const std::size_t size = length > 0 ? static_cast<std::size_t>(length) : 1;
        if (kept.size() + size > most_bytes) break;
        if (length > 0 && (is_plain(letter) || (keeps_lines && letter == '\n'))) kept += text.substr(0, size);
        text.remove_prefix(size);
    }
    return kept;
}

/// In Crockford's base 32.
std::string random_digits(std::size_t count) {
    constexpr std::string_view DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    std::random_device entropy(SYSTEM_ENTROPY);
    std::string digits(count, ' ');
    for (char& digit : digits) digit = DIGITS[entropy() % DIGITS.size()];
    return digits;
}

} // namespace

std::string plain_text(std::string_view text, std::size_t most_bytes) {
    return filtered(text, most_bytes, false);
}

std::string plain_lines(std::string_view text, std::size_t most_bytes) {
    return filtered(text, most_bytes, true);
}

std::string random_code() {
    return random_digits(8);
}

std::string random_ticket() {
    return random_digits(26);
}

std::string normal_code(std::string_view typed) {
    constexpr std::size_t LONGEST = 64;
    std::string code = plain_text(typed, LONGEST);
    std::erase_if(code, [](char letter) { return letter == ' ' || letter == '-'; });
    for (char& letter : code) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
        if (letter == 'O') letter = '0';
        if (letter == 'I' || letter == 'L') letter = '1';
    }
    return code;
}

} // namespace keel::net
