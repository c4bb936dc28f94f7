#include "sdl_events.hpp"

namespace keel {
namespace {

// Scancodes are USB HID usages, as Key's values are.
static_assert(static_cast<int>(Key::A) == SDL_SCANCODE_A &&
              static_cast<int>(Key::Slash) == SDL_SCANCODE_SLASH &&
              static_cast<int>(Key::Up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::Menu) == SDL_SCANCODE_APPLICATION &&
              static_cast<int>(Key::RightSuper) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(MouseButton::Right) == SDL_BUTTON_RIGHT - SDL_BUTTON_LEFT &&
              static_cast<int>(MouseButton::Forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);

Action action_of(Uint8 state) {
    return state == SDL_PRESSED ? Action::Press : Action::Release;
}

} // namespace

std::optional<DeviceEvent> translate(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event.key.keysym.scancode > SDL_SCANCODE_RGUI) return std::nullopt;
        return KeyEvent{static_cast<Key>(event.key.keysym.scancode),
                        event.key.repeat ? Action::Repeat : action_of(event.key.state)};
    case SDL_TEXTINPUT: return TextEvent{event.text.text};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.button > SDL_BUTTON_X2) return std::nullopt;
        return MouseButtonEvent{static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                                action_of(event.button.state)};
    case SDL_MOUSEMOTION:
        return MouseMoveEvent{{event.motion.x, event.motion.y}, {event.motion.xrel, event.motion.yrel}};
    case SDL_MOUSEWHEEL: return MouseScrollEvent{{event.wheel.preciseX, event.wheel.preciseY}};
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) return WindowFocusEvent{true};
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) return WindowFocusEvent{false};
        return std::nullopt;
    default: return std::nullopt;
    }
}

} // namespace keel
