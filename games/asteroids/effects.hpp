#pragma once

#include "game.hpp"

namespace asteroids {

/// Sparks, shock waves, shakes, rumble and sound for the events of the rules.
void setup_effects(keel::World& world);

} // namespace asteroids
