#pragma once

#include "stage.hpp"

namespace keel::ui {

/// Moves on those whose captions are on the screen.
void run_typewriters(Stage& stage, float dt);

} // namespace keel::ui
