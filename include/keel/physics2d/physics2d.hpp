#pragma once

#include <keel/ecs/world.hpp>
#include <keel/physics/match_collision.hpp>
#include <keel/physics/physics.hpp>
#include <keel/physics2d/components.hpp>
#include <keel/transform/hierarchy.hpp>

namespace keel {

namespace places {
inline constexpr Place PHYSICS_2D{"physics 2D", Phase::PostUpdate, -200};
}

/// An event: two colliders began to touch. `entity_a` is the one with the lower id.
struct CollisionEvent2D {
    Entity entity_a{};
    Entity entity_b{};
    Vec2 point{};
    /// From a to b. Zero if either is a sensor.
    Vec2 normal{};
    /// How hard they were pushed apart in this tick.
    float impulse = 0;
    /// The bodies that the colliders belong to.
    Entity body_a{};
    Entity body_b{};
};
KEEL_REFLECT(keel::CollisionEvent2D, entity_a, entity_b, point, normal, impulse, body_a, body_b)

/// An event, one for each CollisionEvent2D: the two parted. Either may have been despawned.
struct CollisionEndEvent2D {
    Entity entity_a{};
    Entity entity_b{};
    Entity body_a{};
    Entity body_b{};
};
KEEL_REFLECT(keel::CollisionEndEvent2D, entity_a, entity_b, body_a, body_b)

/// A resource, which a game may write at any time, and which scenes keep.
struct Gravity2D {
    Vec2 acceleration{0, -980};
};
KEEL_REFLECT(keel::Gravity2D, acceleration)
KEEL_NEEDS(Gravity2D, keel::setup_physics_2d)

namespace physics {

/// The types that make the shared physics code two-dimensional.
struct Space2D {
    using Vec = Vec2;
    using Spin = float;
    using Rotation = float;
    using Shape = Shape2D;
    using Transform = Transform2D;
    using RigidBody = RigidBody2D;
    using Collider = Collider2D;
    using Joint = Joint2D;
    using Character = CharacterController2D;
    using Gravity = Gravity2D;
    using BeginEvent = CollisionEvent2D;
    using EndEvent = CollisionEndEvent2D;

    static constexpr Rotation UNTURNED = 0;
};

} // namespace physics

extern template class BasicPhysics<physics::Space2D>;

/// A resource. Take it as `const Physics2D&` for queries, which render systems may do too.
class Physics2D : public BasicPhysics<physics::Space2D> {
public:
    using BasicPhysics::BasicPhysics;
};
KEEL_NEEDS(Physics2D, keel::setup_physics_2d)

using Hit2D = Physics2D::Hit;
using Contact2D = Physics2D::Contact;

struct Physics2DOptions {
    Vec2 gravity = Gravity2D{}.acceleration;
    /// The solver's scale. Contacts are exact to 1/200 of this, and bodies work best from 1/10 to 10 times
    /// it.
    float pixels_per_meter = 100;
    /// Pixels a second. Above 120 times `pixels_per_meter`, a tick with so fast a body takes several steps.
    float max_speed = 12'000;
};

/// Registers the components, and steps them at places::PHYSICS_2D. A second call returns the same resource,
/// and ignores its options.
Physics2D& setup_physics_2d(World& world, const Physics2DOptions& options = {});

} // namespace keel
