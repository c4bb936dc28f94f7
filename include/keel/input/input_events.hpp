// Screen positions are in logical pixels from the window's top-left corner, with y down.
#pragma once

#include <keel/core/math.hpp>
#include <keel/input/gamepad.hpp>
#include <keel/input/keys.hpp>

#include <variant>

namespace keel {

class World;

struct KeyEvent {
    Key key = Key::Unknown;
    Action action = Action::Press;
};
KEEL_REFLECT(keel::KeyEvent, key, action)

/// What the user typed, as UTF-8, after the layout and any input method.
struct TextEvent {
    std::string text{};

    /// The window takes text only while something reads it.
    static void keel_on_read(const World& world);
};
KEEL_REFLECT(keel::TextEvent, text)

struct MouseButtonEvent {
    MouseButton button = MouseButton::Left;
    Action action = Action::Press;
    /// Where the cursor was at that moment, on the screen and in the 2D world. The inbox fills both in.
    Vec2 position{};
    Vec2 world_position{};
};
KEEL_REFLECT(keel::MouseButtonEvent, button, action, position, world_position)

struct MouseMoveEvent {
    Vec2 position{};
    /// How far the mouse moved, even while it is captured and `position` stands still.
    Vec2 delta{};
};
KEEL_REFLECT(keel::MouseMoveEvent, position, delta)

struct MouseScrollEvent {
    /// In notches; y is positive away from the user.
    Vec2 offset{};
    /// As in a MouseButtonEvent.
    Vec2 position{};
    Vec2 world_position{};
};
KEEL_REFLECT(keel::MouseScrollEvent, offset, position, world_position)

/// A touch is cancelled when it ends without the player's lifting the finger, as on losing focus.
enum class TouchPhase : std::uint8_t { Began, Moved, Ended, Cancelled };
KEEL_REFLECT_ENUM(keel::TouchPhase, Began, Moved, Ended, Cancelled)

struct TouchEvent {
    /// The same from landing to lifting. A screen gives each touch a new one.
    int finger = 0;
    TouchPhase phase = TouchPhase::Began;
    Vec2 position{};
    /// The inbox fills this in, and the next.
    Vec2 world_position{};
    /// Whether it landed while no other finger was down, and so also acts as the mouse.
    bool is_first = false;
};
KEEL_REFLECT(keel::TouchEvent, finger, phase, position, world_position, is_first)

struct WindowResizeEvent {
    /// In logical pixels.
    IVec2 size{};
};
KEEL_REFLECT(keel::WindowResizeEvent, size)

/// On losing focus, every held key and button is released, every touch is cancelled, and sticks and
/// triggers return to zero.
struct WindowFocusEvent {
    bool has_focus = true;
};
KEEL_REFLECT(keel::WindowFocusEvent, has_focus)

/// Where the 2D picture last put the world on the screen. Cameras are presentation, so this is how the
/// simulation comes to know the cursor's world position.
struct ViewEvent {
    /// The world position of screen (0, 0), and the world steps for one pixel right and one down.
    Vec2 origin{};
    Vec2 right{1, 0};
    Vec2 down{0, -1};

    bool operator==(const ViewEvent&) const = default;
};
KEEL_REFLECT(keel::ViewEvent, origin, right, down)

using DeviceEvent = std::variant<KeyEvent, TextEvent, MouseButtonEvent, MouseMoveEvent, MouseScrollEvent,
                                 WindowResizeEvent, WindowFocusEvent, ViewEvent, GamepadButtonEvent,
                                 GamepadAxisEvent, GamepadConnectionEvent, TouchEvent>;

} // namespace keel
