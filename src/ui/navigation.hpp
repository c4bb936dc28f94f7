// What keys and pads do within the stage's scope.
#pragma once

#include "intents.hpp"
#include "stage.hpp"

namespace keel::ui {

/// For any intent but going back.
void navigate(Stage& stage, Intent intent);

/// `wanted` if it is usable, else the first that is, else NULL_ENTITY.
Entity valid_focus(const Sheet& sheet, Entity wanted);

} // namespace keel::ui
