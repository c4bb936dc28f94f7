#include "poses.hpp"

namespace keel::render3d {

Poses::Poses(World& world, const Renderer3DOptions& options)
    : world_(world),
      interpolates_(options.interpolate),
      longest_move_squared_(options.teleport_distance * options.teleport_distance),
      small_changes_(leading_numbers({Vec3(options.teleport_distance / 2), Quat(0.5F, Vec3(0.5F)), Vec3(0)})),
      transforms_(world.query<Entity, const Transform3D>()) {}

void Poses::before_tick() {
    if (!interpolates_) return;
    const std::uint32_t tick = ++tick_;
    std::span<Before> slots = before_;
    transforms_.each([&](Entity entity, const Transform3D& transform) {
        if (entity.id() >= slots.size()) [[unlikely]] {
            before_.resize(entity.id() + 1);
            slots = before_;
        }
        Before& slot = slots[entity.id()];
        slot.transform = transform;
        slot.generation = entity.generation();
        slot.tick = tick;
    });
}

void Poses::begin_frame(float alpha, const EventRange<Teleported>& teleports) {
    lag_ = interpolates_ ? 1 - alpha : 0;
    cache_.forget();
    mirrors_.forget();
    for (const auto [entity] : teleports) {
        if (entity.id() < before_.size() && before_[entity.id()].generation == entity.generation())
            before_[entity.id()].tick = 0;
    }
}

Transform3D Poses::blend_large_change(const Transform3D& before, const Transform3D& now) const {
    const Vec3 move = now.position - before.position;
    if (!(dot(move, move) <= longest_move_squared_)) return now;
    // A scale that changes sign is a mirror, and blending would flatten the mesh on its way.
    const Vec3 signs = now.scale * before.scale;
    const float scale_lag = std::min({signs.x, signs.y, signs.z}) < 0 ? 0 : lag_;
    return {now.position - move * lag_,
            now.rotation * (1 - lag_) +
                before.rotation * std::copysign(lag_, dot(before.rotation, now.rotation)),
            now.scale - (now.scale - before.scale) * scale_lag};
}

Mat4 Poses::in_world(Entity entity) {
    return cache_.in_world(world_, entity, [this](Mat4& matrix, Entity level) {
        const auto* transform = world_->get<Transform3D>(level);
        if (!transform) return;
        Transform3D pose;
        blend(level, *transform, pose);
        pose.rotation = normalize(pose.rotation);
        matrix = matrix * to_matrix(pose);
    });
}

Vec2 Poses::mirrors(Entity entity) {
    return mirrors_.in_world(world_, entity, [this](Vec2& signs, Entity level) {
        if (const auto* transform = world_->get<Transform3D>(level))
            signs *= glm::sign(Vec2(transform->scale));
    });
}

} // namespace keel::render3d
