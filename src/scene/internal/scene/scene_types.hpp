#pragma once

#include "json/names.hpp"
#include "scene/unknown_data.hpp"

#include <keel/scene/python_import.hpp>

#include <set>

namespace keel {

struct NamedImporter {
    std::string class_name;
    PythonImporter import;
};

/// A resource: what a world has been told about reading scenes, and what it keeps from those that it read.
struct SceneTypes {
    json::Renames renames{};
    std::vector<detail::SceneResource> resources{};
    std::vector<NamedImporter> importers{};

    /// By name. A later scene's take the place of an earlier one's.
    std::map<std::string, UnknownData, std::less<>> unknown_resources{};
    /// The top-level members that the format does not have.
    std::map<std::string, UnknownData, std::less<>> unknown_members{};
    /// So that a prefab warns once, however often it is spawned.
    std::set<std::string> warnings{};
    /// The number of hot reloads that the prefabs' instances have followed.
    std::uint64_t reloads_followed = 0;
    bool is_watching_prefabs = false;

    void warn_once(std::string_view file, std::string_view message);
};

/// Made on first use, along with what every world can load: the transforms.
SceneTypes& scene_types_of(World& world);

/// From now on, instances follow the hot reloads of their prefabs.
void watch_prefabs(World& world);

std::vector<NamedImporter> transform_importers();

} // namespace keel
