// Where things appear between two ticks. The previous poses live here, by entity id, so that games need no
// extra component and the simulation cannot see them.
#pragma once

#include "core/float4.hpp"

#include <keel/ecs/world.hpp>
#include <keel/transform/transform.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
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
    void begin_frame(float alpha, const EventRange<Teleported>& teleports);

    /// One less alpha: how much of the last tick's change is not yet shown.
    float lag() const { return lag_; }
    template <class Vector>
    bool is_jump(Vector move) const {
        return !(dot(move, move) <= longest_move_squared_);
    }

    /// `now`, drawn back towards where the entity was a tick ago. A quaternion is not left of unit length. It
    /// is written in place, since a returned value would be taken apart and put together again.
    [[gnu::always_inline]] void blend(Entity entity, const Transform& now, Transform& blended) const {
        blended = now;
        if (lag_ == 0 || entity.id() >= previous_.size()) return;
        const auto& [before, generation, tick] = previous_[entity.id()];
        if (tick != tick_ || generation != entity.generation()) return;

        // Nearly every change is small and leaves the scale alone. Then position and rotation are just
        // numbers to blend, four at a time. The last four overlap those, and cover the rest of the scale.
        const float lag = lag_;
        constexpr std::size_t LAST = sizeof(Transform) - sizeof(simd::Float4);
        simd::Int4 is_small = is_small_change(now, before, LAST);
        for (std::size_t at = 0; at < LAST; at += sizeof(simd::Float4)) {
            is_small &= is_small_change(now, before, at);
            simd::store(reinterpret_cast<std::byte*>(&blended) + at,
                        four_of(now, at) - (four_of(now, at) - four_of(before, at)) * lag);
        }
        if (!simd::all(is_small)) [[unlikely]]
            blended = blend_large_change(before, now);
    }

private:
    struct Previous {
        Transform transform;
        std::uint32_t generation = 0;
        std::uint32_t tick = 0;
    };

    static simd::Float4 four_of(const Transform& transform, std::size_t offset) {
        return simd::load(reinterpret_cast<const std::byte*>(&transform) + offset);
    }
    simd::Int4 is_small_change(const Transform& now, const Transform& before, std::size_t offset) const {
        return simd::abs(four_of(now, offset) - four_of(before, offset)) <= four_of(small_change_, offset);
    }

    /// Returns the highest id for which there was no room, or zero.
    std::uint32_t record_poses();
    Transform blend_large_change(const Transform& before, const Transform& now) const;

    ConstWorldRef world_;
    Query<Entity, const Transform> transforms_;
    bool interpolates_ = true;
    float longest_move_squared_ = 0;
    /// The most that each number may change by. No teleport stays within these, nor does a turn the long way.
    Transform small_change_;
    std::vector<Previous> previous_;
    std::uint32_t tick_ = 1;
    float lag_ = 0;
};

} // namespace keel
