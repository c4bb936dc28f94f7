#pragma once

#include <keel/input/input_events.hpp>

#include <SDL_events.h>

#include <optional>

namespace keel {

/// Nothing for an event that games have no use for.
std::optional<DeviceEvent> translate(const SDL_Event& event);

} // namespace keel
