#pragma once

#include "app/replay_file.hpp"

#include <keel/app/config.hpp>
#include <keel/ecs/tick_kind.hpp>

namespace keel {

/// Gives the config the seed and the size that its replay was recorded with, and the game's flags their
/// values.
void adopt_recorded_settings(AppConfig& config);

/// A resource that has each tick's recorded input, and checks the result. Ticks count from 1, and may come in
/// any order.
class Replayer {
public:
    /// Also sets up the world's input, with the recorded size.
    Replayer(World& world, const AppConfig& config);

    std::uint64_t ticks() const { return file_.ticks(); }
    void read(std::uint64_t tick, TickInput& input);
    /// Throws if the world's hash is not the recorded one.
    void check(std::uint64_t tick, TickKind kind);
    void note_outside_change(std::string_view what, std::uint64_t played);
    /// Logs how it went, and returns false if any tick differed.
    bool report(std::uint64_t played) const;

private:
    std::string explain_difference(std::uint64_t tick) const;

    WorldRef world_;
    ReplayReader file_;
    std::uint64_t last_match_ = 0;
    bool is_checking_;
    bool has_differed_ = false;
    /// The first that the recording admits to.
    std::string recorded_outside_change_;
};

} // namespace keel
