#include "intents.hpp"

#include <cmath>
#include <utility>

namespace keel::ui {
namespace {

constexpr float FIRST_REPEAT_SECONDS = 0.4F;
constexpr float REPEAT_SECONDS = 0.1F;

bool repeats(Intent intent) {
    return intent <= Intent::PageDown;
}

float tilt_towards(Intent direction, Vec2 tilt) {
    if (direction == Intent::Up || direction == Intent::Down)
        return direction == Intent::Up ? tilt.y : -tilt.y;
    return direction == Intent::Right ? tilt.x : -tilt.x;
}

Intent nearest_direction(Vec2 tilt) {
    if (std::abs(tilt.y) >= std::abs(tilt.x)) return tilt.y > 0 ? Intent::Up : Intent::Down;
    return tilt.x > 0 ? Intent::Right : Intent::Left;
}

} // namespace

std::optional<Intent> intent_of(Key key, bool has_shift) {
    switch (key) {
    case Key::Up: return Intent::Up;
    case Key::Down: return Intent::Down;
    case Key::Left: return Intent::Left;
    case Key::Right: return Intent::Right;
    case Key::Tab: return has_shift ? Intent::Previous : Intent::Next;
    case Key::PageUp: return Intent::PageUp;
    case Key::PageDown: return Intent::PageDown;
    case Key::Home: return Intent::Home;
    case Key::End: return Intent::End;
    case Key::Enter:
    case Key::KeypadEnter:
    case Key::Space: return Intent::Accept;
    case Key::Escape: return Intent::OpenOrBack;
    default: return std::nullopt;
    }
}

std::optional<Intent> intent_of(GamepadButton button) {
    switch (button) {
    case GamepadButton::DpadUp: return Intent::Up;
    case GamepadButton::DpadDown: return Intent::Down;
    case GamepadButton::DpadLeft: return Intent::Left;
    case GamepadButton::DpadRight: return Intent::Right;
    case GamepadButton::LeftShoulder: return Intent::TabLeft;
    case GamepadButton::RightShoulder: return Intent::TabRight;
    case GamepadButton::South: return Intent::Accept;
    case GamepadButton::East: return Intent::Back;
    case GamepadButton::Start: return Intent::OpenOrBack;
    default: return std::nullopt;
    }
}

std::optional<Intent> IntentReader::read(const DeviceEvent& event, const DeviceEvent* next) {
    if (const auto* key = std::get_if<KeyEvent>(&event)) return read_key(*key);
    // The inbox then releases only what the game knew to be held.
    const auto* focus = std::get_if<WindowFocusEvent>(&event);
    const auto* plug = std::get_if<GamepadConnectionEvent>(&event);
    if (focus && !focus->has_focus) *this = {};
    if (plug && !plug->is_connected) {
        sticks_.at(static_cast<std::size_t>(plug->pad)) = {};
        if (held_ && held_->pad == plug->pad) held_.reset();
    }
    if (const auto* button = std::get_if<GamepadButtonEvent>(&event)) return read_button(*button);
    const auto* push = std::get_if<GamepadAxisEvent>(&event);
    if (!push || (push->axis != GamepadAxis::LeftX && push->axis != GamepadAxis::LeftY)) return std::nullopt;

    Vec2& tilt = sticks_.at(static_cast<std::size_t>(push->pad)).tilt;
    (push->axis == GamepadAxis::LeftX ? tilt.x : tilt.y) = push->value;
    // One move of a stick is reported as x and then y, and the first half alone may point another way.
    const auto* rest = std::get_if<GamepadAxisEvent>(next);
    const bool is_half = push->axis == GamepadAxis::LeftX && rest && rest->pad == push->pad &&
                         rest->axis == GamepadAxis::LeftY;
    return is_half ? std::nullopt : read_stick(push->pad);
}

Modifiers IntentReader::modifiers() const {
    const auto is_down = [this](Key left, Key right) {
        return keys_down_[detail::index_of(left)] || keys_down_[detail::index_of(right)];
    };
    const bool has_control =
        is_down(Key::LeftControl, Key::RightControl) && !is_down(Key::LeftAlt, Key::RightAlt);
    return {is_down(Key::LeftShift, Key::RightShift),
            has_control || is_down(Key::LeftSuper, Key::RightSuper)};
}

std::optional<Intent> IntentReader::read_key(const KeyEvent& event) {
    const std::size_t key = detail::index_of(event.key);
    if (event.action != Action::Repeat) keys_down_[key] = keys_heeded_[key] = event.action == Action::Press;
    if (!keys_heeded_[key]) return std::nullopt;
    const std::optional<Intent> intent = intent_of(event.key, modifiers().shift);
    return intent && (event.action == Action::Press || repeats(*intent)) ? intent : std::nullopt;
}

std::optional<Intent> IntentReader::read_button(const GamepadButtonEvent& event) {
    const std::optional<Intent> intent = intent_of(event.button);
    if (!intent) return std::nullopt;
    const HeldDirection direction{*intent, event.pad};
    if (event.action == Action::Release && held_ == direction) held_.reset();
    if (event.action != Action::Press) return std::nullopt;
    if (repeats(*intent)) return hold(direction);
    held_.reset();
    return intent;
}

std::optional<Intent> IntentReader::read_stick(int pad) {
    Stick& stick = sticks_.at(static_cast<std::size_t>(pad));
    const Intent nearest = nearest_direction(stick.tilt);
    const float travel = tilt_towards(nearest, stick.tilt);
    if (stick.direction) {
        const float along = tilt_towards(*stick.direction, stick.tilt);
        if (along >= TILT_RELEASE) return std::nullopt;
        if (held_ == HeldDirection{*stick.direction, pad, true}) held_.reset();
        // Rolling round the rim is no new push. Coming back to the middle, or crossing it, is.
        const bool has_crossed = -along == travel;
        if (stick.is_ignored && travel >= TILT_RELEASE && !has_crossed) {
            stick.direction = nearest;
            return std::nullopt;
        }
    }
    stick = {stick.tilt};
    if (travel < TILT_PRESS) return std::nullopt;
    stick.direction = nearest;
    return hold({nearest, pad, true});
}

Intent IntentReader::hold(const HeldDirection& direction) {
    held_ = direction;
    seconds_to_repeat_.reset();
    return direction.intent;
}

std::optional<Intent> IntentReader::repeat(float dt) {
    if (!held_) return std::nullopt;
    seconds_to_repeat_ = seconds_to_repeat_ ? *seconds_to_repeat_ - dt : FIRST_REPEAT_SECONDS;
    if (*seconds_to_repeat_ > 0) return std::nullopt;
    seconds_to_repeat_ = REPEAT_SECONDS;
    return held_->intent;
}

void IntentReader::ignore_held() {
    keys_heeded_.reset();
    held_.reset();
    for (Stick& stick : sticks_) stick.is_ignored = stick.direction.has_value();
}

} // namespace keel::ui
