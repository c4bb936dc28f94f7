#include "scene/scene_types.hpp"

#include <keel/transform/hierarchy.hpp>

#include <algorithm>

namespace keel {

SceneTypes& scene_types_of(World& world) {
    if (auto* known = world.get_resource<SceneTypes>()) return *known;
    setup_transforms(world);
    return world.insert_resource(SceneTypes{.importers = transform_importers()});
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
