#pragma once

#include <string_view>

namespace keel {

/// Each writes one line to standard error, and may be called from any thread. A repeated tick writes no
/// line twice.
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

} // namespace keel
