// The shape of a world: its component types, its archetypes, and the edges and queries that tie them
// together. storage_changes.cpp moves the rows.
#include "ecs/scope_exit.hpp"
#include "values.hpp"

#include <keel/ecs/detail/query_state.hpp>
#include <keel/ecs/detail/storage.hpp>

#include <algorithm>
#include <map>

namespace keel::detail {

struct Storage::ArchetypeIndex {
    std::map<std::vector<const ComponentType*>, Archetype*> by_types;
};

Storage::Storage(World& owner) : world(&owner), archetype_index_(std::make_unique<ArchetypeIndex>()) {
    archetypes_.push_back(std::make_unique<Archetype>(NOWHERE, std::vector<const ComponentType*>{}));
    // With a record of its own, the entity column is fetched like any other.
    record_of(component_type<Entity>);
}

Storage::~Storage() = default;

ComponentRecord& Storage::record_of(const ComponentType& type) {
    if (ComponentRecord* known = find(type)) return *known;
    check_outside_par_each("a first use of a component type");
    auto made = std::make_unique<ComponentRecord>();
    made->type = &type;
    made->order = records().size();
    made->columns.resize(archetypes_.size());
    made->lent.resize(archetypes_.size());
    if (type.is_watched) {
        made->exposures[0].make_room_for(entities.id_count());
        made->exposures[1].make_room_for(local_entities.id_count());
    }
    make_room_for_one(watched_);
    ComponentRecord& record = components_.insert(type, std::move(made));
    if (type.is_watched) watched_.push_back(&record);
    if (type.on_register) type.on_register(*world);
    return record;
}

Archetype& Storage::archetype_of(std::span<const ComponentType* const> types) {
    for (const ComponentType* type : types) record_of(*type);
    std::vector<const ComponentType*> sorted(types.begin(), types.end());
    std::ranges::sort(sorted, {}, [this](const ComponentType* type) { return find(*type)->order; });
    Archetype*& archetype = archetype_index_->by_types[sorted];
    if (!archetype) archetype = &create_archetype(std::move(sorted));
    return *archetype;
}

Archetype& Storage::create_archetype(std::vector<const ComponentType*> types) {
    const auto index = static_cast<std::uint32_t>(archetypes_.size());
    auto made = std::make_unique<Archetype>(index, std::move(types));
    // With room for a row, a null column can only mean that the type is absent.
    made->rows_.make_room_for(1);
    for (const auto& record : records()) {
        record->columns.resize(index + 1);
        record->lent.resize(index + 1);
    }
    for (const auto& state : queries_.values()) state->make_room_for_offer();
    make_room_for_one(ranked_);

    // Nothing fails after this line.
    Archetype& archetype = *archetypes_.emplace_back(std::move(made));
    if (!archetype.is_local()) {
        archetype.rank_ = ranked_.size();
        ranked_.push_back(&archetype);
    }
    publish_columns(archetype);
    archetype.has_remove_hooks_ = std::ranges::any_of(
        hooked_on_remove_, [index](const ComponentRecord* record) { return record->columns[index]; });
    for (const auto& state : queries_.values()) state->offer(archetype);
    return archetype;
}

void Storage::rank_next(Archetype& archetype) {
    for (const auto& state : queries_.values()) state->promote(archetype, used_count_);
    swap_ranks(archetype, *ranked_[used_count_++]);
}

void Storage::swap_ranks(Archetype& one, Archetype& other) {
    std::swap(ranked_[one.rank_], ranked_[other.rank_]);
    std::swap(one.rank_, other.rank_);
}

Entity Storage::lowest_in(const Archetype& archetype) const {
    // The search goes on from where the last one ended, but never takes longer than reading the table would.
    const std::span<const Slot> slots = (archetype.is_local() ? local_entities : entities).slots();
    const std::size_t floor = archetype.id_floor_.load(std::memory_order_relaxed);
    const auto nearby = slots.subspan(floor, std::min(archetype.size(), slots.size() - floor));
    const auto found = std::ranges::find(nearby, archetype.index(), &Slot::archetype);
    const Entity lowest = found != nearby.end() ? archetype.entities()[found->row]
                                                : std::ranges::min(archetype.entities(), {}, &Entity::id);
    archetype.id_floor_.store(lowest.index(), std::memory_order_relaxed);
    return lowest;
}

void Storage::make_slots(Side side) {
    EntityTable& table = table_of(side);
    for (ComponentRecord* record : watched_)
        record->exposures[side != Side::Simulation].make_room_for(table.id_count());
    table.make_slots();
}

void Storage::grow(Archetype& archetype, std::size_t count) {
    const ScopeExit publish([&] { publish_columns(archetype); });
    archetype.rows_.make_room_for(count);
}

void Storage::shrink_to_fit() {
    entities.shrink_to_fit();
    local_entities.shrink_to_fit();
    for (const auto& archetype : std::span(archetypes_).subspan(1)) {
        const ScopeExit publish([&] { publish_columns(*archetype); });
        archetype->rows_.shrink_to_fit();
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes the records.
void Storage::publish_columns(const Archetype& archetype) {
    const std::span<const Column> columns = archetype.rows_.columns();
    for (const ComponentType* type : archetype.types()) {
        if (type->size == 0) find(*type)->columns[archetype.index()] = columns[0].data;
    }
    for (const Column& column : columns) find(*column.type)->columns[archetype.index()] = column.data;
}

ComponentRecord::Edge Storage::create_edge(ComponentRecord& record, std::uint32_t from) {
    std::vector<const ComponentType*> types = archetypes_[from]->types_;
    const bool is_gained = std::erase(types, record.type) == 0;
    if (is_gained) types.push_back(record.type);
    Archetype& to = archetype_of(types);

    // A tag has no column, which leaves its place one past the last.
    const std::span<const Column> columns = (is_gained ? to : *archetypes_[from]).rows_.columns();
    const auto place = std::ranges::find(columns, record.type, &Column::type) - columns.begin();
    record.edges.resize(archetypes_.size());
    return record.edges[from] = {&to, static_cast<std::size_t>(place)};
}

QueryState& Storage::create_query(const QueryShape& shape) {
    check_outside_par_each("a new query");
    auto state = std::make_unique<QueryState>(*this, shape);
    for (const auto& archetype : archetypes_) state->offer(*archetype);
    state->follow_order(ranked_);
    // Registering the query's types may have run code that asked for the same query.
    QueryState* made_meanwhile = queries_.find(shape);
    return made_meanwhile ? *made_meanwhile : queries_.insert(shape, std::move(state));
}

void Storage::add_remove_hook(const ComponentType& type, Hook<ComponentHook> hook) {
    ComponentRecord& record = record_of(type);
    make_room_for_one(hooked_on_remove_);
    record.on_remove.push_back(std::move(hook));
    if (record.on_remove.size() == 1) hooked_on_remove_.push_back(&record);
    for (const auto& archetype : archetypes_) {
        if (record.columns[archetype->index()]) archetype->has_remove_hooks_ = true;
    }
}

void Storage::add_despawn_hook(Hook<DespawnHook> hook) {
    on_despawn_.push_back(std::move(hook));
}

void Storage::clear() {
    on_despawn_.clear();
    for (const auto& record : records()) {
        record->on_add.clear();
        record->on_remove.clear();
        record->on_write.clear();
    }
    for (const auto& archetype : archetypes_) {
        for (const Entity entity : archetype->entities()) table_of(*archetype).release(entity);
        ++archetype->version_;
        archetype->rows_.clear();
    }
}

} // namespace keel::detail
