#pragma once

#include <keel/ui/ui.hpp>

#include <filesystem>

namespace keel {

namespace places {
/// Acts on the settings menu, and keeps it in step with the game.
inline constexpr Place SETTINGS_MENU{"settings menu", Phase::PreRender, -740};
} // namespace places

/// The menu's id, for `Ui::open`.
inline constexpr std::string_view SETTINGS_MENU = "keel settings";

struct RebindableAction {
    std::string action{};
    /// What the menu calls it. Left empty, the action's name serves.
    std::string text{};
    int player = 0;
};

struct SettingsMenuOptions {
    /// The rows of the Controls page. With none, there is no such page.
    std::vector<RebindableAction> actions{};
    /// The game's own widgets, under the standard ones. Sliders, toggles, drop-downs and text fields are
    /// saved by id. In the first frame they get their saved values, each with the event that a player's
    /// change gives.
    std::vector<WidgetTree> extras{};
    /// In the UserSettings folder. Empty keeps nothing.
    std::filesystem::path file = "settings.json";
};

/// Takes an App. Applies the user's saved volumes, window, UI scale and language, and spawns a menu for them
/// and for rebinding. It sets up the UI too. Later calls change nothing.
void setup_settings_menu(World& world, const SettingsMenuOptions& options = {});

} // namespace keel
