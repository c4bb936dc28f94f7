#include "core/overloaded.hpp"
#include "input/pad_slot.hpp"

#include <keel/input/input_state.hpp>

#include <algorithm>

namespace keel {

using detail::index_of;

namespace {

MouseButtonEvent last_of(const std::array<MouseButtonEvent, MOUSE_BUTTONS>& clicks, MouseButton button,
                         Action action) {
    if (index_of(button) >= MOUSE_BUTTONS) return {button, action};
    const MouseButtonEvent& last = clicks[index_of(button)];
    return {button, action, last.position, last.world_position};
}

} // namespace

void detail::Switches::apply(std::size_t index, Action action, bool has_edge) {
    if (action == Action::Repeat) return;
    down[index] = action == Action::Press;
    if (has_edge) (action == Action::Press ? pressed : released).set(index);
}

void detail::Switches::clear_edges() {
    pressed.reset();
    released.reset();
}

GamepadTilt tilt_of(GamepadAxis axis, float value) {
    if (axis == GamepadAxis::LeftTrigger) return GamepadTilt::LeftTrigger;
    if (axis == GamepadAxis::RightTrigger) return GamepadTilt::RightTrigger;
    return static_cast<GamepadTilt>(2 * index_of(axis) + (value > 0 ? 1 : 0));
}

float GamepadState::strength(GamepadTilt tilt) const {
    for (std::size_t index = 0; index < GAMEPAD_AXES; ++index)
        if (tilt_of(static_cast<GamepadAxis>(index), axes_[index]) == tilt) return std::abs(axes_[index]);
    return 0;
}

void GamepadState::move(GamepadAxis axis, float value, bool has_edge) {
    if (index_of(axis) >= GAMEPAD_AXES)
        throw Error(fmt::format("a gamepad's axes are numbered from 0 to {}, not {}", GAMEPAD_AXES - 1,
                                index_of(axis)));
    const float lowest = axis < GamepadAxis::LeftTrigger ? -1 : 0;
    if (!(value >= lowest && value <= 1))
        throw Error(fmt::format("this axis of a gamepad is from {} to 1, not {}", lowest, value));
    axes_[index_of(axis)] = value;
    for (const GamepadTilt tilt : {tilt_of(axis, -1), tilt_of(axis, 1)}) {
        if (is_down(tilt) && strength(tilt) < TILT_RELEASE)
            tilts_.apply(index_of(tilt), Action::Release, true);
        if (!is_down(tilt) && strength(tilt) >= TILT_PRESS)
            tilts_.apply(index_of(tilt), Action::Press, has_edge);
    }
}

void InputState::refuse() {
    throw Error(
        "online, a tick cannot read InputState, since devices are each machine's own: read keel::Actions, "
        "or move the system to PreRender and inject an event");
}

const GamepadState& InputState::gamepad(int pad) const {
    return read().gamepads_[slot_of(pad)];
}

MouseButtonEvent InputState::last_press(MouseButton button) const {
    return last_of(read().presses_, button, Action::Press);
}

MouseButtonEvent InputState::last_release(MouseButton button) const {
    return last_of(read().releases_, button, Action::Release);
}

Vec2 InputState::mouse_drag(MouseButton button) const {
    return index_of(button) < MOUSE_BUTTONS ? read().drags_[index_of(button)] : Vec2{};
}

const std::string& InputState::text() const {
    if (is_text_read_) *is_text_read_ = true;
    return read().text_;
}

Vec2 InputState::mouse_world_position() const {
    return world_position_of(mouse_position());
}

Vec2 InputState::world_position_of(Vec2 position) const {
    const ViewEvent view = view_.value_or(ViewEvent{.origin = {0, window_size_.y}});
    return view.origin + view.right * position.x + view.down * position.y;
}

const Finger* InputState::finger(int id) const {
    const auto found = std::ranges::find(read().fingers_.rbegin(), fingers_.rend(), id, &Finger::id);
    return found == fingers_.rend() ? nullptr : &*found;
}

bool InputState::is_finger_down(int id) const {
    const Finger* found = finger(id);
    return found && found->is_down;
}

void InputState::apply_touch(const TouchEvent& touch, bool has_edge) {
    if (touch.phase == TouchPhase::Began && !is_finger_down(touch.finger)) {
        fingers_.push_back({.id = touch.finger,
                            .position = touch.position,
                            .start_position = touch.position,
                            .is_down = true,
                            .is_pressed = has_edge,
                            .is_first = touch.is_first});
    }
    for (Finger& held : fingers_) {
        if (held.id != touch.finger || !held.is_down) continue;
        if (has_edge) held.delta += touch.position - held.position;
        held.position = touch.position;
        held.world_position = world_position_of(touch.position);
        held.is_cancelled = touch.phase == TouchPhase::Cancelled;
        held.is_released = held.is_cancelled || touch.phase == TouchPhase::Ended;
        held.is_down = !held.is_released;
    }
}

void InputState::locate_fingers() {
    for (Finger& held : fingers_)
        if (held.is_down) held.world_position = world_position_of(held.position);
}

void InputState::apply(const DeviceEvent& event, bool has_edge) {
    const auto note = [&](const detail::Edge& edge) {
        if (has_edge) edges_.push_back(edge);
    };
    const auto flip = [&](detail::Switches& switches, auto control, Action action, int pad = 0) {
        if (action != Action::Repeat)
            note({control, pad, switches.down[index_of(control)], action == Action::Press});
        switches.apply(index_of(control), action, has_edge);
    };
    std::visit(Overloaded{
                   [&](const KeyEvent& key) { flip(keys_, key.key, key.action); },
                   [&](const TextEvent& typed) { text_ += typed.text; },
                   [&](const MouseButtonEvent& click) {
                       flip(buttons_, click.button, click.action);
                       if (index_of(click.button) >= MOUSE_BUTTONS) return;
                       (click.action == Action::Release ? releases_ : presses_)[index_of(click.button)] =
                           click;
                   },
                   [&](const MouseMoveEvent& move) {
                       mouse_position_ = move.position;
                       mouse_delta_ += move.delta;
                       for (std::size_t button = 0; button < MOUSE_BUTTONS; ++button)
                           if (buttons_.down[button]) drags_[button] += move.delta;
                   },
                   [&](const MouseScrollEvent& wheel) {
                       scroll_ += wheel.offset;
                       if (wheel.offset.y == 0) return;
                       const MouseWheel way = wheel.offset.y > 0 ? MouseWheel::Up : MouseWheel::Down;
                       note({.control = way, .is_down = true});
                       note({.control = way, .was_down = true});
                   },
                   [&](const TouchEvent& touch) { apply_touch(touch, has_edge); },
                   [&](const WindowResizeEvent& resize) {
                       window_size_ = resize.size;
                       locate_fingers();
                   },
                   [&](const WindowFocusEvent& focus) { has_focus_ = focus.has_focus; },
                   [&](const ViewEvent& view) {
                       view_ = view;
                       locate_fingers();
                   },
                   [&](const GamepadButtonEvent& push) {
                       flip(gamepads_[slot_of(push.pad)].buttons_, push.button, push.action, push.pad);
                   },
                   [&](const GamepadAxisEvent& tilt) {
                       GamepadState& pad = gamepads_[slot_of(tilt.pad)];
                       const auto before = pad.tilts_.down;
                       pad.move(tilt.axis, tilt.value, has_edge);
                       for (std::size_t way = 0; way <= index_of(GamepadTilt::RightTrigger); ++way)
                           if (before[way] != pad.tilts_.down[way])
                               note({static_cast<GamepadTilt>(way), tilt.pad, before[way], !before[way]});
                   },
                   [&](const GamepadConnectionEvent& plug) {
                       GamepadState& pad = gamepads_[slot_of(plug.pad)];
                       pad.is_connected_ = plug.is_connected;
                       pad.name_ = plug.name;
                   },
               },
               event);
}

void InputState::locate(DeviceEvent& event) const {
    const auto place = [&](auto* located) {
        if (!located) return;
        located->position = mouse_position_;
        located->world_position = mouse_world_position();
    };
    place(std::get_if<MouseButtonEvent>(&event));
    place(std::get_if<MouseScrollEvent>(&event));
    if (auto* touch = std::get_if<TouchEvent>(&event))
        touch->world_position = world_position_of(touch->position);
}

void InputState::clear_edges() {
    edges_.clear();
    keys_.clear_edges();
    buttons_.clear_edges();
    for (GamepadState& pad : gamepads_) {
        pad.buttons_.clear_edges();
        pad.tilts_.clear_edges();
    }
    mouse_delta_ = scroll_ = {};
    drags_ = {};
    std::erase_if(fingers_, [](const Finger& lifted) { return !lifted.is_down; });
    for (Finger& held : fingers_) {
        held.is_pressed = false;
        held.delta = {};
    }
    text_.clear();
}

} // namespace keel
