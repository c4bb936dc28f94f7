#include "poses.hpp"

namespace keel::render2d {

Poses::Poses(World& world)
    : world_(world),
      transforms_(world.query<Entity, const Transform2D>()),
      cameras_(world.query<Entity, const Camera2D>()) {
    // Nothing was seen to move from the old world to the restored one.
    world.on_restore([this](World&) {
        ++tick_;
        camera_move_ = {};
    });
}

void Poses::before_tick() {
    if (!options_.interpolate) return;
    ++tick_;
    transforms_.each([this](Entity entity, const Transform2D& transform) {
        if (entity.id() >= before_.size()) [[unlikely]]
            before_.resize(entity.id() + 1);
        before_[entity.id()] = {transform, entity.generation(), tick_};
    });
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

void Poses::begin_frame(float alpha, const EventRange<Teleported>& teleports) {
    lag_ = options_.interpolate ? 1 - alpha : 0;
    cache_.forget();
    turns_.forget();
    for (const auto [entity] : teleports) {
        if (entity.id() < before_.size() && before_[entity.id()].generation == entity.generation())
            before_[entity.id()].tick = 0;
        if (entity == camera_move_.entity) camera_move_ = {};
    }
}

Affine2D Poses::in_world(Entity entity) {
    return cache_.in_world(world_, entity, [this](Affine2D& affine, Entity level) {
        if (const auto* transform = world_->get<Transform2D>(level))
            affine = affine * Affine2D::of(blend(level, *transform));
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
            if (const auto* transform = world_->get<Transform2D>(level))
                turn += blend(level, *transform).rotation;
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
    if (moved == entity && !is_jump(after.position - before.position)) {
        camera.position -= (after.position - before.position) * lag_;
        camera.rotation -= shortest_turn(after.rotation - before.rotation) * lag_;
        if (before.zoom > 0 && after.zoom > 0) camera.zoom *= std::pow(before.zoom / after.zoom, lag_);
    }
    return in_world(entity, camera);
}

} // namespace keel::render2d
