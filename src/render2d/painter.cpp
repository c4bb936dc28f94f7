#include "clips.hpp"
#include "draw_list.hpp"
#include "poses.hpp"

#include <keel/render2d/painter.hpp>

namespace keel {
namespace {

void add_quad(render2d::DrawList& list, const Quad2D& quad, const PaintOptions& options,
              std::uint32_t flags) {
    render2d::QuadLayers& part = list.last_part();
    const auto shape = render2d::WideAffine::of(quad.shape);
    if (!part.is_in_view(shape)) return part.count_culled(1);
    part.add(shape, list.texture({quad.texture, static_cast<bool>(options.effect.shader)}), quad.region,
             quad.color, {options.layer, options.sort_y, &options.effect}, flags);
}

} // namespace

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

std::optional<Rect> Painter::clip_of(Entity entity) const {
    return clips_.of(entity);
}

void Painter::set_clip(std::optional<Rect> clip) {
    list_.set_clip(clip);
}

std::optional<Rect> Painter::clip() const {
    return list_.clip();
}

void Painter::draw(const Quad2D& quad, const PaintOptions& options) {
    add_quad(list_, quad, options, 0);
}

void Painter::draw(const RoundedBox& box, const PaintOptions& options) {
    if (box.size.x == 0 || box.size.y == 0) return;
    // A pixel of room on each side for the soft edge.
    const Vec2 half_extent = glm::abs(box.size) / 2.0F + 1 / pixels_per_unit();
    const Affine2D shape = Affine2D::of(Transform2D{box.center, box.rotation}) *
                           Affine2D::of(Rect{-half_extent, half_extent * 2.0F});
    render2d::QuadLayers& part = list_.last_part();
    if (!part.is_in_view(render2d::WideAffine::of(shape))) return part.count_culled(1);
    part.add_box(box, shape, half_extent, list_.texture({}), options);
}

void Painter::draw_triangle(const std::array<Vec2, 3>& corners, Color color, const PaintOptions& options) {
    const Affine2D shape{corners[1] - corners[0], corners[2] - corners[0], corners[0]};
    add_quad(list_, {.shape = shape, .color = color}, options, render2d::Quad::TRIANGLE);
}

} // namespace keel
