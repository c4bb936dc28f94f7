#include "core/overloaded.hpp"
#include "core/triangulate.hpp"

#include <keel/ecs/world.hpp>
#include <keel/render2d/shapes.hpp>

namespace keel {

Shapes::Shapes(const World& world) : world_(world) {}

void Shapes::add(const Shape& shape, const ShapeStyle& style) {
    detail::check_outside_par_each("a drawing");
    if (!world_->is_rendering())
        throw Error("shapes last one frame, so they are drawn from a render system, not in a tick or before "
                    "the loop");
    entries_in(style.space).push_back({shape, style.layer, style.blend, style.clip});
}

void Shapes::line(Vec2 from, Vec2 to, const ShapeStyle& style) {
    const float width = style.thickness > 0 ? style.thickness : 1;
    add(RoundedBox{(from + to) / 2.0F,
                   {distance(from, to) + width, width},
                   angle_of(to - from),
                   width / 2,
                   0,
                   style.color},
        style);
}

void Shapes::path(std::span<const Vec2> points, const ShapeStyle& style) {
    for (std::size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i], style);
}

void Shapes::rect(const Rect& rect, const ShapeStyle& style) {
    add(RoundedBox{rect.center(), rect.size, 0, style.corner_radius, style.thickness, style.color}, style);
}

void Shapes::circle(Vec2 center, float radius, const ShapeStyle& style) {
    add(RoundedBox{center, Vec2{2 * radius}, 0, std::abs(radius), style.thickness, style.color}, style);
}

void Shapes::polygon(std::span<const Vec2> points, const ShapeStyle& style) {
    if (style.thickness > 0) {
        path(points, style);
        if (points.size() > 2) line(points.back(), points.front(), style);
        return;
    }
    for (const auto [a, b, c] : triangulate(points))
        add(Triangle{{points[a], points[b], points[c]}, style.color}, style);
}

void Shapes::picture(const Rect& rect, Handle<Texture> texture, const Rect& region, const ShapeStyle& style) {
    const Rect from_top{rect.position + Vec2{0, rect.size.y}, rect.size * Vec2{1, -1}};
    add(Quad2D{Affine2D::of(style.space == Space::World ? from_top : rect), texture, region, style.color},
        style);
}

void Shapes::paint(Space space, Painter& painter) {
    for (const Entry& entry : entries_in(space)) {
        painter.set_clip(entry.clip);
        // Lower than anything, so that shapes stay in front in a y-sorted layer.
        const PaintOptions options{.layer = entry.layer,
                                   .sort_y = std::numeric_limits<float>::lowest(),
                                   .effect = {.blend = entry.blend}};
        std::visit(Overloaded{
                       [&](const RoundedBox& box) { painter.draw(box, options); },
                       [&](const Quad2D& quad) { painter.draw(quad, options); },
                       [&](const Triangle& triangle) {
                           painter.draw_triangle(triangle.corners, triangle.color, options);
                       },
                   },
                   entry.shape);
    }
}

} // namespace keel
