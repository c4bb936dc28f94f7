#include "prefab_links.hpp"

#include <keel/assets/files.hpp>

#include <algorithm>
#include <ranges>

namespace keel {
namespace {

PrefabLink link_of(const SceneTree::Nested& inner, const Instance& outer) {
    PrefabLink link{.asset = inner.asset, .tree = inner.tree, .root = inner.root};
    for (const std::size_t place : inner.places)
        link.entities.push_back(place == NO_PART ? NULL_ENTITY : outer.entities[place]);
    return link;
}

} // namespace

PrefabLinks::PrefabLinks(World& world, const std::filesystem::path& path,
                         const std::function<bool(Entity)>& is_saved, bool links_spawned)
    : world_(world) {
    const auto* origins = world.get_resource<Origins>();
    if (!origins) return;
    std::map<const SceneBlueprint*, bool> is_of_path;
    for (const auto& instance : origins->current(world)) {
        const SceneBlueprint* blueprint = SceneBlueprint::of(*instance);
        if (!blueprint || std::ranges::none_of(instance->entities, is_saved)) continue;
        const SceneTree& tree = *blueprint->tree();
        const auto [of_path, is_new] = is_of_path.try_emplace(blueprint);
        std::error_code absent;
        if (is_new) of_path->second = std::filesystem::equivalent(tree.document()->source(), path, absent);
        if (of_path->second) overwritten_ = instance;

        const bool may_link = links_spawned && !of_path->second && !blueprint->file().asset.empty();
        if (const std::size_t root = may_link ? tree.single_root() : NO_PART; root != NO_PART) {
            link(instance->entities[root],
                 {.asset = blueprint->file().asset,
                  .tree = blueprint->tree(),
                  .entities = instance->entities,
                  .root = root},
                 is_saved);
            continue;
        }
        for (const SceneTree::Nested& inner : tree.nested()) {
            // A prefab that is saved over itself would then hold itself.
            if (!std::filesystem::equivalent(inner.tree->document()->source(), path, absent))
                link(instance->entities[inner.part], link_of(inner, *instance), is_saved);
        }
    }
    if (overwritten_) keep_ids();
}

void PrefabLinks::keep_ids() {
    const SceneTree& tree = *SceneBlueprint::of(*overwritten_)->tree();
    const std::span<const json::Value> own = tree.entities();
    last_id_ = tree.document()->root().get<std::int64_t>("last_id", 0);
    for (std::size_t part = 0; part < own.size(); ++part) {
        const auto id = own[part].get<std::int64_t>("id", 0);
        if (id != 0) kept_ids_[overwritten_->entities[part]] = id;
        last_id_ = std::max(last_id_, id);
    }
}

void PrefabLinks::link(Entity holder, PrefabLink link, const std::function<bool(Entity)>& is_saved) {
    link.keys = link.tree->keys();
    // Overrides find their entities by id.
    const auto has_no_id = [&](std::size_t part) {
        return part != link.root && link.keys[part].find('#') != std::string::npos;
    };
    if (!is_saved(holder) ||
        std::ranges::any_of(std::views::iota(std::size_t{0}, link.keys.size()), has_no_id))
        return;
    link.base = std::make_unique<StagedValues>();
    const PythonAssets none;
    SceneReader(world_, {link.tree, link.entities, link.root == NO_PART ? holder : NULL_ENTITY}, &none)
        .read_entities(*link.base);
    for (std::size_t part = 0; part < link.entities.size(); ++part) {
        if (!is_saved(link.entities[part]))
            link.entities[part] = NULL_ENTITY;
        else if (part != link.root)
            nested[link.entities[part]] = {holder, link.keys[part]};
    }
    links[holder] = std::move(link);
}

std::int64_t PrefabLinks::take_id(Entity entity) {
    const auto kept = kept_ids_.find(entity);
    if (kept != kept_ids_.end()) return kept->second;
    if (last_id_ == std::numeric_limits<std::int64_t>::max())
        throw Error("the file has no id left for a new entity");
    return ++last_id_;
}

void PrefabLinks::follow_save(const std::filesystem::path& path,
                              const std::function<std::string(Entity)>& key_of,
                              std::span<const Entity> saved) const {
    if (!overwritten_) return;
    detail::SceneFile file = SceneBlueprint::of(*overwritten_)->file();
    Origins::of(world_).forget(world_, SceneBlueprint::KIND, overwritten_->entities.front());
    if (file.asset.empty() && file.path.empty() && links.empty()) return;
    file.document = detail::SceneFile::parse(read_whole_file(path), file.document->source());
    Instance instance{.blueprint = SceneBlueprint::open(world_, file), .parent = overwritten_->parent};
    std::unordered_map<std::string, Entity> by_key;
    for (const Entity entity : saved) by_key[key_of(entity)] = entity;
    for (const PartName& part : instance.blueprint->parts()) {
        const Entity entity = by_key[part.key];
        instance.entities.push_back(entity.is_local() ? NULL_ENTITY : entity);
    }
    Origins::of(world_).record(world_, std::move(instance));
}

} // namespace keel
