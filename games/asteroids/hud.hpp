#pragma once

#include "game.hpp"

namespace asteroids {

void setup_hud(keel::World& world);

} // namespace asteroids
