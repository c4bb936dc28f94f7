#pragma once

#include <keel/ecs/scheduler.hpp>

#include <chrono>

namespace keel {

/// When one thing that the scheduler ran began and ended. See `Scheduler::on_timings`.
struct Timing {
    using Clock = std::chrono::steady_clock;
    enum class Kind { System, Phase, Flush };

    Kind kind = Kind::System;
    /// A flush counts as PostUpdate's.
    Phase phase = Phase::Update;
    /// Only for Kind::System.
    SystemId system{};
    /// Zero is the thread that runs the loop.
    int thread = 0;
    Clock::time_point start{};
    Clock::time_point end{};
};

} // namespace keel
