#pragma once

#include "replay_file.hpp"

#include <keel/app/config.hpp>

namespace keel {

/// Gives the config the seed and the size that its replay was recorded with, and the game's flags their
/// values.
void adopt_recorded_settings(AppConfig& config);

/// A resource that gives each tick its recorded input in place of the live one, and checks the result. After
/// the last tick it stands aside.
class Replayer {
public:
    /// Also sets up the world's input, with the recorded size.
    Replayer(World& world, const AppConfig& config);

    std::uint64_t ticks_left() const { return file_.ticks() - played_; }
    void note_outside_change(std::string_view what);
    /// Logs how it went, and returns false if any tick differed.
    bool report() const;

private:
    void begin_tick(TickInput& input);
    void end_tick();
    std::string explain_difference() const;

    WorldRef world_;
    ReplayReader file_;
    std::uint64_t played_ = 0;
    std::uint64_t last_match_ = 0;
    bool is_checking_;
    bool has_differed_ = false;
    std::optional<std::uint64_t> expected_hash_;
    /// The first that the recording admits to.
    std::string recorded_outside_change_;
};

} // namespace keel
