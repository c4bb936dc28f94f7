#pragma once

#include <keel/ecs/world.hpp>

namespace keel {

/// After a stall the game slows down rather than falling ever further behind.
inline constexpr int MAX_TICKS_PER_FRAME = 10;

/// A resource that the driver updates before the render phases.
struct RenderState {
    /// How far this frame lies from the tick before the last (0) to the last (1).
    float alpha = 0;
    /// Real seconds since the previous frame.
    float frame_dt = 0;
};

/// A resource that any system may write. It changes when ticks happen, never what happens in them.
struct Pace {
    /// No ticks run, and render phases go on. Only they, or code outside the loop, can end a pause.
    bool paused = false;
    /// Game seconds for each real second.
    double time_scale = 1;
    /// Set by the engine during a match, whose ticks keep real time. A pause then only takes this player's
    /// hands off the controls.
    bool is_online = false;

    /// How much game time a frame of this length covers: for effects that move in render phases.
    float game_seconds(float frame_dt) const {
        const double rate = is_online ? 1 : paused ? 0 : time_scale;
        return std::min(frame_dt * static_cast<float>(rate), MAX_TICKS_PER_FRAME * FIXED_DT);
    }
};

/// Turns elapsed time into fixed ticks. It never reads a clock, so a test can give it any pacing.
class FixedStepDriver {
public:
    FixedStepDriver() = default;
    /// `tick` is called for each tick that is due, in place of running it.
    explicit FixedStepDriver(std::function<void()> tick) : tick_(std::move(tick)) {}

    /// One frame: the ticks that are due, each followed by a flush, then the render phases. Returns how many
    /// ticks ran, which is at most `max_ticks`.
    int step(World& world, double elapsed_seconds, int max_ticks = MAX_TICKS_PER_FRAME);

    /// A frame of exactly one tick (none if paused) that shows that tick's result, whatever the time scale.
    int step_once(World& world);

    /// The render phases alone: for a loop that times its own ticks.
    static void render(World& world, double alpha, double elapsed_seconds);

private:
    int simulate(World& world, int ticks) const;

    std::function<void()> tick_;
    /// In ticks rather than seconds, so that a frame of 1.0 / 60 is exactly one.
    double due_ = 0;
};

} // namespace keel
