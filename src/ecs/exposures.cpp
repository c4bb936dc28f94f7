#include <keel/ecs/detail/exposures.hpp>

#include <bit>

namespace keel::detail {
namespace {

std::uint64_t bit_at(std::size_t index) {
    return std::uint64_t{1} << (index % 64);
}

/// The place of the first bit after `index` in its own word, or zero.
std::size_t next_in_word(const auto& words, std::size_t index) {
    const std::uint64_t above = words[index / 64].bits() >> (index % 64) >> 1;
    return above == 0 ? 0 : index + 1 + static_cast<std::size_t>(std::countr_zero(above));
}

std::size_t first_in_word(const auto& words, std::size_t word) {
    return word * 64 + static_cast<std::size_t>(std::countr_zero(words[word].bits()));
}

} // namespace

void Exposures::make_room_for(std::size_t id_count) {
    if (id_count / 64 < ids_.size()) return;
    words_.resize(id_count / 64 / 64 + 1);
    ids_.resize(id_count / 64 + 1);
}

void Exposures::add(Entity entity) {
    if (!ids_[entity.index() / 64].set(bit_at(entity.index()))) return;
    words_[entity.index() / 64 / 64].set(bit_at(entity.index() / 64));
    count_.fetch_add(1, std::memory_order_relaxed);
}

std::size_t Exposures::next_after(std::size_t id) const {
    if (count_.load(std::memory_order_relaxed) == 0) return 0;
    if (const std::size_t next = next_in_word(ids_, id)) return next;
    if (const std::size_t word = next_in_word(words_, id / 64)) return first_in_word(ids_, word);
    for (std::size_t group = id / 64 / 64 + 1; group < words_.size(); ++group)
        if (words_[group].bits() != 0) return first_in_word(ids_, first_in_word(words_, group));
    return 0;
}

void Exposures::remove(std::size_t id) {
    ids_[id / 64].clear(bit_at(id));
    if (ids_[id / 64].bits() == 0) words_[id / 64 / 64].clear(bit_at(id / 64));
    count_.store(count_.load(std::memory_order_relaxed) - 1, std::memory_order_relaxed);
}

void Exposures::clear() {
    for (std::size_t id = next_after(0); id != 0; id = next_after(id)) remove(id);
}

} // namespace keel::detail
