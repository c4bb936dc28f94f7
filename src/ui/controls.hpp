// What the player can do to a widget. Nodes are a frame old, so each call copes with one that has gone since.
#pragma once

#include "intents.hpp"
#include "sheet.hpp"

#include <keel/ui/ui_events.hpp>

namespace keel {

/// The inbox shows a game's event to render systems as well, and they have had this one already. So it
/// travels wrapped, and is unwrapped for the simulation alone.
struct UiMessage {
    std::variant<ButtonPressed, SliderChanged, ToggleChanged, MenuDismissed> event{};
    int player = 0;
};
KEEL_REFLECT(keel::UiMessage, event, player)

} // namespace keel

namespace keel::ui {

/// To render systems now, and to the simulation in its next tick.
void announce(World& world, const UiMessage& message);

/// Presses a button or flips a toggle.
void activate(World& world, Entity entity);

/// Moves a slider's knob to `x`, in the sheet's units.
void drag(World& world, const Node& node, float x, const UiTheme& theme);

/// Acts on the focused widget, and returns the one that has the focus afterwards.
Entity follow(World& world, const Sheet& menu, Entity focused, Intent intent);

/// `wanted` if it is usable, else the first that is, else NULL_ENTITY.
Entity valid_focus(const Sheet& menu, Entity wanted);

} // namespace keel::ui
