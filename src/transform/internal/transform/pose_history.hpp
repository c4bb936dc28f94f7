// Where things appear between two ticks. The previous poses live here, by entity id, so that games need no
// extra component and the simulation cannot see them.
#pragma once

#include "core/float4.hpp"
#include "transform/corrections.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/transform/transform.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace keel {

/// The same turn, within half a turn either way.
inline float shortest_turn(float turn) {
    return std::abs(turn) <= PI ? turn : std::remainder(turn, 2 * PI);
}

/// For Transform2D or Transform3D. Its const calls may be made from many threads at once.
template <class Transform>
class PoseHistory {
public:
    PoseHistory(World& world, bool interpolates, float teleport_distance);

    void set_options(bool interpolates, float teleport_distance);
    bool interpolates() const { return interpolates_; }

    void before_tick();
    /// For a restore: nothing was seen to move from the old world to the new one.
    void forget_moves() { ++tick_; }
    void begin_frame(const RenderState& state, const EventRange<Teleported>& teleports);

    /// One less alpha: how much of the last tick's change is not yet shown.
    float lag() const { return lag_; }
    template <class Vector>
    bool is_jump(Vector move) const {
        return !(dot(move, move) <= longest_move_squared_);
    }

    class Blender;
    /// It is good until the next tick or frame.
    Blender blender() const { return Blender(*this); }

private:
    struct Previous {
        Transform transform;
        std::uint32_t generation = 0;
        std::uint32_t tick = 0;
    };

    /// Returns the highest id for which there was no room, or zero.
    std::uint32_t record_poses();
    Transform blend_large_change(const Transform& before, const Transform& now) const;
    Transform corrected(Entity entity, Transform pose) const;

    ConstWorldRef world_;
    Query<Entity, const Transform> transforms_;
    Corrections<Transform>& corrections_;
    bool interpolates_ = true;
    float longest_move_squared_ = 0;
    /// The most that each number may change by. No teleport stays within these, nor does a turn the long way.
    Transform small_change_;
    std::vector<Previous> previous_;
    std::uint32_t tick_ = 1;
    float lag_ = 0;
};

/// A copy of what blending needs, which a loop can keep in registers.
template <class Transform>
class PoseHistory<Transform>::Blender {
public:
    explicit Blender(const PoseHistory& history)
        : history_(&history),
          previous_(history.previous_.data(), history.lag_ == 0 ? 0 : history.previous_.size()),
          corrected_id_limit_(history.corrections_.id_limit()),
          tick_(history.tick_),
          lag_(simd::splat(history.lag_)) {}

    /// `now`, drawn back towards where the entity was a tick ago. A quaternion is not left of unit length. It
    /// is written in place, since a returned value would be taken apart and put together again.
    [[gnu::always_inline]] void blend(Entity entity, const Transform& now, Transform& blended) const {
        blend_ticks(entity, now, blended);
        if (entity.id() < corrected_id_limit_) [[unlikely]]
            blended = history_->corrected(entity, blended);
    }

private:
    [[gnu::always_inline]] void blend_ticks(Entity entity, const Transform& now, Transform& blended) const {
        if (!has_previous(entity)) {
            blended = now;
            return;
        }

        // Nearly every change is small and leaves the scale alone. Then position and rotation are just
        // numbers to blend, four at a time. The last four overlap those, and cover the rest of the scale.
        const Transform& before = previous_[entity.id()].transform;
        constexpr std::size_t LAST = sizeof(Transform) - sizeof(simd::Float4);
        simd::Int4 is_small = is_small_change(four_of(now, LAST) - four_of(before, LAST), LAST);
        blended.scale = now.scale;
        for (std::size_t at = 0; at < LAST; at += sizeof(simd::Float4)) {
            const simd::Float4 latest = four_of(now, at);
            const simd::Float4 change = latest - four_of(before, at);
            is_small &= is_small_change(change, at);
            simd::store(reinterpret_cast<std::byte*>(&blended) + at, latest - change * lag_);
        }
        if (!simd::all(is_small)) [[unlikely]]
            blended = history_->blend_large_change(before, now);
    }

    bool has_previous(Entity entity) const {
        if (entity.id() >= previous_.size()) return false;
        const Previous& previous = previous_[entity.id()];
        return previous.tick == tick_ && previous.generation == entity.generation();
    }
    static simd::Float4 four_of(const Transform& transform, std::size_t offset) {
        return simd::load(reinterpret_cast<const std::byte*>(&transform) + offset);
    }
    simd::Int4 is_small_change(simd::Float4 change, std::size_t offset) const {
        return simd::abs(change) <= four_of(history_->small_change_, offset);
    }

    const PoseHistory* history_;
    std::span<const Previous> previous_;
    std::size_t corrected_id_limit_;
    std::uint32_t tick_;
    simd::Float4 lag_;
};

} // namespace keel
