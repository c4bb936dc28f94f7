#pragma once

#include <cstdint>
#include <optional>

namespace keel::detail {

/// A resource through which online play takes over App's ticks.
class MatchDriver {
public:
    struct Frame {
        int ticks = 0;
        /// See `RenderState::alpha`.
        double alpha = 1;
    };

    MatchDriver() = default;
    MatchDriver(const MatchDriver&) = delete;
    MatchDriver& operator=(const MatchDriver&) = delete;
    virtual ~MatchDriver() = default;

    /// Runs a frame's ticks, and none past `last_tick`. Nothing while the game is offline.
    virtual std::optional<Frame> advance(double elapsed_seconds, std::optional<std::uint64_t> last_tick) = 0;
    /// The last tick of the match that will stand. Nothing while the game is offline.
    virtual std::optional<std::uint64_t> confirmed_tick() const = 0;
};

} // namespace keel::detail
