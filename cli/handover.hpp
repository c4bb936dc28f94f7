#pragma once

#include "event_loop.hpp"
#include "running_game.hpp"
#include "scratch_folder.hpp"

#include <string>

namespace keel::cli {

/// The command's end of carrying a game over into its next build. app/resume.hpp describes the files.
class Handover {
public:
    /// Before each start. Returns NAME=VALUE for the game's environment.
    std::string prepare() const;
    /// Asks for the game's state, and waits until that is written, unless the game does not answer.
    void take_from(EventLoop& loop, const RunningGame& game) const;
    /// Whether the game has ended for that reason.
    bool wants_fresh_start() const;

private:
    bool has(const char* file) const;

    ScratchFolder folder_;
};

} // namespace keel::cli
