#pragma once

#include "game.hpp"

namespace asteroids {

inline constexpr float SHIP_SHOT_SPEED = 820;

/// Call it before the set-up of whatever reads Destroyed, so that the wreck and its pieces share a flush.
void setup_combat(keel::World& world);

} // namespace asteroids
