#include "box2d2/pair_filter.hpp"

#include <algorithm>

namespace keel::physics::box2d {

bool PairFilter::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    const ShapeRecord& first = shape_of(a);
    const ShapeRecord& second = shape_of(b);
    if (first.is_dropped || second.is_dropped || !filters_agree(first, second)) return false;
    // Outside a search, Box2D is asking about a contact that it has.
    if (stage_ == Stage::Adding || moved_proxies(manager_.m_broadPhase).empty()) return true;
    if (stage_ == Stage::Sifting)
        is_wanted_ = true;
    else
        add_found_pairs();
    return false;
}

/// In Box2D's own buffer, since nothing may throw in the middle of a step.
void PairFilter::add_found_pairs() {
    const auto id_at = [&](int32 proxy) { return id_of(fixture_at(manager_.m_broadPhase, proxy)); };
    const std::span<b2Pair> found = take_found_pairs(manager_.m_broadPhase);
    std::size_t wanted = 0;
    stage_ = Stage::Sifting;
    for (b2Pair pair : found) {
        offer(pair);
        if (!std::exchange(is_wanted_, false)) continue;
        if (id_at(pair.proxyIdB) < id_at(pair.proxyIdA)) std::swap(pair.proxyIdA, pair.proxyIdB);
        found[wanted] = pair;
        ++wanted;
    }
    std::ranges::sort(found.first(wanted), {},
                      [&](b2Pair pair) { return std::pair(id_at(pair.proxyIdA), id_at(pair.proxyIdB)); });
    stage_ = Stage::Adding;
    for (const b2Pair pair : found.first(wanted)) offer(pair);
    stage_ = Stage::Idle;
}

void PairFilter::offer(b2Pair pair) {
    const b2BroadPhase& broad_phase = manager_.m_broadPhase;
    manager_.AddPair(broad_phase.GetUserData(pair.proxyIdA), broad_phase.GetUserData(pair.proxyIdB));
}

} // namespace keel::physics::box2d
