#pragma once

#include <keel/ecs/entity.hpp>

#include <utility>
#include <vector>

namespace keel::physics {

/// The pairs of colliders whose contact has begun and not ended. Sorted arrays, because every snapshot copies
/// them, and a tick's changes come as one sorted batch.
class Touching {
public:
    using Pair = std::pair<Entity, Entity>;

    struct Entry {
        /// The lower entity comes first.
        Pair pair{};
        /// Remembered, because the end may come after a despawn.
        Entity body_a{};
        Entity body_b{};
        /// At how many places they touch.
        int places = 0;
    };

    /// By ascending pair.
    const std::vector<Entry>& entries() const { return entries_; }
    /// By ascending id.
    std::vector<Entity> others_of(Entity collider) const;
    Entry* find(const Pair& pair);

    // A batch comes by ascending pair, and shows once it is committed.

    /// After this, a batch of so many pairs cannot fail.
    void reserve(std::size_t count);
    Entry& add(const Entry& entry) { return added_.emplace_back(entry); }
    /// It has no places left.
    void drop(const Entry& entry) { dropped_.emplace_back(entry.pair.second, entry.pair.first); }
    void commit();

    void shrink_to_fit() { *this = Touching(*this); }

private:
    std::vector<Entry> entries_;
    /// The same pairs, with the higher entity first.
    std::vector<Pair> reversed_;
    std::vector<Entry> added_;
    std::vector<Pair> dropped_;
};

} // namespace keel::physics
