// Copies the archetypes to and from a snapshot. Entity slots are not saved: the entity columns imply them.
#include "ecs/values.hpp"

#include <keel/ecs/detail/storage.hpp>

#include <algorithm>

namespace keel::detail {
namespace {

/// Rows whose entities are compared at a time, to find those that need their slots written.
constexpr std::size_t BLOCK_ROWS = 256;

} // namespace

SavedStorage Storage::save() const {
    SavedStorage saved{.ids = entities.save()};
    // Empty tables are kept too: in another world, the order of their creation decides that of `each`.
    for (const auto& archetype : std::span(archetypes_).subspan(1)) {
        auto rows = std::make_unique<Rows>(archetype->types());
        if (archetype->size() > 0) rows->make_room_for(archetype->size());
        for (std::size_t index = 0; const Column& from : archetype->rows_.columns())
            copy_values(*from.type, rows->columns()[index++].data, from.data, archetype->size());
        rows->set_size(archetype->size());
        saved.tables.push_back({archetype->types_, std::move(rows)});
    }
    return saved;
}

void Storage::restore(const SavedStorage& saved) {
    std::vector<const Rows*> sources;
    for (const SavedStorage::Table& table : saved.tables) {
        const std::uint32_t index = archetype_of(table.types).index();
        sources.resize(archetypes_.size());
        sources[index] = table.rows.get();
    }
    sources.resize(archetypes_.size());

    entities.restore(saved.ids);
    for (const auto& archetype : archetypes_) {
        if (const Rows* source = sources[archetype->index()]) {
            restore_rows(*archetype, *source);
        } else {
            archetype->rows_.clear();
            ++archetype->version_;
        }
    }
}

void Storage::restore_rows(Archetype& archetype, const Rows& saved) {
    Rows& rows = archetype.rows_;
    const std::size_t old_size = rows.size();
    if (saved.size() > old_size && !rows.has_room_for(saved.size() - old_size))
        grow(archetype, saved.size() - old_size);
    for (const Column& column : rows.columns()) destroy_values(*column.type, column.data, old_size);
    for (const Column& from : saved.columns().subspan(1))
        copy_values(*from.type, find(*from.type)->columns[archetype.index()], from.data, saved.size());
    rows.set_size(saved.size());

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
