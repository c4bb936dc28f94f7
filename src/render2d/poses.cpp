#include "poses.hpp"

namespace keel::render2d {

Poses::Poses(World& world, const Renderer2DOptions& options)
    : world_(world),
      history_(world, options.interpolate, options.teleport_distance),
      cameras_(world.query<Entity, const Camera2D>()) {
    world.on_restore([this](World&) {
        history_.forget_moves();
        camera_move_ = {};
    });
}

void Poses::before_tick() {
    if (!history_.interpolates()) return;
    history_.before_tick();
    camera_move_ = {};
    if (const Entity entity = active_camera())
        camera_move_ = {entity, cameras_.at<Camera2D>(entity), cameras_.at<Camera2D>(entity)};
}

Entity Poses::active_camera() const {
    for (const auto [entity, camera] : cameras_)
        if (camera.active) return entity;
    return NULL_ENTITY;
}

void Poses::after_tick() {
    if (const auto* camera = world_->get<Camera2D>(camera_move_.entity)) camera_move_.after = *camera;
}

void Poses::begin_frame(const RenderState& state, const EventRange<Teleported>& teleports) {
    history_.begin_frame(state, teleports);
    cache_.forget();
    turns_.forget();
    for (const auto [entity] : teleports) {
        if (entity == camera_move_.entity) camera_move_ = {};
    }
}

std::optional<Transform2D> Poses::blended(Entity entity) const {
    const auto* transform = world_->get<Transform2D>(entity);
    if (!transform) return std::nullopt;
    Transform2D pose;
    history_.blender().blend(entity, *transform, pose);
    return pose;
}

Affine2D Poses::in_world(Entity entity, PoseCache<Affine2D>& cache) const {
    return cache.in_world(world_, entity, [this](Affine2D& affine, Entity level) {
        if (const auto pose = blended(level)) affine = affine * Affine2D::of(*pose);
    });
}

bool Poses::has_parent(Entity entity) const {
    const auto* parent = world_->get<Parent>(entity);
    return parent && parent->entity;
}

Camera2D Poses::in_world(Entity entity, Camera2D camera) {
    if (has_parent(entity)) {
        camera.position = in_world(entity).point(camera.position);
        camera.rotation += turns_.in_world(world_, entity, [this](float& turn, Entity level) {
            if (const auto pose = blended(level)) turn += pose->rotation;
        });
    }
    const Vec2 center = camera.position + camera.offset;
    if (camera.zoom > 0 && std::isfinite(camera.zoom + center.x + center.y + camera.rotation)) return camera;
    throw Error("the camera of " + to_string(entity) +
                " needs a zoom above zero, and a finite position and rotation");
}

std::optional<Camera2D> Poses::camera() {
    const Entity entity = active_camera();
    if (!entity) return std::nullopt;
    Camera2D camera = cameras_.at<Camera2D>(entity);

    // Only what a tick changed is blended. What render systems do to the camera shows at once.
    const auto& [moved, before, after] = camera_move_;
    if (moved == entity && !history_.is_jump(after.position - before.position)) {
        const float lag = history_.lag();
        camera.position -= (after.position - before.position) * lag;
        camera.rotation -= shortest_turn(after.rotation - before.rotation) * lag;
        if (before.zoom > 0 && after.zoom > 0) camera.zoom *= std::pow(before.zoom / after.zoom, lag);
    }
    return in_world(entity, camera);
}

} // namespace keel::render2d
