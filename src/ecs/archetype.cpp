#include <keel/ecs/archetype.hpp>

#include <algorithm>

namespace keel {

Archetype::Archetype(std::uint32_t index, std::vector<const ComponentType*> types)
    : index_(index), types_(std::move(types)), rows_(types_) {}

const void* Archetype::column(const ComponentType& type) const {
    for (const detail::Column& column : rows_.columns()) {
        if (column.type == &type) return column.data;
    }
    const bool is_own_tag = std::ranges::find(types_, &type) != types_.end();
    return is_own_tag ? rows_.entities() : nullptr;
}

} // namespace keel
