#include <keel/core/error.hpp>
#include <keel/ecs/detail/entity_table.hpp>

namespace keel::detail {

Entity EntityTable::reserve_unused() {
    if (next_unused_ == std::numeric_limits<std::uint32_t>::max())
        throw Error("the world has run out of entity ids");
    return {next_unused_++, 0};
}

void EntityTable::make_slots() {
    slots_.resize(next_unused_);
    free_.resize(next_unused_ / 64 + 1);
}

bool EntityTable::is_pending(Entity entity) const {
    const std::uint32_t id = entity.id();
    if (id == 0 || id >= next_unused_) return false;
    if (id >= slots_.size()) return entity.generation() == 0;
    const bool is_free = (free_[id / 64] >> (id % 64) & 1) != 0;
    return !is_free && slots_[id].generation == entity.generation() && slots_[id].archetype == NOWHERE;
}

std::vector<Entity> EntityTable::upcoming(std::size_t count) const {
    std::vector<Entity> entities;
    entities.reserve(count);
    const std::size_t reused = std::min(count, free_count_);
    for (std::size_t at = first_free_word_; entities.size() < reused; ++at) {
        for (std::uint64_t word = free_[at]; word != 0 && entities.size() < reused; word &= word - 1) {
            const std::uint32_t id = lowest_id(at, word);
            entities.emplace_back(id, slots_[id].generation);
        }
    }
    for (std::uint32_t id = next_unused_; entities.size() < count; ++id) entities.emplace_back(id, 0);
    return entities;
}

} // namespace keel::detail
