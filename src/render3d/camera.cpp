#include "active_view.hpp"

#include <fmt/core.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace keel {
namespace {

bool is_finite(Vec3 v) {
    return std::isfinite(v.x + v.y + v.z);
}

/// Null if there is nothing wrong.
const char* fault_of(const View3D& view) {
    const auto& [projection, fov, height, near_plane, far_plane, active, offset] = view.camera;
    if (!is_finite(view.position + offset.position + view.rotation * offset.rotation * Vec3(1)))
        return "a finite transform and offset";
    if (!(near_plane < far_plane) || !std::isfinite(far_plane - near_plane))
        return "a near_plane that is nearer than its far_plane, and both finite";
    if (projection == Projection::Orthographic)
        return height > 0 && std::isfinite(height) ? nullptr : "a height above zero";
    if (!(fov > 0 && fov < PI)) return "a fov between 0 and pi: it is in radians";
    return near_plane > 0 ? nullptr : "a near_plane above zero";
}

} // namespace

Transform3D look_at(Vec3 position, Vec3 target, Vec3 up) {
    const Vec3 back = normalize_or_zero(position - target);
    if (back == Vec3(0)) return {position};
    Vec3 right = cross(normalize_or_zero(up), back);
    // Straight up or down, any turn would do. This one has +x on the right.
    if (length(right) < 1e-6F)
        right = std::abs(back.x) < 0.9F ? Vec3(1, 0, 0) - back * back.x : cross({0, 1, 0}, back);
    right = normalize(right);
    return {position, glm::quat_cast(glm::mat3(right, cross(back, right), back))};
}

Vec2 View3D::half_size_at(float depth) const {
    const float half_height =
        camera.projection == Projection::Perspective ? std::tan(camera.fov / 2) * depth : camera.height / 2;
    return {half_height * size.x / size.y, half_height};
}

Mat4 View3D::projection_matrix() const {
    const Vec2 half = half_size_at(camera.near_plane);
    const auto project =
        camera.projection == Projection::Perspective ? glm::frustumRH_NO<float> : glm::orthoRH_NO<float>;
    return project(-half.x, half.x, -half.y, half.y, camera.near_plane, camera.far_plane);
}

Ray3D View3D::screen_ray(Vec2 screen) const {
    const Vec2 across = (screen / size * 2.0F - 1.0F) * Vec2(1, -1) * half_size_at(1);
    if (camera.projection == Projection::Perspective)
        return {position, rotation * normalize(Vec3(across, -1))};
    return {position + rotation * Vec3(across, -std::min(camera.near_plane, 0.0F)),
            rotation * Vec3(0, 0, -1)};
}

std::optional<Vec2> View3D::world_to_screen(Vec3 world) const {
    const Vec3 local = glm::conjugate(rotation) * (world - position);
    if (!(-local.z > std::min(camera.near_plane, 0.0F))) return std::nullopt;
    return (Vec2(local.x, -local.y) / half_size_at(-local.z) + 1.0F) / 2.0F * size;
}

View3D render3d::view_of(const Camera3D& camera, const Mat4& pose, Vec2 size, Entity owner) {
    const View3D view{camera, pose[3], look_at({}, -pose[2], pose[1]).rotation, glm::max(size, 1.0F)};
    if (const char* fault = fault_of(view))
        throw Error(fmt::format("the Camera3D of {} needs {}", to_string(owner), fault));
    return view;
}

View3D render3d::default_view(Vec2 size) {
    const Transform3D overview = look_at({3, 2.5F, 5}, {});
    return {{}, overview.position, overview.rotation, glm::max(size, 1.0F)};
}

View3D render3d::active_view(const World& world, Vec2 size, const std::function<Mat4(Entity)>& pose_of) {
    for (const auto [entity, camera] : world.query<Entity, const Camera3D>())
        if (camera.active) return view_of(camera, pose_of(entity), size, entity);
    return default_view(size);
}

} // namespace keel
