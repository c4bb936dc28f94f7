#include <keel/ecs/detail/exposures.hpp>

#include <algorithm>

namespace keel::detail {
namespace {

/// False if it was set already, which costs no locked instruction.
bool set_bit(std::vector<std::uint64_t>& words, std::size_t index) {
    const std::atomic_ref word(words[index / 64]);
    const std::uint64_t bit = std::uint64_t{1} << (index % 64);
    if ((word.load(std::memory_order_relaxed) & bit) != 0) return false;
    word.fetch_or(bit, std::memory_order_relaxed);
    return true;
}

} // namespace

void Exposures::make_room_for(std::size_t id_count) {
    const std::size_t words = std::max(ids_.size(), id_count / 64 + 1);
    groups_.resize(words / 64 + 1);
    ids_.resize(words);
}

void Exposures::add(Entity entity) {
    if (set_bit(ids_, entity.id()) && set_bit(groups_, entity.id() / 64))
        is_empty_.store(false, std::memory_order_relaxed);
}

void Exposures::clear() {
    each_bit(groups_, 0, groups_.size(), [this](std::size_t word) { ids_[word] = 0; });
    std::ranges::fill(groups_, 0);
    is_empty_ = true;
}

} // namespace keel::detail
