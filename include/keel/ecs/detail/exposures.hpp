#pragma once

#include <keel/ecs/entity.hpp>

#include <atomic>
#include <cstdint>
#include <vector>

namespace keel::detail {

/// The entities of one side whose component of one Watched type was handed out for writing, by index. Any
/// number of threads may add to it at once.
class Exposures {
public:
    void make_room_for(std::size_t id_count);
    void add(Entity entity);

    /// The lowest id above `id`, or zero.
    std::size_t next_after(std::size_t id) const;
    void remove(std::size_t id);
    void clear();

private:
    /// Only `set` may be called by several threads at once.
    class Word {
    public:
        Word() = default;
        Word(const Word& other) : bits_(other.bits()) {}

        std::uint64_t bits() const { return bits_.load(std::memory_order_relaxed); }
        /// False if it was set already, which mostly costs no locked instruction.
        bool set(std::uint64_t bit) {
            return (bits() & bit) == 0 && (bits_.fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
        }
        void clear(std::uint64_t bit) { bits_.store(bits() & ~bit, std::memory_order_relaxed); }

    private:
        std::atomic<std::uint64_t> bits_ = 0;
    };

    /// One bit an id, and one bit for each word of those, so that a few ids are found quickly among many.
    std::vector<Word> ids_;
    std::vector<Word> words_;
    std::atomic<std::size_t> count_ = 0;
};

} // namespace keel::detail
