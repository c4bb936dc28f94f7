#include "listener.hpp"

#include "actions/lookup.hpp"
#include "core/overloaded.hpp"

#include <algorithm>

namespace keel::actions {
namespace {

/// What an event does to one control.
struct Touch {
    SingleControl control;
    Action action = Action::Press;
    int pad = 0;

    bool is_of(const Touch& other) const { return control == other.control && pad == other.pad; }
};

std::optional<Touch> touch_of(const DeviceEvent& event, const InputState& state) {
    using Result = std::optional<Touch>;
    return std::visit(
        Overloaded{
            [](const KeyEvent& key) {
                return key.key == Key::Unknown ? Result() : Touch{key.key, key.action};
            },
            [](const MouseButtonEvent& click) -> Result { return Touch{click.button, click.action}; },
            [](const MouseScrollEvent& wheel) {
                return wheel.offset.y == 0 ? Result()
                                           : Touch{wheel.offset.y > 0 ? MouseWheel::Up : MouseWheel::Down};
            },
            [](const GamepadButtonEvent& push) -> Result {
                return Touch{push.button, push.action, push.pad};
            },
            [&](const GamepadAxisEvent& push) -> Result {
                const GamepadTilt tilt = tilt_of(push.axis, push.value);
                const bool is_new =
                    std::abs(push.value) >= TILT_PRESS && !state.gamepad(push.pad).is_down(tilt);
                return is_new ? Result(Touch{tilt, Action::Press, push.pad}) : std::nullopt;
            },
            [](const auto&) { return Result(); },
        },
        event);
}

/// A trigger counts too, though it has no event of release.
std::optional<Touch> release_in(const DeviceEvent& event, const InputState& state) {
    if (const auto* pull = std::get_if<GamepadAxisEvent>(&event);
        pull && std::abs(pull->value) < TILT_RELEASE)
        return Touch{tilt_of(pull->axis, pull->value), Action::Release, pull->pad};
    const std::optional<Touch> touch = touch_of(event, state);
    return touch && touch->action == Action::Release ? touch : std::nullopt;
}

bool is_modifier(const SingleControl& control) {
    constexpr std::array<SingleControl, 8> MODIFIERS{Key::LeftControl,
                                                     Key::LeftShift,
                                                     Key::LeftAlt,
                                                     Key::LeftSuper,
                                                     GamepadButton::LeftShoulder,
                                                     GamepadButton::RightShoulder,
                                                     GamepadTilt::LeftTrigger,
                                                     GamepadTilt::RightTrigger};
    return std::ranges::count(MODIFIERS, left_twin(control)) > 0;
}

Control alone(const SingleControl& control) {
    return control_of({&control, 1});
}

} // namespace

bool TakenPress::hides(const DeviceEvent& event, const InputState& state) {
    // After either of these, the release may never come.
    if (std::holds_alternative<GamepadConnectionEvent>(event) ||
        std::holds_alternative<WindowFocusEvent>(event))
        press_.reset();
    if (!press_) return false;
    if (std::holds_alternative<TextEvent>(event)) return std::holds_alternative<KeyEvent>(*press_);
    if (event.index() != press_->index()) return false;
    if (const auto* push = std::get_if<GamepadAxisEvent>(&event)) return hides_push(*push);
    const std::optional<Touch> touch = touch_of(event, state);
    if (!touch || !touch->is_of(*touch_of(*press_, state))) return false;
    if (touch->action != Action::Repeat) press_.reset();
    return touch->action != Action::Press;
}

/// A thumb never pushes quite straight, so a stick is hidden until both of its axes have come back.
bool TakenPress::hides_push(const GamepadAxisEvent& push) {
    const auto& first = std::get<GamepadAxisEvent>(*press_);
    const bool is_along = push.axis == first.axis;
    const bool is_across = first.axis < GamepadAxis::LeftTrigger &&
                           detail::index_of(push.axis) == (detail::index_of(first.axis) ^ 1U);
    if (push.pad != first.pad || !(is_along || is_across)) return false;
    const float travel = is_along ? push.value * glm::sign(first.value) : std::abs(push.value);
    (is_along ? tilt_.x : tilt_.y) = travel;
    if (std::max(tilt_.x, tilt_.y) < TILT_RELEASE) press_.reset();
    return press_ && std::abs(push.value) >= TILT_RELEASE;
}

bool Listener::hides(const DeviceEvent& event, const InputState& state) {
    bool is_hidden = false;
    for (TakenPress& press : presses_) is_hidden |= press.hides(event, state);
    std::erase_if(presses_, std::mem_fn(&TakenPress::is_over));
    return is_hidden;
}

Control Listener::combined_with(const SingleControl& last) const {
    std::vector<SingleControl> parts;
    for (const SingleControl& held : modifiers_) {
        const SingleControl left = left_twin(held);
        const bool is_new = left != left_twin(last) && std::ranges::count(parts, left) == 0;
        if (is_new && parts.size() < 3 && is_on_gamepad(alone(held)) == is_on_gamepad(alone(last)))
            parts.push_back(left);
    }
    // So that the order in which they went down makes no other binding.
    std::ranges::sort(parts);
    parts.push_back(last);
    return control_of(parts);
}

Listener::Heard Listener::hear(const DeviceEvent& event, const InputState& state,
                               std::bitset<MAX_GAMEPADS> pads, std::span<const Control> cancel) {
    const auto is_own = [&](const Touch& touch) {
        return !is_on_gamepad(alone(touch.control)) ||
               (touch.pad >= 0 && touch.pad < MAX_GAMEPADS && pads[static_cast<std::size_t>(touch.pad)]);
    };
    // The Alt of an Alt+Tab is no choice.
    if (std::holds_alternative<WindowFocusEvent>(event) ||
        std::holds_alternative<GamepadConnectionEvent>(event))
        modifiers_.clear();
    const bool is_hidden = hides(event, state);
    if (const auto release = release_in(event, state);
        release && is_own(*release) && std::ranges::count(modifiers_, release->control) > 0)
        return {is_hidden, combined_with(modifiers_.back())};
    if (is_hidden) return {true};

    const std::optional<Touch> touch = touch_of(event, state);
    if (!touch || touch->action == Action::Release) return {};
    // The key that opened the wait may still be held.
    if (touch->action == Action::Repeat) return {true};
    if (!is_own(*touch)) return {};
    // A turn of the wheel is over at once.
    if (!std::holds_alternative<MouseScrollEvent>(event)) presses_.emplace_back(event);
    if (std::ranges::count(cancel, alone(touch->control)) > 0) return {true, alone(touch->control)};
    if (!is_modifier(touch->control)) return {true, combined_with(touch->control)};
    modifiers_.push_back(touch->control);
    return {true};
}

} // namespace keel::actions
