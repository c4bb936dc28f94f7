#include "draw_list.hpp"
#include "poses.hpp"

#include <keel/render2d/painter.hpp>

namespace keel {

Space Painter::space() const {
    return list_.pass().space;
}

Vec2 Painter::pixel_density() const {
    return list_.pass().pixel_density;
}

const View2D& Painter::view() const {
    return list_.pass().view;
}

const Rect& Painter::bounds() const {
    return list_.bounds();
}

float Painter::pixels_per_unit() const {
    const render2d::Pass& pass = list_.pass();
    return pass.pixel_density.y * (pass.space == Space::World ? pass.view.camera.zoom : 1);
}

Affine2D Painter::pose_of(Entity entity) const {
    Affine2D pose = poses_.in_world(entity);
    if (render2d::PixelSnap* snap = list_.pass().snap) pose.origin = snap->place(entity, pose.origin);
    return pose;
}

void Painter::draw(const Quad2D& quad, const PaintOptions& options) {
    if (list_.is_in_view(quad.shape)) list_.add(quad, options);
}

void Painter::draw(const RoundedBox& box, const PaintOptions& options) {
    if (box.size.x == 0 || box.size.y == 0) return;
    // A pixel of room on each side for the soft edge.
    const Vec2 half_extent = glm::abs(box.size) / 2.0F + 1 / pixels_per_unit();
    const Affine2D shape = Affine2D::of(Transform2D{box.center, box.rotation}) *
                           Affine2D::of(Rect{-half_extent, half_extent * 2.0F});
    if (list_.is_in_view(shape)) list_.add_box(box, shape, half_extent, options);
}

void Painter::draw_triangle(const std::array<Vec2, 3>& corners, Color color, const PaintOptions& options) {
    const Affine2D shape{corners[1] - corners[0], corners[2] - corners[0], corners[0]};
    if (list_.is_in_view(shape)) list_.add({.shape = shape, .color = color}, options, -shape.x);
}

} // namespace keel
