#pragma once

#include <keel/ecs/world.hpp>
#include <keel/ui/ui_events.hpp>

namespace keel {

/// The inbox shows a game's event to render systems as well, and they have had this one already. So it
/// travels wrapped, and is unwrapped for the simulation alone.
struct UiMessage {
    WidgetEvent event{};
    int player = 0;
};
KEEL_REFLECT(keel::UiMessage, event, player)

/// The same for a saved setting. No peer gets it: joining a match must not change its rules.
struct RestoredSetting {
    WidgetEvent event{};

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::RestoredSetting, event)

} // namespace keel

namespace keel::ui {

/// To render systems now and, unless it is this machine's own affair, to the simulation in its next tick.
void announce(World& world, const WidgetEvent& event);
void announce_restored(World& world, const WidgetEvent& event);

/// In a tick: unwraps what the inbox has brought.
void deliver(World& world, const WidgetEvent& event, int player);

} // namespace keel::ui
