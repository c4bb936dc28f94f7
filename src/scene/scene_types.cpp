#include "scene/scene_types.hpp"

#include "assets/registry.hpp"
#include "scene_blueprint.hpp"

#include <keel/core/log.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {

namespace {

void follow_reloads(World& world) {
    const auto* assets = world.get_resource<Assets>();
    const std::uint64_t reloads = assets ? assets->registry().reload_count() : 0;
    if (reloads > 0 && std::exchange(scene_types_of(world).reloads_followed, reloads) != reloads)
        follow_reloaded_prefabs(world);
}

} // namespace

void SceneTypes::warn_once(std::string_view file, std::string_view message) {
    const auto [warning, is_new] = warnings.insert(fmt::format("{}: {}", file, message));
    if (is_new) log_warning(*warning);
}

SceneTypes& scene_types_of(World& world) {
    if (auto* known = world.get_resource<SceneTypes>()) return *known;
    setup_transforms(world);
    return world.insert_resource(SceneTypes{.importers = transform_importers()});
}

void watch_prefabs(World& world) {
    if (!std::exchange(scene_types_of(world).is_watching_prefabs, true)) world.on_tick_end(follow_reloads);
}

void add_python_importer(World& world, std::string class_name, PythonImporter importer) {
    auto& importers = scene_types_of(world).importers;
    const auto known = std::ranges::find(importers, class_name, &NamedImporter::class_name);
    if (known != importers.end())
        known->import = std::move(importer);
    else
        importers.push_back({std::move(class_name), std::move(importer)});
}

namespace detail {

void register_scene_resource(World& world, const SceneResource& resource) {
    auto& resources = scene_types_of(world).resources;
    if (std::ranges::count(resources, resource.type, &SceneResource::type) == 0)
        resources.push_back(resource);
}

void rename_type(World& world, const Schema& type, std::string old_name) {
    scene_types_of(world).renames.add_type(type, std::move(old_name));
}

void rename_field(World& world, const Schema& type, std::string old_name, std::string_view new_name) {
    scene_types_of(world).renames.add_field(type, std::move(old_name), new_name);
}

} // namespace detail
} // namespace keel
