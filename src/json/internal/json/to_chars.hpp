#pragma once

#include <charconv>
#include <concepts>

namespace keel::json {

#ifdef __EMSCRIPTEN__
/// The same text as the standard's, for a finite value.
std::to_chars_result to_chars(char* first, char* last, float value);
std::to_chars_result to_chars(char* first, char* last, double value);

std::to_chars_result to_chars(char* first, char* last, std::integral auto value) {
    return std::to_chars(first, last, value);
}
#else
using std::to_chars;
#endif

} // namespace keel::json
