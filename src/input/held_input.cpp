// What is held, as the device events that would bring it about. That form is short, and is reflected already,
// so snapshots and world images keep it.
#include "held_input.hpp"

#include "core/overloaded.hpp"

#include <keel/core/hash.hpp>
#include <keel/input/input.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace {

template <class Control, class Visitor>
void each_down(const detail::Switches& switches, Visitor visit) {
    if (switches.down.none()) return;
    for (std::size_t index = 0; index < detail::Switches::COUNT; ++index)
        if (switches.down[index]) visit(static_cast<Control>(index));
}

bool holds(const std::vector<DeviceEvent>& events, const DeviceEvent& wanted) {
    const auto hash = [](const DeviceEvent& event) {
        return hash_fields(0, schema_of<DeviceEvent>(), &event);
    };
    return std::ranges::count(events, hash(wanted), hash) > 0;
}

/// The event that undoes `held`, if that takes one.
std::optional<DeviceEvent> release_of(const DeviceEvent& held, const InputState& now) {
    using Result = std::optional<DeviceEvent>;
    return std::visit(
        Overloaded{
            [](const KeyEvent& key) -> Result { return KeyEvent{key.key, Action::Release}; },
            [](const MouseButtonEvent& click) -> Result {
                return MouseButtonEvent{click.button, Action::Release};
            },
            [](const GamepadButtonEvent& push) -> Result {
                return GamepadButtonEvent{push.pad, push.button, Action::Release};
            },
            [&](const GamepadAxisEvent& tilt) -> Result {
                return GamepadAxisEvent{tilt.pad, tilt.axis, now.gamepad(tilt.pad).axis(tilt.axis)};
            },
            [&](const GamepadConnectionEvent& plug) {
                const bool has_left = plug.is_connected && !now.gamepad(plug.pad).is_connected();
                return has_left ? Result(GamepadConnectionEvent{plug.pad, false, plug.name}) : Result();
            },
            [](const TouchEvent& touch) {
                const bool is_landing = touch.phase == TouchPhase::Began;
                return is_landing ? Result(TouchEvent{touch.finger, TouchPhase::Cancelled, touch.position})
                                  : Result();
            },
            [](const auto&) { return Result(); },
        },
        held);
}

} // namespace

std::vector<DeviceEvent> InputState::held_events() const {
    std::vector<DeviceEvent> events{WindowResizeEvent{window_size_}, WindowFocusEvent{has_focus_},
                                    MouseMoveEvent{.position = mouse_position_}};
    if (view_) events.emplace_back(*view_);
    each_down<Key>(keys_, [&](Key key) { events.emplace_back(KeyEvent{key}); });
    each_down<MouseButton>(buttons_,
                           [&](MouseButton button) { events.emplace_back(MouseButtonEvent{button}); });
    for (int slot = 0; slot < MAX_GAMEPADS; ++slot) {
        const GamepadState& pad = gamepad(slot);
        if (pad.is_connected_ || !pad.name_.empty())
            events.emplace_back(GamepadConnectionEvent{slot, pad.is_connected_, pad.name_});
        each_down<GamepadButton>(pad.buttons_, [&](GamepadButton button) {
            events.emplace_back(GamepadButtonEvent{slot, button});
        });
        for (std::size_t index = 0; index < GAMEPAD_AXES; ++index) {
            const auto axis = static_cast<GamepadAxis>(index);
            const float value = pad.axis(axis);
            if (value == 0) continue;
            // A tilt stays down a little way back from where it went down.
            if (pad.is_down(tilt_of(axis, value)) && std::abs(value) < TILT_PRESS)
                events.emplace_back(GamepadAxisEvent{slot, axis, std::copysign(1.0F, value)});
            events.emplace_back(GamepadAxisEvent{slot, axis, value});
        }
    }
    for (const Finger& held : fingers_) {
        if (!held.is_down) continue;
        events.emplace_back(TouchEvent{held.id, TouchPhase::Began, held.start_position, {}, held.is_first});
        events.emplace_back(TouchEvent{held.id, TouchPhase::Moved, held.position, {}, held.is_first});
    }
    return events;
}

detail::HeldByPlayer detail::HeldByPlayer::of(const InputState& state) {
    return {state.held_events(), state.presses_, state.releases_};
}

InputState detail::HeldByPlayer::state() const {
    InputState made;
    for (const DeviceEvent& event : events) made.apply(event, false);
    made.presses_ = last_presses;
    made.releases_ = last_releases;
    return made;
}

void detail::HeldInput::keel_check() const {
    // More than all keys, buttons and axes together.
    constexpr std::size_t MOST_EVENTS = 2048;
    if (players.empty() || std::ssize(players) > MAX_PLAYERS)
        throw Error(fmt::format("there are from 1 to {} players, not {}", MAX_PLAYERS, players.size()));
    for (const HeldByPlayer& player : players) {
        if (player.events.size() > MOST_EVENTS) throw Error("a player holds more controls than there are");
        player.state();
    }
}

void Input::restore_held(const detail::HeldInput& held) {
    simulated_.clear();
    for (const detail::HeldByPlayer& player : held.players)
        simulated_.emplace_back(player.state()).is_text_read_ = latest_.is_text_read_;
    is_catching_up_ = is_catching_up_ || !world_->is_repeating();
}

/// As after a pause, so that nothing counts as pressed which the player has held all along.
void Input::catch_up_with_devices() {
    const std::vector<DeviceEvent> then = simulated_.front().held_events();
    const std::vector<DeviceEvent> now = latest_.held_events();
    for (const DeviceEvent& held : then) {
        if (holds(now, held)) continue;
        if (const auto release = release_of(held, latest_))
            for_tick_.device_events.push_back({*release, true});
    }
    for (const DeviceEvent& held : now)
        if (!holds(then, held)) for_tick_.device_events.push_back({held, true});
}

} // namespace keel
