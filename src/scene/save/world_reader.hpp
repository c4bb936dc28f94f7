#pragma once

#include "origins/patch.hpp"
#include "scene/saved_world.hpp"
#include "value_reader.hpp"

#include <deque>

namespace keel {

/// Reads a saved world into a snapshot, and into what is left to do once that is restored. Whatever a restore
/// takes for granted is checked here.
class WorldReader {
public:
    WorldReader(World& world, const std::shared_ptr<const json::Document>& document, const GameStart& start);

    Snapshot snapshot() const { return detail::SnapshotContents::wrap(contents_); }
    /// Before the restore: the local components that are the player's own keep the values that they have now.
    void keep_players_own() const;
    /// After the restore: brings instances up to their files as those are now, and hands over what is
    /// unknown.
    void finish();
    const std::set<std::string>& unknown_fields() const { return values_.unknown_fields(); }

private:
    struct ReadInstance {
        const Patch* patch = nullptr;
        std::vector<Entity> old_entities{};
        Instance instance{};
        /// In `bases_`.
        std::size_t first = 0;
    };
    struct Packed {
        const ComponentPacker* packer = nullptr;
        Entity entity{};
        BoxedValue value{nullptr, nullptr};
    };
    struct ReadTable {
        std::vector<Entity> entities{};
        json::Value columns{};
        /// One for each column, or null.
        TypeList types{};
    };

    void take_id(Entity entity, json::Value where);
    void read_ids();
    void list_tables();
    Patch read_file(json::Value file);
    void read_instances();
    Entity take_new_id();
    detail::Rows& rows_for(TypeList types, std::span<const Entity> entities);
    void read_table(const ReadTable& table);
    void read_column(json::Member column, const ComponentType* type, std::span<const Entity> entities,
                     std::byte* values);
    void read_unknown_components(const TableIndex& tables);
    void read_resources();
    void read_events();
    void read_modules();
    void read_backlogs();
    void add_spare_backlogs();
    void check_components(const TableIndex& tables) const;
    void spend(std::size_t count);

    World& world_;
    const json::Value root_;
    const GameStart& start_;
    const SaveHooks& hooks_;
    SavedValueReader values_;
    std::shared_ptr<detail::SnapshotContents> contents_ = std::make_shared<detail::SnapshotContents>();

    /// By id.
    std::vector<bool> is_taken_;
    /// By descending id.
    std::vector<Entity> dead_;
    std::vector<ReadTable> tables_;
    std::map<TypeList, std::shared_ptr<detail::Rows>> rows_;
    std::size_t table_bytes_ = 0;
    /// Of the entities that lists of instances and unseen changes may yet name.
    std::size_t budget_ = 4 * MAX_SAVED_ENTITIES;

    std::deque<Patch> patches_;
    /// Only those that have gained or lost something.
    std::vector<ReadInstance> instances_;
    /// They are alive in the snapshot, with no components.
    std::vector<Entity> new_entities_;
    BaseValues bases_;
    std::vector<Packed> packed_;

    std::map<Entity, UnknownEntityData> unknown_;
    std::map<std::string, UnknownData, std::less<>> unknown_resources_;
    /// Components that the program which saved did not know, and this one does: one an entity.
    StagedValues revived_;
    std::vector<Entity> revived_entities_;
};

} // namespace keel
