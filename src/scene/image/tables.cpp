#include "tables.hpp"

#include <algorithm>

namespace keel::world_image {

using detail::EntityTable;

std::vector<Entity> dead_entities(const EntityTable::Saved& ids) {
    std::vector<Entity> dead;
    auto generation = ids.free_generations.begin();
    for (std::uint32_t id = 0; generation != ids.free_generations.end(); ++id)
        if ((ids.free[id / 64] >> (id % 64) & 1) != 0) dead.emplace_back(id, *generation++);
    for (const std::uint32_t id : ids.retired) dead.emplace_back(id, EntityTable::RETIRED);
    std::ranges::sort(dead);
    return dead;
}

EntityTable::Saved ids_with(std::size_t count, std::span<const Entity> dead) {
    EntityTable::Saved ids{.free = std::vector<std::uint64_t>(count / 64 + 1),
                           .next_unused = static_cast<std::uint32_t>(count)};
    for (const Entity entity : dead) {
        if (entity.generation() == EntityTable::RETIRED) {
            ids.retired.push_back(entity.id());
            continue;
        }
        ids.free[entity.id() / 64] |= std::uint64_t{1} << (entity.id() % 64);
        ids.free_generations.push_back(entity.generation());
    }
    return ids;
}

void append_default_rows(detail::Rows& rows, std::span<const Entity> entities) {
    rows.make_room_for(entities.size());
    for (const Entity entity : entities) {
        const detail::Column* last_made = rows.columns().data();
        try {
            for (const detail::Column& column : rows.columns().subspan(1)) {
                column.type->construct(column.at(rows.size()));
                last_made = &column;
            }
        } catch (...) {
            rows.abandon_next_row(last_made);
            throw;
        }
        rows.entities()[rows.size()] = entity;
        rows.set_size(rows.size() + 1);
    }
}

} // namespace keel::world_image
