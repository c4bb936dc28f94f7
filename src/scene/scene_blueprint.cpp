#include "scene_blueprint.hpp"

#include "scene/save_hooks.hpp"

#include <keel/assets/assets.hpp>

#include <algorithm>

namespace keel {
namespace {

struct SceneRecipe {
    std::string asset{};
    std::string path{};
};
KEEL_REFLECT(SceneRecipe, asset, path)

/// A resource, by the prefabs' names.
struct PrefabBlueprints {
    std::map<std::string, std::weak_ptr<const SceneBlueprint>> by_asset;
};

std::string recipe_for(const detail::SceneFile& file) {
    return file.asset.empty() && file.path.empty() ? "" : recipe_of(SceneRecipe{file.asset, file.path});
}

std::size_t count_known_types(const World& world) {
    return detail::storage_of(world).records().size();
}

} // namespace

SceneBlueprint::SceneBlueprint(World& world, const detail::SceneFile& file,
                               std::shared_ptr<const SceneTree> tree, SceneNames names)
    : Blueprint(KIND, recipe_for(file)),
      file_(file),
      tree_(std::move(tree)),
      names_(std::move(names)),
      renames_(scene_types_of(world).renames),
      known_types_(count_known_types(world)) {}

std::shared_ptr<const SceneBlueprint> SceneBlueprint::cached(World& world, const detail::SceneFile& file) {
    if (file.asset.empty()) return nullptr;
    auto known = world.ensure_resource<PrefabBlueprints>().by_asset[file.asset].lock();
    const bool holds = known && known->file_.document == file.document &&
                       known->known_types_ == count_known_types(world) && known->tree_->is_current(world);
    return holds ? known : nullptr;
}

std::shared_ptr<const SceneBlueprint> SceneBlueprint::remember(World& world, const detail::SceneFile& file,
                                                               std::shared_ptr<const SceneTree> tree,
                                                               const SceneNames& names) {
    // Importers need the world, so what they made cannot be built again.
    const auto is_imported = [](const auto& named) { return named.second.importer != nullptr; };
    if (tree->version() == 1 || std::ranges::any_of(names.components, is_imported)) return nullptr;
    if (file.asset.empty() && file.path.empty() && tree->nested().empty()) return nullptr;
    auto made = std::make_shared<const SceneBlueprint>(world, file, std::move(tree), names);
    watch_prefabs(world);
    if (!file.asset.empty()) world.ensure_resource<PrefabBlueprints>().by_asset[file.asset] = made;
    return made;
}

std::shared_ptr<const SceneBlueprint> SceneBlueprint::open(World& world, const detail::SceneFile& file) {
    if (auto known = cached(world, file)) return known;
    const std::shared_ptr<const SceneTree> tree = SceneTree::of(world, file);
    const std::vector<Entity> stand_ins = world.upcoming_entities(tree->size());
    const PythonAssets none;
    SceneReader reader(world, {tree, stand_ins}, &none);
    StagedValues values;
    reader.read_entities(values);
    auto made = remember(world, file, tree, reader.names());
    if (!made)
        throw Error(file.document->source() +
                    " has components of Python Keel's, so its instances cannot follow it");
    reader.load_assets(nullptr);
    reader.warn_of_omissions();
    return made;
}

std::shared_ptr<const Blueprint> SceneBlueprint::open_recipe(World& world, json::Value recipe) {
    const auto [asset, path] = recipe.as<SceneRecipe>();
    if (asset.empty()) return open(world, *detail::SceneFile::load(world, path));
    Assets& assets = world.ensure_resource<Assets>();
    const auto file = detail::SceneFile::of(*assets.get(assets.load_or_throw<Scene>(asset)));
    if (!file) recipe.fail("that scene is empty");
    return open(world, {file->document, asset});
}

std::vector<PartName> SceneBlueprint::parts() const {
    std::vector<PartName> names;
    names.reserve(tree_->size());
    for (std::string& key : tree_->keys()) names.push_back({std::move(key)});
    return names;
}

void SceneBlueprint::build(const Instance& instance, StagedValues& values) const {
    SceneReader(names_, renames_, {tree_, instance.entities, instance.parent}).read_entities(values);
}

} // namespace keel
