#pragma once

#include "support/files.hpp"

#include <common/shell.hpp>

namespace support {

/// Plays a game that has the common shell, headless and through real input, while recording it.
class Playthrough {
public:
    using Setup = std::function<void(keel::App&)>;

    /// `game` is its folder under games/, where its assets are. The window is tiny unless `config` says
    /// otherwise, since drawing in software is most of a test's time.
    Playthrough(std::string game, Setup setup, keel::AppConfig config = {.width = 160, .height = 90});

    keel::App& app() { return *app_; }
    keel::World& world() { return app_->world(); }
    keel::GameTester& player() { return *player_; }
    const common::Round& round() { return world().resource<common::Round>(); }
    const std::filesystem::path& settings_folder() const { return config_.settings_folder; }

    /// Tabs to the open menu's button with this id, presses Enter, and lets that take effect.
    void choose(std::string_view id);
    /// Holds or lets go of a key, with an event only if that is a change.
    void hold(keel::Key key, bool is_down);
    /// Calls `act` before each frame while the round lasts, then waits for the end screen. Throws if the
    /// round takes more than `max_seconds` of game time. Several ticks a frame cost less, and the player
    /// reacts later.
    void play_to_the_end(const std::function<void()>& act, int max_seconds, int ticks_a_frame = 1);

    /// Ends the game, and replays its recording on another number of threads and at another frame rate, with
    /// whatever it saved now on the disk. Fails the test unless every hash is the same.
    void expect_replay_matches(int sync_test = 0);
    /// After that: two games that load a world image from the middle of the recording go on alike.
    void expect_image_goes_on();

private:
    void start(const keel::AppConfig& config);

    ScratchFolder folder_;
    std::string game_;
    Setup setup_;
    keel::AppConfig config_;
    std::optional<keel::App> app_;
    std::optional<keel::GameTester> player_;
};

} // namespace support
