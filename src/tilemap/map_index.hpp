#pragma once

#include <keel/tilemap/components.hpp>
#include <keel/transform/hierarchy.hpp>

#include <functional>
#include <map>
#include <string>

namespace keel::tilemap {

/// A map's children as they were spawned, each key's by ascending entity. A game may since have renamed,
/// moved or despawned them, so it only says where to look first.
struct MapIndex {
    template <class Key>
    using By = std::multimap<Key, Entity, std::less<>>;

    By<std::string> layers_by_name;
    By<std::string> objects_by_name;
    By<int> objects_by_id;

    MapIndex(const World& world, Entity map) {
        for (const Entity child : children_of(world, map)) {
            if (const auto* layer = world.get<MapLayer>(child)) layers_by_name.emplace(layer->name, child);
            if (const auto* object = world.get<MapObject>(child)) {
                objects_by_name.emplace(object->name, child);
                objects_by_id.emplace(object->id, child);
            }
        }
    }
};

/// Null until the map has been spawned.
const MapIndex* index_of(const World& world, Entity map);

} // namespace keel::tilemap
