#pragma once

#include "game.hpp"

namespace asteroids {

/// Waves, lives, the score and the two endings.
void setup_rules(keel::World& world);

} // namespace asteroids
