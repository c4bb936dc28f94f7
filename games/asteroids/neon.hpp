#pragma once

#include "game.hpp"

namespace asteroids {

/// Draws rocks, ships, saucers, shots and powers as glowing lines.
void setup_neon(keel::World& world);

} // namespace asteroids
