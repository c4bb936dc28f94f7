#pragma once

#include "game.hpp"
#include "sounds.hpp"

namespace asteroids {

/// At the left or right edge, to cross the field once.
void spawn_saucer(Commands& commands, keel::Random& random, const Sounds& sounds);

void setup_saucers(keel::World& world);

} // namespace asteroids
