// The inbox's handling of touches. The mouse is made from the first finger here, before the filters and the
// recorder, so that to the tools, the UI and a replay it is a mouse like any other.
#include <keel/input/input.hpp>

#include <algorithm>

namespace keel {

void Input::begin_touch(TouchEvent touch) {
    // In case its end was lost.
    cancel_touch(touch.finger);
    touch.world_position = latest_.world_position_of(touch.position);
    touch.is_first = !first_finger_ && std::ranges::none_of(latest_.fingers(), &Finger::is_down);
    if (is_filtered_out(touch)) return;
    if (touch.is_first) {
        first_finger_ = FirstFinger{touch.finger, touch.position};
        // With no delta, or a camera that follows the mouse would jump.
        offer(MouseMoveEvent{.position = touch.position});
        // Whoever takes the click, as a panel of the tools does, has the finger too.
        if (!offer(MouseButtonEvent{MouseButton::Left, Action::Press})) return;
    }
    deliver(touch);
}

void Input::continue_touch(TouchEvent touch) {
    const bool is_over = touch.phase != TouchPhase::Moved;
    touch.world_position = latest_.world_position_of(touch.position);
    touch.is_first = first_finger_ && first_finger_->id == touch.finger;
    if (is_filtered_out(touch)) {
        // A finger that stayed down for ever would keep every later one from being the first.
        if (is_over) cancel_touch(touch.finger);
        return;
    }
    if (latest_.is_finger_down(touch.finger)) deliver(touch);
    if (!first_finger_ || first_finger_->id != touch.finger) return;
    const Vec2 delta = touch.position - std::exchange(first_finger_->position, touch.position);
    if (is_over) first_finger_.reset();
    if (delta != Vec2{}) offer(MouseMoveEvent{touch.position, delta});
    if (is_over) offer(MouseButtonEvent{MouseButton::Left, Action::Release});
}

void Input::cancel_touch(int finger) {
    if (const auto seen = std::ranges::find(filtered_touches_, finger, &TouchEvent::finger);
        seen != filtered_touches_.end()) {
        TouchEvent cancelled = *seen;
        cancelled.phase = TouchPhase::Cancelled;
        filtered_touches_.erase(seen);
        for (const EventFilter& filter : last_filters_) filter(cancelled, latest_);
    }
    if (const Finger* held = latest_.finger(finger); held && held->is_down)
        deliver(
            TouchEvent{finger, TouchPhase::Cancelled, held->position, held->world_position, held->is_first});
    if (!first_finger_ || first_finger_->id != finger) return;
    first_finger_.reset();
    offer(MouseButtonEvent{MouseButton::Left, Action::Release});
}

void Input::cancel_touches() {
    // The mouse's buttons are released next, if the game knows that they are down.
    first_finger_.reset();
    for (const Finger& held : std::vector(latest_.fingers_)) cancel_touch(held.id);
    while (!filtered_touches_.empty()) cancel_touch(filtered_touches_.front().finger);
}

/// Keeps only a touch's last move, and nothing of one that both began and ended in the pause.
void Input::keep_touch_for_resume(const TouchEvent& touch) {
    std::vector<PlayerInput::FromDevice>& waiting = for_tick_.device_events;
    const bool is_over = touch.phase == TouchPhase::Ended || touch.phase == TouchPhase::Cancelled;
    for (auto earlier = waiting.end(); touch.phase != TouchPhase::Began && earlier != waiting.begin();) {
        --earlier;
        const auto* other = std::get_if<TouchEvent>(&earlier->event);
        if (!other || other->finger != touch.finger) continue;
        const bool is_landing = other->phase == TouchPhase::Began;
        if (!earlier->is_from_pause || (is_landing && !is_over)) break;
        earlier = waiting.erase(earlier);
        if (is_landing) return;
    }
    waiting.push_back({touch, true});
}

} // namespace keel
