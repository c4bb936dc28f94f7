#include "core/huge_pages.hpp"

#include <keel/core/error.hpp>
#include <keel/ecs/detail/entity_table.hpp>

namespace keel::detail {

EntityTable::EntityTable(Side side)
    : side_bit_(side == Side::Simulation ? 0 : Entity::LOCAL_BIT), slots_(1) {}

Entity EntityTable::reserve_unused() {
    if (next_unused_ == Entity::LOCAL_BIT) throw Error("the world has run out of entity ids");
    return {next_unused_++ | side_bit_, 0};
}

void EntityTable::reserve_slots(std::size_t count) {
    if (count <= slots_.capacity()) return;
    std::vector<Slot> grown;
    reserve_in_huge_pages(grown, std::max(count, slots_.capacity() * 2));
    grown.assign(slots_.begin(), slots_.end());
    slots_ = std::move(grown);
}

void EntityTable::make_slots() {
    reserve_slots(next_unused_);
    free_.resize(next_unused_ / 64 + 1);
    slots_.resize(next_unused_);
}

bool EntityTable::is_pending(Entity entity) const {
    const std::uint32_t id = entity.id() ^ side_bit_;
    if (id == 0 || id >= next_unused_) return false;
    if (id >= slots_.size()) return entity.generation() == 0;
    const bool is_free = (free_[id / 64] >> (id % 64) & 1) != 0;
    return !is_free && slots_[id].generation == entity.generation() && slots_[id].archetype == NOWHERE;
}

void EntityTable::retire(std::uint32_t id) {
    retired_.push_back(id);
}

template <class Visitor>
void EntityTable::each_free(std::size_t count, Visitor visit) const {
    for (std::size_t at = first_free_word_; count > 0; ++at) {
        for (std::uint64_t word = free_[at]; word != 0 && count > 0; word &= word - 1, --count)
            visit(lowest_id(at, word));
    }
}

std::vector<Entity> EntityTable::upcoming(std::size_t count) const {
    std::vector<Entity> entities;
    entities.reserve(count);
    each_free(std::min(count, free_count_),
              [&](std::uint32_t id) { entities.emplace_back(id | side_bit_, slots_[id].generation); });
    for (std::uint32_t id = next_unused_; entities.size() < count; ++id)
        entities.emplace_back(id | side_bit_, 0);
    return entities;
}

EntityTable::Saved EntityTable::save() const {
    Saved saved{.free = free_, .retired = retired_, .next_unused = next_unused_};
    saved.free_generations.reserve(free_count_);
    each_free(free_count_,
              [&](std::uint32_t id) { saved.free_generations.push_back(slots_[id].generation); });
    return saved;
}

void EntityTable::make_room_for(const Saved& saved) {
    reserve_slots(saved.next_unused);
    free_.reserve(saved.next_unused / 64 + 1);
    retired_.reserve(saved.retired.size());
}

void EntityTable::restore(const Saved& saved) {
    free_ = saved.free;
    retired_ = saved.retired;
    first_free_word_ = 0;
    free_count_ = saved.free_generations.size();
    next_unused_ = saved.next_unused;
    make_slots();
    auto generation = saved.free_generations.begin();
    each_free(free_count_, [&](std::uint32_t id) { slots_[id] = {.generation = *generation++}; });
    for (const std::uint32_t id : retired_) slots_[id] = {.generation = RETIRED};
}

} // namespace keel::detail
