#include "pointer.hpp"

#include "dragging.hpp"
#include "painting.hpp"
#include "scrolling.hpp"

namespace keel::ui {
namespace {

/// A press that moves less, in the theme's lengths, is still a click.
constexpr float DRAG_DISTANCE = 8;
/// A finger that has rested this long carries what it would otherwise swipe past.
constexpr float LONG_PRESS_SECONDS = 0.3F;
constexpr float ROWS_A_NOTCH = 1.5F;
/// The share of a swipe's speed that is left after a second.
constexpr double GLIDE_DECAY = 0.02;
constexpr double SLOWEST_GLIDE = 20;

} // namespace

bool Pointer::follow(const DeviceEvent& event) {
    if (const auto* motion = std::get_if<MouseMoveEvent>(&event)) move(motion->position);
    if (const auto* wheel = std::get_if<MouseScrollEvent>(&event)) turn_wheel(wheel->offset);
    if (const auto* touch = std::get_if<TouchEvent>(&event); touch && touch->is_first) {
        is_finger_ = touch->phase == TouchPhase::Began || touch->phase == TouchPhase::Moved ||
                     gesture_ != Gesture::Idle;
        // The release that follows is no click.
        if (touch->phase == TouchPhase::Cancelled) let_go();
    }
    const auto* click = std::get_if<MouseButtonEvent>(&event);
    if (!click || click->button != MouseButton::Left) return false;
    stage_.cursor = click->position;
    if (click->action != Action::Press) {
        release();
        return false;
    }
    if (stage_.dialog.owner && !stage_.hit_at(stage_.cursor)) return true;
    press();
    return false;
}

void Pointer::let_go() {
    if (gesture_ == Gesture::Carrying) stage_.carried = {};
    gesture_ = Gesture::Idle;
    is_grab_put_off_ = false;
    stage_.held = pressed_ = NULL_ENTITY;
}

bool Pointer::press_scroll_bar() {
    Sheet* sheet = stage_.hit_at(stage_.cursor, {.is_solid = false}).sheet;
    if (!sheet) return false;
    const Vec2 point = sheet->from_screen(stage_.cursor);
    for (Node& node : sheet->nodes) {
        for (const int axis : {0, 1}) {
            if (node.overflow()[axis] == 0 || node.is_hidden || (node.clip && !node.clip->contains(point)))
                continue;
            const auto [track, thumb] = scroll_bar_of(stage_, {sheet, &node}, axis);
            if (!inset_by(track, Vec2{-track.size[1 - axis]}).contains(point)) continue;
            gesture_ = Gesture::OnScrollBar;
            scroller_ = node.entity;
            axis_ = axis;
            gearing_ = node.overflow()[axis] / std::max(track.size[axis] - thumb.size[axis], 1.0F);
            if (const float away = point[axis] - thumb.center()[axis]; std::abs(away) > thumb.size[axis] / 2)
                scroll_by(stage_, {sheet, &node}, axis, away * gearing_);
            return true;
        }
    }
    return false;
}

void Pointer::press() {
    let_go();
    stage_.device = is_finger_ ? Device::Touch : Device::Mouse;
    stage_.carried = {};
    stage_.rest_seconds = pressed_seconds_ = 0;
    pressed_at_ = stage_.cursor;
    // A touch that stops a glide presses nothing.
    const bool was_gliding = std::abs(std::exchange(speed_, 0)) > 10 * SLOWEST_GLIDE;
    if (press_scroll_bar()) return;
    pressed_ = stage_.hit_at(stage_.cursor).entity();
    if (pressed_) gesture_ = Gesture::Pressed;
    if (was_gliding) return;

    const Hit control = stage_.control_at(stage_.cursor);
    stage_.held = control.entity();
    is_grab_put_off_ = is_finger_ && control && scroller_of(control.parent(), 1);
    if (!is_grab_put_off_) grab();
}

void Pointer::grab() {
    is_grab_put_off_ = false;
    const Hit control = stage_.locate(stage_.held);
    // A panel gets the keys only to be typed in.
    if (!stage_.is_modal())
        stage_.focus() =
            stage_.world->has_component<TextField>(control.entity()) ? control.entity() : NULL_ENTITY;
    else if (control && control.sheet == stage_.scope())
        stage_.focus() = control.entity();
    if (stage_.offer(control, WidgetAction::Grab, pressed_at_)) gesture_ = Gesture::Grabbed;
}

void Pointer::begin_drag() {
    const Hit hit = stage_.locate(pressed_);
    const Vec2 travel = glm::abs(stage_.cursor - pressed_at_);
    if (!hit || length(travel) < DRAG_DISTANCE * hit.sheet->scale) return;
    axis_ = travel.x > travel.y ? 0 : 1;
    if (is_grab_put_off_ && axis_ == 0) grab();
    if (gesture_ == Gesture::Grabbed) {
        stage_.offer(stage_.locate(stage_.held), WidgetAction::Drag, stage_.cursor);
        return;
    }
    const Hit scroller = scroller_of(hit, axis_);
    const bool would_swipe = scroller && is_finger_ && pressed_seconds_ < LONG_PRESS_SECONDS;
    if (const Hit draggable = draggable_of(stage_, hit); draggable && !would_swipe) {
        gesture_ = Gesture::Carrying;
        stage_.carried = {draggable.entity(), pressed_at_ - draggable.on_screen().position};
    } else if (scroller) {
        gesture_ = Gesture::Swiping;
        scroller_ = scroller.entity();
        gearing_ = -1;
        swiped_ = (pressed_at_ - stage_.cursor)[axis_] / hit.sheet->scale;
        scroll_by(stage_, scroller, axis_, swiped_);
    }
    if (gesture_ != Gesture::Pressed) stage_.held = NULL_ENTITY;
}

void Pointer::move(Vec2 position) {
    const Vec2 travel = position - std::exchange(stage_.cursor, position);
    if (travel == Vec2{}) return;
    stage_.device = is_finger_ ? Device::Touch : Device::Mouse;
    if (gesture_ == Gesture::Pressed) return begin_drag();
    if (gesture_ == Gesture::Grabbed) {
        stage_.offer(stage_.locate(stage_.held), WidgetAction::Drag, position);
    } else if (gesture_ == Gesture::Swiping || gesture_ == Gesture::OnScrollBar) {
        const Hit scroller = stage_.locate(scroller_);
        const double distance = scroller ? gearing_ * travel[axis_] / scroller.sheet->scale : 0;
        scroll_by(stage_, scroller, axis_, distance);
        swiped_ += distance;
    } else if (const Hit control = stage_.control_at(position)) {
        // Passing over a text field, or off one, must not change where the typing goes.
        const bool is_typing = stage_.is_typing() || stage_.world->has_component<TextField>(control.entity());
        if (stage_.is_modal() && control.sheet == stage_.scope() && !is_typing)
            stage_.focus() = control.entity();
        stage_.offer(control, WidgetAction::Point, position);
    }
}

void Pointer::release() {
    const Hit control = stage_.control_at(stage_.cursor);
    // A long touch asks for the tooltip, and no more.
    const bool is_click = gesture_ == Gesture::Grabbed ||
                          (gesture_ == Gesture::Pressed && !(is_finger_ && is_tooltip_due(stage_)));
    if (is_click && control && control.entity() == stage_.held) {
        if (is_grab_put_off_) grab();
        stage_.offer(control, WidgetAction::Click, stage_.cursor);
    }
    if (gesture_ == Gesture::Carrying) drop_on(stage_, stage_.hit_at(stage_.cursor));
    if (gesture_ != Gesture::Swiping || !is_finger_) speed_ = 0;
    is_finger_ = false;
    stage_.rest_seconds = 0;
    let_go();
}

void Pointer::turn_wheel(Vec2 notches) {
    const Hit hit = stage_.hit_at(stage_.cursor);
    const Vec2 distance = notches * Vec2{1, -1} * ROWS_A_NOTCH * stage_.theme().control_height;
    speed_ = 0;

    stage_.device = Device::Mouse;
    scroll_by(stage_, scroller_of(hit, 0), 0, distance.x);
    Hit scroller = scroller_of(hit, 1);
    // Most wheels turn only one way.
    if (!scroller && hit)
        scroll_by(stage_, scroller_of(hit, 0), 0, hit.sheet->is_mirrored ? -distance.y : distance.y);
    while (scroller && !scroll_by(stage_, scroller, 1, distance.y))
        scroller = scroller_of(scroller.parent(), 1);
}

void Pointer::glide(float dt) {
    const double swiped = std::exchange(swiped_, 0);
    if (gesture_ == Gesture::Swiping) {
        if (dt > 0) speed_ = glm::mix(speed_, swiped / dt, 0.5);
    } else if (std::abs(speed_) > SLOWEST_GLIDE &&
               (dt == 0 || scroll_by(stage_, stage_.locate(scroller_), axis_, speed_ * dt))) {
        speed_ *= std::pow(GLIDE_DECAY, double{dt});
    } else {
        speed_ = 0;
    }
}

void Pointer::settle(Vec2 position, float dt) {
    stage_.cursor = position;
    pressed_seconds_ += dt;
    // A finger that has lifted points at nothing.
    const bool is_there = stage_.device != Device::Touch || is_finger_;
    if (!is_there || (gesture_ != Gesture::Idle && !(is_finger_ && gesture_ == Gesture::Pressed)))
        stage_.rest_seconds = 0;
    const Hit control = is_there ? stage_.control_at(position) : Hit{};
    stage_.hovered = control.entity();
    is_over_widget_ = static_cast<bool>(stage_.hit_at(position));
    if (pressed_ && !stage_.locate(pressed_) && gesture_ != Gesture::Swiping) let_go();
    glide(dt);
}

} // namespace keel::ui
