#include "clips.hpp"

namespace keel {

Rect intersection(const Rect& a, const Rect& b) {
    const Vec2 a_end = a.position + a.size;
    const Vec2 b_end = b.position + b.size;
    // Each is tested apart, since min and max would pass over a NaN.
    if (!all(lessThan(a.position, a_end)) || !all(lessThan(b.position, b_end))) return {};
    const Vec2 low = glm::max(a.position, b.position);
    const Vec2 high = glm::min(a_end, b_end);
    return all(lessThan(low, high)) ? Rect{low, high - low} : Rect{};
}

namespace render2d {

void Clips::begin_pass() {
    is_empty_ = owners_.count() == 0;
    if (is_empty_) return;
    cache_.forget();
    owner_ids_.reset();
    for (const auto [entity, clip] : owners_) owner_ids_[entity.id() % owner_ids_.size()] = true;
}

std::optional<Rect> Clips::of(Entity entity, Cache& cache) const {
    return cache.in_world(world_, entity, [this](std::optional<Rect>& clip, Entity level) {
        if (const auto* own = world_->get<Clip2D>(level))
            clip = clip ? intersection(*clip, own->rect) : own->rect;
    });
}

} // namespace render2d
} // namespace keel
