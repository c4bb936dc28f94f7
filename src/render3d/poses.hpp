#pragma once

#include "transform/pose_cache.hpp"
#include "transform/pose_history.hpp"

namespace keel::render3d {

/// Where entities appear in this frame, in the world. It remembers its answers, so each thread needs its own.
class Poses {
public:
    Poses(const World& world, const PoseHistory<Transform3D>& history) : world_(world), history_(history) {}

    const PoseHistory<Transform3D>& history() const { return history_; }
    void forget();

    /// Blended at every level of the hierarchy. The identity for NULL_ENTITY.
    Mat4 in_world(Entity entity);
    /// For x and y, -1 if the scales of the entity and its ancestors mirror that axis, and otherwise 1. A
    /// matrix cannot say which axis is mirrored.
    Vec2 mirrors(Entity entity);

private:
    ConstWorldRef world_;
    const PoseHistory<Transform3D>& history_;
    PoseCache<Mat4> cache_{Mat4{1}};
    PoseCache<Vec2> mirrors_{Vec2{1}};
};

} // namespace keel::render3d
