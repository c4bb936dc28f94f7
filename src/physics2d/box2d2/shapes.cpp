// Box2D 2.4 wraps polygons in a skin, and lets contacts sink one slop deep. So that bodies sink no further
// than their true outlines, every fixture here reaches half a slop beyond its piece. Dynamic polygons keep
// a full skin, which continuous collision needs, and shrink to make room for it. Others keep their true
// corners, so that tiles meet without a groove.
#include "box2d2/records.hpp"
#include "mass.hpp"

#include <algorithm>

namespace keel::physics::box2d {
namespace {

constexpr float PADDING = b2_linearSlop / 2;

using Corners = std::vector<b2Vec2>;

b2Vec2 outward(b2Vec2 from, b2Vec2 to) {
    b2Vec2 normal = b2Cross(to - from, 1.0F);
    normal.Normalize();
    return normal;
}

/// With the padding of what it lands on, as thick as two of Box2D's own. Any less makes it sweep a resting
/// body again and again, which slows a pile sixfold. It rounds the corners, so a small polygon gets less.
float skin_for(const Corners& corners) {
    float shortest = b2Distance(corners.back(), corners.front());
    for (std::size_t i = 1; i < corners.size(); ++i)
        shortest = std::min(shortest, b2Distance(corners[i - 1], corners[i]));
    return std::clamp(shortest / 6, b2_polygonRadius, 2 * b2_polygonRadius - PADDING);
}

/// Unchanged if the polygon is too small for that.
Corners shrunk(const Corners& corners, float by) {
    const std::size_t count = corners.size();
    Corners inner;
    for (std::size_t i = 0; i < count; ++i) {
        const b2Vec2 before = outward(corners[(i + count - 1) % count], corners[i]);
        const b2Vec2 after = outward(corners[i], corners[(i + 1) % count]);
        inner.push_back(corners[i] - by / std::max(1 + b2Dot(before, after), 1e-6F) * (before + after));
    }
    for (std::size_t i = 0; i < count; ++i) {
        const b2Vec2 edge = corners[(i + 1) % count] - corners[i];
        if (b2Dot(inner[(i + 1) % count] - inner[i], edge) < 0.1F * edge.LengthSquared()) return corners;
    }
    return inner;
}

struct FixtureMaker {
    b2Body& body;
    ShapeRecord& record;
    const ConvexPiece& piece;
    b2FixtureDef settings;
    bool needs_skin = body.GetType() == b2_dynamicBody && !settings.isSensor;

    void add(const b2Shape& shape) {
        ShapeRecord::Part& part = record.parts.emplace_back(ShapeRecord::Part{&record, &piece});
        settings.shape = &shape;
        part.fixture = body.CreateFixture(&settings);
        settings.shape = nullptr;
    }

    void circle(b2Vec2 centre, float radius) {
        b2CircleShape shape;
        shape.m_p = centre;
        shape.m_radius = std::max(radius + PADDING, b2_polygonRadius);
        add(shape);
    }

    /// As a fan of Box2D's polygons, which have few corners. `b2PolygonShape::Set` aborts on thin ones.
    void polygon(Corners corners) {
        const float skin = needs_skin ? skin_for(corners) : PADDING;
        if (needs_skin) corners = shrunk(corners, skin - PADDING);
        for (std::size_t next = 1; next + 1 < corners.size(); --next) {
            b2PolygonShape shape;
            shape.m_radius = skin;
            shape.m_vertices[shape.m_count++] = shape.m_centroid = corners[0];
            while (shape.m_count < b2_maxPolygonVertices && next < corners.size())
                shape.m_centroid += shape.m_vertices[shape.m_count++] = corners[next++];
            shape.m_centroid *= 1 / static_cast<float>(shape.m_count);
            for (int i = 0; i < shape.m_count; ++i)
                shape.m_normals[i] = outward(shape.m_vertices[i], shape.m_vertices[(i + 1) % shape.m_count]);
            add(shape);
        }
    }

    void rod(b2Vec2 start, b2Vec2 end, float radius) {
        if (radius == 0 && !needs_skin) {
            b2EdgeShape shape;
            shape.SetTwoSided(start, end);
            shape.m_radius = PADDING;
            return add(shape);
        }
        const b2Vec2 side = std::max(radius, PADDING) * outward(start, end);
        polygon({start + side, end + side, end - side, start - side});
        circle(start, radius);
        circle(end, radius);
    }
};

void add_piece(b2Body& body, ShapeRecord& record, const ConvexPiece& piece, const b2FixtureDef& settings,
               Units units) {
    FixtureMaker maker{body, record, piece, settings};
    Corners corners;
    for (const Vec2 point : piece.points) corners.push_back(units.in(point));
    if (corners.size() > 2)
        maker.polygon(std::move(corners));
    else if (b2Distance(corners.front(), corners.back()) > b2_linearSlop)
        maker.rod(corners.front(), corners.back(), units.in(piece.radius));
    else
        maker.circle(corners.front(), units.in(piece.radius));
}

} // namespace

void add_fixtures(b2Body& body, ShapeRecord& record, const b2FixtureDef& settings, Units units) {
    for (const ConvexPiece& piece : record.pieces) add_piece(body, record, piece, settings, units);
    for (ShapeRecord::Part& part : record.parts)
        part.fixture->GetUserData().pointer = reinterpret_cast<std::uintptr_t>(&part);
}

void copy_fixture(b2Fixture& fixture, b2Body& to) {
    b2FixtureDef copy;
    copy.shape = fixture.GetShape();
    copy.userData = fixture.GetUserData();
    copy.friction = fixture.GetFriction();
    copy.restitution = fixture.GetRestitution();
    copy.isSensor = fixture.IsSensor();
    copy.filter = fixture.GetFilterData();
    record_of<ShapeRecord::Part>(&fixture).fixture = to.CreateFixture(&copy);
}

void set_mass(BodyRecord& record, const RigidBody2D& settings, Units units) {
    b2Body& body = *record.body;
    MassSpread spread;
    // A sum's rounding depends on its order, and that of the body's list on when each fixture came.
    std::vector<b2Fixture*> fixtures;
    for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext())
        fixtures.push_back(fixture);
    sort_by_id(fixtures);
    const ConvexPiece* counted = nullptr;
    for (b2Fixture* fixture : fixtures) {
        const ConvexPiece* piece = part_of(fixture).piece;
        if (std::exchange(counted, piece) != piece) spread.add(*piece, fixture->IsSensor());
    }
    const auto [centre, moment] = spread.result(settings);
    body.SetFixedRotation(settings.lock_rotation);
    const b2MassData mass{settings.mass, units.in(centre), 0};
    body.SetMassData(&mass);
    const float central = std::max(units.in_squared(moment), 1e-12F * settings.mass);
    if (!settings.lock_rotation) set_central_moment(body, central);
    record.inverse_moment = settings.lock_rotation ? 0 : 1 / central;
}

void measure(BodyRecord& record, Units units) {
    b2Body& body = *record.body;
    record.arm = 0;
    record.category_bits = record.mask_bits = 0;
    bool grips = false;
    for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        const ShapeRecord::Part& part = part_of(fixture);
        for (const Vec2 point : part.piece->points) {
            const float reach =
                b2Distance(units.in(point), body.GetLocalCenter()) + units.in(part.piece->radius);
            record.arm = std::max(record.arm, reach);
        }
        if (fixture->IsSensor()) continue;
        record.category_bits |= part.shape->category_bits;
        record.mask_bits |= part.shape->mask_bits;
        grips = grips || fixture->GetFriction() > 0;
    }
    // A blow makes the most spin when it lands one radius of gyration off centre.
    record.spin_per_speed = grips ? std::sqrt(body.GetMass() * record.inverse_moment) / 2 : 0;
}

} // namespace keel::physics::box2d
