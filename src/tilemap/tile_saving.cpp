#include "tile_saving.hpp"

#include "scene/save_hooks.hpp"
#include "spawned_colliders.hpp"
#include "tile_bits.hpp"

#include <keel/assets/assets.hpp>
#include <keel/transform/hierarchy.hpp>

#include <algorithm>

namespace keel::tilemap {
namespace {

/// Along +x, as numbers with Tiled's flip bits.
struct EditedCells {
    IVec2 first{};
    std::vector<std::uint32_t> tiles{};
};
KEEL_REFLECT(EditedCells, first, tiles)

using TileEdits = std::vector<EditedCells>;

struct PackedColliders {
    /// For each chunk: its first cell less that of the one before, and how many colliders it has.
    std::vector<std::array<int, 3>> chunks{};
    std::vector<std::int64_t> entities{};
    /// From the layer's tiles to those that the colliders were made from, which a tick has yet to bring up to
    /// date.
    TileEdits lag{};
};
KEEL_REFLECT(PackedColliders, chunks, entities, lag)

TileEdits edits_between(const TileGrid& before, const TileGrid& after) {
    TileEdits edits;
    for (const auto [first, last] : after.differences(before)) {
        for (IVec2 cell = first; cell.y <= last.y; ++cell.y) {
            bool is_in_run = false;
            for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                const Tile tile = after.get(cell);
                const bool is_edited = tile != before.get(cell);
                if (is_edited && !is_in_run) edits.push_back({cell});
                if (is_edited) edits.back().tiles.push_back(bits_of(tile));
                is_in_run = is_edited;
            }
        }
    }
    return edits;
}

void apply_tile_edits(const TileEdits& edits, TileGrid& grid) {
    std::vector<Tile> row;
    for (const auto& [first, tiles] : edits) {
        row.resize(tiles.size());
        std::ranges::transform(tiles, row.begin(), tile_of);
        grid.set_row(first, row);
    }
}

BoxedValue find_edits(const void* base, const void* value) {
    TileEdits edits =
        edits_between(*static_cast<const TileGrid*>(base), *static_cast<const TileGrid*>(value));
    return edits.empty() ? BoxedValue{nullptr, nullptr} : detail::box(std::move(edits));
}

void apply_edits(const void* edits, void* value) {
    apply_tile_edits(*static_cast<const TileEdits*>(edits), *static_cast<TileGrid*>(value));
}

/// Null unless it has all that `unpack` would give it.
const Parent* whole_collider(const TableIndex& tables, Entity entity) {
    return tables.get<Collider2D>(entity) && tables.get<Transform2D>(entity) ? tables.get<Parent>(entity)
                                                                             : nullptr;
}

BoxedValue pack(const TableIndex& tables, Entity entity, std::vector<Entity>& derived) {
    const auto& spawned = *tables.get<const SpawnedColliders>(entity);
    const auto* layer = tables.get<const TileLayer>(entity);
    const bool is_derived = layer && tables.get<TileCollision>(entity);
    PackedColliders packed;
    std::vector<Entity> all;
    ChunkKey before{};
    for (const auto& [key, colliders] : spawned.entities) {
        packed.chunks.push_back({key[0] - before[0], key[1] - before[1], static_cast<int>(colliders.size())});
        before = key;
        all.insert(all.end(), colliders.begin(), colliders.end());
    }
    for (const Entity collider : all) {
        const Parent* parent = whole_collider(tables, collider);
        if (is_derived && parent && parent->entity == entity) derived.push_back(collider);
    }
    packed.entities = to_runs(all);
    if (is_derived && spawned.source) packed.lag = edits_between(layer->tiles, spawned.tiles);
    return detail::box(std::move(packed));
}

/// Where a patch has changed the tiles the colliders may be wrong, until the next tick checks every chunk.
void unpack(const World& world, const TableIndex& tables, Entity entity, const void* value) {
    const auto& packed = *static_cast<const PackedColliders*>(value);
    auto& spawned = *tables.get<SpawnedColliders>(entity) = {};
    const std::vector<Entity> all = from_runs(packed.entities, tables.id_count());
    std::span rest(all);
    ChunkKey key{};
    for (const auto [across, up, count] : packed.chunks) {
        constexpr int WIDEST = 2 * MAX_CELL;
        key = {key[0] + std::clamp(across, -WIDEST, WIDEST), key[1] + std::clamp(up, -WIDEST, WIDEST)};
        if (std::max(std::abs(key[0]), std::abs(key[1])) > MAX_CELL || count < 0 || count > std::ssize(rest))
            throw Error("a layer's list of colliders is out of range");
        spawned.entities[key].assign(rest.begin(), rest.begin() + count);
        rest = rest.subspan(static_cast<std::size_t>(count));
    }

    const auto* collision = tables.get<const TileCollision>(entity);
    if (!collision || !tables.get<TileLayer>(entity)) return;
    TileLayer layer = *tables.get<TileLayer>(entity);
    apply_tile_edits(packed.lag, layer.tiles);
    const Affine2D grid = grid_of(entity, layer);
    const Tileset* tileset = world.resource<Assets>().get(layer.tileset);
    for (const auto& [start, colliders] : spawned.entities) {
        auto [place, shapes] = colliders_of_chunk(layer, grid, *collision, tileset, start);
        for (std::size_t index = 0; index < colliders.size(); ++index) {
            const Parent* parent = whole_collider(tables, colliders[index]);
            if (!parent || (parent->entity && parent->entity != entity)) continue;
            *tables.get<Parent>(colliders[index]) = {entity};
            *tables.get<Transform2D>(colliders[index]) = place;
            *tables.get<Collider2D>(colliders[index]) =
                index < shapes.size() ? std::move(shapes[index]) : Collider2D{.mask_bits = 0};
        }
    }
}

} // namespace

void register_tile_saving(World& world) {
    auto& hooks = world.ensure_resource<SaveHooks>();
    hooks.editors.push_back({schema_of<TileGrid>, schema_of<TileEdits>, find_edits, apply_edits});
    hooks.packers.push_back({&component_type<SpawnedColliders>, schema_of<PackedColliders>,
                             detail::component_types<Collider2D, Transform2D, Parent>, pack, unpack});
}

} // namespace keel::tilemap
