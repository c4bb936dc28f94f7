#include "scene_blueprint.hpp"

#include "assets/registry.hpp"
#include "json/writer.hpp"
#include "scene/save_hooks.hpp"

#include <keel/core/hash.hpp>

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

/// It is one of the file's own entities, and has no id.
bool is_numbered(const PartName& part) {
    return part.key.starts_with('#') && part.key.find('/') == std::string::npos;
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
    reader.load_assets(
        file.asset.empty() ? nullptr : &world.resource<Assets>().registry().loan_to(file.document->source()));
    reader.warn_of_omissions();
    return made;
}

std::shared_ptr<const Blueprint> SceneBlueprint::open_recipe(World& world, json::Value recipe) {
    const auto [asset, path] = recipe.as<SceneRecipe>();
    if (asset.empty()) return open(world, *detail::SceneFile::load(world, path));
    Assets& assets = world.ensure_resource<Assets>();
    const auto file = detail::SceneFile::of(*assets.get(assets.load_or_throw<Scene>(asset)));
    if (!file) recipe.fail("that scene is empty");
    assets.registry().loan_to(file->document->source()).add_scene(file);
    const auto blueprint = open(world, {file->document, asset});
    // The loan does not know the entities that are being loaded, so the game holds what they use.
    for (const auto& [key, wanted] : blueprint->names_.assets)
        assets.registry().load(wanted.request, detail::LoadMode::Now);
    return blueprint;
}

std::vector<PartName> SceneBlueprint::parts() const {
    std::vector<PartName> names;
    names.reserve(tree_->size());
    for (std::string& key : tree_->keys()) names.push_back({std::move(key)});
    json::Writer text;
    for (std::size_t part = 0; part < tree_->entities().size(); ++part) {
        if (!is_numbered(names[part])) continue;
        text.clear();
        text.copy(tree_->entities()[part]);
        names[part].stamp = static_cast<std::uint32_t>(hash_text(text.text()));
    }
    return names;
}

/// An entity with no id is the one that has the same text, or else the one in its place.
void SceneBlueprint::rekey(std::span<PartName> old) const {
    if (std::ranges::none_of(old, is_numbered)) return;
    std::multimap<std::uint32_t, std::string> by_text;
    for (const PartName& part : parts())
        if (is_numbered(part)) by_text.emplace(part.stamp, part.key);
    std::map<std::string, std::string, std::less<>> new_keys;
    std::set<std::string> taken;
    for (const PartName& part : old) {
        const auto twin = is_numbered(part) ? by_text.lower_bound(part.stamp) : by_text.end();
        if (twin != by_text.end() && twin->first == part.stamp)
            taken.insert(new_keys[part.key] = by_text.extract(twin).mapped());
    }
    for (PartName& part : old) {
        const std::string own = part.key.substr(0, part.key.find('/'));
        if (const auto moved = new_keys.find(own); moved != new_keys.end())
            part.key.replace(0, own.size(), moved->second);
        else if (taken.contains(own))
            part.key.insert(0, "gone ");
    }
}

void SceneBlueprint::build(const Instance& instance, StagedValues& values) const {
    SceneReader(names_, renames_, {tree_, instance.entities, instance.parent}).read_entities(values);
}

} // namespace keel
