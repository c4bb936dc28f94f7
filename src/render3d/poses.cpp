#include "poses.hpp"

namespace keel::render3d {

void Poses::forget() {
    cache_.forget();
    mirrors_.forget();
}

Mat4 Poses::in_world(Entity entity) {
    return cache_.in_world(world_, entity, [this](Mat4& matrix, Entity level) {
        const auto* transform = world_->get<Transform3D>(level);
        if (!transform) return;
        Transform3D pose;
        history_.blender().blend(level, *transform, pose);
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
