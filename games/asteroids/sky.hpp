#pragma once

#include "art.hpp"

namespace asteroids {

void spawn_sky(keel::World& world, const Art& art);

} // namespace asteroids
