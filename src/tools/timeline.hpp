#pragma once

#include <keel/tools/dev_tools.hpp>

#include <deque>
#include <string>

namespace keel::tools {

/// Keeps snapshots of the recent past within a budget, and moves the world among them.
///
/// While nobody watches, snapshots are spaced so that the whole span just fits the budget, which makes the
/// average cost of a tick the same small one for a world of any size. While somebody does, they are taken as
/// often as is smooth, and the older ones are thinned out to make room.
class Timeline {
public:
    struct Moment {
        Snapshot snapshot{};
        std::size_t bytes = 0;

        std::uint64_t tick() const { return snapshot.tick(); }
    };

    Timeline(App& app, const DevToolsOptions& options);

    void set_watched(bool is_watched);
    /// Oldest first.
    const std::deque<Moment>& moments() const { return moments_; }
    std::size_t bytes() const { return bytes_; }
    /// Why the world cannot be kept. Empty if it can.
    const std::string& problem() const { return problem_; }
    /// The latest tick that has run. It is after the world's while that is in the past.
    std::uint64_t present() const;

    /// Runs one tick, and pauses.
    void step();
    /// Pauses at the kept moment nearest to `tick`. Those after it stay until a tick runs.
    void go_to(std::uint64_t tick);

private:
    void after_tick();
    void forget_from(std::uint64_t tick);
    void keep_world();
    void thin_out();
    void drop(std::size_t index);

    App& app_;
    World& world_;
    std::uint64_t span_ticks_;
    std::size_t budget_;
    bool keeps_unwatched_;
    std::deque<Moment> moments_;
    std::size_t bytes_ = 0;
    std::string problem_;
    std::uint64_t ticks_until_due_ = 0;
    bool is_watched_ = false;
    bool is_stepping_ = false;
    bool has_stepped_ = false;
    bool is_in_past_ = false;
};

/// The contents of the time travel panel.
void show_time_travel(App& app, Timeline& timeline);

} // namespace keel::tools
