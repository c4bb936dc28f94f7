#pragma once

#include <keel/app/config.hpp>

#include <optional>

namespace CLI {
class App;
}

namespace keel {

/// The flags that every game takes, which write to `config`.
void add_standard_flags(CLI::App& parser, AppConfig& config);

/// Writes the standard flags into `config`, and the game's into their variables. After printing the help or
/// an error, it returns the exit code.
std::optional<int> apply_flags(AppConfig& config, int argc, const char* const* argv);

} // namespace keel
