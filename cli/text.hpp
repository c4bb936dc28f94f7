#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace keel::cli {

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);
bool is_hidden(const std::filesystem::path& file);

/// As a string literal of JSON, which is also one of C++. Bytes that are not UTF-8 become U+FFFD.
std::string quoted_literal(std::string_view text);
/// As one word of a POSIX shell, for commands that the user is invited to type.
std::string shell_word(std::string_view text);

} // namespace keel::cli
