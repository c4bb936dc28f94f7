// What the Box2D 2.4 back end keeps beside Box2D's own objects, which point back to it.
#pragma once

#include "backend.hpp"
#include "box2d2/internals.hpp"
#include "physics/by_entity.hpp"
#include "physics2d/convex.hpp"
#include "turns.hpp"
#include "units.hpp"

#include <algorithm>
#include <memory>

namespace keel::physics::box2d {

struct ShapeRecord;

/// The part of a body's record that a snapshot copies.
struct BodyNotes {
    Entity entity{};
    /// The centre of mass as the current substep began.
    b2Vec2 start{0, 0};
    bool is_listed = false;
    /// A contact of it began in this step, and waits to hear its impulse.
    bool has_new_contact = false;
    bool can_sleep = true;

    /// How far a static body was moved and turned before this step.
    b2Vec2 shift{0, 0};
    float shift_angle = 0;

    Turns turns{};
    /// Through the next step.
    float torque = 0;
    /// Zero unless it is dynamic and free to turn.
    float inverse_moment = 0;
    /// The most spin that a graze makes of its speed.
    float spin_per_speed = 0;
    /// From the centre of mass to its furthest point.
    float arm = 0;
    /// Of all its solid shapes together.
    std::uint32_t category_bits = 0;
    std::uint32_t mask_bits = 0;
};

struct BodyRecord : BodyNotes {
    b2Body* body = nullptr;
    /// Removed, but with their fixtures still on the body.
    std::vector<std::unique_ptr<ShapeRecord>> dropped{};
};

struct JointRecord {
    Entity entity{};
    b2Joint* joint = nullptr;
    float rest_rotation = 0;
    /// Of a hinge's limits.
    float middle = 0;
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
    std::vector<Part> parts{};
    bool is_dropped = false;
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

/// Names a fixture in every world, whatever its address and its place in Box2D's tree.
struct PartId {
    Entity collider{};
    std::uint32_t index = 0;

    auto operator<=>(const PartId&) const = default;
};

inline PartId id_of(b2Fixture* fixture) {
    const ShapeRecord::Part& part = part_of(fixture);
    return {part.shape->entity, static_cast<std::uint32_t>(&part - part.shape->parts.data())};
}

inline b2Fixture* fixture_at(const b2BroadPhase& tree, int32 proxy) {
    return static_cast<b2FixtureProxy*>(tree.GetUserData(proxy))->fixture;
}

inline void sort_by_id(std::vector<b2Fixture*>& fixtures) {
    std::ranges::sort(fixtures, {}, id_of);
}

/// Gives a function the shape that Box2D's tree calls back.
template <class Visit>
struct TreeVisitor {
    const b2BroadPhase& tree;
    Visit visit;

    // NOLINTBEGIN(readability-identifier-naming): Box2D chose the names.
    bool QueryCallback(int32 proxy) {
        visit(fixture_at(tree, proxy));
        return true;
    }
    float RayCastCallback(const b2RayCastInput& input, int32 proxy) {
        QueryCallback(proxy);
        return input.maxFraction;
    }
    // NOLINTEND(readability-identifier-naming)
};

template <class Visit>
void each_fixture_in(const b2World& world, const b2AABB& bounds, Visit visit) {
    const b2BroadPhase& tree = world.GetContactManager().m_broadPhase;
    TreeVisitor<Visit> visitor{tree, visit};
    tree.Query(&visitor, bounds);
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

/// A world, with the records of all that is in it.
struct Contents {
    Contents() {
        prepare_contacts();
        const b2BodyDef fixed;
        ground = world.CreateBody(&fixed);
    }

    b2Fixture& fixture(PartId id) const { return *shapes[id.collider].parts[id.index].fixture; }

    ByEntity<BodyRecord> bodies;
    ByEntity<ShapeRecord> shapes;
    ByEntity<JointRecord> joints;
    AwakeList awake;
    b2World world{{0, 0}};
    /// In the world's list, the bodies that can move come before it, and the static ones after.
    b2Body* ground = nullptr;
};

/// Adds the fixtures that stand for the record's pieces.
void add_fixtures(b2Body& body, ShapeRecord& record, const b2FixtureDef& settings, Units units);
/// The copy takes its place in its record.
void copy_fixture(b2Fixture& fixture, b2Body& to);

/// Spreads a dynamic body's mass over its solid fixtures, or over its sensors if it has no others.
void set_mass(BodyRecord& record, const RigidBody2D& settings, Units units);
/// Notes the size and the filters of a body that can move. Its mass must be set.
void measure(BodyRecord& record, Units units);

b2Joint* make_joint(b2World& world, const Link<Space2D>& link, b2Body& body, b2Body& other, Units units);
/// Box2D counts whole turns, which a joint must not try to unwind. This takes them out of its angle.
void forget_turns(const JointRecord& record);
/// Turns a body about its centre of mass to an angle as Box2D counts it, which may be of any size.
void turn_to(BodyRecord& record, double angle);

} // namespace keel::physics::box2d
