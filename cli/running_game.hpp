#pragma once

namespace keel::cli {

/// A game on any target. Destroying it stops the game, and all that was started for it.
class RunningGame {
public:
    RunningGame() = default;
    RunningGame(const RunningGame&) = delete;
    RunningGame& operator=(const RunningGame&) = delete;
    virtual ~RunningGame() = default;

    virtual bool has_ended() const = 0;
    /// The exit status. If the game could not itself say why it ended, this does.
    virtual int wait() = 0;
};

} // namespace keel::cli
