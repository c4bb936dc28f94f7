// Where things appear between two ticks. The previous poses live here, by entity id, so that games need no
// extra component and the simulation cannot see them.
#pragma once

#include "gfx/pending_pose.hpp"
#include "transform/pose_cache.hpp"

#include <keel/render2d/renderer2d.hpp>

#include <optional>
#include <vector>

namespace keel::render2d {

class Poses {
public:
    explicit Poses(World& world);

    const World& world() const { return world_; }
    void set_options(const Renderer2DOptions& options) { options_ = options; }
    void before_tick();
    void after_tick();
    void begin_frame(float alpha, const EventRange<Teleported>& teleports);

    /// `now`, drawn back towards where the entity was a tick ago.
    Transform2D blend(Entity entity, const Transform2D& now) const {
        if (lag_ == 0 || entity.id() >= before_.size()) return now;
        const Before& before = before_[entity.id()];
        if (before.tick != tick_ || before.generation != entity.generation()) return now;
        return between(before.transform, now);
    }

    /// Blended at every level of the hierarchy. The identity for NULL_ENTITY.
    Affine2D in_world(Entity entity);
    /// See Renderer2D::drawn_pose.
    Affine2D drawn_pose(Entity entity) {
        gfx::refuse_pending_pose(world_, entity);
        return in_world(entity);
    }
    /// See Renderer2D::camera_space.
    Affine2D camera_space(Entity entity) {
        gfx::refuse_pending_pose(world_, entity);
        return has_parent(entity) ? in_world(entity) : Affine2D{};
    }
    /// A camera of that entity's, measured from the world. Throws for one that could show nothing.
    Camera2D in_world(Entity entity, Camera2D camera);
    /// The active one, in the world. Nothing when no entity has a camera.
    std::optional<Camera2D> camera();

private:
    Entity active_camera() const;
    bool has_parent(Entity entity) const;

    struct Before {
        Transform2D transform;
        std::uint32_t generation = 0;
        std::uint32_t tick = 0;
    };

    /// What the last tick did to the camera.
    struct CameraMove {
        Entity entity;
        Camera2D before;
        Camera2D after;
    };

    bool is_jump(Vec2 move) const {
        return !(dot(move, move) <= options_.teleport_distance * options_.teleport_distance);
    }

    static float shortest_turn(float turn) {
        return std::abs(turn) <= PI ? turn : std::remainder(turn, 2 * PI);
    }

    Transform2D between(const Transform2D& before, const Transform2D& now) const {
        const Vec2 move = now.position - before.position;
        if (is_jump(move)) return now;
        if (now.rotation == before.rotation && now.scale == before.scale)
            return {now.position - move * lag_, now.rotation, now.scale};
        // A scale that changes sign is a mirror, and blending would flatten the sprite on its way.
        const bool is_mirrored = before.scale.x * now.scale.x < 0 || before.scale.y * now.scale.y < 0;
        return {now.position - move * lag_,
                now.rotation - shortest_turn(now.rotation - before.rotation) * lag_,
                is_mirrored ? now.scale : now.scale - (now.scale - before.scale) * lag_};
    }

    ConstWorldRef world_;
    Renderer2DOptions options_;
    Query<Entity, const Transform2D> transforms_;
    Query<Entity, const Camera2D> cameras_;
    std::vector<Before> before_;
    std::uint32_t tick_ = 1;
    /// One less alpha: how much of the last tick's change is not yet shown.
    float lag_ = 0;
    CameraMove camera_move_;
    PoseCache<Affine2D> cache_{Affine2D{}};
    /// A pose cannot tell a mirror from the other mirror with half a turn, so turns are added up apart.
    PoseCache<float> turns_{0};
};

} // namespace keel::render2d
