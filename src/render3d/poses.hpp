// Where things appear between two ticks. The previous poses live here, by entity id, so that games need no
// extra component and the simulation cannot see them.
#pragma once

#include <keel/render3d/renderer3d.hpp>

#include <vector>

namespace keel::render3d {

class Poses {
public:
    Poses(World& world, const Renderer3DOptions& options);

    void before_tick();
    void begin_frame(float alpha, const EventRange<Teleported>& teleports);

    /// `now`, drawn back towards where the entity was a tick ago. The rotation is not of unit length.
    Transform3D blend(Entity entity, const Transform3D& now) const {
        if (lag_ == 0 || entity.id() >= before_.size()) return now;
        const auto& [before, generation, tick] = before_[entity.id()];
        const Vec3 move = now.position - before.position;
        if (tick != tick_ || generation != entity.generation() || !(dot(move, move) <= longest_move_squared_))
            return now;
        // A scale that changes sign is a mirror, and blending would flatten the mesh on its way.
        const Vec3 signs = now.scale * before.scale;
        const float scale_lag = std::min(std::min(signs.x, signs.y), signs.z) < 0 ? 0 : lag_;
        return {now.position - move * lag_,
                now.rotation * (1 - lag_) +
                    before.rotation * std::copysign(lag_, dot(before.rotation, now.rotation)),
                now.scale - (now.scale - before.scale) * scale_lag};
    }

    /// Blended at every level of the hierarchy. The identity for NULL_ENTITY.
    Mat4 in_world(Entity entity);

private:
    struct Before {
        Transform3D transform;
        std::uint32_t generation = 0;
        std::uint32_t tick = 0;
    };

    struct Resolved {
        Mat4 matrix{1};
        std::uint64_t frame = 0;
    };

    const World& world_;
    bool interpolates_;
    float longest_move_squared_;
    Query<Entity, const Transform3D> transforms_;
    std::vector<Before> before_;
    std::uint32_t tick_ = 1;
    /// One less alpha: how much of the last tick's change is not yet shown.
    float lag_ = 0;
    std::vector<Resolved> resolved_;
    std::vector<Entity> unresolved_;
    std::uint64_t frame_ = 1;
};

} // namespace keel::render3d
