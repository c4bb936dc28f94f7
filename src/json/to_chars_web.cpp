// libc++'s to_chars for floating point links 100 kB of tables that do not compress. fmt finds the same digits
// and is linked anyway, so this only lays them out as the standard says.
#include "json/to_chars.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace keel::json {
namespace {

struct Decimal {
    /// With no zero at either end.
    std::string digits;
    /// The power of ten of the first.
    int exponent = 0;
};

/// From "0.025" or "2.5e-07".
Decimal decimal_of(std::string text) {
    int exponent = 0;
    if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
        exponent = std::stoi(text.substr(mark + 1));
        text.erase(mark);
    }
    const std::size_t point = std::min(text.find('.'), text.size());
    text.erase(point, 1);
    const std::size_t first = text.find_first_not_of('0');
    return {text.substr(first, text.find_last_not_of('0') + 1 - first),
            exponent + static_cast<int>(point) - static_cast<int>(first) - 1};
}

/// The shorter of the two notations, and on a tie the fixed one.
std::string laid_out(Decimal decimal, double magnitude) {
    auto& [digits, exponent] = decimal;
    const int count = static_cast<int>(digits.size());
    const bool is_whole = exponent >= count - 1;
    const int fixed_size = is_whole ? exponent + 1 : count + 1 - std::min(exponent, 0);
    const int scientific_size = count + (count > 1 ? 5 : 4);
    if (scientific_size < fixed_size)
        return fmt::format("{}e{:+03}", digits.insert(1, count > 1 ? "." : ""), exponent);
    // A large whole number has all of its own digits, not zeros.
    if (is_whole) return fmt::format("{:.0f}", magnitude);
    if (exponent >= 0) return digits.insert(static_cast<std::size_t>(exponent) + 1, ".");
    return fmt::format("0.{:0>{}}", digits, count - exponent - 1);
}

template <class T>
std::to_chars_result write_shortest(char* first, char* last, T value) {
    const T magnitude = std::abs(value);
    std::string text = magnitude == 0 ? "0" : laid_out(decimal_of(fmt::format("{}", magnitude)), magnitude);
    if (std::signbit(value)) text.insert(0, "-");
    if (std::ssize(text) > last - first) return {last, std::errc::value_too_large};
    return {std::ranges::copy(text, first).out, {}};
}

} // namespace

std::to_chars_result to_chars(char* first, char* last, float value) {
    return write_shortest(first, last, value);
}

std::to_chars_result to_chars(char* first, char* last, double value) {
    return write_shortest(first, last, value);
}

} // namespace keel::json
