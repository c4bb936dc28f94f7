#include "physics/touching.hpp"

#include <algorithm>

namespace keel::physics {

std::vector<Entity> Touching::others_of(Entity collider) const {
    std::vector<Entity> others;
    for (const Pair& pair : std::ranges::equal_range(reversed_, collider, {}, &Pair::first))
        others.push_back(pair.second);
    const auto lower_of = [](const Entry& entry) { return entry.pair.first; };
    for (const Entry& entry : std::ranges::equal_range(entries_, collider, {}, lower_of))
        others.push_back(entry.pair.second);
    return others;
}

Touching::Entry* Touching::find(const Pair& pair) {
    const auto found = std::ranges::lower_bound(entries_, pair, {}, &Entry::pair);
    return found != entries_.end() && found->pair == pair ? &*found : nullptr;
}

void Touching::reserve(std::size_t count) {
    const auto make_room = [&](auto& list) {
        if (list.size() + count > list.capacity()) list.reserve(list.size() + std::max(count, list.size()));
    };
    make_room(entries_);
    make_room(reversed_);
    make_room(added_);
    make_room(dropped_);
}

void Touching::commit() {
    if (!added_.empty()) {
        const std::ptrdiff_t known = std::ssize(entries_);
        entries_.insert(entries_.end(), added_.begin(), added_.end());
        std::ranges::inplace_merge(entries_, entries_.begin() + known, {}, &Entry::pair);
        for (const Entry& entry : added_) reversed_.emplace_back(entry.pair.second, entry.pair.first);
        std::sort(reversed_.begin() + known, reversed_.end());
        std::ranges::inplace_merge(reversed_, reversed_.begin() + known);
        added_.clear();
    }
    if (!dropped_.empty()) {
        std::erase_if(entries_, [](const Entry& entry) { return entry.places <= 0; });
        std::ranges::sort(dropped_);
        auto next = dropped_.begin();
        std::erase_if(reversed_, [&](const Pair& pair) {
            const bool is_dropped = next != dropped_.end() && *next == pair;
            if (is_dropped) ++next;
            return is_dropped;
        });
        dropped_.clear();
    }
}

} // namespace keel::physics
