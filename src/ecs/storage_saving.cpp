// Copies the archetypes to and from a snapshot. Entity slots are not saved: the entity columns imply them.
#include "values.hpp"

#include <keel/ecs/detail/query_state.hpp>

#include <algorithm>
#include <iterator>

namespace keel::detail {
namespace {

/// Rows whose entities are compared at a time, to find those that need their slots written.
constexpr std::size_t BLOCK_ROWS = 256;

/// Of the same types and size, and with no entities. If a copy throws, those made so far are destroyed.
std::unique_ptr<Rows> copy_components(std::span<const ComponentType* const> types, const Rows& rows) {
    auto copy = std::make_unique<Rows>(types);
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
    const Rows* saved = nullptr;
    /// Of the columns that are not copied as bytes. Those copies can throw, so they are made aside.
    std::unique_ptr<Rows> copies{};
};

SavedStorage Storage::save() const {
    SavedStorage saved{.ids = entities.save()};
    // Tables that are empty now are kept too, for their place in the order.
    for (const Archetype* archetype : std::span(ranked_).first(used_count_)) {
        auto rows = copy_components(archetype->types(), archetype->rows_);
        std::ranges::copy(archetype->entities(), rows->entities());
        saved.tables.push_back({archetype->types_, std::move(rows)});
    }
    return saved;
}

void Storage::restore(const SavedStorage& saved, const std::function<void()>& before_change) {
    std::vector<Incoming> tables;
    for (const auto& [types, rows] : saved.tables) {
        Archetype& archetype = archetype_of(types);
        if (rows->size() > archetype.size() && !archetype.rows_.has_room_for(rows->size() - archetype.size()))
            grow(archetype, rows->size() - archetype.size());
        std::vector<const ComponentType*> fallible;
        std::ranges::copy_if(types, std::back_inserter(fallible), &ComponentType::copy);
        tables.push_back(
            {&archetype, rows.get(), fallible.empty() ? nullptr : copy_components(fallible, *rows)});
    }
    entities.make_room_for(saved.ids);
    for (ComponentRecord* record : watched_) record->exposures.make_room_for(saved.ids.next_unused);

    before_change();
    entities.restore(saved.ids);
    for (ComponentRecord* record : watched_) record->exposures.clear();
    // Queries list the unused tables in any order, so these may be out of place even if no rank changes.
    bool is_reordered = tables.size() > used_count_;
    used_count_ = 0;
    for (Incoming& table : tables) {
        restore_rows(table);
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

void Storage::restore_rows(Incoming& incoming) {
    Archetype& archetype = *incoming.archetype;
    const Rows& saved = *incoming.saved;
    Rows& rows = archetype.rows_;
    const std::size_t old_size = rows.size();
    for (const Column& column : rows.columns().subspan(1)) {
        const ComponentType& type = *column.type;
        destroy_values(type, column.data, old_size);
        if (type.copy)
            type.move(column.data, incoming.copies->data_of(type), saved.size());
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
            entities[entity.id()] = {entity.generation(), archetype.index(), static_cast<std::uint32_t>(row)};
        }
    }
    if (is_changed) ++archetype.version_;
}

} // namespace keel::detail
