#pragma once

#include <keel/ecs/world.hpp>

namespace keel::tilemap {

void register_tile_colliders(World& world);

/// In a world with 2D physics, makes the colliders match the tiles, and flushes if that took anything.
void update_tile_colliders(World& world);

} // namespace keel::tilemap
