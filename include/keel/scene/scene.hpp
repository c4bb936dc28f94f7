// Worlds and prefabs as JSON files. docs/scenes.md gives the format.
#pragma once

#include <keel/ecs/world.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace keel {

class Assets;

namespace detail {
struct SceneFile;
}

/// The newest version that is read. A scene that holds no prefab is written as version 2.
inline constexpr int SCENE_VERSION = 3;

/// A parsed scene file, which any world can spawn any number of times. It is cheap to copy, and is also an
/// asset type. The default one is empty.
class Scene {
public:
    Scene() = default;
    /// Checks the syntax and the version. `source` begins every error.
    explicit Scene(std::string text, std::string source = "scene");

    static void keel_on_register(Assets& assets);
    /// Keeps an edit that could not be spawned from replacing the last good version.
    void keel_check_reload(World& world) const;

private:
    friend struct detail::SceneFile;

    std::shared_ptr<const detail::SceneFile> file_;
};

/// Python Keel's files hold numbers in place of assets. These tables give each number an asset's name.
struct PythonAssets {
    using Names = std::map<std::int64_t, std::string>;

    Names textures{};
    Names meshes{};
    Names materials{};
    Names fonts{};
    Names sounds{};
};

struct SceneLoadOptions {
    /// Becomes the parent of every entity that has none in the scene.
    Entity parent{};
    PythonAssets python_assets{};
};

struct SceneSaveOptions {
    /// Saves only these and their descendants, and no resources: a prefab.
    std::optional<std::vector<Entity>> entities{};
    /// Saves what `spawn_scene` made of a prefab with one root as that prefab's name, with overrides.
    bool link_prefabs = false;
};

struct SceneSaveReport {
    /// All that the file lacks: the names of component and resource types, "a field of TYPE", "an entity that
    /// TYPE refers to", and "queued commands".
    std::vector<std::string> left_out{};
};

/// Saves the world as of its last flush, atomically. What it leaves out is also logged as a warning. It
/// throws, and the old file stays, rather than write one that could not be loaded.
SceneSaveReport save_scene(const World& world, const std::filesystem::path& path,
                           const SceneSaveOptions& options = {});

/// Adds the file's entities to the world, sets its resources, and flushes. Returns the entities in file
/// order, and then the rest of its prefabs'. If it throws, nothing was loaded.
std::vector<Entity> load_scene(World& world, const std::filesystem::path& path,
                               const SceneLoadOptions& options = {});

/// For prefabs. Like `World::spawn`, it only queues the entities, so it can be called in a loop over a query.
/// It ignores the scene's resources. If it throws, nothing was queued.
std::vector<Entity> spawn_scene(World& world, const Scene& scene, const SceneLoadOptions& options = {});

/// Ends the instance of a scene that `entity` is a part of. Its entities no longer follow the file, and are
/// saved whole. It is for a level that has ended but has left some behind, such as the player.
void detach_scene(World& world, Entity entity);

namespace detail {

struct SceneResource {
    const TypeInfo* type = nullptr;
    /// Moves from `value`.
    void (*set)(World& world, void* value) = nullptr;
};

void register_scene_resource(World& world, const SceneResource& resource);
void rename_type(World& world, const Schema& type, std::string old_name);
void rename_field(World& world, const Schema& type, std::string old_name, std::string_view new_name);

} // namespace detail

/// Makes scenes keep resource `T`. Loading assigns to the resource, or inserts it if there is none.
template <ReflectedStruct T>
    requires std::is_default_constructible_v<T>
void register_scene_resource(World& world) {
    const auto set = [](World& target, void* value) {
        target.ensure_resource<T>() = std::move(*static_cast<T*>(value));
    };
    detail::register_scene_resource(world, {&resource_type<T>, set});
}

/// Opens scenes, saved games and `Saved` files from when `T`, a component, a resource or a variant's
/// alternative, had another name.
template <ReflectedStruct T>
void rename_type(World& world, std::string old_name) {
    detail::rename_type(world, schema_of<T>(), std::move(old_name));
}

/// Opens scenes, saved games and `Saved` files from when a field of `T` had another name.
template <ReflectedStruct T>
void rename_field(World& world, std::string old_name, std::string_view new_name) {
    detail::rename_field(world, schema_of<T>(), std::move(old_name), new_name);
}

} // namespace keel
