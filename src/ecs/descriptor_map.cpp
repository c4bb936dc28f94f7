#include <keel/ecs/detail/descriptor_map.hpp>

#include <utility>

namespace keel::detail {

AddressIndex::AddressIndex() : entries_(16) {}

void AddressIndex::insert(const void* key, void* value) {
    constexpr int MAX_EVICTIONS = 32;
    Entry homeless{key, value};
    std::size_t at = home_of(key, 0);
    for (int evictions = 0; evictions < MAX_EVICTIONS; ++evictions) {
        std::swap(homeless, entries_[at]);
        if (!homeless.key) return;
        at = home_of(homeless.key, home_of(homeless.key, 0) == at ? 1 : 0);
    }

    std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(entries_.size() * 2));
    --shift_;
    old.push_back(homeless);
    for (const Entry& entry : old) {
        if (entry.key) insert(entry.key, entry.value);
    }
}

} // namespace keel::detail
