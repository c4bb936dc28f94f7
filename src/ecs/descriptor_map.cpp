#include <keel/ecs/detail/descriptor_map.hpp>

#include <utility>

namespace keel::detail {

void AddressIndex::insert(const void* key, void* value) {
    const auto place = [this](Entry entry) {
        std::size_t at = home_of(entry.key);
        while (entries_[at].key) at = (at + 1) & mask_;
        entries_[at] = entry;
    };
    // At a quarter full, nearly every lookup hits on its first probe.
    if ((size_ + 1) * 4 > entries_.size()) {
        const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(entries_.size() * 2));
        mask_ = entries_.size() - 1;
        for (const Entry& entry : old) {
            if (entry.key) place(entry);
        }
    }
    place({key, value});
    ++size_;
}

} // namespace keel::detail
