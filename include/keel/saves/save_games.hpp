// docs/saved-games.md is the manual.
#pragma once

#include <keel/app/app.hpp>
#include <keel/saves/old_data.hpp>
#include <keel/saves/save_events.hpp>

#include <chrono>

namespace keel {

namespace places {
/// The events of saving and loading reach the simulation, and the render systems.
inline constexpr Place SAVE_EVENTS{"save events", Phase::PreUpdate, -885};
inline constexpr Place SAVE_NEWS{"save news", Phase::PreRender, -875};
inline constexpr Place AUTOSAVE{"autosave", Phase::PostUpdate, 950};
/// After the world is drawn, and before menus and all else on the screen.
inline constexpr Place SAVE_THUMBNAIL{"save thumbnail", Phase::PostRender, 195};
} // namespace places

/// Of the file. It is written, and is the newest that is read.
inline constexpr int SAVE_FORMAT_VERSION = 1;

struct SaveGameOptions {
    /// The game's own. Raise it with each release whose saves the one before must not load.
    int version = 1;
    /// A line for the list of slots, such as "Level 2, 40 coins".
    std::function<std::string(const World&)> summary{};
    /// How many slots `autosave` takes turns at, from 1 to 100.
    int autosaves = 3;
    /// Autosaves after this much game time in which `autosave_if` has held. Zero never does.
    float autosave_seconds = 0;
    Condition autosave_if{};
    bool thumbnails = true;
    /// In the UserSettings folder.
    std::filesystem::path folder = "saves";
};

struct SaveSlot {
    std::string name{};
    std::chrono::system_clock::time_point time{};
    /// The game time of all the ticks that led up to it.
    double play_seconds = 0;
    std::string summary{};
    /// Empty if nothing was drawn.
    Image thumbnail{};
    int version = 0;
    bool is_autosave = false;
    /// Damaged or Newer. Damage deep within a large save shows only when it is loaded.
    std::optional<SaveProblem> problem{};
    bool has_previous = false;
};

/// A resource. A slot's name is any text. Saving and loading may be asked for from anywhere, and happen in
/// that order, between ticks. During a replay, and in a repeated tick, they do nothing.
class SaveGames {
public:
    using Migration = std::function<void(World& world, OldData& old)>;

    SaveGames(App& app, const SaveGameOptions& options);
    /// Waits for what is being written.
    ~SaveGames();

    void save(std::string slot);
    /// Into the oldest of "Autosave 1", "Autosave 2" and so on.
    void autosave();
    void load(std::string slot);
    /// Loads what the slot held before its last save.
    void load_previous(std::string slot);

    // These three wait for what is being written. A tick cannot call them, since the answer differs between
    // players.

    /// Newest first.
    std::vector<SaveSlot> slots();
    /// With the one before it.
    void remove(std::string_view slot);
    void finish_saving();

    /// `migration` leads from that version to the next, so it runs for each save of that version or an older
    /// one. If it throws, the load fails.
    void add_migration(int from_version, Migration migration);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};
KEEL_NEEDS(SaveGames, keel::setup_save_games)

/// Later calls return the same resource, and ignore their options.
SaveGames& setup_save_games(App& app, const SaveGameOptions& options = {});

} // namespace keel
