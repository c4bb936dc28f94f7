// Where things appear between two ticks. The previous poses live here, by entity id, so that games need no
// extra component and the simulation cannot see them.
#pragma once

#include "transform/pose_cache.hpp"

#include <keel/render3d/renderer3d.hpp>

#include <cstring>
#include <vector>

namespace keel::render3d {

class Poses {
public:
    Poses(World& world, const Renderer3DOptions& options);

    void before_tick();
    /// Nothing was seen to move from the old world to a restored one.
    void forget_moves() { ++tick_; }
    void begin_frame(float alpha, const EventRange<Teleported>& teleports);

    /// `now`, drawn back towards where the entity was a tick ago. The rotation is not of unit length. It is
    /// written in place, since a returned value would be taken apart and put together again.
    void blend(Entity entity, const Transform3D& now, Transform3D& blended) const {
        blended = now;
        if (lag_ == 0 || entity.id() >= before_.size()) return;
        const auto& [before, generation, tick] = before_[entity.id()];
        if (tick != tick_ || generation != entity.generation()) return;

        // Nearly every change is small and leaves the scale alone. Then position and rotation are just
        // numbers to blend, four at a time.
        Leading numbers = leading_numbers(now);
        const Leading old = leading_numbers(before);
        const float lag = lag_;
        int is_large = 0;
        // Unrolled, it would not be vectorised.
#pragma GCC unroll 1
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const float change = numbers[i] - old[i];
            is_large |= std::abs(change) <= small_changes_[i] ? 0 : -1;
            numbers[i] -= change * lag;
        }
        if (is_large == 0 && now.scale.y == before.scale.y && now.scale.z == before.scale.z) [[likely]]
            std::memcpy(static_cast<void*>(&blended), &numbers, sizeof(numbers));
        else
            blended = blend_large_change(before, now);
    }

    /// Blended at every level of the hierarchy. The identity for NULL_ENTITY.
    Mat4 in_world(Entity entity);
    /// For x and y, -1 if the scales of the entity and its ancestors mirror that axis, and otherwise 1. A
    /// matrix cannot say which axis is mirrored.
    Vec2 mirrors(Entity entity);

private:
    /// A transform's position, its rotation and the x of its scale.
    using Leading = std::array<float, 8>;

    static Leading leading_numbers(const Transform3D& transform) {
        static_assert(offsetof(Transform3D, scale) == sizeof(Leading) - sizeof(float));
        Leading numbers;
        std::memcpy(&numbers, &transform, sizeof(numbers));
        return numbers;
    }

    struct Before {
        Transform3D transform;
        std::uint32_t generation = 0;
        std::uint32_t tick = 0;
    };

    Transform3D blend_large_change(const Transform3D& before, const Transform3D& now) const;

    ConstWorldRef world_;
    bool interpolates_;
    float longest_move_squared_;
    /// No teleport stays within these, nor does a turn to the far side of a quaternion's sphere.
    Leading small_changes_;
    Query<Entity, const Transform3D> transforms_;
    std::vector<Before> before_;
    std::uint32_t tick_ = 1;
    /// One less alpha: how much of the last tick's change is not yet shown.
    float lag_ = 0;
    PoseCache<Mat4> cache_{Mat4{1}};
    PoseCache<Vec2> mirrors_{Vec2{1}};
};

} // namespace keel::render3d
