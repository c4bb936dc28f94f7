// Each layer and object is remembered with a hash of what the file said of it. A reload touches only those
// whose hash has changed, so the player stays where they are and a coin that was taken stays taken.
#include "map_spawner.hpp"

#include "assets/component_checks.hpp"
#include "assets/registry.hpp"
#include "map_blueprint.hpp"
#include "map_index.hpp"
#include "scene/save_hooks.hpp"

#include <keel/core/log.hpp>
#include <keel/ecs/detail/nesting.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <utility>

namespace keel::tilemap {

namespace {

/// A resource. It is a deque because a handler may add another.
struct ObjectHandlers {
    std::deque<std::pair<std::string, MapObjectHandler>> by_class;
    /// How many are running, one inside another.
    int depth = 0;
};

/// A resource. A flush that runs out of memory leaves a SpawnedMap queued, and its map must not spawn again.
struct MapFlush {
    bool is_unfinished = false;
};

void flush_map(World& world) {
    world.resource<MapFlush>().is_unfinished = true;
    world.flush();
    world.resource<MapFlush>().is_unfinished = false;
}

constexpr int MAX_HANDLER_DEPTH = 200;

/// It passes up to the outermost handler, so that it is said once and those between do not go on.
struct EndlessHandlers : Error {
    using Error::Error;
};

std::string fault_of(const MapObject& object, const std::exception& error) {
    return fmt::format(R"(object {} "{}" of layer "{}": {})", object.id, object.name, object.layer_name,
                       error.what());
}

/// Returns what went wrong, if anything did.
std::optional<std::string> hand_over(World& world, Entity entity, const std::string& class_name,
                                     const MapObjectHandler& handler) {
    const auto* found = world.get<MapObject>(entity);
    if (!found || (!class_name.empty() && found->class_name != class_name)) return std::nullopt;
    // A copy, since the handler may flush.
    const MapObject object = *found;
    int& depth = world.resource<ObjectHandlers>().depth;
    const detail::Nesting nesting(depth, MAX_HANDLER_DEPTH);
    if (nesting.is_too_deep()) {
        throw EndlessHandlers(fmt::format("on_map_object handlers run {} deep inside each other: does one "
                                          "load the map that it is called for?",
                                          MAX_HANDLER_DEPTH));
    }
    try {
        handler(world, entity, object);
    } catch (const EndlessHandlers& error) {
        if (depth > 1) throw;
        return fault_of(object, error);
    } catch (const std::exception& error) {
        return fault_of(object, error);
    }
    return std::nullopt;
}

/// Returns what a module will refuse of the object and its descendants, if anything.
std::optional<std::string> find_bad_value(const World& world, Entity object) {
    const auto* info = world.get<MapObject>(object);
    if (!info) return std::nullopt;
    try {
        for (std::vector left{object}; !left.empty();) {
            const Entity entity = left.back();
            left.pop_back();
            for (const ComponentType* type : world.location_of(entity)->archetype->types())
                detail::check_component(world, entity, *type, world.get_value(entity, *type));
            for (const Entity child : children_of(world, entity)) left.push_back(child);
        }
    } catch (const Error& error) {
        return fault_of(*info, error);
    }
    return std::nullopt;
}

/// A copy of all of a map's components names the original's parts, unless those were copied along with it.
bool is_owner(const World& world, Entity root, const SpawnedMap& spawned) {
    const auto is_child = [&](const auto& part) {
        const auto* parent = world.get<Parent>(part.second.entity);
        return parent && parent->entity == root;
    };
    return !spawned.owner || spawned.owner == root || std::ranges::any_of(spawned.parts, is_child);
}

bool is_edited(const Assets& assets, Handle<TiledMap> map) {
    const detail::AssetEntry* entry = assets.registry().find(detail::key_of(map));
    return entry && entry->is_edited;
}

/// Throws it, unless the map was edited while the game ran: that must not end the game.
void report(std::string_view fault, const Assets& assets, Handle<TiledMap> map) {
    const std::string message = fmt::format("{}: {}", assets.name_of(map), fault);
    if (!is_edited(assets, map)) throw Error(message);
    log_error(message);
}

/// The sprite layer of the map's backmost layer.
int first_layer_of(const TiledMap& map, const Tilemap& source, const Assets& assets) {
    auto chosen = std::ssize(map.layers) - 1;
    if (!source.sprites_on.empty()) {
        const auto is_chosen = [&](const TiledMap::Layer& layer) {
            return layer.info.name == source.sprites_on;
        };
        chosen = std::ranges::find_if(map.layers, is_chosen) - map.layers.begin();
    }
    if (chosen == std::ssize(map.layers)) {
        report(fmt::format("sprites_on is \"{}\", but no layer has that name", source.sprites_on), assets,
               source.map);
        --chosen;
    }
    const auto count = static_cast<int>(map.layers.size());
    using Limits = std::numeric_limits<int>;
    return std::clamp(source.layer, Limits::min() + count, Limits::max() - count) - static_cast<int>(chosen);
}

class MapSpawner {
public:
    MapSpawner(World& world, Entity root, std::map<std::string, SpawnedPart> old_parts)
        : world_(world), root_(root), old_parts_(std::move(old_parts)) {}

    std::map<std::string, SpawnedPart> parts;
    std::vector<Entity> new_objects;

    /// A layer keeps its entity, which games hold on to.
    void spawn(const MapBlueprint::Layer& prepared) {
        const TiledMap::Layer& layer = prepared.layer;
        SpawnedPart& part = claim(prepared.name.key);
        if (std::exchange(part.hash, prepared.name.hash) != prepared.name.hash) {
            if (!world_.is_alive(part.entity)) part.entity = world_.spawn(Parent{root_});
            world_.add_component(part.entity, layer.info);
            world_.add_component(part.entity, layer.transform);
            put(part.entity, layer.parallax);
            put(part.entity, layer.tiles);
            put(part.entity, layer.collision);
            put(part.entity, layer.image);
        }
        for (std::size_t i = 0; i < layer.objects.size(); ++i)
            spawn(layer.objects[i], prepared.objects[i], layer);
    }

    void despawn_unclaimed() {
        for (const auto& [key, part] : old_parts_) world_.despawn(part.entity);
    }

    /// After a failure, since nothing would remember them.
    void despawn_new() {
        for (const auto& [key, part] : parts) {
            if (world_.is_pending(part.entity)) world_.despawn(part.entity);
        }
    }

private:
    /// An object is made anew, so that it passes through the game's handlers again.
    void spawn(const TiledMap::Object& object, const MapBlueprint::Name& name, const TiledMap::Layer& layer) {
        SpawnedPart& part = claim(name.key);
        if (std::exchange(part.hash, name.hash) == name.hash) {
            if (auto* sprite = world_.get<TileSprite>(part.entity))
                sprite->order = object.sprite ? object.sprite->order : 0;
            return;
        }
        world_.despawn(part.entity);
        part.entity = world_.spawn(Parent{root_}, object.transform, object.info);
        new_objects.push_back(part.entity);
        if (object.sprite) {
            world_.add_component(part.entity, *object.sprite);
            put(part.entity, layer.parallax);
        }
        if (object.label)
            world_.spawn(Parent{part.entity}, place_of_label(object), *object.label, PartOfObject{});
        for (const Collider2D& collider : object.colliders) {
            const bool is_alone = object.colliders.size() == 1;
            world_.add_component(is_alone ? part.entity
                                          : world_.spawn(Parent{part.entity}, Transform2D{}, PartOfObject{}),
                                 collider);
        }
    }

    SpawnedPart& claim(const std::string& key) {
        const auto old = old_parts_.extract(key);
        return parts[key] = old ? old.mapped() : SpawnedPart{};
    }

    template <class T>
    void put(Entity entity, const std::optional<T>& component) {
        if (component)
            world_.add_component(entity, *component);
        else
            world_.remove_component<T>(entity);
    }

    World& world_;
    Entity root_;
    std::map<std::string, SpawnedPart> old_parts_;
};

/// An object that is refused is spawned anew at the next reload, whether or not it has changed.
void run_handlers(World& world, Entity root, Handle<TiledMap> map, std::span<const Entity> objects) {
    const Assets& assets = world.resource<Assets>();
    const auto& handlers = world.ensure_resource<ObjectHandlers>().by_class;
    const std::size_t count = handlers.size();
    std::set<Entity> refused;
    for (const Entity object : objects) {
        for (std::size_t i = 0; i < count; ++i) {
            const auto fault = hand_over(world, object, handlers[i].first, handlers[i].second);
            if (!fault) continue;
            report(*fault, assets, map);
            refused.insert(object);
        }
    }
    try {
        world.flush();
    } catch (const Error& refusal) {
        report(refusal.what(), assets, map);
    }
    for (const Entity object : is_edited(assets, map) ? objects : std::span<const Entity>()) {
        const auto fault = find_bad_value(world, object);
        if (!fault) continue;
        report(*fault, assets, map);
        refused.insert(object);
        world.despawn(object);
    }
    auto* spawned = world.get<SpawnedMap>(root);
    if (!spawned || refused.empty()) return;
    for (auto& [key, part] : spawned->parts) {
        if (refused.contains(part.entity)) part.hash = 0;
    }
}

void index_children(World& world, Entity root) {
    if (auto* spawned = world.get<SpawnedMap>(root)) spawned->index = std::make_shared<MapIndex>(world, root);
}

std::shared_ptr<const MapBlueprint> blueprint_of(const Tilemap& source, const Assets& assets) {
    const TiledMap* map = assets.get(source.map);
    return std::make_shared<const MapBlueprint>(source, assets,
                                                map ? first_layer_of(*map, source, assets) : 0);
}

std::shared_ptr<const Blueprint> open_map(World& world, json::Value json) {
    const auto recipe = json.as<MapRecipe>();
    Assets& assets = world.resource<Assets>();
    Tilemap source{assets.load_or_throw<TiledMap>(recipe.map), recipe.sprites_on, recipe.layer,
                   recipe.show_background};
    // A patch may have renamed that layer, and must not cost the save.
    const auto& layers = assets.get(source.map)->layers;
    const bool has_layer =
        std::ranges::any_of(layers, [&](const auto& layer) { return layer.info.name == source.sprites_on; });
    const Tilemap usable{source.map, has_layer ? source.sprites_on : "", source.layer};
    return std::make_shared<const MapBlueprint>(source, assets,
                                                first_layer_of(*assets.get(source.map), usable, assets));
}

} // namespace

void hand_over_objects(World& world, Entity root, Handle<TiledMap> map, std::span<const Entity> objects) {
    index_children(world, root);
    run_handlers(world, root, map, objects);
}

const MapIndex* index_of(const World& world, Entity map) {
    const auto* spawned = world.get<SpawnedMap>(map);
    return spawned ? spawned->index.get() : nullptr;
}

void register_map_spawner(World& world) {
    world.ensure_resource<MapFlush>();
    world.ensure_resource<SaveHooks>().openers[MapBlueprint::KIND] = open_map;
    world.register_component<Tilemap>();
    world.register_component<SpawnedMap>();
    world.register_component<MapLayer>();
    world.register_component<MapObject>();
    world.register_component<PartOfObject>();
    world.declare_component<Collider2D, MapObject, PartOfObject, SolidTiles>();
    world.declare_component<TextLabel, PartOfObject>();
}

void update_map(World& world, Entity root) {
    if (world.resource<MapFlush>().is_unfinished) flush_map(world);
    const Assets& assets = world.resource<Assets>();
    const auto* source = world.get<Tilemap>(root);
    if (!source || (source->map && assets.state(source->map) != AssetState::Ready)) return;
    const std::uint64_t version = assets.version(source->map);
    auto* spawned = world.get<SpawnedMap>(root);
    if (spawned && !is_owner(world, root, *spawned)) spawned = nullptr;
    if (spawned && (std::exchange(spawned->owner, root) != root || !spawned->index))
        index_children(world, root);
    if (spawned && !spawned->version) spawned->version = version;
    if (spawned && spawned->source == *source && spawned->version == version) return;

    const auto blueprint = blueprint_of(*source, assets);
    std::map<std::string, SpawnedPart> old_parts;
    if (spawned) old_parts = spawned->parts;
    if (spawned && spawned->source.map != source->map) {
        for (const auto& [key, part] : std::exchange(old_parts, {})) world.despawn(part.entity);
    }

    MapSpawner spawner(world, root, std::move(old_parts));
    const Handle<TiledMap> handle = source->map;
    try {
        for (const MapBlueprint::Layer& layer : blueprint->layers()) spawner.spawn(layer);
        spawner.despawn_unclaimed();
        world.add_component(root, SpawnedMap{*source, spawner.parts, version, root});
    } catch (...) {
        spawner.despawn_new();
        throw;
    }
    flush_map(world);
    Origins::of(world).record(world, {blueprint, blueprint->entities_in(world, root, spawner.parts)});
    hand_over_objects(world, root, handle, spawner.new_objects);
    world.flush();
}

void clear_removed_maps(World& world) {
    bool has_queued = false;
    for (const auto [root, spawned] : world.query<Entity, const SpawnedMap, Without<Tilemap>>()) {
        if (is_owner(world, root, spawned)) {
            for (const auto& [key, part] : spawned.parts) world.despawn(part.entity);
        }
        Origins::of(world).forget(world, MapBlueprint::KIND, root);
        world.remove_component<SpawnedMap>(root);
        has_queued = true;
    }
    if (has_queued) world.flush();
}

} // namespace keel::tilemap

namespace keel {

void on_map_object(World& world, std::string class_name, MapObjectHandler handler) {
    if (!handler) throw Error("on_map_object needs a handler");
    auto& handlers = world.ensure_resource<tilemap::ObjectHandlers>().by_class;
    const auto& added = handlers.emplace_back(std::move(class_name), std::move(handler));
    for (const Entity entity : world.query<Entity, With<MapObject>>().entities()) {
        if (const auto fault = tilemap::hand_over(world, entity, added.first, added.second))
            throw Error(*fault);
    }
}

} // namespace keel
