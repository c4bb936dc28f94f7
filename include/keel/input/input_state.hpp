#pragma once

#include <keel/input/input_events.hpp>

#include <array>
#include <atomic>
#include <bitset>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace keel {

/// One key, button, turn of the wheel or tilt.
using SingleControl = std::variant<Key, MouseButton, MouseWheel, GamepadButton, GamepadTilt>;

namespace detail {

/// A press or a release.
struct Edge {
    SingleControl control{};
    int pad = 0;
    bool was_down = false;
    bool is_down = false;
};

/// Keys and buttons are numbered by one byte.
template <class Control>
std::size_t index_of(Control control) {
    return static_cast<std::uint8_t>(control);
}

struct Switches {
    static constexpr std::size_t COUNT = 256;

    std::bitset<COUNT> down;
    std::bitset<COUNT> pressed;
    std::bitset<COUNT> released;

    void apply(std::size_t index, Action action, bool has_edge);
    void clear_edges();
};

class Combinations;
struct HeldByPlayer;
struct HeldInput;

} // namespace detail

/// One pad's part of InputState. An empty slot reads as a pad at rest.
class GamepadState {
public:
    bool is_connected() const { return is_connected_; }
    /// Of the pad that is in this slot, or last was.
    const std::string& name() const { return name_; }

    bool is_down(GamepadButton button) const { return buttons_.down[detail::index_of(button)]; }
    bool is_pressed(GamepadButton button) const { return buttons_.pressed[detail::index_of(button)]; }
    bool is_released(GamepadButton button) const { return buttons_.released[detail::index_of(button)]; }

    bool is_down(GamepadTilt tilt) const { return tilts_.down[detail::index_of(tilt)]; }
    bool is_pressed(GamepadTilt tilt) const { return tilts_.pressed[detail::index_of(tilt)]; }
    bool is_released(GamepadTilt tilt) const { return tilts_.released[detail::index_of(tilt)]; }
    /// From 0 to 1.
    float strength(GamepadTilt tilt) const;

    float axis(GamepadAxis axis) const { return axes_.at(detail::index_of(axis)); }
    /// With y up.
    Vec2 left_stick() const { return {axis(GamepadAxis::LeftX), axis(GamepadAxis::LeftY)}; }
    Vec2 right_stick() const { return {axis(GamepadAxis::RightX), axis(GamepadAxis::RightY)}; }

private:
    friend class Input;
    friend class InputState;

    void move(GamepadAxis axis, float value, bool has_edge);

    bool is_connected_ = false;
    std::string name_;
    detail::Switches buttons_;
    detail::Switches tilts_;
    std::array<float, GAMEPAD_AXES> axes_{};
};

/// One touch's part of InputState.
struct Finger {
    /// The `finger` of its events.
    int id = 0;
    /// In logical pixels from the window's top-left corner: where it is or was lifted, and where it landed.
    Vec2 position{};
    Vec2 start_position{};
    /// The 2D world position under it, in the picture that the player last saw.
    Vec2 world_position{};
    Vec2 delta{};
    bool is_down = false;
    bool is_pressed = false;
    bool is_released = false;
    /// It is released, but not by the player.
    bool is_cancelled = false;
    /// It also acts as the mouse.
    bool is_first = false;
};

/// A resource. In simulation phases "pressed", "released" and the sums cover this tick; in render phases,
/// this frame. Either way a press is seen exactly once, even if the key is already up again.
class InputState {
public:
    bool is_key_down(Key key) const { return read().keys_.down[detail::index_of(key)]; }
    bool is_key_pressed(Key key) const { return read().keys_.pressed[detail::index_of(key)]; }
    bool is_key_released(Key key) const { return read().keys_.released[detail::index_of(key)]; }
    /// -1, 0 or 1.
    float key_axis(Key negative, Key positive) const {
        return (is_key_down(positive) ? 1.0F : 0.0F) - (is_key_down(negative) ? 1.0F : 0.0F);
    }

    bool is_mouse_down(MouseButton button) const { return read().buttons_.down[detail::index_of(button)]; }
    bool is_mouse_pressed(MouseButton button) const {
        return read().buttons_.pressed[detail::index_of(button)];
    }
    bool is_mouse_released(MouseButton button) const {
        return read().buttons_.released[detail::index_of(button)];
    }
    /// With the place of the click, from which the cursor may have moved on within the same tick.
    MouseButtonEvent last_press(MouseButton button) const;
    MouseButtonEvent last_release(MouseButton button) const;
    /// In logical pixels from the window's top-left corner.
    Vec2 mouse_position() const { return read().mouse_position_; }
    /// The 2D world position under the cursor, in the picture that the player last saw.
    Vec2 mouse_world_position() const;
    Vec2 mouse_delta() const { return read().mouse_delta_; }
    /// The part of `mouse_delta` during which that button was held, even if it is already up again.
    Vec2 mouse_drag(MouseButton button) const;
    Vec2 scroll() const { return read().scroll_; }

    /// Those that are down or just released, in the order in which they landed.
    std::span<const Finger> fingers() const { return read().fingers_; }
    /// The last of those with this id, or null.
    const Finger* finger(int id) const;

    const GamepadState& gamepad(int pad = 0) const;

    /// What was typed, as UTF-8. The window takes text, and lets an input method have the keys, only while
    /// this is called in every tick or every frame.
    const std::string& text() const;
    /// In logical pixels.
    IVec2 window_size() const { return read().window_size_; }
    bool has_focus() const { return read().has_focus_; }

private:
    friend class Input;
    friend class detail::Combinations;
    friend struct detail::HeldByPlayer;

    [[noreturn]] static void refuse();
    const InputState& read() const {
        if (is_withheld_) refuse();
        return *this;
    }

    /// Those that lead from a new state to this one, edges and past clicks apart.
    std::vector<DeviceEvent> held_events() const;
    /// Without `has_edge`, a press leaves the control held but not pressed.
    void apply(const DeviceEvent& event, bool has_edge = true);
    void apply_touch(const TouchEvent& touch, bool has_edge);
    bool is_finger_down(int id) const;
    Vec2 world_position_of(Vec2 position) const;
    /// The world may move under a finger that rests.
    void locate_fingers();
    /// Gives a click or a turn of the wheel the cursor's present place, and a touch its place in the world.
    void locate(DeviceEvent& event) const;
    void clear_edges();

    /// In the order in which they happened, which decides what is a combination.
    std::vector<detail::Edge> edges_;
    detail::Switches keys_;
    detail::Switches buttons_;
    std::array<MouseButtonEvent, MOUSE_BUTTONS> presses_;
    std::array<MouseButtonEvent, MOUSE_BUTTONS> releases_;
    std::array<GamepadState, MAX_GAMEPADS> gamepads_;
    Vec2 mouse_position_{};
    Vec2 mouse_delta_{};
    std::array<Vec2, MOUSE_BUTTONS> drags_{};
    Vec2 scroll_{};
    std::vector<Finger> fingers_;
    std::string text_;
    /// Shared with the inbox. Systems on several threads may set it at once.
    std::shared_ptr<std::atomic<bool>> is_text_read_;
    IVec2 window_size_{};
    bool has_focus_ = true;
    std::optional<ViewEvent> view_;
    /// From a tick of a match.
    bool is_withheld_ = false;
};

} // namespace keel
