// Where a desktop and a browser differ: host_desktop.cpp and host_web.cpp.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace keel::host {

struct FrameLoop {
    /// Runs one frame, without waiting for anything. After the last it gives the exit code.
    std::function<std::optional<int>()> frame;
    /// The most frames a second; zero for no limit.
    std::function<double()> rate_limit;
    /// Closes the game where `run_frames` cannot return.
    std::function<void()> shut_down;
};

/// Gives the exit code. A browser calls the frames itself, so there this never returns, and the variables of
/// its callers live until the program ends.
int run_frames(const FrameLoop& loop);

/// The folder for a game's settings, which is made if need be. It warns if there is none.
std::optional<std::filesystem::path> user_folder(const std::string& name);

/// For a player who would not see the log.
void show_fatal_error(const std::string& message);

} // namespace keel::host
