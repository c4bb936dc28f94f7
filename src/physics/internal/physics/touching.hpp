#pragma once

#include <keel/ecs/entity.hpp>

#include <span>
#include <utility>
#include <vector>

namespace keel::physics {

/// Two colliders that the game has been told touch, and their bodies.
struct TouchingPair {
    /// The lower of the two.
    Entity a{};
    Entity b{};
    Entity body_a{};
    Entity body_b{};
};
KEEL_REFLECT(keel::physics::TouchingPair, a, b, body_a, body_b)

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

    /// Each touches at one place. The list may come from a file, so pairs that cannot be are left out.
    explicit Touching(std::span<const TouchingPair> pairs);

    /// By ascending pair.
    const std::vector<Entry>& entries() const { return entries_; }
    /// By ascending id.
    std::vector<Entity> others_of(Entity collider) const;
    Entry* find(const Pair& pair);

    // A batch comes by ascending pair, and shows once it is committed.

    /// After this, a batch of so many pairs cannot fail.
    void reserve(std::size_t count, std::vector<TouchingPair>& listed);
    Entry& add(const Entry& entry) { return added_.emplace_back(entry); }
    /// It has no places left.
    void drop(const Entry& entry) { dropped_.emplace_back(entry.pair.second, entry.pair.first); }
    /// Also brings `listed` up to date, which needs no memory if `reserve` was given it.
    void commit(std::vector<TouchingPair>& listed);

private:
    std::vector<Entry> entries_;
    /// The same pairs, with the higher entity first.
    std::vector<Pair> reversed_;
    std::vector<Entry> added_;
    std::vector<Pair> dropped_;
};

} // namespace keel::physics
