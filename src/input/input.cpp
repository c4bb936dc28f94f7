#include "core/overloaded.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/input/input.hpp>

namespace keel {
namespace {

/// What an event says about one key or button.
struct Switching {
    Action action = Action::Press;
    bool was_down = false;
};

std::optional<Switching> switching_of(const DeviceEvent& event, const InputState& state) {
    using Result = std::optional<Switching>;
    return std::visit(
        Overloaded{
            [&](const KeyEvent& key) -> Result { return Switching{key.action, state.is_key_down(key.key)}; },
            [&](const MouseButtonEvent& click) -> Result {
                return Switching{click.action, state.is_mouse_down(click.button)};
            },
            [&](const GamepadButtonEvent& push) -> Result {
                return Switching{push.action, state.gamepad(push.pad).is_down(push.button)};
            },
            [](const auto&) -> Result { return std::nullopt; },
        },
        event);
}

/// Whether `later` leaves nothing of `earlier` in the state.
bool supersedes(const DeviceEvent& later, const DeviceEvent& earlier) {
    if (later.index() != earlier.index()) return false;
    const auto same = [&]<class E, class... Fields>(const E& event, Fields E::*... fields) {
        return ((event.*fields == std::get<E>(earlier).*fields) && ...);
    };
    return std::visit(
        Overloaded{
            [&](const KeyEvent& key) { return same(key, &KeyEvent::key); },
            [&](const MouseButtonEvent& click) { return same(click, &MouseButtonEvent::button); },
            [&](const GamepadButtonEvent& push) {
                return same(push, &GamepadButtonEvent::pad, &GamepadButtonEvent::button);
            },
            [&](const GamepadAxisEvent& tilt) {
                return same(tilt, &GamepadAxisEvent::pad, &GamepadAxisEvent::axis);
            },
            // Players may have come and gone, and the game is told of each.
            [](const GamepadConnectionEvent&) { return false; },
            [](const auto&) { return true; },
        },
        later);
}

} // namespace

Input::Input(World& world, IVec2 window_size) : world_(world) {
    simulated_.window_size_ = latest_.window_size_ = window_size;
    world.insert_resource(latest_);
}

void Input::add_filter(EventFilter filter) {
    filters_.push_back(std::move(filter));
}

void Input::inject(const DeviceEvent& event) {
    for (const EventFilter& takes : filters_)
        if (takes(event, latest_)) return;
    if (const auto* focus = std::get_if<WindowFocusEvent>(&event); focus && !focus->has_focus)
        release_keys_and_mouse();
    if (const auto* plug = std::get_if<GamepadConnectionEvent>(&event); plug && !plug->is_connected)
        release_gamepad(plug->pad);
    latest_.apply(event);
    for_frame_.push_back(event);
    const Pace* pace = world_.get_resource<Pace>();
    if (pace && pace->paused)
        wait_for_resume(event);
    else
        for_tick_.device_events.push_back({event});
}

void Input::release_keys_and_mouse() {
    for (std::size_t index = 0; index < detail::Switches::COUNT; ++index) {
        if (latest_.keys_.down[index]) inject(KeyEvent{static_cast<Key>(index), Action::Release});
        if (latest_.buttons_.down[index])
            inject(MouseButtonEvent{static_cast<MouseButton>(index), Action::Release});
    }
}

void Input::release_gamepad(int pad) {
    const GamepadState& state = latest_.gamepad(pad);
    for (std::size_t index = 0; index < detail::Switches::COUNT; ++index) {
        if (state.buttons_.down[index])
            inject(GamepadButtonEvent{pad, static_cast<GamepadButton>(index), Action::Release});
    }
    for (std::size_t index = 0; index < GAMEPAD_AXES; ++index)
        if (state.axes_[index] != 0) inject(GamepadAxisEvent{pad, static_cast<GamepadAxis>(index), 0});
}

/// Keeps only the last word on each control, so the inbox stays small however long the pause.
void Input::wait_for_resume(DeviceEvent event) {
    const std::optional<Switching> switching = switching_of(event, latest_);
    const bool leaves_no_state = std::holds_alternative<TextEvent>(event) ||
                                 std::holds_alternative<MouseScrollEvent>(event) ||
                                 (switching && switching->action == Action::Repeat);
    if (leaves_no_state) return;
    if (auto* move = std::get_if<MouseMoveEvent>(&event)) move->delta = {};

    std::erase_if(for_tick_.device_events, [&](const TickInput::FromDevice& earlier) {
        return earlier.is_from_pause && supersedes(event, earlier.event);
    });
    for_tick_.device_events.push_back({std::move(event), true});
}

void Input::begin_tick() {
    for (const auto& hook : drain_hooks_) hook(for_tick_);
    simulated_.clear_edges();
    for (const auto& [event, is_from_pause] : for_tick_.device_events) {
        // Of a pause's keys, the simulation hears only the release of one that it thought was held.
        const std::optional<Switching> in_pause =
            is_from_pause ? switching_of(event, simulated_) : std::nullopt;
        const bool is_heard = !in_pause || (in_pause->action == Action::Release && in_pause->was_down);
        simulated_.apply(event, in_pause ? is_heard : !is_from_pause);
        if (is_heard) std::visit([&](const auto& typed) { world_.emit_to_simulation(typed); }, event);
    }
    for_tick_.device_events.clear();
    for (const GameEvent& event : for_tick_.game_events) event.emit(world_);
    for_tick_.game_events.clear();
    world_.resource<InputState>() = simulated_;
}

void Input::begin_frame() {
    for (const DeviceEvent& event : for_frame_)
        std::visit([&](const auto& typed) { world_.emit(typed); }, event);
    for_frame_.clear();
    world_.resource<InputState>() = latest_;
    latest_.clear_edges();
}

Input& setup_input(World& world, IVec2 window_size) {
    if (Input* known = world.get_resource<Input>()) return *known;
    world.system(places::TICK_INPUT, [](World&, Input& input) { input.begin_tick(); });
    world.system(places::FRAME_INPUT, [](World&, Input& input) { input.begin_frame(); });
    return world.ensure_resource<Input>(world, window_size);
}

} // namespace keel
