// Colliders are made a chunk at a time, so an edit remakes only those of its own chunk. Rectangles merge
// along rows first, which leaves no join in a floor but at the edge of a chunk.
#include "tile_colliders.hpp"

#include "geometry.hpp"
#include "spawned_colliders.hpp"

#include <keel/assets/assets.hpp>
#include <keel/physics2d/physics2d.hpp>
#include <keel/transform/hierarchy.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace keel::tilemap {

namespace {

/// Joins those that meet along `axis` and are level across it.
void merge_along(int axis, std::vector<Extent>& boxes) {
    const auto lane = [&](const Extent& box) { return std::pair(box.low[1 - axis], box.high[1 - axis]); };
    std::ranges::sort(boxes, {}, [&](const Extent& box) { return std::pair(lane(box), box.low[axis]); });
    std::vector<Extent> merged;
    for (const Extent& box : boxes) {
        if (!merged.empty() && lane(merged.back()) == lane(box) && box.low[axis] <= merged.back().high[axis])
            merged.back().add(box.high);
        else
            merged.push_back(box);
    }
    boxes = std::move(merged);
}

/// The colliders of one chunk. It works in cells from the chunk's first, where isometric tiles merge too.
class ChunkShapes {
public:
    ChunkShapes(const TileLayer& layer, const Affine2D& grid, const TileCollision& collision)
        : layer_(layer), grid_(grid), collision_(collision) {}

    void add_tile(IVec2 cell, Tile tile, const TileType* type) {
        const bool one_way = collision_.surface.one_way || (type && type->one_way);
        if (!type || type->shapes.empty()) {
            if (collision_.every_tile || (type && type->solid)) boxes_of(one_way).push_back({cell, cell + 1});
            return;
        }
        const Affine2D picture = inverse_of(grid_) * picture_in_cell(*type, tile, layer_);
        for (const TileShape& shape : type->shapes) {
            std::vector<Vec2> points = placed_points(shape, *type, picture);
            // Rounded, so that edges which should meet are equal.
            constexpr float STEPS = 8192;
            for (Vec2& point : points) point = Vec2(cell) + glm::round(point * STEPS) / STEPS;
            if (const auto box = shape.closed ? as_rectangle(points) : std::nullopt)
                boxes_of(one_way || shape.one_way).push_back(*box);
            else if (points.size() > 1)
                add(std::move(points), shape.closed, one_way || shape.one_way);
        }
    }

    std::vector<Collider2D> finish() {
        for (const bool one_way : {false, true}) {
            merge_along(0, boxes_of(one_way));
            // Each of a stack of platforms can be stood on.
            if (!one_way) merge_along(1, boxes_of(one_way));
            for (const Extent& box : boxes_of(one_way)) add(corners_of(box.low, box.high), true, one_way);
        }
        return std::move(colliders_);
    }

private:
    std::vector<Extent>& boxes_of(bool one_way) { return one_way ? platforms_ : boxes_; }

    void add(std::vector<Vec2> points, bool closed, bool one_way) {
        for (Vec2& point : points) point = grid_.point(point);
        colliders_.push_back(collider_along(std::move(points), closed, collision_.surface));
        colliders_.back().one_way = one_way;
    }

    const TileLayer& layer_;
    const Affine2D& grid_;
    const TileCollision& collision_;
    std::vector<Extent> boxes_;
    std::vector<Extent> platforms_;
    std::vector<Collider2D> colliders_;
};

/// A copy of a layer starts out listing the original's colliders, which are not its to keep or despawn.
void forget_others(const World& world, Entity layer, SpawnedColliders& spawned) {
    for (auto& [key, entities] : spawned.entities) {
        std::erase_if(entities, [&](Entity entity) {
            const auto* parent = world.get<Parent>(entity);
            return parent ? parent->entity != layer : !world.is_pending(entity);
        });
    }
}

/// Keeps the entities that are right already, so their contacts go on. Returns whether it queued anything.
bool replace_colliders(World& world, Entity layer, const Transform2D& place, std::vector<Collider2D> wanted,
                       std::vector<Entity>& entities) {
    // In the order of `wanted`, by which a saved game finds their shapes again.
    std::vector<Entity> kept(wanted.size());
    bool has_queued = false;
    for (const Entity entity : entities) {
        const auto* collider =
            world.get_component<Transform2D>(entity) == place ? world.get<Collider2D>(entity) : nullptr;
        std::size_t match = collider ? 0 : wanted.size();
        while (match < wanted.size() && (kept[match] || wanted[match] != *collider)) ++match;
        if (match < wanted.size()) {
            kept[match] = entity;
        } else {
            world.despawn(entity);
            has_queued = true;
        }
    }
    // Listed as each is spawned, so that a failure half way loses track of none.
    entities = std::move(kept);
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (entities[index]) continue;
        entities[index] = world.spawn(place, std::move(wanted[index]), Parent{layer}, SolidTiles{});
        has_queued = true;
    }
    return has_queued;
}

bool follow_tiles(World& world, Entity entity, const TileLayer& layer, const TileCollision& collision,
                  SpawnedColliders& spawned) {
    const Assets& assets = world.resource<Assets>();
    const Affine2D grid = grid_of(entity, layer);
    const SpawnedColliders::Source source{entity,          layer.tileset,     assets.version(layer.tileset),
                                          layer.cell_size, layer.orientation, collision};
    const bool is_all_stale = spawned.source != source;
    std::set<ChunkKey> stale;
    for (const CellRange& chunk : layer.tiles.differences(is_all_stale ? TileGrid{} : spawned.tiles))
        stale.insert({chunk.first.x, chunk.first.y});
    if (is_all_stale) {
        forget_others(world, entity, spawned);
        for (const auto& [key, entities] : spawned.entities) stale.insert(key);
    }

    const Tileset* tileset = assets.get(layer.tileset);
    bool has_queued = false;
    for (const ChunkKey& key : stale) {
        auto [place, wanted] = colliders_of_chunk(layer, grid, collision, tileset, key);
        const auto entry = spawned.entities.try_emplace(key).first;
        has_queued |= replace_colliders(world, entity, place, std::move(wanted), entry->second);
        if (entry->second.empty()) spawned.entities.erase(entry);
    }
    spawned.source = source;
    spawned.tiles = layer.tiles;
    return has_queued;
}

bool has_physics([[maybe_unused]] const World& world) {
#ifdef KEEL_NO_PHYSICS
    return false;
#else
    return world.has_resource<Physics2D>();
#endif
}

} // namespace

ChunkColliders colliders_of_chunk(const TileLayer& layer, const Affine2D& grid,
                                  const TileCollision& collision, const Tileset* tileset, ChunkKey key) {
    const IVec2 first = glm::clamp(IVec2{key[0], key[1]}, -MAX_CELL, MAX_CELL);
    ChunkShapes shapes(layer, grid, collision);
    const auto add = [&](IVec2 cell, Tile tile) {
        shapes.add_tile(cell - first, tile, tileset ? tileset->find(tile.id) : nullptr);
    };
    layer.tiles.each(add, {first, first + (TileGrid::CHUNK_SIDE - 1)});
    return {{grid.point(first)}, shapes.finish()};
}

void register_tile_colliders(World& world) {
    world.register_component<TileCollision>();
    world.register_component<SolidTiles>();
    world.register_component<SpawnedColliders>();
}

void update_tile_colliders(World& world) {
    if (!has_physics(world)) return;
    // A layer has its list before its first collider, so that a failure half way loses track of none.
    const std::vector<Entity> new_layers =
        world.query<Entity, With<TileLayer>, With<TileCollision>, Without<SpawnedColliders>>().entities();
    for (const Entity layer : new_layers) world.add_component(layer, SpawnedColliders{});
    if (!new_layers.empty()) world.flush();

    bool has_queued = false;
    for (const auto [entity, spawned, layer, collision] :
         world.query<Entity, SpawnedColliders, Optional<const TileLayer>, Optional<const TileCollision>>()) {
        if (layer && collision) {
            has_queued |= follow_tiles(world, entity, *layer, *collision, spawned);
            continue;
        }
        forget_others(world, entity, spawned);
        for (const auto& [start, colliders] : spawned.entities) {
            for (const Entity collider : colliders) world.despawn(collider);
        }
        world.remove_component<SpawnedColliders>(entity);
        has_queued = true;
    }
    if (has_queued) world.flush();
}

} // namespace keel::tilemap
