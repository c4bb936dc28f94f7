#pragma once

#include <keel/ecs/entity.hpp>

#include <atomic>
#include <cstdint>
#include <vector>

namespace keel::detail {

/// The entities whose component of one Watched type was handed out for writing, by id. Any number of threads
/// may add to it at once.
class Exposures {
public:
    void make_room_for(std::size_t id_count);
    void add(Entity entity);

    /// The lowest id above `id`, or zero.
    std::size_t next_after(std::size_t id) const;
    void remove(std::size_t id);
    void clear();

private:
    /// One bit an id, and one bit for each word of those, so that a few ids are found quickly among many.
    std::vector<std::uint64_t> ids_;
    std::vector<std::uint64_t> words_;
    std::atomic<std::size_t> count_ = 0;
};

} // namespace keel::detail
