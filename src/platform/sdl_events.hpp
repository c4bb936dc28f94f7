#pragma once

#include <keel/platform/window.hpp>

#include <SDL_events.h>

#include <optional>

namespace keel {

/// Nothing for an event that games have no use for. Text takes its other pieces from the queue.
std::optional<DeviceEvent> translate(const SDL_Event& event);
/// Follows the input method's unfinished text, and frees what the event holds of it.
void follow_composition(const SDL_Event& event, Composition& composition);

} // namespace keel
