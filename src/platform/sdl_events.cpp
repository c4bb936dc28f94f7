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

/// The caret is in characters, and negative where the input method does not say.
Composition composition_of(std::string text, int caret) {
    std::size_t bytes = 0;
    for (; bytes < text.size(); ++bytes) {
        const bool begins_character = (static_cast<unsigned char>(text[bytes]) & 0xc0U) != 0x80;
        if (!begins_character) continue;
        if (caret == 0) break;
        if (caret > 0) --caret;
    }
    return {std::move(text), bytes};
}

/// SDL cuts finished text into pieces. This takes the rest of them from its queue.
std::string take_following_text() {
    std::string text;
    SDL_Event next;
    while (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           next.type == SDL_TEXTINPUT) {
        text += next.text.text;
        SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
    }
    return text;
}

} // namespace

void follow_composition(const SDL_Event& event, Composition& composition) {
    const bool is_focus_lost =
        event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    if (event.type == SDL_TEXTINPUT || is_focus_lost) composition = {};
    if (event.type == SDL_TEXTEDITING) composition = composition_of(event.edit.text, event.edit.start);
    if (event.type != SDL_TEXTEDITING_EXT) return;
    const std::unique_ptr<char, decltype(&SDL_free)> text(event.editExt.text, SDL_free);
    composition = composition_of(text ? text.get() : "", event.editExt.start);
}

std::optional<DeviceEvent> translate(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event.key.keysym.scancode > SDL_SCANCODE_RGUI) return std::nullopt;
        return KeyEvent{static_cast<Key>(event.key.keysym.scancode),
                        event.key.repeat ? Action::Repeat : action_of(event.key.state)};
    case SDL_TEXTINPUT: return TextEvent{event.text.text + take_following_text()};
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
