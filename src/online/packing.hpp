#pragma once

#include <string>
#include <string_view>

namespace keel::online {

/// Compresses a blob. Throws if it is still too large to send.
std::string pack(std::string_view bytes);
/// Throws if it is damaged, or would be larger than `most_bytes`.
std::string unpack(std::string_view packed, std::size_t most_bytes);

} // namespace keel::online
