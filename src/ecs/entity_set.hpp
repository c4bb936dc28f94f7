#pragma once

#include <keel/ecs/detail/storage.hpp>

#include <bit>

namespace keel::detail {

/// Calls `visit` with the index of each bit that is set, from the lowest.
template <class Visit>
void each_bit(std::uint64_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

/// Living entities, one bit each. It is good until the next flush.
class EntitySet {
public:
    explicit EntitySet(const Storage& storage) : storage_(storage) {}

    /// Empties it, with room for all that are alive.
    void reset() {
        words_[0].assign(storage_.entities.slots().size() / 64 + 1, 0);
        words_[1].assign(storage_.local_entities.slots().size() / 64 + 1, 0);
    }
    void add(Entity entity) { words_[entity.is_local()][entity.index() / 64] |= bit_of(entity); }
    void remove(Entity entity) { words_[entity.is_local()][entity.index() / 64] &= ~bit_of(entity); }
    bool contains(Entity entity) const {
        return (words_[entity.is_local()][entity.index() / 64] & bit_of(entity)) != 0;
    }

    /// By ascending id.
    template <class Visit>
    void each(Visit visit) const {
        each_of_side(words_[0], storage_.entities, 0, visit);
        each_of_side(words_[1], storage_.local_entities, Entity::LOCAL_BIT, visit);
    }

private:
    static std::uint64_t bit_of(Entity entity) { return std::uint64_t{1} << (entity.index() % 64); }

    template <class Visit>
    static void each_of_side(const std::vector<std::uint64_t>& words, const EntityTable& table,
                             std::uint32_t side_bit, Visit& visit) {
        for (std::size_t word = 0; word < words.size(); ++word) {
            each_bit(words[word], [&](std::size_t bit) {
                const auto index = static_cast<std::uint32_t>(word * 64 + bit);
                visit(Entity(index | side_bit, table.slots()[index].generation));
            });
        }
    }

    const Storage& storage_;
    /// The simulation's, and the local ones.
    std::array<std::vector<std::uint64_t>, 2> words_;
};

} // namespace keel::detail
