// Changing bytes of JSON or XML mostly breaks its syntax, and then no reader's own checks are reached. So
// most changes here are to a whole number, string or line.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

constexpr std::array EDGE_NUMBERS{
    "0",     "1",      "2",       "3",          "-1",          "0.5",        "255",
    "16384", "65536",  "1000000", "2147483647", "-2147483648", "4294967295", "9223372036854775807",
    "1e-40", "3.4e38", "-3.4e38", "1e300",      "NaN",         "Infinity",   "18446744073709551615",
};
constexpr std::array OTHER_VALUES{"null", "true", "[]", "{}", "\"\"", "[0]"};

struct Tokens {
    std::vector<std::string_view> numbers;
    std::vector<std::string_view> strings;
    std::vector<std::string_view> lines;
};

Tokens tokens_of(std::string_view text) {
    Tokens tokens;
    const auto is_alphanumeric = [&](std::size_t at) {
        return std::isalnum(static_cast<unsigned char>(text[at]));
    };
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] < '0' || text[at] > '9' || is_alphanumeric(at - 1)) continue;
        const std::size_t start = text[at - 1] == '-' ? at - 1 : at;
        at = std::min(text.find_first_not_of("0123456789.e-", at), text.size());
        tokens.numbers.push_back(text.substr(start, at - start));
    }
    for (std::size_t at = text.find('"'); at < text.size(); at = text.find('"', at)) {
        tokens.strings.push_back(text.substr(at, text.find('"', at + 1) - at + 1));
        at += std::max<std::size_t>(tokens.strings.back().size(), 1);
    }
    for (std::size_t at = 0; at < text.size(); at += tokens.lines.back().size())
        tokens.lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size()) - at + 1));
    return tokens;
}

} // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    std::minstd_rand random(seed);
    const auto any_of = [&](const auto& choices) -> std::string_view {
        return choices[random() % choices.size()];
    };
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const auto [numbers, strings, lines] = tokens_of(text);
    const auto replace = [&](std::string_view old, std::string_view fresh) {
        std::string changed(text);
        changed.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), fresh);
        return changed.copy(reinterpret_cast<char*>(data), max_size);
    };

    const auto percent = random() % 100;
    if (percent < 25 || numbers.empty() || strings.empty()) return LLVMFuzzerMutate(data, size, max_size);
    if (percent < 60) return replace(any_of(numbers), any_of(EDGE_NUMBERS));
    if (percent < 70) return replace(any_of(numbers), any_of(numbers));
    if (percent < 75) return replace(any_of(numbers), any_of(OTHER_VALUES));
    if (percent < 90) return replace(any_of(strings), any_of(strings));
    if (percent < 95) return replace(any_of(lines), "");
    return replace(any_of(lines).substr(0, 0), any_of(lines));
}
