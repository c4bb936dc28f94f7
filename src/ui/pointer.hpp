#pragma once

#include "stage.hpp"

namespace keel::ui {

/// Works the widgets with the mouse, or with the finger that stands in for it. It takes one event at a time,
/// so that each click counts where it was made.
class Pointer {
public:
    explicit Pointer(Stage& stage) : stage_(stage) {}

    /// True for a click outside a drop-down's list or the on-screen keyboard, which closes that.
    bool follow(const DeviceEvent& event);
    /// After a frame's events: notes what lies under the cursor, and lets a swipe glide on.
    void settle(Vec2 position, float dt);
    /// The button that is down ends in no click, and drags no further.
    void let_go();

    /// Whether it is over a control or a panel's background.
    bool is_over_widget() const { return is_over_widget_; }

private:
    enum class Gesture {
        Idle,
        /// It may yet become a click, a swipe or a carry.
        Pressed,
        /// The widget took the drag for itself.
        Grabbed,
        Carrying,
        Swiping,
        OnScrollBar,
    };

    void press();
    bool press_scroll_bar();
    void grab();
    void move(Vec2 position);
    void begin_drag();
    void release();
    void turn_wheel(Vec2 notches);
    void glide(float dt);

    Stage& stage_;
    Gesture gesture_ = Gesture::Idle;
    bool is_finger_ = false;
    bool is_over_widget_ = false;
    /// A finger in a panel that scrolls may mean to swipe, so the control is not offered it yet.
    bool is_grab_put_off_ = false;
    /// What the button went down on, where, and how long ago.
    Entity pressed_;
    Vec2 pressed_at_{};
    float pressed_seconds_ = 0;
    /// What a swipe or a bar scrolls, and on which axis.
    Entity scroller_;
    int axis_ = 1;
    /// From the cursor's travel to the scroller's.
    double gearing_ = 1;
    /// Of the swipe, in the sheet's units: in this frame, and in a second.
    double swiped_ = 0;
    double speed_ = 0;
};

} // namespace keel::ui
