#include "assets/registry.hpp"
#include "ecs/running_world.hpp"
#include "scene/scene_writer.hpp"
#include "scene_path.hpp"
#include "scene_spawner.hpp"

#include <keel/assets/files.hpp>

#include <fmt/core.h>

namespace keel {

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
    assets.add_loader<Scene>({".json"}, [](LoadContext& file) {
        Scene scene(std::string(file.text()), file.path().string());
        scene.is_asset_ = true;
        return scene;
    });
}

void Scene::keel_check_reload(World& world) const {
    const SceneLoadOptions options;
    SceneSpawner spawner(world, *this, options);
    spawner.read_entities();
    spawner.check_components();
    // What the earlier versions loaded stays for as long as this one.
    if (is_asset_) world.resource<Assets>().registry().loan_to(document_->source()).add_scene(document_);
}

SceneSaveReport save_scene(const World& world, const std::filesystem::path& path,
                           const SceneSaveOptions& options) {
    const detail::RunningWorld running(&world);
    return write_scene_file(world, scene_path_to_save(world, path), options);
}

std::vector<Entity> spawn_scene(World& world, const Scene& scene, const SceneLoadOptions& options) {
    SceneSpawner spawner(world, scene, options);
    spawner.read_entities();
    return spawner.spawn();
}

std::vector<Entity> load_scene(World& world, const std::filesystem::path& path,
                               const SceneLoadOptions& options) {
    const detail::RunningWorld running(&world);
    const std::filesystem::path file = scene_path_to_load(world, path);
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
