#include "outliner.hpp"

#include "core/overloaded.hpp"

namespace keel::tools {
namespace {

/// The outline of all within `radius` of a line, in the plane that has the unit vectors `along` and `across`.
void draw_rod(const Pen& pen, Vec3 start, Vec3 end, Vec3 along, Vec3 across, float radius) {
    const Vec3 side = across * radius;
    pen.line(start + side, end + side);
    pen.line(start - side, end - side);
    pen.arc(start, side, -along * radius, PI);
    pen.arc(end, side, along * radius, PI);
}

void draw_upright_rod(const Pen& pen, Vec3 across, float radius, float height) {
    const Vec3 top{0, std::max(height / 2 - radius, 0.0F), 0};
    draw_rod(pen, -top, top, {0, 1, 0}, across, radius);
}

void draw_rings(const Pen& pen, float radius, float apart) {
    for (const float y : {-apart / 2, apart / 2}) pen.arc({0, y, 0}, {radius, 0, 0}, {0, 0, radius});
}

void draw_path(const Pen& pen, const SharedList<Vec2>& points, Vec2 scale, bool is_closed) {
    for (std::size_t i = is_closed ? 0 : 1; i < points.size(); ++i) {
        const Vec2 previous = points[(i + points.size() - 1) % points.size()];
        pen.line({previous * scale, 0}, {points[i] * scale, 0});
    }
}

void draw_segment(const Pen& pen, const Segment& segment, Vec2 scale) {
    const Vec2 stretch = glm::abs(scale);
    const Vec2 span = segment.end - segment.start;
    const Vec2 unscaled = span == Vec2(0) ? Vec2{0, 1} : normalize(span);
    const Vec2 along = normalize_or_zero(unscaled * scale);
    draw_rod(pen, {segment.start * scale, 0}, {segment.end * scale, 0}, {along, 0}, {-along.y, along.x, 0},
             segment.radius * length(stretch * Vec2(unscaled.y, unscaled.x)));
}

void draw_triangles(const Pen& pen, const TriangleMesh& mesh, Vec3 scale) {
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = mesh.indices[first + corner];
            const std::uint32_t to = mesh.indices[first + (corner + 1) % 3];
            // An edit is drawn before physics has refused it.
            if (std::max(from, to) < mesh.vertices.size())
                pen.line(mesh.vertices[from] * scale, mesh.vertices[to] * scale);
        }
    }
}

} // namespace

void Outliner::draw(const Pen& pen, const Shape2D& shape, Vec2 scale) {
    const Vec2 stretch = glm::abs(scale);
    std::visit(Overloaded{
                   [&](const Circle& circle) {
                       const float radius = circle.radius * std::max(stretch.x, stretch.y);
                       pen.ball({}, radius);
                       // The spoke shows it turning.
                       pen.line({}, {radius, 0, 0});
                   },
                   [&](const Box2& box) { pen.box({}, {box.size * stretch, 0}); },
                   [&](const Capsule2& capsule) {
                       draw_upright_rod(pen, {1, 0, 0}, capsule.radius * stretch.x,
                                        capsule.height * stretch.y);
                   },
                   [&](const Segment& segment) { draw_segment(pen, segment, scale); },
                   [&](const Polygon& polygon) { draw_path(pen, polygon.points, scale, true); },
                   [&](const Chain& chain) { draw_path(pen, chain.points, scale, chain.loop); },
               },
               shape);
}

void Outliner::draw(const Pen& pen, const Shape3D& shape, Vec3 scale) {
    const Vec3 stretch = glm::abs(scale);
    const float girth = std::max(stretch.x, stretch.z);
    std::visit(Overloaded{
                   [&](const Sphere& sphere) { pen.ball({}, sphere.radius * std::max(girth, stretch.y)); },
                   [&](const Box3& box) { pen.box({}, box.size * stretch); },
                   [&](const Capsule3& capsule) {
                       const float radius = capsule.radius * girth;
                       const float height = capsule.height * stretch.y;
                       draw_upright_rod(pen, {1, 0, 0}, radius, height);
                       draw_upright_rod(pen, {0, 0, 1}, radius, height);
                       draw_rings(pen, radius, std::max(height - 2 * radius, 0.0F));
                   },
                   [&](const Cylinder& cylinder) {
                       const float radius = cylinder.radius * girth;
                       const Vec3 top{0, cylinder.height * stretch.y / 2, 0};
                       draw_rings(pen, radius, top.y * 2);
                       for (const Vec3 side : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}})
                           pen.line(side * radius - top, side * radius + top);
                   },
                   [&](const ConvexHull& hull) { draw_hull(pen, hull, scale); },
                   [&](const TriangleMesh& mesh) { draw_triangles(pen, mesh, scale); },
               },
               shape);
}

void Outliner::draw_hull(const Pen& pen, const ConvexHull& hull, Vec3 scale) {
    const auto [entry, is_new] = hulls_.try_emplace(hull.points.begin());
    KnownHull& known = entry->second;
    if (is_new) known = {hull.points, hull_edges({hull.points.begin(), hull.points.size()})};
    known.was_drawn = true;
    for (const auto& [from, to] : known.edges) pen.line(from * scale, to * scale);
    if (known.edges.empty())
        for (const Vec3 point : hull.points) pen.dot(point * scale);
}

void Outliner::end_frame() {
    std::erase_if(hulls_, [](const auto& entry) { return !entry.second.was_drawn; });
    for (auto& [points, known] : hulls_) known.was_drawn = false;
}

} // namespace keel::tools
