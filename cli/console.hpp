// The command's own messages. They go to standard error, so that standard output is the game's alone.
#pragma once

#include <string_view>

namespace keel::cli {

/// What is happening now, as "Building" and "mygame".
void print_step(std::string_view verb, std::string_view subject);
void print_warning(std::string_view message);
void print_error(std::string_view message);

} // namespace keel::cli
