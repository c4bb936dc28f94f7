#include "viewpoint.hpp"

#include <keel/render2d/renderer2d.hpp>
#include <keel/render3d/renderer3d.hpp>

#include <glm/matrix.hpp>

namespace keel::tools {
namespace {

Mat4 matrix_of(const Affine2D& affine) {
    return {Vec4(affine.x, 0, 0), Vec4(affine.y, 0, 0), Vec4(0, 0, 1, 0), Vec4(affine.origin, 0, 1)};
}

Mat4 matrix_of(const Canvas& canvas) {
    return matrix_of(Affine2D::of(canvas.to_window(Rect{{}, {1, 1}})));
}

} // namespace

Viewpoint::Viewpoint(const Canvas& canvas, const Renderer2D& renderer) : canvas_(canvas), flat_(&renderer) {
    const View2D& view = renderer.view();
    const Vec2 right = direction(-view.camera.rotation) * view.camera.zoom;
    const Affine2D to_screen{{right.x, -right.y}, {-right.y, -right.x}, view.world_to_screen({})};
    to_window_ = matrix_of(canvas) * matrix_of(to_screen);
}

#ifndef KEEL_NO_3D
Viewpoint::Viewpoint(const Canvas& canvas, const Renderer3D& renderer)
    : canvas_(canvas), spatial_(&renderer) {
    const View3D& view = renderer.view();
    const Vec2 half = view.size / 2.0F;
    const Mat4 to_screen{{half.x, 0, 0, 0}, {0, -half.y, 0, 0}, {0, 0, 1, 0}, Vec4(half, 1, 1)};
    to_window_ = matrix_of(canvas) * to_screen * view.projection_matrix() *
                 glm::inverse(to_matrix(Transform3D{view.position, view.rotation}));
}
#endif

std::optional<Viewpoint> Viewpoint::of(const World& world, bool is_3d) {
    const Canvas canvas(world.resource<Window>());
    if (const auto* renderer = world.get_resource<Renderer2D>(); renderer && !is_3d)
        return Viewpoint(canvas, *renderer);
#ifndef KEEL_NO_3D
    if (const auto* renderer = world.get_resource<Renderer3D>(); renderer && is_3d)
        return Viewpoint(canvas, *renderer);
#endif
    return std::nullopt;
}

std::optional<Viewpoint> Viewpoint::showing(const World& world, Entity entity) {
    const bool is_3d = world.has_component<Transform3D>(entity);
    return is_3d || world.has_component<Transform2D>(entity) ? of(world, is_3d) : std::nullopt;
}

Ray3D Viewpoint::ray_through(Vec2 point) const {
#ifndef KEEL_NO_3D
    if (spatial_) return spatial_->view().screen_ray(canvas_.to_screen(point));
#endif
    return {Vec3(flat_->view().screen_to_world(canvas_.to_screen(point)), 1), {0, 0, -1}};
}

Mat4 Viewpoint::pose_of(Entity entity) const {
#ifndef KEEL_NO_3D
    if (spatial_) return spatial_->drawn_pose(entity);
#endif
    return matrix_of(flat_->drawn_pose(entity));
}

} // namespace keel::tools
