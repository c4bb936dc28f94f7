#pragma once

#include "game.hpp"
#include "sounds.hpp"

namespace asteroids {

/// Nose along +x. The notch in the tail, which is last, is only drawn.
inline constexpr std::array SHIP_OUTLINE{Vec2{-15, -14}, Vec2{22, 0}, Vec2{-15, 14}, Vec2{-8, 0}};
inline constexpr float SHIELD_RADIUS = 30;

void spawn_ship(Commands& commands, const Sounds& sounds, int player);

void setup_ship(keel::World& world);

} // namespace asteroids
