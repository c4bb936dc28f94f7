#pragma once

#include <keel/online/online.hpp>
#include <keel/ui/ui.hpp>

namespace keel {

namespace places {
/// Acts on the online menu, and keeps it in step with the match.
inline constexpr Place ONLINE_MENU{"online menu", Phase::PreRender, -735};
} // namespace places

/// The menu's id, for `Ui::open`.
inline constexpr std::string_view ONLINE_MENU = "keel online";

struct OnlineMenuOptions {
    /// The address that the menu offers at first: that of the game's own `keel serve`, if it has one.
    std::string relay{};
    /// For hosting on this machine.
    std::uint16_t port = DEFAULT_RELAY_PORT;
    /// Where the player's name and last address are kept, in the UserSettings folder. Empty keeps nothing.
    std::filesystem::path file = "online.json";
};

/// Spawns a menu to host, join, chat and leave, and a corner of the screen that tells the match's news. It
/// sets up the UI too, and the game calls `setup_online`. Later calls change nothing.
void setup_online_menu(World& world, const OnlineMenuOptions& options = {});

} // namespace keel
