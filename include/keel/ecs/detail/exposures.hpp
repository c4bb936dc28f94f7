#pragma once

#include <keel/ecs/entity.hpp>

#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace keel::detail {

/// The entities whose component of one Watched type was handed out for writing since the last flush. Any
/// number of threads may add to it.
class Exposures {
public:
    void make_room_for(std::size_t id_count);
    void add(Entity entity);

    /// Visits the ids in ascending order, then forgets all, even those that `visit` added.
    template <class Visitor>
    void drain(Visitor visit) {
        if (is_empty_.load(std::memory_order_relaxed)) return;
        each_bit(groups_, 0, groups_.size(),
                 [&](std::size_t word) { each_bit(ids_, word, word + 1, visit); });
        clear();
    }
    void clear();

private:
    template <class Visitor>
    static void each_bit(const std::vector<std::uint64_t>& words, std::size_t first, std::size_t last,
                         Visitor visit) {
        for (std::size_t at = first; at < last; ++at) {
            for (std::uint64_t word = words[at]; word != 0; word &= word - 1)
                visit(at * 64 + static_cast<std::size_t>(std::countr_zero(word)));
        }
    }

    /// One bit an id, and one bit for each word of those, so that a few ids are found quickly among many.
    std::vector<std::uint64_t> ids_;
    std::vector<std::uint64_t> groups_;
    std::atomic<bool> is_empty_ = true;
};

} // namespace keel::detail
