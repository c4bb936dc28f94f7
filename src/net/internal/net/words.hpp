// The text that crosses the network: what strangers wrote, and the secrets that let them in.
#pragma once

#include <string>
#include <string_view>

namespace keel::net {

/// Valid UTF-8 of up to `most_bytes`, without the characters that steer a terminal, end a line or turn the
/// text around them.
std::string plain_text(std::string_view text, std::size_t most_bytes);
/// The same, but line feeds stay.
std::string plain_lines(std::string_view text, std::size_t most_bytes);

/// Forty random bits, in letters and digits that cannot be taken for each other.
std::string random_code();
/// As people type it: case, spaces and dashes do not count, and O, I and L are digits.
std::string normal_code(std::string_view typed);
std::string random_ticket();

} // namespace keel::net
