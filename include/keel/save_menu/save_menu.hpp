#pragma once

#include <keel/saves/save_games.hpp>
#include <keel/ui/ui.hpp>

namespace keel {

namespace places {
inline constexpr Place SAVE_MENU{"save menu", Phase::PreRender, -730};
} // namespace places

/// The menus' ids, for `Ui::open`. Both pause the game, and a load closes the player's menus.
inline constexpr std::string_view SAVE_MENU = "keel save";
inline constexpr std::string_view LOAD_MENU = "keel load";

struct SaveMenuOptions {
    /// How many the player can save to, from 1 to 100: "Slot 1", "Slot 2" and so on. Every slot can be
    /// loaded.
    int slots = 5;
};

/// Spawns the two menus, and a notice that shows any SaveFailed. It sets up the UI too, and needs
/// `setup_save_games`, before or after. Later calls change nothing.
void setup_save_menu(App& app, const SaveMenuOptions& options = {});

} // namespace keel
