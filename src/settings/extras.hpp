#pragma once

#include "preferences.hpp"

namespace keel::settings {

/// Gives the widgets in `panel` their saved values, and tells the game of each as if the player had set it.
void restore_extras(World& world, Entity panel, const Extras& saved);

/// Notes this frame's changes to those widgets. False if there were none.
bool hear_extras(const World& world, Entity panel, Extras& saved);

} // namespace keel::settings
