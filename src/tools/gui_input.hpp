#pragma once

#include <keel/platform/window.hpp>

#include <bitset>
#include <deque>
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

    // These three need the ImGui context.

    static void map_keys();
    /// Before a frame: hands ImGui as many of the waiting events as one frame can tell apart.
    void feed();
    /// After a frame: notes what the panels cover, so that `take` can answer at once.
    void note_layout();

private:
    using Controls = std::bitset<256>;

    bool take_key(const KeyEvent& event);
    bool take_button(const MouseButtonEvent& event);
    bool is_over_panel() const;
    bool has_keyboard() const;
    void pass_on(const DeviceEvent& event);

    const Window& window_;
    bool is_active_ = false;
    bool is_typing_ = false;
    /// In logical pixels of the window, as are the areas.
    Vec2 cursor_{-1, -1};
    std::vector<Rect> covered_;
    Controls held_keys_;
    Controls taken_keys_;
    Controls held_buttons_;
    Controls taken_buttons_;
    std::deque<DeviceEvent> waiting_;
};

} // namespace keel::tools
