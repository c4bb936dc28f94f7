#include "ui/intents.hpp"

#include <algorithm>

namespace keel::ui {
namespace {

constexpr float FIRST_REPEAT_SECONDS = 0.4F;
constexpr float REPEAT_SECONDS = 0.1F;

struct PadDirection {
    Intent intent;
    GamepadButton button;
    GamepadTilt tilt;
};

constexpr std::array<PadDirection, 4> PAD_DIRECTIONS{{
    {Intent::Up, GamepadButton::DpadUp, GamepadTilt::LeftStickUp},
    {Intent::Down, GamepadButton::DpadDown, GamepadTilt::LeftStickDown},
    {Intent::Left, GamepadButton::DpadLeft, GamepadTilt::LeftStickLeft},
    {Intent::Right, GamepadButton::DpadRight, GamepadTilt::LeftStickRight},
}};

std::optional<Intent> intent_of(const KeyEvent& event, const InputState& input) {
    if (event.action == Action::Release) return std::nullopt;
    const auto unless_repeated = [&](Intent intent) {
        return event.action == Action::Press ? std::optional(intent) : std::nullopt;
    };
    switch (event.key) {
    case Key::Up: return Intent::Up;
    case Key::Down: return Intent::Down;
    case Key::Left: return Intent::Left;
    case Key::Right: return Intent::Right;
    case Key::Tab:
        return input.is_key_down(Key::LeftShift) || input.is_key_down(Key::RightShift) ? Intent::Previous
                                                                                       : Intent::Next;
    case Key::Enter:
    case Key::KeypadEnter:
    case Key::Space: return unless_repeated(Intent::Accept);
    case Key::Escape: return unless_repeated(Intent::OpenOrBack);
    default: return std::nullopt;
    }
}

std::optional<Intent> intent_of(const GamepadButtonEvent& event) {
    if (event.action != Action::Press) return std::nullopt;
    for (const PadDirection& direction : PAD_DIRECTIONS)
        if (event.button == direction.button) return direction.intent;
    switch (event.button) {
    case GamepadButton::South: return Intent::Accept;
    case GamepadButton::East: return Intent::Back;
    case GamepadButton::Start: return Intent::OpenOrBack;
    default: return std::nullopt;
    }
}

bool is_held(const PadDirection& direction, const InputState& input) {
    for (int slot = 0; slot < MAX_GAMEPADS; ++slot) {
        const GamepadState& pad = input.gamepad(slot);
        if (pad.is_down(direction.button) || pad.is_down(direction.tilt)) return true;
    }
    return false;
}

} // namespace

const std::vector<Intent>& IntentReader::read(const EventRange<KeyEvent>& keys,
                                              const EventRange<GamepadButtonEvent>& buttons,
                                              const InputState& input, float dt) {
    intents_.clear();
    for (const KeyEvent& key : keys)
        if (const auto intent = intent_of(key, input)) intents_.push_back(*intent);
    for (const GamepadButtonEvent& button : buttons)
        if (const auto intent = intent_of(button)) intents_.push_back(*intent);

    const auto still = std::ranges::find_if(
        PAD_DIRECTIONS, [&](const PadDirection& direction) { return direction.intent == held_; });
    if (still != PAD_DIRECTIONS.end() && is_held(*still, input)) {
        seconds_to_repeat_ -= dt;
        if (seconds_to_repeat_ > 0) return intents_;
        seconds_to_repeat_ = REPEAT_SECONDS;
    } else {
        const auto fresh = std::ranges::find_if(
            PAD_DIRECTIONS, [&](const PadDirection& direction) { return is_held(direction, input); });
        held_ = fresh == PAD_DIRECTIONS.end() ? std::nullopt : std::optional(fresh->intent);
        seconds_to_repeat_ = FIRST_REPEAT_SECONDS;
    }
    // A fresh press of the d-pad is among the events already.
    if (held_ && std::ranges::count(intents_, *held_) == 0) intents_.push_back(*held_);
    return intents_;
}

} // namespace keel::ui
