#include "core/overloaded.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/input/input.hpp>

namespace keel {
namespace {

/// What an event says about one key or button.
struct Switching {
    int control = 0;
    Action action = Action::Press;
    bool was_down = false;
};

std::optional<Switching> switching_of(const DeviceEvent& event, const InputState& state) {
    using Result = std::optional<Switching>;
    return std::visit(Overloaded{
                          [&](const KeyEvent& key) -> Result {
                              return Switching{static_cast<int>(key.key), key.action,
                                               state.is_key_down(key.key)};
                          },
                          [&](const MouseButtonEvent& click) -> Result {
                              return Switching{static_cast<int>(click.button), click.action,
                                               state.is_mouse_down(click.button)};
                          },
                          [](const auto&) -> Result { return std::nullopt; },
                      },
                      event);
}

} // namespace

Input::Input(World& world, IVec2 window_size) : world_(world) {
    simulated_.window_size_ = latest_.window_size_ = window_size;
    world.insert_resource(latest_);
}

void Input::inject(const DeviceEvent& event) {
    if (const auto* focus = std::get_if<WindowFocusEvent>(&event); focus && !focus->has_focus)
        release_everything();
    latest_.apply(event);
    for_frame_.push_back(event);
    const Pace* pace = world_.get_resource<Pace>();
    if (pace && pace->paused)
        wait_for_resume(event);
    else
        for_tick_.push_back({event});
}

void Input::release_everything() {
    for (std::size_t index = 0; index < InputState::CONTROLS; ++index) {
        if (latest_.keys_.down[index]) inject(KeyEvent{static_cast<Key>(index), Action::Release});
        if (latest_.buttons_.down[index])
            inject(MouseButtonEvent{static_cast<MouseButton>(index), Action::Release});
    }
}

/// Keeps only the last word on each control, so the inbox stays small however long the pause.
void Input::wait_for_resume(DeviceEvent event) {
    const std::optional<Switching> switching = switching_of(event, latest_);
    const bool leaves_no_state = std::holds_alternative<TextEvent>(event) ||
                                 std::holds_alternative<MouseScrollEvent>(event) ||
                                 (switching && switching->action == Action::Repeat);
    if (leaves_no_state) return;
    if (auto* move = std::get_if<MouseMoveEvent>(&event)) move->delta = {};

    std::erase_if(for_tick_, [&](const Waiting& earlier) {
        return earlier.is_from_pause && earlier.event.index() == event.index() &&
               (!switching || switching_of(earlier.event, latest_)->control == switching->control);
    });
    for_tick_.push_back({std::move(event), true});
}

void Input::begin_tick() {
    simulated_.clear_edges();
    for (const auto& [event, is_from_pause] : for_tick_) {
        // Of a pause's keys, the simulation hears only the release of one that it thought was held.
        const std::optional<Switching> in_pause =
            is_from_pause ? switching_of(event, simulated_) : std::nullopt;
        const bool is_heard = !in_pause || (in_pause->action == Action::Release && in_pause->was_down);
        simulated_.apply(event, is_heard);
        if (is_heard) std::visit([&](const auto& typed) { world_.emit_to_simulation(typed); }, event);
    }
    for_tick_.clear();
    for (const auto& emit : game_events_) emit(world_);
    game_events_.clear();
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
