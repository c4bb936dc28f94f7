#pragma once

#include <keel/app/simulation.hpp>

#include <deque>

namespace keel {

/// A resource. After each tick it goes back some ticks, runs them again, and throws at any difference.
class SyncTest {
public:
    static constexpr int MAX_DEPTH = 600;

    SyncTest(World& world, int depth);

    /// Around each frame. Code outside the loop may change the world, and the test then starts afresh. A
    /// render phase may not.
    void begin_frame();
    void end_frame();

    /// Logs how it went, and returns false if any tick differed.
    bool report() const;

private:
    struct Past {
        /// Of the tick that led here.
        TickInput input{};
        Checkpoint after{};
    };

    void tick(const TickInput& input);
    bool has_changed_since_tick() const;
    [[noreturn]] void fail(const std::string& message);

    WorldRef world_;
    Simulation& simulation_;
    std::size_t depth_;
    /// Oldest first. The first one's input is not needed.
    std::deque<Past> past_;
    std::uint64_t checked_ = 0;
    bool is_stale_ = false;
    bool has_failed_ = false;
};

} // namespace keel
