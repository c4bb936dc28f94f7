#pragma once

#include <keel/input/input_events.hpp>

#include <SDL_events.h>

#include <map>
#include <optional>
#include <utility>

namespace keel {

/// Turns SDL's fingers into touches. SDL's ids are 64 bits a screen and a finger, and differ by system, so
/// touches are numbered here in the order in which they land.
class TouchScreens {
public:
    /// Stops SDL from making a mouse of a finger, which the inbox does, or a finger of the mouse.
    TouchScreens();

    /// In logical pixels of the window. Nothing for any other event, or for a finger on a laptop's pad.
    std::optional<DeviceEvent> translate(const SDL_Event& event, IVec2 window_size);

private:
    std::map<std::pair<SDL_TouchID, SDL_FingerID>, int> numbers_;
    int landed_ = 0;
};

} // namespace keel
