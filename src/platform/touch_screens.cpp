#include "touch_screens.hpp"

#include <SDL_hints.h>

namespace keel {
namespace {

std::optional<TouchPhase> phase_of(const SDL_Event& event) {
    switch (event.type) {
    case SDL_FINGERDOWN: return TouchPhase::Began;
    case SDL_FINGERMOTION: return TouchPhase::Moved;
    case SDL_FINGERUP: return TouchPhase::Ended;
    default: return std::nullopt;
    }
}

/// A laptop's pad reports places on itself, and the system moves the mouse for it.
bool is_touchpad(SDL_TouchID device) {
    const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
    return type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

} // namespace

TouchScreens::TouchScreens() {
    SDL_SetHintWithPriority(SDL_HINT_TOUCH_MOUSE_EVENTS, "0", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_MOUSE_TOUCH_EVENTS, "0", SDL_HINT_OVERRIDE);
}

std::optional<DeviceEvent> TouchScreens::translate(const SDL_Event& event, IVec2 window_size) {
    const std::optional<TouchPhase> phase = phase_of(event);
    if (!phase || is_touchpad(event.tfinger.touchId)) return std::nullopt;
    const std::pair id{event.tfinger.touchId, event.tfinger.fingerId};
    // A finger that lands twice keeps its number, which tells the inbox that the first touch is over.
    if (phase == TouchPhase::Began && !numbers_.contains(id)) numbers_[id] = landed_++;
    const auto known = numbers_.find(id);
    if (known == numbers_.end()) return std::nullopt;
    const TouchEvent touch{known->second, *phase, Vec2{event.tfinger.x, event.tfinger.y} * Vec2(window_size)};
    if (phase == TouchPhase::Ended) numbers_.erase(known);
    return touch;
}

} // namespace keel
