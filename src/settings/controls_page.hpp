#pragma once

#include <keel/actions/actions.hpp>
#include <keel/settings/settings_menu.hpp>

namespace keel::settings {

inline constexpr std::string_view CONTROLS_MENU = "keel controls";
inline constexpr std::string_view BACK = "keel back";

/// A menu with a button for each action, which shows its controls and waits for a new one.
class ControlsPage {
public:
    ControlsPage(World& world, std::vector<RebindableAction> rows);

    void obey(const ButtonPressed& press, Rebinder& rebinder);
    void show(World& world, const Rebinder& rebinder);
    /// For a page that has closed: the player's next press is the game's again.
    void stop_waiting(World& world);

private:
    std::vector<RebindableAction> rows_;
    /// One a row.
    std::vector<std::string> ids_;
    /// Of the row that waits for a control, or empty.
    std::string awaited_id_;
};

} // namespace keel::settings
