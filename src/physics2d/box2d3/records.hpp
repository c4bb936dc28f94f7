// What the Box2D 3 back end keeps beside Box2D's own objects, which point back to it.
#pragma once

#include "backend.hpp"
#include "physics2d/convex.hpp"
#include "turns.hpp"
#include "units.hpp"

#include <forward_list>
#include <optional>

namespace keel::physics::box2d {

/// Metres: Box2D's tolerance, and the range within which it makes contacts ahead of time.
inline constexpr float SLOP = 0.005F;
inline constexpr float CONTACT_RANGE = 4 * SLOP;
inline constexpr int SUBSTEPS = 4;

// Box2D's filters have 64 bits, and games use 32. These let a query pick shapes by their kind of body,
// whatever the game's bits: a shape has one of the kinds in its category, and QUERY in its mask.
inline constexpr std::uint64_t STATIC_SHAPES = 1ULL << 60;
inline constexpr std::uint64_t KINEMATIC_SHAPES = 1ULL << 61;
inline constexpr std::uint64_t DYNAMIC_SHAPES = 1ULL << 62;
inline constexpr std::uint64_t ALL_SHAPES = STATIC_SHAPES | KINEMATIC_SHAPES | DYNAMIC_SHAPES;
inline constexpr std::uint64_t QUERY = 1ULL << 63;

struct ShapeRecord;

struct BodyRecord {
    Entity entity{};
    BodyType type = BodyType::Static;
    b2BodyId id{};

    // As the step began. Box2D's callbacks run on any thread while it writes its own copies.

    b2Transform pose = b2Transform_identity;
    b2Vec2 velocity{};
    /// With `turns`, the rotation as the game has it.
    float angle = 0;
    Turns turns{};
    /// How far a static body was moved and turned to get there.
    b2Vec2 shift{};
    float shift_angle = 0;

    // As the step ended.

    b2Vec2 last_centre{};
    /// The most that turning moved a corner, in its latest step and in all so far.
    float swing = 0;
    double swung = 0;

    /// From the centre of mass to its furthest corner.
    float arm = 0;

    b2Vec2 local_centre{};
    /// Zero unless it is dynamic.
    float inverse_mass = 0;
    float inverse_moment = 0;
    float gravity_scale = 0;
    bool can_sleep = true;
    bool is_continuous = false;
    std::vector<ShapeRecord*> shapes{};

    bool is_dynamic() const { return type == BodyType::Dynamic; }
    b2Vec2 centre() const { return b2TransformPoint(pose, local_centre); }
};

struct ShapeRecord {
    /// One of Box2D's shapes.
    struct Part {
        const ShapeRecord* shape = nullptr;
        const ConvexPiece* piece = nullptr;
        b2ShapeId id{};
        /// Its place among the Surfaces, if it is one.
        std::optional<int> proxy{};

        const BodyRecord& body() const { return *shape->body; }
    };

    Entity entity{};
    BodyRecord* body = nullptr;
    std::uint32_t category_bits = 0;
    std::uint32_t mask_bits = 0;
    float elasticity = 0;
    bool is_sensor = false;
    /// In the body's space, for a one-way collider.
    std::optional<b2Vec2> solid_side{};
    /// In pixels.
    std::vector<ConvexPiece> pieces{};
    std::forward_list<Part> parts{};
    std::size_t index_in_body = 0;
};

using Part = ShapeRecord::Part;

inline const Part& part_of(b2ShapeId shape) {
    return *static_cast<const Part*>(b2Shape_GetUserData(shape));
}

inline PlacedPiece placed(const Part& part, Units units) {
    const b2Transform& pose = part.body().pose;
    return {*part.piece, units.out(pose.p), {pose.q.c, pose.q.s}};
}

/// Calls `visit` with the parts of these kinds whose bounds overlap `bounds`. Not during a step.
template <class Visit>
void each_part_in(b2WorldId world, const b2AABB& bounds, std::uint64_t kinds, Visit visit) {
    const auto callback = [](b2ShapeId shape, void* context) {
        (*static_cast<Visit*>(context))(part_of(shape));
        return true;
    };
    b2World_OverlapAABB(world, bounds, {QUERY, kinds}, callback, &visit);
}

/// Adds the parts that stand for the record's pieces.
void add_parts(ShapeRecord& record, float friction, Units units);

b2JointId make_joint(b2WorldId world, const Link<Space2D>& link, b2BodyId body, b2BodyId other, Units units);

/// Box2D's limits are soft, and a strong motor would push through them. This slows it as it gets there.
struct LimitedMotor {
    b2JointId joint{};
    float speed = 0;

    /// Empty unless the joint has both a motor and limits.
    static std::optional<LimitedMotor> of(b2JointId joint);
    void aim(float dt) const;
};

} // namespace keel::physics::box2d
