#pragma once

#include <keel/input/gamepad.hpp>

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace keel {

/// A turn of the mouse wheel is a press and a release at once. Up is away from the user.
enum class MouseWheel : std::uint8_t { Up, Down };
KEEL_REFLECT_ENUM(keel::MouseWheel, Up, Down)

/// Anything that a player can press.
using Control = std::variant<Key, MouseButton, MouseWheel, GamepadButton, GamepadTilt>;

/// Its name in a bindings file: "Space", "MouseLeft", "WheelUp", "GamepadSouth" or "GamepadLeftStickUp".
std::string to_string(const Control& control);
/// For a menu, in English: "Left Shift", "1", "Mouse Left", "Gamepad South" or "Left Stick Up".
std::string display_name(const Control& control);
bool is_on_gamepad(const Control& control);

/// One player's controls, by the name of the action.
using Bindings = std::map<std::string, std::vector<Control>, std::less<>>;

/// An event that Rebinder injects: the only way in which the simulation's bindings change.
struct Rebound {
    int player = 0;
    std::string action{};
    std::vector<Control> controls{};

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::Rebound, player, action, controls)

} // namespace keel
