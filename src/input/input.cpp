#include "core/effects.hpp"
#include "core/overloaded.hpp"
#include "held_input.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/input/input.hpp>

#include <fmt/core.h>

#include <algorithm>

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
            [&](const TouchEvent& touch) -> Result {
                if (touch.phase == TouchPhase::Moved) return std::nullopt;
                const Finger* finger = state.finger(touch.finger);
                return Switching{touch.phase == TouchPhase::Began ? Action::Press : Action::Release,
                                 finger && finger->is_down};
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

void TextEvent::keel_on_read(const World& world) {
    if (const auto* input = world.get_resource<Input>()) input->request_text();
}

Input::Input(World& world, IVec2 window_size) : world_(world) {
    latest_.window_size_ = window_size;
    untaken_ = latest_;
    latest_.is_text_read_ = std::make_shared<std::atomic<bool>>(false);
    simulated_ = {latest_};
    world.insert_resource(latest_);
}

void Input::on_take(WorldHook hook) {
    take_hooks_.push_back(std::move(hook));
}

void Input::add_filter(EventFilter filter, const FilterOptions& options) {
    (options.is_last ? last_filters_ : filters_).push_back(std::move(filter));
    filters_read_text_ |= options.reads_text;
}

bool Input::is_text_wanted() const {
    return filters_read_text_ || *latest_.is_text_read_ || (ticks_read_text_ && !is_paused());
}

bool Input::is_paused() const {
    const Pace* pace = world_->get_resource<Pace>();
    return pace && pace->paused;
}

void Input::inject(DeviceEvent event) {
    detail::check_outside_par_each("an injected event");
    if (!detail::is_new_effect("device event", event.index())) return;
    const auto* touch = std::get_if<TouchEvent>(&event);
    if (!touch)
        offer(std::move(event));
    else if (touch->phase == TouchPhase::Began)
        begin_touch(*touch);
    else
        continue_touch(*touch);
}

bool Input::offer(DeviceEvent event) {
    if (auto* move = std::get_if<MouseMoveEvent>(&event);
        move && is_cursor_captured_ && is_cursor_captured_())
        move->position = latest_.mouse_position();
    latest_.locate(event);
    if (is_filtered_out(event)) return false;
    deliver(event);
    return true;
}

bool Input::is_filtered_out(const DeviceEvent& event) {
    const auto takes = [&](const EventFilter& filter) { return filter(event, latest_); };
    if (std::ranges::any_of(filters_, takes)) return true;
    if (const auto* touch = std::get_if<TouchEvent>(&event)) {
        const bool was_down = std::erase_if(filtered_touches_, [&](const TouchEvent& earlier) {
                                  return earlier.finger == touch->finger;
                              }) > 0;
        if (touch->phase == TouchPhase::Began || (touch->phase == TouchPhase::Moved && was_down))
            filtered_touches_.push_back(*touch);
    }
    return std::ranges::any_of(last_filters_, takes);
}

void Input::deliver(const DeviceEvent& event) {
    if (const auto* plug = std::get_if<GamepadConnectionEvent>(&event); plug && !plug->is_connected)
        release_gamepad(plug->pad);
    latest_.apply(event);
    untaken_.apply(event);
    if (is_paused()) untaken_.clear_edges();
    for_frame_.push_back(event);
    if (is_paused())
        wait_for_resume(event);
    else
        for_tick_.device_events.push_back({event});
    // After the event, so that whoever reads in order can tell these releases from the player's own.
    if (const auto* focus = std::get_if<WindowFocusEvent>(&event); focus && !focus->has_focus)
        release_everything();
}

void Input::release_everything() {
    cancel_touches();
    for (std::size_t index = 0; index < detail::Switches::COUNT; ++index) {
        if (latest_.keys_.down[index]) inject(KeyEvent{static_cast<Key>(index), Action::Release});
        if (latest_.buttons_.down[index])
            inject(MouseButtonEvent{static_cast<MouseButton>(index), Action::Release});
    }
    for (int pad = 0; pad < MAX_GAMEPADS; ++pad) release_gamepad(pad);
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
    if (const auto* touch = std::get_if<TouchEvent>(&event)) return keep_touch_for_resume(*touch);
    const std::optional<Switching> switching = switching_of(event, latest_);
    const bool leaves_no_state = std::holds_alternative<TextEvent>(event) ||
                                 std::holds_alternative<MouseScrollEvent>(event) ||
                                 (switching && switching->action == Action::Repeat);
    if (leaves_no_state) return;
    if (auto* move = std::get_if<MouseMoveEvent>(&event)) move->delta = {};

    std::erase_if(for_tick_.device_events, [&](const PlayerInput::FromDevice& earlier) {
        return earlier.is_from_pause && supersedes(event, earlier.event);
    });
    for_tick_.device_events.push_back({std::move(event), true});
}

void Input::add_game_event(GameEvent event) {
    detail::check_outside_par_each("an injected event");
    if (is_online_ && given_ && !event.type().is_internal) {
        throw Error(fmt::format("online, a tick cannot inject {}, since every player would send it: emit it",
                                event.schema().name));
    }
    if (detail::is_new_effect(event.schema().name)) for_tick_.game_events.push_back(std::move(event));
}

const InputState& Input::state_of(int player) const {
    static const InputState at_rest;
    if (player < 0 || player >= MAX_PLAYERS)
        throw Error(fmt::format("players are numbered from 0 to {}, not {}", MAX_PLAYERS - 1, player));
    if (is_online_ && given_) InputState::refuse();
    return player < std::ssize(simulated_) ? simulated_[static_cast<std::size_t>(player)] : at_rest;
}

void Input::take(PlayerInput& input) {
    for (const WorldHook& hook : take_hooks_) hook(world_);
    if (std::exchange(is_catching_up_, false)) catch_up_with_devices();
    input.device_events.clear();
    input.game_events.clear();
    std::swap(input, for_tick_);
    untaken_.clear_edges();
}

InputState Input::take_for_match(std::vector<GameEvent>& events) {
    // The first tick after the match has to learn what is held by then.
    is_catching_up_ = true;
    events = std::exchange(for_tick_, {}).game_events;
    InputState devices = untaken_;
    untaken_.clear_edges();
    return devices;
}

void Input::give(const TickInput& input) {
    if (std::ssize(input.players) > MAX_PLAYERS)
        throw Error(fmt::format("a tick has up to {} players, not {}", MAX_PLAYERS, input.players.size()));
    given_ = &input;
    is_online_ = input.is_online;
}

void Input::take_back() {
    given_ = nullptr;
    if (is_online_) world_->resource<InputState>().is_withheld_ = false;
}

void Input::apply(const PlayerInput& input, std::size_t player) {
    if (player >= simulated_.size()) simulated_.resize(player + 1);
    InputState& state = simulated_[player];
    for (auto [event, is_from_pause] : input.device_events) {
        // Again, by the moves that the simulation has seen, which in a replay are the file's.
        state.locate(event);
        // Of a pause's keys, the simulation hears only the release of one that it thought was held.
        const std::optional<Switching> in_pause = is_from_pause ? switching_of(event, state) : std::nullopt;
        const bool is_heard = !in_pause || (in_pause->action == Action::Release && in_pause->was_down);
        state.apply(event, in_pause ? is_heard : !is_from_pause);
        if (is_heard && player == 0)
            std::visit([&](const auto& typed) { world_->emit_to_simulation(typed); }, event);
    }
    for (const GameEvent& event : input.game_events) event.emit(world_);
}

void Input::begin_tick() {
    if (!given_) take(taken_);
    is_online_ = given_ && given_->is_online;
    *latest_.is_text_read_ = false;
    has_ticked_this_frame_ = true;
    for (InputState& state : simulated_) state.clear_edges();
    for (std::size_t player = 0; const PlayerInput& input : given_ ? std::span(given_->players)
                                                                   : std::span<const PlayerInput>(&taken_, 1))
        apply(input, player++);
    (world_->resource<InputState>() = simulated_.front()).is_withheld_ = is_online_;
}

void Input::begin_frame() {
    const bool was_text_read = latest_.is_text_read_->exchange(false);
    if (std::exchange(has_ticked_this_frame_, false)) ticks_read_text_ = was_text_read;
    of_frame_.swap(for_frame_);
    for_frame_.clear();
    for (const DeviceEvent& event : of_frame_)
        std::visit([&](const auto& typed) { world_->emit(typed); }, event);
    world_->resource<InputState>() = latest_;
    latest_.clear_edges();
}

Input& setup_input(World& world, IVec2 window_size) {
    if (Input* known = world.get_resource<Input>()) return *known;
    world.system(places::TICK_INPUT, [](World&, Input& input) { input.begin_tick(); });
    world.system(places::FRAME_INPUT, [](World&, Input& input) { input.begin_frame(); });
    world.keep_in_snapshots<detail::HeldInput>(
        [](World& owner) {
            auto held = std::make_shared<detail::HeldInput>();
            for (const InputState& state : owner.resource<Input>().simulated_)
                held->players.push_back(detail::HeldByPlayer::of(state));
            return held;
        },
        [](World& owner, const detail::HeldInput& held) { owner.resource<Input>().restore_held(held); });
    return world.ensure_resource<Input>(world, window_size);
}

} // namespace keel
