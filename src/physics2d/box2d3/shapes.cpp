#include "box2d3/records.hpp"

#include <span>

namespace keel::physics::box2d {
namespace {

/// Filled in by hand, because `b2ComputeHull` refuses thin polygons.
b2Polygon polygon_of(std::span<const b2Vec2> corners, float radius) {
    b2Polygon polygon{};
    polygon.radius = radius;
    for (const b2Vec2& corner : corners) {
        const b2Vec2 next = &corner == &corners.back() ? corners.front() : *(&corner + 1);
        const Vec2 normal = normalize_or_zero(Vec2(next.y - corner.y, corner.x - next.x));
        polygon.normals[polygon.count] = {normal.x, normal.y};
        polygon.vertices[polygon.count++] = corner;
        polygon.centroid += 1 / static_cast<float>(corners.size()) * corner;
    }
    return polygon;
}

struct PartMaker {
    ShapeRecord& record;
    const ConvexPiece& piece;
    b2ShapeDef definition;

    template <class Create, class Shape>
    void add(Create create, const Shape& shape) {
        Part& part = record.parts.emplace_front(Part{&record, &piece});
        definition.userData = &part;
        part.id = create(record.body->id, &definition, &shape);
    }

    /// As a fan of Box2D's polygons, which have few corners.
    void polygon(const std::vector<b2Vec2>& corners) {
        for (std::size_t next = 1; next + 1 < corners.size(); --next) {
            std::vector fan{corners.front()};
            while (fan.size() < B2_MAX_POLYGON_VERTICES && next < corners.size())
                fan.push_back(corners[next++]);
            add(b2CreatePolygonShape, polygon_of(fan, 0));
        }
    }

    /// Box2D's continuous collision hands the pre-solve callback a true manifold only if the fixed shape is a
    /// polygon or a segment. So whatever needs that callback is a polygon here, even a round one.
    void rod(b2Vec2 start, b2Vec2 end, float radius) {
        const bool is_point = b2Distance(start, end) <= SLOP;
        if (is_point && !record.solid_side) {
            definition.enablePreSolveEvents = false;
            add(b2CreateCircleShape, b2Circle{start, std::max(radius, SLOP / 2)});
        } else if (is_point) {
            const b2Vec2 half{SLOP / 2, 0};
            add(b2CreatePolygonShape, polygon_of(std::array{start - half, start + half}, radius));
        } else if (record.body->is_dynamic()) {
            add(b2CreateCapsuleShape, b2Capsule{start, end, std::max(radius, SLOP / 2)});
        } else if (radius == 0) {
            add(b2CreateSegmentShape, b2Segment{start, end});
        } else {
            add(b2CreatePolygonShape, polygon_of(std::array{start, end}, radius));
        }
    }
};

} // namespace

void add_parts(ShapeRecord& record, float friction, Units units) {
    const BodyRecord& body = *record.body;
    const std::uint64_t fixed_kind = body.type == BodyType::Static ? STATIC_SHAPES : KINEMATIC_SHAPES;
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = friction;
    definition.material.restitution = record.elasticity;
    definition.density = 0;
    definition.updateBodyMass = false;
    definition.filter.categoryBits = record.category_bits | (body.is_dynamic() ? DYNAMIC_SHAPES : fixed_kind);
    definition.filter.maskBits = record.mask_bits | QUERY;
    definition.isSensor = record.is_sensor;
    definition.enableContactEvents = true;
    definition.enablePreSolveEvents = !body.is_dynamic() || record.solid_side;

    for (const ConvexPiece& piece : record.pieces) {
        std::vector<b2Vec2> corners;
        corners.reserve(piece.points.size());
        for (const Vec2 point : piece.points) corners.push_back(units.in(point));
        PartMaker maker{record, piece, definition};
        if (corners.size() > 2)
            maker.polygon(corners);
        else
            maker.rod(corners.front(), corners.back(), units.in(piece.radius));
    }
}

} // namespace keel::physics::box2d
