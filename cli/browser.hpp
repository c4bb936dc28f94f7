#pragma once

#include "running_game.hpp"
#include "web_host.hpp"

namespace keel::cli {

/// The program to run as Chromium. Throws, saying what to install, if there is none.
std::string require_chromium();

/// In a Chromium with no window, and a profile that goes with it.
std::unique_ptr<RunningGame> start_in_chromium(EventLoop& loop, WebLaunch launch);

/// In the user's own browser, if there is a display. That browser outlives the command.
void open_in_browser(EventLoop& loop, const std::string& address);

} // namespace keel::cli
