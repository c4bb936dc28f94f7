#pragma once

#include <keel/ecs/world.hpp>

namespace keel::tilemap {

/// Has saved games hold only the cells that were edited, and only the ids of the tiles' colliders.
void register_tile_saving(World& world);

} // namespace keel::tilemap
