#include "assets/registry.hpp"
#include "ecs/running_world.hpp"
#include "scene/scene_writer.hpp"
#include "scene_path.hpp"
#include "scene_spawner.hpp"

#include <keel/assets/files.hpp>

#include <fmt/core.h>

namespace keel {

namespace {

using detail::SceneFile;

void check_parent(const World& world, Entity parent) {
    if (parent && !world.is_alive(parent) && !world.is_pending(parent))
        throw Error(fmt::format("a scene cannot go under {}, which is not alive", to_string(parent)));
}

} // namespace

std::shared_ptr<const json::Document> SceneFile::parse(std::string text, std::string source) {
    auto document = std::make_shared<const json::Document>(std::move(text), std::move(source));
    const json::Value version = document->root()["version"];
    const int number = version.as<int>();
    if (number > SCENE_VERSION) {
        version.fail(
            fmt::format("this scene is version {}, from a newer Keel; this one reads up to version {}",
                        number, SCENE_VERSION));
    }
    if (number < 1) version.fail_expecting(fmt::format("a version from 1 to {}", SCENE_VERSION));
    document->root()["entities"].expect(json::Kind::Array);
    return document;
}

std::shared_ptr<const SceneFile> SceneFile::load(const World& world, const std::filesystem::path& path) {
    const std::filesystem::path file = scene_path_to_load(world, path);
    return std::make_shared<const SceneFile>(
        SceneFile{.document = parse(read_whole_file(file), file.string()),
                  .path = path.is_relative() ? path.generic_string() : ""});
}

Scene::Scene(std::string text, std::string source)
    : file_(std::make_shared<const SceneFile>(
          SceneFile{SceneFile::parse(std::move(text), std::move(source))})) {}

void Scene::keel_on_register(Assets& assets) {
    assets.add_loader<Scene>({".json"}, [](LoadContext& file) {
        Scene scene;
        scene.file_ = std::make_shared<const SceneFile>(
            SceneFile{SceneFile::parse(std::string(file.text()), file.path().string()), file.name()});
        return scene;
    });
}

void Scene::keel_check_reload(World& world) const {
    if (!file_) return;
    SceneSpawner(world, file_, {}).check_components();
    // What the earlier versions loaded stays for as long as this one.
    if (!file_->asset.empty())
        world.resource<Assets>().registry().loan_to(file_->document->source()).add_scene(file_);
}

SceneSaveReport save_scene(const World& world, const std::filesystem::path& path,
                           const SceneSaveOptions& options) {
    const detail::RunningWorld running(&world);
    return write_scene_file(world, scene_path_to_save(world, path), options);
}

std::vector<Entity> spawn_scene(World& world, const Scene& scene, const SceneLoadOptions& options) {
    check_parent(world, options.parent);
    const auto& file = SceneFile::of(scene);
    return file ? SceneSpawner(world, file, options).spawn() : std::vector<Entity>();
}

void detach_scene(World& world, Entity entity) {
    Origins& origins = Origins::of(world);
    for (const auto& instance : origins.current(world)) {
        if (SceneBlueprint::of(*instance) && std::ranges::count(instance->entities, entity) > 0)
            origins.forget(world, SceneBlueprint::KIND, instance->entities.front());
    }
}

std::vector<Entity> load_scene(World& world, const std::filesystem::path& path,
                               const SceneLoadOptions& options) {
    const detail::RunningWorld running(&world);
    const std::shared_ptr<const SceneFile> file = SceneFile::load(world, path);
    // So that the flush below is allowed, and any error from it is the scene's own.
    world.flush();

    check_parent(world, options.parent);
    SceneSpawner spawner(world, file, options);
    spawner.read_resources();
    const std::vector<Entity>& entities = spawner.spawn();
    try {
        world.flush();
    } catch (const std::exception& refusal) {
        for (const Entity entity : entities) world.despawn(entity);
        world.flush();
        throw Error(fmt::format("{}: {}", file->document->source(), refusal.what()));
    }
    spawner.set_resources();
    return entities;
}

} // namespace keel
