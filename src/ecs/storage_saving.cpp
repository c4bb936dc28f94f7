// Copies the archetypes to and from a snapshot. Entity slots are not saved: the entity columns imply them.
#include "values.hpp"

#include <keel/ecs/detail/query_state.hpp>

#include <algorithm>
#include <iterator>

namespace keel::detail {
namespace {

/// Rows whose entities are compared at a time, to find those that need their slots written.
constexpr std::size_t BLOCK_ROWS = 256;
/// A shorter table is copied faster than it is found to be unchanged.
constexpr std::size_t SHARED_TABLE_ROWS = 1024;

bool is_made_aside(const ComponentType* type) {
    return type->copy || (type->is_local() && type->size > 0);
}

/// Of the same types and size, and with no entities. If a copy throws, those made so far are destroyed.
std::unique_ptr<Rows> copy_components(std::span<const ComponentType* const> types, const Rows& rows) {
    // No system loops over a copy, and a small block takes several times as long to allocate on a cache line.
    auto copy = std::make_unique<Rows>(types, alignof(std::max_align_t));
    if (rows.size() == 0) return copy;
    copy->make_room_for(rows.size());
    const std::span<const Column> columns = copy->columns();
    std::size_t done = 1;
    try {
        for (; done < columns.size(); ++done)
            copy_values(*columns[done].type, columns[done].data, rows.data_of(*columns[done].type),
                        rows.size());
    } catch (...) {
        for (const Column& column : columns.first(done))
            destroy_values(*column.type, column.data, rows.size());
        throw;
    }
    copy->set_size(rows.size());
    return copy;
}

} // namespace

struct Storage::Incoming {
    Archetype* archetype = nullptr;
    /// Null if the table is as it was saved.
    std::shared_ptr<const Rows> saved{};
    /// Of the columns whose copies can throw, and of the local ones, which take on the present values.
    std::unique_ptr<Rows> copies{};
};

std::shared_ptr<const Rows> Storage::unchanged_copy(const Archetype& archetype) const {
    const Archetype::Copy& copy = archetype.copy_;
    if (archetype.size() < SHARED_TABLE_ROWS || archetype.version_ != copy.version) return nullptr;
    for (const ComponentType* type : archetype.types())
        if (static_cast<Epoch>(find(*type)->lent[archetype.index()]) >= copy.made) return nullptr;
    for (const auto& query : queries_.values())
        if (query->lent(archetype.index()) >= copy.made) return nullptr;
    std::shared_ptr<const Rows> rows = copy.rows.lock();
    const auto is_same = [&](const Column& column) {
        return column.type->is_lent ||
               std::memcmp(column.data, rows->data_of(*column.type), column.stride * archetype.size()) == 0;
    };
    return rows && std::ranges::all_of(archetype.rows_.columns().subspan(1), is_same) ? rows : nullptr;
}

void Storage::remember_copy(const Archetype& archetype, const std::shared_ptr<const Rows>& rows) const {
    if (archetype.size() >= SHARED_TABLE_ROWS) archetype.copy_ = {rows, archetype.version_, epoch};
}

SavedStorage Storage::save() const {
    SavedStorage saved{.ids = entities.save()};
    saved.tables.reserve(used_count_);
    // Tables that are empty now are kept too, for their place in the order.
    for (const Archetype* archetype : std::span(ranked_).first(used_count_)) {
        std::shared_ptr<const Rows> rows = unchanged_copy(*archetype);
        if (!rows) {
            rows = copy_components(archetype->types(), archetype->rows_);
            std::ranges::copy(archetype->entities(), rows->entities());
            remember_copy(*archetype, rows);
        }
        saved.tables.push_back({archetype->types_, std::move(rows)});
    }
    return saved;
}

void Storage::restore(const SavedStorage& saved, bool keeps_local,
                      const std::function<void()>& before_change) {
    std::vector<Incoming> tables;
    tables.reserve(saved.tables.size());
    for (const auto& [types, rows] : saved.tables) {
        Archetype& archetype = archetype_of(types);
        if (unchanged_copy(archetype) == rows) {
            tables.push_back({&archetype});
            continue;
        }
        if (rows->size() > archetype.size() && !archetype.rows_.has_room_for(rows->size() - archetype.size()))
            grow(archetype, rows->size() - archetype.size());
        std::vector<const ComponentType*> aside;
        std::ranges::copy_if(types, std::back_inserter(aside), is_made_aside);
        tables.push_back({&archetype, rows, aside.empty() ? nullptr : copy_components(aside, *rows)});
    }
    entities.make_room_for(saved.ids);
    for (ComponentRecord* record : watched_) record->exposures[0].make_room_for(saved.ids.next_unused);

    before_change();
    next_epoch();
    for (const Incoming& table : tables)
        if (keeps_local) keep_local_values(table);
    entities.restore(saved.ids);
    for (ComponentRecord* record : watched_) record->exposures[0].clear();
    // Queries list the unused tables in any order, so these may be out of place even if no rank changes.
    bool is_reordered = tables.size() > used_count_;
    used_count_ = 0;
    for (Incoming& table : tables) {
        if (table.saved) restore_rows(table);
        is_reordered = is_reordered || table.archetype->rank_ != used_count_;
        swap_ranks(*table.archetype, *ranked_[used_count_++]);
    }
    for (Archetype* unused : std::span(ranked_).subspan(used_count_)) {
        unused->rows_.clear();
        unused->id_floor_ = 0;
        ++unused->version_;
    }
    if (!is_reordered) return;
    for (const auto& state : queries_.values()) state->follow_order(ranked_);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it moves from the tables.
void Storage::keep_local_values(const Incoming& incoming) {
    if (!incoming.copies) return;
    for (const Column& column : incoming.copies->columns().subspan(1)) {
        const ComponentType& type = *column.type;
        if (!type.is_local()) continue;
        const std::vector<std::byte*>& present = find(type)->columns;
        for (std::size_t row = 0; row < incoming.saved->size(); ++row) {
            const Slot& slot = entities.find(incoming.saved->entities()[row]);
            if (!present[slot.archetype]) continue;
            std::byte* value = present[slot.archetype] + slot.row * type.size;
            destroy_values(type, column.at(row), 1);
            move_values(type, column.at(row), value, 1);
        }
    }
}

void Storage::restore_rows(Incoming& incoming) {
    Archetype& archetype = *incoming.archetype;
    const Rows& saved = *incoming.saved;
    Rows& rows = archetype.rows_;
    const std::size_t old_size = rows.size();
    for (const Column& column : rows.columns().subspan(1)) {
        const ComponentType& type = *column.type;
        destroy_values(type, column.data, old_size);
        if (is_made_aside(&type))
            move_values(type, column.data, incoming.copies->data_of(type), saved.size());
        else
            copy_values(type, column.data, saved.data_of(type), saved.size());
    }
    rows.set_size(saved.size());
    archetype.id_floor_ = 0;

    // An entity that is still in its saved row has the right slot already, and most are.
    bool is_changed = saved.size() != old_size;
    for (std::size_t first = 0; first < saved.size(); first += BLOCK_ROWS) {
        const std::size_t last = std::min(first + BLOCK_ROWS, saved.size());
        const std::size_t bytes = (last - first) * sizeof(Entity);
        if (last <= old_size && std::memcmp(rows.entities() + first, saved.entities() + first, bytes) == 0)
            continue;
        is_changed = true;
        for (std::size_t row = first; row < last; ++row) {
            const Entity entity = saved.entities()[row];
            if (row < old_size && rows.entities()[row] == entity) continue;
            rows.entities()[row] = entity;
            entities[entity] = {entity.generation(), archetype.index(), static_cast<std::uint32_t>(row)};
        }
    }
    if (is_changed) ++archetype.version_;
    remember_copy(archetype, incoming.saved);
}

} // namespace keel::detail
