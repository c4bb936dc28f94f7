#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace keel::cli {

/// Of ASCII letters only.
std::string lower_case(std::string text);
/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);
bool is_hidden(const std::filesystem::path& file);

/// As a string literal of JSON, which is also one of C++. Bytes that are not UTF-8 become U+FFFD.
std::string quoted_literal(std::string_view text);
/// As one word of a POSIX shell, for commands that the user is invited to type.
std::string shell_word(std::string_view text);
/// As one quoted argument of a CMake command.
std::string cmake_argument(std::string_view text);
/// As the text of an HTML element, or the value of a quoted attribute.
std::string html_text(std::string_view text);

/// Replaces each key in one pass, so that a value which looks like a key stays as it is.
std::string fill_in(std::string_view text, const std::map<std::string_view, std::string>& values);

} // namespace keel::cli
