#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace keel::detail {

std::string to_base64(std::string_view bytes);
/// Spaces and line ends are skipped. Nothing if it has any other foreign letter.
std::optional<std::string> from_base64(std::string_view text);

} // namespace keel::detail
