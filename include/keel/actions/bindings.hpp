#pragma once

#include <keel/input/input_state.hpp>

#include <compare>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace keel {

class Window;

/// Two to four controls, as in `Combination{Key::LeftControl, Key::S}`. It goes down when the last does while
/// the others are held, and up with any of them. That press is then its own: neither a plain binding of the
/// last control nor a shorter combination gets it. For a held Shift, Control, Alt or Super, either one
/// serves.
struct Combination {
    SingleControl first{};
    SingleControl second{};
    std::optional<SingleControl> third{};
    std::optional<SingleControl> fourth{};

    auto operator<=>(const Combination&) const = default;
};
KEEL_REFLECT(keel::Combination, first, second, third, fourth)

/// Anything that a player can press.
using Control = std::variant<Key, MouseButton, MouseWheel, GamepadButton, GamepadTilt, Combination>;

/// Its name in a bindings file: "Space", "MouseLeft", "WheelUp", "GamepadSouth", "GamepadLeftStickUp" or
/// "LeftControl+S".
std::string to_string(const Control& control);
/// For a menu, in English: "Left Shift", "1", "Mouse Left", "Gamepad South", "Left Stick Up" or "Ctrl+S".
std::string display_name(const Control& control);
/// The same, with keys as the player's layout names them.
std::string display_name(const Control& control, const Window& window);
/// A combination goes by its last control.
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

/// So that a Control can be the key of an unordered container.
template <>
struct std::hash<keel::Combination> {
    std::size_t operator()(const keel::Combination& combination) const;
};
