#pragma once

#include <keel/tools/dev_tools.hpp>

#include <deque>
#include <string>

namespace keel::tools {

/// Keeps snapshots of the recent past within a budget, and moves the world to any tick of it: back to the
/// snapshot before, and on from there with the input that was kept, or the replay's.
///
/// While nobody watches, snapshots are spaced so that the whole span just fits the budget, which makes the
/// average cost of a tick the same small one for a world of any size. While somebody does, they are taken as
/// often as is smooth, and the older ones are thinned out to make room.
class Timeline {
public:
    struct Moment {
        Checkpoint checkpoint{};
        std::size_t bytes = 0;
        /// Ticks alone do not lead here from the moment before, since something changed the world.
        bool follows_change = false;

        std::uint64_t tick() const { return checkpoint.step; }
    };

    Timeline(App& app, const DevToolsOptions& options);

    void set_watched(bool is_watched);
    /// Oldest first.
    const std::deque<Moment>& moments() const { return moments_; }
    std::size_t bytes() const { return bytes_; }
    /// Why the world cannot be kept. Empty if it can.
    const std::string& problem() const { return problem_; }
    std::uint64_t shown() const { return simulation_.step(); }
    /// The latest tick that has run, or in a replay the latest that can be paused at.
    std::uint64_t latest() const;

    /// Runs one tick, and pauses.
    void step();
    /// Pauses at `tick`, or as near as the history goes. What came after stays until a tick runs.
    void go_to(std::uint64_t tick);

private:
    bool is_replay() const { return simulation_.replay_steps() > 0; }
    void after_tick(const TickInput& input);
    void set_present(std::uint64_t tick);
    void keep_present();
    void repeat_until(std::uint64_t tick);
    void forget_from(std::uint64_t tick);
    void keep_world();
    void thin_out();
    void drop(std::size_t index);

    App& app_;
    World& world_;
    Simulation& simulation_;
    std::uint64_t span_ticks_;
    std::size_t budget_;
    bool keeps_unwatched_;
    std::deque<Moment> moments_;
    /// Of the ticks up to `present_`. A replay has its own.
    std::deque<TickInput> inputs_;
    std::uint64_t present_ = 0;
    std::size_t bytes_ = 0;
    std::string problem_;
    std::uint64_t ticks_until_due_ = 0;
    bool is_watched_ = false;
    bool is_stepping_ = false;
    bool has_stepped_ = false;
    /// Since the last moment was kept.
    bool has_changed_ = false;
    bool is_travelling_ = false;
};

/// The contents of the time travel panel.
void show_time_travel(App& app, Timeline& timeline);

} // namespace keel::tools
