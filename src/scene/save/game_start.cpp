#include "image/known_types.hpp"
#include "scene/saved_world.hpp"
#include "scene_blueprint.hpp"

#include <algorithm>

namespace keel {
namespace {

class SetUpBlueprint final : public Blueprint {
public:
    explicit SetUpBlueprint(const World& world)
        : Blueprint(SET_UP_KIND, "null"), snapshot_(world.snapshot()) {
        for (const auto& instance : world.resource<Origins>().current(world)) {
            // The first part of a map or a model is the entity that the code spawned.
            const bool has_root = instance->blueprint->kind != SceneBlueprint::KIND;
            if (!instance->blueprint->recipe.empty())
                from_files_.insert(instance->entities.begin() + (has_root ? 1 : 0), instance->entities.end());
        }
        for (const detail::SavedStorage::Table& table :
             detail::SnapshotContents::of(snapshot_).storage.tables) {
            for (std::size_t row = 0; row < table.rows->size(); ++row)
                rows_[table.rows->entities()[row]] = {&table, row};
        }
    }

    std::vector<Entity> entities() const {
        std::vector<Entity> all;
        all.reserve(rows_.size());
        for (const auto& [entity, row] : rows_) all.push_back(entity);
        return all;
    }

    std::vector<PartName> parts() const override {
        std::vector<PartName> names;
        names.reserve(rows_.size());
        for (const auto& [entity, row] : rows_) names.push_back({std::to_string(entity.bits())});
        return names;
    }

    void build(const Instance& /*instance*/, StagedValues& values) const override {
        for (const auto& [entity, place] : rows_) {
            const auto [table, row] = place;
            for (const ComponentType* type : table->types) {
                if (!from_files_.contains(entity) && type != &component_type<UnknownEntityData> &&
                    world_image::obstacle_to(*type).empty())
                    values.add_copy(*type, type->size > 0 ? table->rows->data_of(*type) + row * type->size
                                                          : nullptr);
            }
            values.end_entity();
        }
    }

private:
    Snapshot snapshot_;
    /// Their files know them by more than their order.
    std::set<Entity> from_files_;
    std::map<Entity, std::pair<const detail::SavedStorage::Table*, std::size_t>> rows_;
};

} // namespace

std::shared_ptr<const GameStart> GameStart::of(World& world, LoadKind kind) {
    auto start = std::make_shared<GameStart>();
    for (const auto& [info, value] : world.resources()) {
        const auto* type = static_cast<const ResourceType*>(info);
        if (!type->is_local() && type->clone) start->resources.push_back({type, type->clone(value)});
    }
    if (kind == LoadKind::Resume) {
        world.flush();
        const auto blueprint = std::make_shared<const SetUpBlueprint>(world);
        start->entities = {blueprint, blueprint->entities()};
    }
    return start;
}

const void* GameStart::find(const ResourceType& type) const {
    const auto found = std::ranges::find(resources, &type, &detail::SnapshotContents::Resource::type);
    return found == resources.end() ? nullptr : found->value.get();
}

} // namespace keel
