#include "assets/component_checks.hpp"
#include "map_index.hpp"
#include "map_spawner.hpp"
#include "tile_colliders.hpp"
#include "tile_painter.hpp"
#include "tile_saving.hpp"

#include <keel/platform/window.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/text/text_renderer.hpp>
#include <keel/transform/hierarchy.hpp>

namespace keel {
namespace {

using tilemap::MapIndex;

struct TilemapsAreSetUp {};

void update_tilemaps(World& world) {
    tilemap::clear_removed_maps(world);
    for (const Entity root : world.query<Entity, With<Tilemap>>().entities())
        tilemap::update_map(world, root);
    tilemap::update_tile_colliders(world);
}

void refuse_if_pending(const World& world, Entity entity) {
    if (world.is_pending(entity))
        throw Error(to_string(entity) + " is still pending, so it has no map or tiles yet: flush first");
}

template <class Component, class Field, class Value>
Entity find_child(const World& world, Entity map, Field Component::* field,
                  MapIndex::By<Field> MapIndex::* table, const Value& wanted) {
    refuse_if_pending(world, map);
    const auto matches = [&](Entity child) {
        const auto* component = world.get<Component>(child);
        return component && component->*field == wanted;
    };
    if (const MapIndex* index = tilemap::index_of(world, map)) {
        const auto& listed = index->*table;
        for (auto at = listed.lower_bound(wanted); at != listed.end() && at->first == wanted; ++at) {
            const auto* parent = world.get<Parent>(at->second);
            if (parent && parent->entity == map && matches(at->second)) return at->second;
        }
    }
    for (const Entity child : children_of(world, map)) {
        if (matches(child)) return child;
    }
    return NULL_ENTITY;
}

const TileLayer& tile_layer_of(const World& world, Entity entity) {
    refuse_if_pending(world, entity);
    const auto* layer = world.get<TileLayer>(entity);
    if (!layer) throw Error(to_string(entity) + " has no TileLayer, so it has no cells");
    return *layer;
}

Affine2D cells_to_world(const World& world, Entity entity) {
    const Affine2D grid = tilemap::grid_of(entity, tile_layer_of(world, entity));
    const Mat4 pose = world_matrix(world, entity);
    return Affine2D{Vec2(pose[0]), Vec2(pose[1]), Vec2(pose[3])} * grid;
}

} // namespace

void setup_tilemaps(World& world) {
    if (world.has_resource<TilemapsAreSetUp>()) return;
    Assets& assets = setup_assets(world);
    assets.register_type<Tileset>();
    assets.register_type<TiledMap>();
    setup_transforms(world);
    world.register_component<TileLayer>();
    world.register_component<TileSprite>();
    world.register_component<ImageLayer>();
    world.register_component<Parallax>();
    world.declare_component<Parallax, TileSprite, ImageLayer, MapLayer, MapObject>();
    detail::add_component_check<TileLayer>(
        world, [](Entity entity, const TileLayer& layer) { tilemap::grid_of(entity, layer); });
    tilemap::register_map_spawner(world);
    tilemap::register_tile_colliders(world);
    tilemap::register_tile_saving(world);

    constexpr int BEHIND_SPRITES = -100;
    if (world.has_resource<Window>()) {
        setup_renderer_2d(world).add_source(Space::World, BEHIND_SPRITES, tilemap::TilePainter(world));
        setup_text(world);
    }
    world.system(places::TILEMAPS, update_tilemaps);
    world.insert_resource(TilemapsAreSetUp{});
}

Entity load_tilemap(World& world, const std::filesystem::path& path, const TilemapOptions& options) {
    setup_tilemaps(world);
    const auto map = world.resource<Assets>().load_or_throw<TiledMap>(path, {.filter = options.filter});
    const Entity root = world.spawn(Transform2D{options.position},
                                    Tilemap{map, options.sprites_on, options.layer, options.show_background});
    try {
        world.flush();
        tilemap::update_map(world, root);
        tilemap::update_tile_colliders(world);
    } catch (...) {
        world.despawn(root);
        world.flush();
        throw;
    }
    return root;
}

const TiledMap& tiled_map_of(const World& world, Entity map) {
    refuse_if_pending(world, map);
    const auto* source = world.get<Tilemap>(map);
    const TiledMap* asset = source ? world.resource<Assets>().get(source->map) : nullptr;
    if (!asset) throw Error(to_string(map) + " has no Tilemap that names a map");
    return *asset;
}

Entity find_map_layer(const World& world, Entity map, std::string_view name) {
    return find_child(world, map, &MapLayer::name, &MapIndex::layers_by_name, name);
}

Entity find_map_object(const World& world, Entity map, std::string_view name) {
    return find_child(world, map, &MapObject::name, &MapIndex::objects_by_name, name);
}

Entity find_map_object(const World& world, Entity map, int id) {
    // Zero is how Tiled writes a reference to nothing.
    return id == 0 ? NULL_ENTITY : find_child(world, map, &MapObject::id, &MapIndex::objects_by_id, id);
}

IVec2 cell_at(const World& world, Entity layer, Vec2 position) {
    const Affine2D cells = cells_to_world(world, layer);
    // Dividing last keeps a point on the edge between two cells in the same one for any size of cell.
    const auto wedge = [](glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; };
    const Vec2 at = position - cells.origin;
    return tilemap::cell_holding(
        glm::floor(glm::dvec2{wedge(at, cells.y), wedge(cells.x, at)} / wedge(cells.x, cells.y)));
}

Vec2 cell_center(const World& world, Entity layer, IVec2 cell) {
    return cells_to_world(world, layer).point(Vec2(cell) + 0.5F);
}

const TileType* tile_type_at(const World& world, Entity layer, IVec2 cell) {
    const TileLayer& found = tile_layer_of(world, layer);
    const Tileset* tileset = world.resource<Assets>().get(found.tileset);
    return tileset ? tileset->find(found.tiles.get(cell).id) : nullptr;
}

} // namespace keel
