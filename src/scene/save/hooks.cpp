#include "json/writer.hpp"
#include "scene/save_hooks.hpp"

#include <fmt/core.h>

namespace keel {

TableIndex::TableIndex(const detail::SavedStorage& storage) : places_(storage.ids.next_unused) {
    for (const auto& [types, rows] : storage.tables) {
        for (std::size_t row = 0; row < rows->size(); ++row)
            places_[rows->entities()[row].id()] = {rows->entities()[row], rows.get(), row};
    }
}

void* TableIndex::find(Entity entity, const ComponentType& type) const {
    if (!is_alive(entity)) return nullptr;
    const Place& place = place_of(entity);
    std::byte* column = place.rows->data_of(type);
    return column ? column + place.row * type.size : nullptr;
}

std::vector<std::int64_t> to_runs(std::span<const Entity> entities) {
    std::vector<std::int64_t> runs;
    std::int64_t next_id = 0;
    for (const Entity entity : entities) {
        if (runs.empty() || entity.id() != next_id || entity.generation() != runs[runs.size() - 2])
            runs.insert(runs.end(), {entity.id() - next_id, entity.generation(), 0});
        ++runs.back();
        next_id = std::int64_t{entity.id()} + 1;
    }
    return runs;
}

std::vector<Entity> from_runs(std::span<const std::int64_t> runs, std::size_t most) {
    constexpr std::int64_t END_OF_IDS = Entity::LOCAL_BIT;
    if (runs.size() % 3 != 0) throw Error("a list of entities is not made of triples");
    std::vector<Entity> entities;
    std::int64_t id = 0;
    for (; !runs.empty(); runs = runs.subspan(3)) {
        const std::int64_t count = runs[2];
        if (count < 0 || std::cmp_greater(count, most - entities.size()))
            throw Error(fmt::format("a list has more than {} entities", most));
        if (runs[0] < -id || runs[0] > END_OF_IDS - id - count || !std::in_range<std::uint32_t>(runs[1]))
            throw Error("a list of entities has an id or a generation that is out of range");
        id += runs[0];
        for (const std::int64_t end = id + count; id < end; ++id)
            entities.emplace_back(static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(runs[1]));
    }
    return entities;
}

std::string recipe_of(const Schema& schema, const void* value) {
    json::Writer out;
    out.write(schema, value);
    return out.cut();
}

} // namespace keel
