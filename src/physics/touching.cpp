#include "physics/touching.hpp"

#include <algorithm>

namespace keel::physics {

Touching::Touching(std::span<const TouchingPair> pairs) {
    for (const auto& [a, b, body_a, body_b] : pairs)
        if (a && a < b) entries_.push_back({{a, b}, body_a, body_b, 1});
    std::ranges::stable_sort(entries_, {}, &Entry::pair);
    entries_.erase(std::ranges::unique(entries_, {}, &Entry::pair).begin(), entries_.end());
    for (const Entry& entry : entries_) reversed_.emplace_back(entry.pair.second, entry.pair.first);
    std::ranges::sort(reversed_);
}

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

void Touching::reserve(std::size_t count, std::vector<TouchingPair>& listed) {
    const auto make_room = [&](auto& list, std::size_t size) {
        if (size + count > list.capacity()) list.reserve(size + std::max(count, size));
    };
    make_room(entries_, entries_.size());
    make_room(reversed_, entries_.size());
    make_room(listed, entries_.size());
    make_room(added_, 0);
    make_room(dropped_, 0);
}

void Touching::commit(std::vector<TouchingPair>& listed) {
    if (added_.empty() && dropped_.empty()) return;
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
    listed.resize(entries_.size());
    std::ranges::transform(entries_, listed.begin(), [](const Entry& entry) {
        return TouchingPair{entry.pair.first, entry.pair.second, entry.body_a, entry.body_b};
    });
}

} // namespace keel::physics
