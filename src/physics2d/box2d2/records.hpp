// What the Box2D 2.4 back end keeps beside Box2D's own objects, which point back to it.
#pragma once

#include "physics2d/backend.hpp"
#include "physics2d/convex.hpp"
#include "physics2d/units.hpp"

#include <forward_list>

namespace keel::physics::box2d {

struct BodyRecord {
    Entity entity{};
    b2Body* body = nullptr;
    /// The centre of mass as the current substep began.
    b2Vec2 start{0, 0};
    bool is_listed = false;
    /// A contact of it began in this step, and waits to hear its impulse.
    bool has_new_contact = false;
    bool can_sleep = true;
};

struct ShapeRecord {
    struct Part {
        ShapeRecord* shape = nullptr;
        const ConvexPiece* piece = nullptr;
        b2Fixture* fixture = nullptr;
    };

    Entity entity{};
    std::uint32_t category_bits = 0;
    std::uint32_t mask_bits = 0;
    /// In the body's space, for a one-way collider.
    std::optional<b2Vec2> solid_side{};
    /// In pixels.
    std::vector<ConvexPiece> pieces{};
    std::forward_list<Part> parts{};
};

template <class Record, class Object>
Record& record_of(Object* object) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps user data as an integer.
    return *reinterpret_cast<Record*>(object->GetUserData().pointer);
}
inline BodyRecord& body_of(b2Body* body) {
    return record_of<BodyRecord>(body);
}
inline const ShapeRecord::Part& part_of(b2Fixture* fixture) {
    return record_of<ShapeRecord::Part>(fixture);
}
inline const ShapeRecord& shape_of(b2Fixture* fixture) {
    return *part_of(fixture).shape;
}

/// The bodies that may be awake, so that a step need not look at the others.
class AwakeList {
public:
    void add(b2Body* body) {
        if (body->GetType() == b2_staticBody) return;
        BodyRecord& record = body_of(body);
        if (std::exchange(record.is_listed, true)) return;
        record.start = body->GetWorldCenter();
        records.push_back(&record);
    }

    std::vector<BodyRecord*> records;
};

/// Adds the fixtures that stand for one of the record's pieces.
void add_fixtures(b2Body& body, ShapeRecord& record, const ConvexPiece& piece, const b2FixtureDef& settings,
                  Units units);

/// Of the body's solid fixtures, or of its sensors if it has no others.
b2MassData mass_of(b2Body& body, const RigidBody2D& settings, Units units);

b2Joint* make_joint(b2World& world, const Link<Space2D>& link, b2Body& body, b2Body& other, Units units);

} // namespace keel::physics::box2d
