#include "map_blueprint.hpp"

#include "assets/registry.hpp"
#include "map_spawner.hpp"
#include "scene/save_hooks.hpp"

#include <keel/core/hash.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace keel::tilemap {
namespace {

template <class... Ts>
std::uint64_t hash_of(const Ts&... values) {
    std::uint64_t hash = 0;
    ((hash = hash_fields(hash, schema_of<Ts>(), &values)), ...);
    return hash;
}

std::string recipe_for(const Tilemap& source, const Assets& assets) {
    if (!assets.registry().is_file(detail::key_of(source.map))) return "";
    return recipe_of(MapRecipe{std::string(assets.name_of(source.map)), source.sprites_on, source.layer,
                               source.show_background});
}

/// One collider goes on the object itself.
std::span<const Collider2D> colliders_of_children(const TiledMap::Object& object) {
    return object.colliders.size() == 1 ? std::span<const Collider2D>() : object.colliders;
}

std::size_t count_children(const TiledMap::Object& object) {
    return colliders_of_children(object).size() + (object.label ? 1 : 0);
}

void build_object(const TiledMap::Object& object, const TiledMap::Layer& layer, Entity root, Entity entity,
                  StagedValues& values) {
    values.add(Parent{root});
    values.add(object.transform);
    values.add(object.info);
    values.add(object.sprite);
    if (object.sprite) values.add(layer.parallax);
    if (object.colliders.size() == 1) values.add(object.colliders.front());
    values.end_entity();
    const auto add_child = [&](const Transform2D& place, const auto& component) {
        values.add(Parent{entity});
        values.add(place);
        values.add(component);
        values.add(PartOfObject{});
        values.end_entity();
    };
    if (object.label) add_child(place_of_label(object), *object.label);
    for (const Collider2D& collider : colliders_of_children(object)) add_child({}, collider);
}

void make_anew(World& world, Entity object, std::span<const ComponentValue> given) {
    for (const ComponentType* type : world.location_of(object)->archetype->types())
        if (std::ranges::count(given, type, &ComponentValue::type) == 0)
            world.commands().remove_value(object, *type);
    for (const ComponentValue& component : given) world.commands().add_value(object, component);
    for (const Entity child : children_of(world, object))
        if (!world.has_component<PartOfObject>(child)) world.despawn(child);
}

} // namespace

Transform2D place_of_label(const TiledMap::Object& object) {
    const TextLabel& label = *object.label;
    const int across = (label.align == TextAlign::Right) - (label.align == TextAlign::Left);
    const int up =
        (label.vertical_align == VerticalAlign::Top) - (label.vertical_align == VerticalAlign::Bottom);
    return {Vec2(across, up) / 2.0F * object.info.size};
}

MapBlueprint::MapBlueprint(const Tilemap& source, const Assets& assets, int first_layer)
    : Blueprint(KIND, recipe_for(source, assets)), source_(source) {
    const TiledMap* map = assets.get(source.map);
    if (!map) return;
    // Layers may share a name, and the objects of old maps have no ids.
    std::map<std::string, int> uses;
    const auto unique = [&](std::string key) {
        const int earlier = uses[key]++;
        return earlier > 0 ? fmt::format("{} {}", earlier + 1, key) : key;
    };
    for (int sprite_layer = first_layer; const TiledMap::Layer& original : map->layers) {
        auto& [layer, name, objects] = layers_.emplace_back(Layer{original});
        layer.info.layer = sprite_layer++;
        if (layer.tiles) layer.tiles->layer = layer.info.layer;
        if (layer.image) layer.image->layer = layer.info.layer;
        name = {unique("layer " + layer.info.name), hash_of(layer.info, layer.transform, layer.parallax,
                                                            layer.tiles, layer.collision, layer.image)};
        for (TiledMap::Object& object : layer.objects) {
            object.info.layer = layer.info.layer;
            if (object.sprite) object.sprite->layer = layer.info.layer;
            if (object.label) object.label->layer = layer.info.layer;
            // Its place in the order of drawing changes with its neighbours, and is no reason to make it
            // anew.
            std::optional<TileSprite> unordered = object.sprite;
            if (unordered) unordered->order = 0;
            objects.push_back({unique(fmt::format("object {}", object.info.id)),
                               hash_of(object.info, object.transform, unordered, object.label,
                                       object.colliders, layer.parallax)});
        }
    }
}

std::vector<Entity> MapBlueprint::entities_in(const World& world, Entity root,
                                              const std::map<std::string, SpawnedPart>& spawned) const {
    std::vector<Entity> entities{root};
    for (const auto& [layer, name, objects] : layers_) {
        entities.push_back(spawned.at(name.key).entity);
        for (std::size_t index = 0; index < objects.size(); ++index) {
            const Entity object = entities.emplace_back(spawned.at(objects[index].key).entity);
            const std::size_t end = entities.size() + count_children(layer.objects[index]);
            if (end == entities.size()) continue;
            // They were spawned one after another, so their ids ascend.
            for (const Entity child : children_of(world, object))
                if (world.has_component<PartOfObject>(child)) entities.push_back(child);
            entities.resize(end);
        }
    }
    return entities;
}

std::vector<PartName> MapBlueprint::parts() const {
    std::vector<PartName> names{{"map"}};
    for (const auto& [layer, name, objects] : layers_) {
        names.push_back({name.key});
        for (std::size_t index = 0; index < objects.size(); ++index) {
            // With another class it is another thing, and with other properties its handlers must see it
            // again.
            const MapObject& info = layer.objects[index].info;
            const std::string key = fmt::format("{} {}", objects[index].key, info.class_name);
            names.push_back({key, static_cast<std::uint32_t>(hash_of(info.properties))});
            for (std::size_t child = 0; child < count_children(layer.objects[index]); ++child)
                names.push_back({fmt::format("{}/{}", key, child)});
        }
    }
    return names;
}

void MapBlueprint::build(const Instance& instance, StagedValues& values) const {
    const Entity root = instance.entities.front();
    SpawnedMap spawned{source_};
    std::size_t part = 1;
    for (const auto& [layer, name, objects] : layers_) {
        spawned.parts[name.key] = {instance.entities[part++], name.hash};
        for (std::size_t index = 0; index < objects.size(); ++index) {
            spawned.parts[objects[index].key] = {instance.entities[part], objects[index].hash};
            part += 1 + count_children(layer.objects[index]);
        }
    }
    const std::size_t first = values.entity_count();
    values.add(std::move(spawned));
    values.end_entity();
    for (const auto& [layer, name, objects] : layers_) {
        values.add(Parent{root});
        values.add(layer.info);
        values.add(layer.transform);
        values.add(layer.parallax);
        values.add(layer.tiles);
        values.add(layer.collision);
        values.add(layer.image);
        values.end_entity();
        for (const TiledMap::Object& object : layer.objects)
            build_object(object, layer, root, instance.entities[values.entity_count() - first], values);
    }
}

void MapBlueprint::after_patch(World& world, const Instance& instance, std::span<const Entity> fresh) const {
    // Handlers are written for an object as the map has it. So it is made anew but for its id, and then put
    // back where the game had moved it.
    StagedValues values;
    build(instance, values);
    const std::set<Entity> is_fresh(fresh.begin(), fresh.end());
    std::vector<std::pair<Entity, Transform2D>> moved;
    for (std::size_t part = 0; part < instance.entities.size(); ++part) {
        const Entity object = instance.entities[part];
        if (!is_fresh.contains(object) || !world.has_component<MapObject>(object)) continue;
        for (const ComponentValue& given : values.components_of(part)) {
            const auto* place =
                given.type == &component_type<Transform2D> ? world.get<Transform2D>(object) : nullptr;
            if (place && *place != *static_cast<const Transform2D*>(given.value))
                moved.emplace_back(object, *place);
        }
        make_anew(world, object, values.components_of(part));
    }
    world.flush();
    hand_over_objects(world, instance.entities.front(), source_.map, fresh);
    for (const auto& [object, place] : moved) world.set(object, place);
}

} // namespace keel::tilemap
