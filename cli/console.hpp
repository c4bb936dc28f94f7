// The command's own messages. They go to standard error, so that standard output is the game's alone.
#pragma once

#include "event_loop.hpp"

#include <cstdio>
#include <string_view>

namespace keel::cli {

/// What is happening now, as "Building" and "mygame".
void print_step(std::string_view verb, std::string_view subject);
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// Passes on a game's output at once. If its reader has gone, the command is interrupted, as the game would
/// be.
void relay(EventLoop& loop, std::FILE* stream, std::string_view text);

} // namespace keel::cli
