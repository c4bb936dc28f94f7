#pragma once

#include <keel/ecs/entity.hpp>
#include <keel/ecs/side.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace keel::detail {

/// The index of an archetype that has no columns and matches no query. Dead and pending entities point at it,
/// which spares every lookup a branch.
inline constexpr std::uint32_t NOWHERE = 0;

struct Slot {
    std::uint32_t generation = 0;
    std::uint32_t archetype = NOWHERE;
    std::uint32_t row = 0;
};

/// Hands out the ids of one side, and knows where each of its entities is stored.
///
/// The lowest free id goes first. That keeps ids dense and mostly in row order, and makes the next id a
/// function of who is alive rather than of the order in which others died.
class EntityTable {
public:
    /// An id that has used up its generations is never used again, so that no handle comes back to life.
    static constexpr std::uint32_t RETIRED = std::numeric_limits<std::uint32_t>::max();

    /// The ids that no entity has.
    struct Saved {
        std::vector<std::uint64_t> free{};
        std::vector<std::uint32_t> free_generations{};
        std::vector<std::uint32_t> retired{};
        std::uint32_t next_unused = 1;
    };

    explicit EntityTable(Side side);

    /// Never changes a slot, so one system may spawn while others look entities up.
    Entity reserve() {
        if (free_count_ == 0) return reserve_unused();
        while (free_[first_free_word_] == 0) ++first_free_word_;
        std::uint64_t& word = free_[first_free_word_];
        const std::uint32_t id = lowest_id(first_free_word_, word);
        word &= word - 1;
        --free_count_;
        return {id | side_bit_, slots_[id].generation};
    }

    void release(Entity entity) {
        const std::uint32_t id = entity.index();
        Slot& slot = slots_[id];
        slot.archetype = NOWHERE;
        if (++slot.generation == RETIRED) [[unlikely]]
            return retire(id);
        free_[id / 64] |= std::uint64_t{1} << (id % 64);
        first_free_word_ = std::min<std::size_t>(first_free_word_, id / 64);
        ++free_count_;
    }

    /// Its archetype is NOWHERE unless `entity` is alive.
    const Slot& find(Entity entity) const {
        // An id of the other side comes out too large.
        const std::uint32_t index = entity.id() ^ side_bit_;
        if (index < slots_.size() && slots_[index].generation == entity.generation()) [[likely]]
            return slots_[index];
        return slots_[0];
    }

    Slot& operator[](Entity entity) { return slots_[entity.index()]; }
    /// By `Entity::index`.
    std::span<const Slot> slots() const { return slots_; }

    /// One more than the highest index that was ever reserved.
    std::size_t id_count() const { return next_unused_; }
    /// Gives every reserved id a slot.
    void make_slots();
    bool is_pending(Entity entity) const;
    /// What the next `count` calls of `reserve` will return.
    std::vector<Entity> upcoming(std::size_t count) const;
    void shrink_to_fit() { slots_.shrink_to_fit(); }

    Saved save() const;
    /// After this, `restore` needs no memory.
    void make_room_for(const Saved& saved);
    /// The slots of the living are left for the caller to write.
    void restore(const Saved& saved);

private:
    static std::uint32_t lowest_id(std::size_t index, std::uint64_t word) {
        return static_cast<std::uint32_t>(index * 64 + static_cast<unsigned>(std::countr_zero(word)));
    }

    Entity reserve_unused();
    void reserve_slots(std::size_t count);
    void retire(std::uint32_t id);
    /// Calls `visit` with the first `count` free ids.
    template <class Visitor>
    void each_free(std::size_t count, Visitor visit) const;

    std::uint32_t side_bit_;
    std::vector<Slot> slots_;
    /// One bit an id.
    std::vector<std::uint64_t> free_;
    std::vector<std::uint32_t> retired_;
    std::size_t first_free_word_ = 0;
    std::size_t free_count_ = 0;
    std::uint32_t next_unused_ = 1;
};

} // namespace keel::detail
