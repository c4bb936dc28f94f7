// Where entities and the camera appear in this frame, in the world.
#pragma once

#include "gfx/pending_pose.hpp"
#include "transform/pose_cache.hpp"
#include "transform/pose_history.hpp"

#include <keel/render2d/renderer2d.hpp>

#include <optional>

namespace keel::render2d {

class Poses {
public:
    explicit Poses(World& world, const Renderer2DOptions& options = {});

    const World& world() const { return world_; }
    const PoseHistory<Transform2D>& history() const { return history_; }
    void set_options(const Renderer2DOptions& options) {
        history_.set_options(options.interpolate, options.teleport_distance);
    }
    void before_tick();
    void after_tick();
    void begin_frame(const RenderState& state, const EventRange<Teleported>& teleports);

    /// Blended at every level of the hierarchy. The identity for NULL_ENTITY.
    Affine2D in_world(Entity entity) { return in_world(entity, cache_); }
    /// The same, for a thread that has a cache of its own.
    Affine2D in_world(Entity entity, PoseCache<Affine2D>& cache) const;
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
    /// What the last tick did to the camera.
    struct CameraMove {
        Entity entity;
        Camera2D before;
        Camera2D after;
    };

    Entity active_camera() const;
    bool has_parent(Entity entity) const;
    /// Relative to its parent. Nothing if it has no transform.
    std::optional<Transform2D> blended(Entity entity) const;

    ConstWorldRef world_;
    PoseHistory<Transform2D> history_;
    Query<Entity, const Camera2D> cameras_;
    CameraMove camera_move_;
    PoseCache<Affine2D> cache_{Affine2D{}};
    /// A pose cannot tell a mirror from the other mirror with half a turn, so turns are added up apart.
    PoseCache<float> turns_{0};
};

} // namespace keel::render2d
