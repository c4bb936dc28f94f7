#include "scene_spawner.hpp"

#include "assets/component_checks.hpp"
#include "assets/registry.hpp"
#include "scene/scene_adapter.hpp"

#include <algorithm>

namespace keel {

SceneSpawner::SceneSpawner(World& world, std::shared_ptr<const detail::SceneFile> file,
                           const SceneLoadOptions& options)
    : world_(world),
      file_(std::move(file)),
      parent_(options.parent),
      blueprint_(SceneBlueprint::cached(world, *file_)),
      tree_(blueprint_ ? blueprint_->tree() : SceneTree::of(world, *file_)),
      entities_(world.upcoming_entities(tree_->size())),
      reader_(world, {tree_, entities_, parent_}, &options.python_assets) {
    staged_.expect_entities(entities_.size());
    reader_.read_entities(staged_);
}

void SceneSpawner::check_components() const {
    for (std::size_t i = 0; i < entities_.size(); ++i) {
        for (const auto& [type, value] : staged_.components_of(i))
            detail::check_component(world_, NULL_ENTITY, *type, value);
    }
}

void SceneSpawner::read_resources() {
    const json::Value root = file_->document->root();
    for (const json::Member& member : root.members()) {
        const std::string_view key = member.key.text();
        if (key != "version" && key != "last_id" && key != "resources" && key != "entities")
            unknown_members_.push_back(reader_.keep_unknown(member));
    }
    const json::Value resources = root.find("resources");
    if (!resources) return;
    const SceneTypes& types = scene_types_of(world_);
    std::vector<const TypeInfo*> known(types.resources.size());
    std::ranges::transform(types.resources, known.begin(), &detail::SceneResource::type);
    for (const json::Member& member : resources.members()) {
        // Throws if the name is repeated.
        resources.find(member.key.text());
        const TypeInfo* type = find_type_called(member.key, known, types.renames, false);
        if (type) {
            resources_.push_back({*std::ranges::find(types.resources, type, &detail::SceneResource::type),
                                  type->schema().make()});
        }
        if (!type || reader_.read_value(member.value, type->schema(), resources_.back().value.get()))
            unknown_resources_.push_back(reader_.keep_unknown(member, type));
    }
}

const std::vector<Entity>& SceneSpawner::spawn() {
    detail::Loan* loan = nullptr;
    if (!file_->asset.empty() && !(reader_.names().assets.empty() && tree_->nested().empty())) {
        loan = &world_.ensure_resource<Assets>().registry().loan_to(file_->document->source());
        loan->add_scene(file_);
        loan->add_entities(world_, entities_);
    }
    reader_.load_assets(loan);
    if (!blueprint_) blueprint_ = SceneBlueprint::remember(world_, *file_, tree_, reader_.names());
    SceneAdapters::tell_of_spawn(world_, entities_, staged_, 0);
    for (std::size_t i = 0; i < entities_.size(); ++i)
        world_.commands().spawn_values(staged_.components_of(i));
    if (blueprint_) Origins::of(world_).record(world_, {blueprint_, entities_, parent_});
    reader_.warn_of_omissions();
    return entities_;
}

void SceneSpawner::set_resources() {
    SceneTypes& types = scene_types_of(world_);
    for (const auto& [resource, value] : resources_) {
        resource.set(world_, value.get());
        types.unknown_resources.erase(std::string(resource.type->schema().name));
    }
    for (const UnknownData& data : unknown_resources_)
        types.unknown_resources[std::string(data.name())] = data;
    for (const UnknownData& data : unknown_members_) types.unknown_members[std::string(data.name())] = data;
}

} // namespace keel
