#include <keel/ecs/archetype.hpp>

#include <algorithm>

namespace keel {

Archetype::Archetype(std::uint32_t index, std::vector<const ComponentType*> types)
    : index_(index),
      types_(std::move(types)),
      rows_(types_),
      is_local_(std::ranges::count(types_, &component_type<Local>) > 0) {}

void Archetype::lower_id_floor(std::span<const Entity> entities) {
    const std::uint32_t lowest = std::ranges::min(entities, {}, &Entity::id).index();
    if (lowest < id_floor_) id_floor_ = lowest;
}

const void* Archetype::column(const ComponentType& type) const {
    for (const detail::Column& column : rows_.columns()) {
        if (column.type == &type) return column.data;
    }
    const bool is_own_tag = std::ranges::find(types_, &type) != types_.end();
    return is_own_tag ? rows_.entities() : nullptr;
}

} // namespace keel
