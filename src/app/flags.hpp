#pragma once

#include <keel/app/config.hpp>

#include <optional>

namespace keel {

/// Writes the standard flags into `config`, and the game's into their variables. After printing the help or
/// an error, it returns the exit code.
std::optional<int> apply_flags(AppConfig& config, int argc, const char* const* argv);

} // namespace keel
