#include "tiled_shapes.hpp"

#include <algorithm>
#include <sstream>

namespace keel::tiled {
namespace {

std::optional<MapShape> shape_named_by(Node object) {
    constexpr std::array<std::pair<const char*, MapShape>, 6> SHAPES{{
        {"ellipse", MapShape::Ellipse},
        {"capsule", MapShape::Capsule},
        {"point", MapShape::Point},
        {"polygon", MapShape::Polygon},
        {"polyline", MapShape::Polyline},
        {"text", MapShape::Text},
    }};
    for (const auto& [name, shape] : SHAPES) {
        const json::Value member = object.json().find(name);
        if (object.xml().child(name) || (member && (!member.is(json::Kind::Bool) || object.flag(name))))
            return shape;
    }
    return std::nullopt;
}

std::vector<Vec2> points_of(Node object, const char* name) {
    std::vector<Vec2> points;
    if (object.json()) {
        for (const Node& point : object.children(nullptr, name)) points.push_back(point.pair("x", "y"));
        return points;
    }
    std::istringstream text(object.child(name).text("points"));
    text.imbue(std::locale::classic());
    for (char comma = 0; !(text >> std::ws).eof();) {
        Vec2& point = points.emplace_back();
        if (!(text >> point.x >> comma >> point.y) || comma != ',')
            object.fail("its points are not as in \"0,0 8,4\"");
        if (std::max(std::abs(point.x), std::abs(point.y)) > MAX_COORDINATE)
            object.fail("a point is too far out");
    }
    return points;
}

/// A box about the origin, with each corner a quarter of an ellipse.
std::vector<Vec2> rounded_outline(Vec2 size, Vec2 radius) {
    constexpr int STEPS = 6;
    const Vec2 straight = size / 2.0F - radius;
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 center = straight * glm::sign(direction((static_cast<float>(quarter) + 0.5F) * PI / 2));
        // Where no straight side follows, the next quarter starts on this one's last point.
        const int count = straight[quarter % 2] == 0 ? STEPS : STEPS + 1;
        for (int step = 0; step < count; ++step)
            points.push_back(center +
                             radius * direction(static_cast<float>(quarter * STEPS + step) * PI / 2 / STEPS));
    }
    return points;
}

} // namespace

Affine2D projection_of(TileOrientation orientation, Vec2 size, Vec2 cell_size) {
    if (orientation == TileOrientation::Orthogonal) return {{1, 0}, {0, -1}, {0, size.y * cell_size.y}};
    // Along either axis, a cell is as long as it is tall.
    const Vec2 step{cell_size.x / cell_size.y / 2, -0.5F};
    return {step, {-step.x, step.y}, Vec2{size.y, size.x + size.y} * cell_size / 2.0F};
}

Transform2D anchor_of(const Instance& object, const Affine2D& projection) {
    return {projection.point(object.own.pair("x", "y")), 0 - radians(object.real("rotation"))};
}

Outline outline_of(const Instance& object, const Affine2D& projection) {
    const Node source = shape_named_by(object.own) ? object.own : object.base;
    Outline outline{shape_named_by(source).value_or(MapShape::Rectangle), anchor_of(object, projection)};
    if (outline.shape == MapShape::Polygon || outline.shape == MapShape::Polyline)
        outline.points = points_of(source, outline.shape == MapShape::Polygon ? "polygon" : "polyline");
    else if (outline.shape != MapShape::Point)
        outline.size = {object.real("width"), object.real("height")};

    const Vec2 half = outline.size / 2.0F;
    if (half != Vec2(0)) {
        if (outline.shape == MapShape::Ellipse)
            outline.points = rounded_outline(outline.size, half);
        else if (outline.shape == MapShape::Capsule)
            outline.points = rounded_outline(outline.size, Vec2(std::min(half.x, half.y)));
        else
            outline.points = tilemap::corners_of(-half, half);
    }
    // Text stays upright on any grid.
    const Affine2D slant = outline.shape == MapShape::Text ? Affine2D{{1, 0}, {0, -1}} : projection;
    for (Vec2& point : outline.points) point = slant.vector(point);
    outline.transform.position += rotated(slant.vector(half), outline.transform.rotation);
    return outline;
}

} // namespace keel::tiled
