#include "assets/search_folders.hpp"
#include "scene/scene_spawner.hpp"

#include <keel/assets/files.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

/// Where `save_scene` would put it, or else among the assets, or else from the folder of the game.
std::filesystem::path find_scene_file(const World& world, const std::filesystem::path& path) {
    std::vector<std::filesystem::path> folders{""};
    if (const auto* assets = world.get_resource<Assets>())
        folders.insert(folders.end(), assets->folders().begin(), assets->folders().end());
    for (std::filesystem::path& folder : detail::search_folders("")) folders.push_back(std::move(folder));
    const detail::FileSearch search(folders, path);
    if (!search.is_found)
        throw Error(fmt::format("cannot load {}: {}", path.string(), search.describe_miss()));
    return search.tried.back();
}

} // namespace

Scene::Scene(std::string text, std::string source)
    : document_(std::make_shared<const json::Document>(std::move(text), std::move(source))) {
    const json::Value version = document_->root()["version"];
    const int number = version.as<int>();
    if (number > SCENE_VERSION) {
        version.fail(
            fmt::format("this scene is version {}, from a newer Keel; this one reads up to version {}",
                        number, SCENE_VERSION));
    }
    if (number < 1) version.fail_expecting(fmt::format("a version from 1 to {}", SCENE_VERSION));
    document_->root()["entities"].expect(json::Kind::Array);
}

void Scene::keel_on_register(Assets& assets) {
    assets.add_loader<Scene>(
        {".json"}, [](LoadContext& file) { return Scene(std::string(file.text()), file.path().string()); });
}

std::vector<Entity> spawn_scene(World& world, const Scene& scene, const SceneLoadOptions& options) {
    SceneSpawner spawner(world, scene, options);
    spawner.read_entities();
    return spawner.spawn();
}

std::vector<Entity> load_scene(World& world, const std::filesystem::path& path,
                               const SceneLoadOptions& options) {
    const std::filesystem::path file = find_scene_file(world, path);
    const Scene scene(read_whole_file(file), file.string());
    // So that the flush below is allowed, and any error from it is the scene's own.
    world.flush();

    SceneSpawner spawner(world, scene, options);
    spawner.read_entities();
    spawner.read_resources();
    const std::vector<Entity>& entities = spawner.spawn();
    try {
        world.flush();
    } catch (const std::exception& refusal) {
        for (const Entity entity : entities) world.despawn(entity);
        world.flush();
        throw Error(fmt::format("{}: {}", file.string(), refusal.what()));
    }
    spawner.set_resources();
    return entities;
}

} // namespace keel
