// A pad is known by its slot, from 0 to MAX_GAMEPADS - 1, which it keeps while it stays plugged in.
#pragma once

#include <keel/input/keys.hpp>

#include <string>

namespace keel {

inline constexpr int MAX_GAMEPADS = 4;

/// By position, whatever is printed on it: South is A on an Xbox pad, the cross on a PlayStation's and B on a
/// Nintendo's. LeftStick and RightStick are the sticks, clicked.
// clang-format off
enum class GamepadButton : std::uint8_t {
    South, East, West, North, Select, Guide, Start, LeftStick, RightStick, LeftShoulder, RightShoulder,
    DpadUp, DpadDown, DpadLeft, DpadRight, Misc, Paddle1, Paddle2, Paddle3, Paddle4, Touchpad,
};
// clang-format on
KEEL_REFLECT_ENUM(keel::GamepadButton, South, East, West, North, Select, Guide, Start, LeftStick, RightStick,
                  LeftShoulder, RightShoulder, DpadUp, DpadDown, DpadLeft, DpadRight, Misc, Paddle1, Paddle2,
                  Paddle3, Paddle4, Touchpad)

/// Sticks run from -1 to 1 with x right and y up, as the world does. Triggers run from 0 to 1.
enum class GamepadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };
KEEL_REFLECT_ENUM(keel::GamepadAxis, LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger)

inline constexpr std::size_t GAMEPAD_AXES = 6;

/// One way that an axis can be pushed, read as a button.
// clang-format off
enum class GamepadTilt : std::uint8_t {
    LeftStickLeft, LeftStickRight, LeftStickDown, LeftStickUp, RightStickLeft, RightStickRight,
    RightStickDown, RightStickUp, LeftTrigger, RightTrigger,
};
// clang-format on
KEEL_REFLECT_ENUM(keel::GamepadTilt, LeftStickLeft, LeftStickRight, LeftStickDown, LeftStickUp,
                  RightStickLeft, RightStickRight, RightStickDown, RightStickUp, LeftTrigger, RightTrigger)

/// A tilt goes down at the first and up below the second, so that a trembling thumb is one press.
inline constexpr float TILT_PRESS = 0.5F;
inline constexpr float TILT_RELEASE = 0.4F;

/// The way that an axis is pushed when it has this value.
GamepadTilt tilt_of(GamepadAxis axis, float value);

struct GamepadButtonEvent {
    int pad = 0;
    GamepadButton button = GamepadButton::South;
    Action action = Action::Press;
};
KEEL_REFLECT(keel::GamepadButtonEvent, pad, button, action)

struct GamepadAxisEvent {
    int pad = 0;
    GamepadAxis axis = GamepadAxis::LeftX;
    /// With the dead zone already taken out, so exactly zero at rest.
    float value = 0;
};
KEEL_REFLECT(keel::GamepadAxisEvent, pad, axis, value)

/// Before a pad goes, its buttons are released and its axes return to zero, each with an event.
struct GamepadConnectionEvent {
    int pad = 0;
    bool is_connected = true;
    std::string name{};
};
KEEL_REFLECT(keel::GamepadConnectionEvent, pad, is_connected, name)

} // namespace keel
