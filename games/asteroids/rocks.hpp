#pragma once

#include "game.hpp"

namespace asteroids {

/// Large rocks, drifting in from the edges. Later waves have more of them, faster, and in another colour.
void spawn_wave(Commands& commands, keel::Random& random, int wave);

void setup_rocks(keel::World& world);

} // namespace asteroids
