#pragma once

#include "project.hpp"
#include "running_game.hpp"
#include "web_host.hpp"

namespace keel::cli {

/// Throws, saying what to install, unless the target's programs can run here. It is asked before a long
/// build.
void require_runner(Target target, bool is_headless);

/// For the user's own browser. An empty `host` is started, and its address is shown.
std::unique_ptr<RunningGame> serve_game(EventLoop& loop, std::optional<WebHost>& host, WebLaunch launch);

/// Starts a project's game in its target's way, as often as it is rebuilt.
class Launcher {
public:
    Launcher(EventLoop& loop, const Project& project, std::vector<std::string> flags);

    /// `variable` is NAME=VALUE, for the environment of a program that is no page.
    std::unique_ptr<RunningGame> start(const Game& game, const std::string& variable);

private:
    EventLoop& loop_;
    const Project& project_;
    std::vector<std::string> flags_;
    /// It outlasts each build of the game, so that the player's tab stays good.
    std::optional<WebHost> host_;
};

} // namespace keel::cli
