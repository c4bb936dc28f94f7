#pragma once

#include <keel/platform/window.hpp>

#include <bitset>
#include <deque>
#include <optional>
#include <vector>

namespace keel::tools {

/// Shares the mouse and the keyboard between the panels and the game. Whoever gets a press gets its release.
class GuiInput {
public:
    explicit GuiInput(const Window& window) : window_(window) {}

    /// For the inspector: left clicks in the picture, and the keys for undo and redo, are the panels' too.
    bool takes_picture_clicks = false;
    bool takes_undo_keys = false;

    /// Whether the event is the panels' alone.
    bool take(const DeviceEvent& event);
    /// The panels have gone, and all later presses are the game's.
    void stand_down();

    /// Whether what is typed goes to a field.
    bool has_keyboard() const;
    /// Once the panels no longer have the cursor: a move to where it went while they did, for the game.
    std::optional<MouseMoveEvent> hand_back_cursor();

    // These two need the ImGui context.

    /// Before a frame: hands ImGui as many of the waiting events as one frame can tell apart.
    void feed();
    /// After a frame: notes what the panels cover, so that `take` can answer at once.
    void note_layout();

private:
    using Controls = std::bitset<256>;

    bool take_key(const KeyEvent& event);
    bool take_button(const MouseButtonEvent& event);
    bool take_move(const MouseMoveEvent& event);
    bool take_touch(const TouchEvent& event) const;
    bool is_covered(Vec2 point) const;
    bool has_cursor() const;
    void pass_on(const DeviceEvent& event);
    void map_keys() const;

    const Window& window_;
    bool is_active_ = false;
    bool is_typing_ = false;
    /// In logical pixels of the window, as are the areas.
    Vec2 cursor_{-1, -1};
    std::vector<Rect> covered_;
    /// The position in the last move, if the game did not get that.
    std::optional<Vec2> withheld_cursor_;
    Controls held_keys_;
    Controls taken_keys_;
    Controls held_buttons_;
    Controls taken_buttons_;
    std::deque<DeviceEvent> waiting_;
};

} // namespace keel::tools
