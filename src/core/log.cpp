#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel {

void log_info(std::string_view message) {
    fmt::print(stderr, "keel: {}\n", message);
}

void log_warning(std::string_view message) {
    fmt::print(stderr, "keel: warning: {}\n", message);
}

void log_error(std::string_view message) {
    fmt::print(stderr, "keel: error: {}\n", message);
}

} // namespace keel
