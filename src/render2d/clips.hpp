#pragma once

#include "transform/pose_cache.hpp"

#include <keel/render2d/clip.hpp>

#include <bitset>
#include <optional>

namespace keel::render2d {

/// Which part of the world each entity may show in, by its own Clip2D and those of its ancestors.
class Clips {
public:
    using Cache = PoseCache<std::optional<Rect>>;

    explicit Clips(World& world) : world_(world), owners_(world.query<Entity, const Clip2D>()) {}

    void begin_pass();
    bool is_empty() const { return is_empty_; }

    std::optional<Rect> of(Entity entity) { return is_empty_ ? std::nullopt : of(entity, cache_); }
    /// The same, for a thread that has a cache of its own.
    std::optional<Rect> of(Entity entity, Cache& cache) const;
    /// Much faster than a lookup, and never wrong when it says no.
    bool may_have_own(Entity entity) const { return owner_ids_[entity.id() % owner_ids_.size()]; }

private:
    ConstWorldRef world_;
    Query<Entity, const Clip2D> owners_;
    bool is_empty_ = true;
    /// By the low bits of the id.
    std::bitset<16384> owner_ids_;
    Cache cache_{std::nullopt};
};

} // namespace keel::render2d
