#pragma once

#include <keel/tilemap/tilemap.hpp>

namespace keel::tilemap {

void register_map_spawner(World& world);

/// Makes the children of `root` match its Tilemap. It flushes if the component or the asset has changed.
void update_map(World& world, Entity root);
/// Passes new objects to the game's handlers.
void hand_over_objects(World& world, Entity root, Handle<TiledMap> map, std::span<const Entity> objects);
/// Despawns the layers and objects of each entity that has lost its Tilemap. It flushes if there is any.
void clear_removed_maps(World& world);

} // namespace keel::tilemap
