// What keys and pads do within the stage's scope.
#pragma once

#include "intents.hpp"
#include "stage.hpp"

namespace keel::ui {

/// For any intent but going back.
void navigate(Stage& stage, Intent intent);

/// `wanted` if it is still a control that shows, even a disabled one, so that a second press does nothing.
/// Else the usable control nearest to `last_place`, or the first, or NULL_ENTITY.
Entity valid_focus(const Sheet& sheet, Entity wanted, std::optional<Vec2> last_place = {});

} // namespace keel::ui
