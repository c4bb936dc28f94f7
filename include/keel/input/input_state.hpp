#pragma once

#include <keel/input/input_events.hpp>

#include <bitset>
#include <optional>
#include <string>

namespace keel {

/// A resource. In simulation phases "pressed", "released" and the sums cover this tick; in render phases,
/// this frame. Either way a press is seen exactly once, even if the key is already up again.
class InputState {
public:
    bool is_key_down(Key key) const { return keys_.down[index_of(key)]; }
    bool is_key_pressed(Key key) const { return keys_.pressed[index_of(key)]; }
    bool is_key_released(Key key) const { return keys_.released[index_of(key)]; }
    /// -1, 0 or 1.
    float key_axis(Key negative, Key positive) const {
        return (is_key_down(positive) ? 1.0F : 0.0F) - (is_key_down(negative) ? 1.0F : 0.0F);
    }

    bool is_mouse_down(MouseButton button) const { return buttons_.down[index_of(button)]; }
    bool is_mouse_pressed(MouseButton button) const { return buttons_.pressed[index_of(button)]; }
    bool is_mouse_released(MouseButton button) const { return buttons_.released[index_of(button)]; }
    /// In logical pixels from the window's top-left corner.
    Vec2 mouse_position() const { return mouse_position_; }
    /// The 2D world position under the cursor, in the picture that the player last saw.
    Vec2 mouse_world_position() const;
    Vec2 mouse_delta() const { return mouse_delta_; }
    Vec2 scroll() const { return scroll_; }

    /// What was typed, as UTF-8.
    const std::string& text() const { return text_; }
    /// In logical pixels.
    IVec2 window_size() const { return window_size_; }
    bool has_focus() const { return has_focus_; }

private:
    friend class Input;

    /// Keys and buttons are numbered by one byte.
    static constexpr std::size_t CONTROLS = 256;

    struct Switches {
        std::bitset<CONTROLS> down;
        std::bitset<CONTROLS> pressed;
        std::bitset<CONTROLS> released;

        void apply(std::size_t index, Action action, bool has_edge);
    };

    template <class Control>
    static std::size_t index_of(Control control) {
        return static_cast<std::uint8_t>(control);
    }

    /// Without `has_edge`, a press leaves the control held but not pressed.
    void apply(const DeviceEvent& event, bool has_edge = true);
    void clear_edges();

    Switches keys_;
    Switches buttons_;
    Vec2 mouse_position_{};
    Vec2 mouse_delta_{};
    Vec2 scroll_{};
    std::string text_;
    IVec2 window_size_{};
    bool has_focus_ = true;
    std::optional<ViewEvent> view_;
};

} // namespace keel
