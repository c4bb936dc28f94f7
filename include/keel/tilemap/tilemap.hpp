#pragma once

#include <keel/ecs/world.hpp>
#include <keel/tilemap/tiled_map.hpp>

#include <filesystem>
#include <functional>

namespace keel {

namespace places {
/// Maps are spawned or brought up to date, and colliders follow the tiles. It flushes if it changed anything.
inline constexpr Place TILEMAPS{"tilemaps", Phase::PreUpdate, -690};
} // namespace places

/// Keeps a Tiled map's layers and objects spawned as children of this entity, whose Transform2D places the
/// map's bottom-left corner. They go when it is removed, and a copy spawns its own.
struct Tilemap {
    Handle<TiledMap> map{};
    /// Each layer of the map has a sprite layer of its own, in order. The one of this name, or else the
    /// frontmost, has `layer`; so sprites on `layer` are in front of it, and behind the next.
    std::string sprites_on{};
    int layer = 0;
    /// Whether the map's background colour, if it has one, fills the view behind every layer.
    bool show_background = true;

    bool operator==(const Tilemap&) const = default;
};
KEEL_REFLECT(keel::Tilemap, map, sprites_on, layer, show_background)
KEEL_NEEDS(Tilemap, keel::setup_tilemaps)

struct TilemapOptions {
    Vec2 position{};
    /// As in Tilemap.
    std::string sprites_on{};
    int layer = 0;
    bool show_background = true;
    Filter filter = Filter::Nearest;
};

/// Takes an App. It sets up assets and, in a world with a window, the 2D renderer and text; never physics.
void setup_tilemaps(World& world);

/// Sets up tilemaps, spawns a Tiled map, flushes, and returns the entity that has its Tilemap. Throws if any
/// of the map's files is missing or broken.
Entity load_tilemap(World& world, const std::filesystem::path& path, const TilemapOptions& options = {});

/// The asset of an entity's Tilemap, good until it reloads. Throws if there is none.
const TiledMap& tiled_map_of(const World& world, Entity map);

using MapObjectHandler = std::function<void(World& world, Entity entity, const MapObject& object)>;

/// Calls `handler` for each object of this class, or with "" for every object: now for those that exist, and
/// later for each that a map spawns. Objects that a scene loads have been through it already, and are not.
void on_map_object(World& world, std::string class_name, MapObjectHandler handler);

// Each gives the first match among a map's children, or NULL_ENTITY. They throw if the map is pending.
// One that was spawned with the name or id comes before one that the game has given it.

Entity find_map_layer(const World& world, Entity map, std::string_view name);
Entity find_map_object(const World& world, Entity map, std::string_view name);
Entity find_map_object(const World& world, Entity map, int id);

// On the cells of an entity's TileLayer. Positions are the world's. They throw if it has no TileLayer.

IVec2 cell_at(const World& world, Entity layer, Vec2 position);
Vec2 cell_center(const World& world, Entity layer, IVec2 cell);
/// Null for an empty cell. Good until the tileset reloads.
const TileType* tile_type_at(const World& world, Entity layer, IVec2 cell);

} // namespace keel
