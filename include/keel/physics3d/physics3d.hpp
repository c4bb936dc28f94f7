#pragma once

#include <keel/ecs/world.hpp>
#include <keel/physics/match_collision.hpp>
#include <keel/physics/physics.hpp>
#include <keel/physics3d/components.hpp>
#include <keel/transform/hierarchy.hpp>

namespace keel {

namespace places {
inline constexpr Place PHYSICS_3D{"physics 3D", Phase::PostUpdate, -100};
}

/// An event: two colliders began to touch. `entity_a` is the one with the lower id.
struct CollisionEvent3D {
    Entity entity_a{};
    Entity entity_b{};
    Vec3 point{};
    /// From a to b. Zero if either is a sensor.
    Vec3 normal{};
    /// How hard they were pushed apart in this tick.
    float impulse = 0;
    /// The bodies that the colliders belong to.
    Entity body_a{};
    Entity body_b{};
};
KEEL_REFLECT(keel::CollisionEvent3D, entity_a, entity_b, point, normal, impulse, body_a, body_b)

/// An event, one for each CollisionEvent3D: the two parted. Either may have been despawned.
struct CollisionEndEvent3D {
    Entity entity_a{};
    Entity entity_b{};
    Entity body_a{};
    Entity body_b{};
};
KEEL_REFLECT(keel::CollisionEndEvent3D, entity_a, entity_b, body_a, body_b)

/// A resource, which a game may write at any time, and which scenes keep.
struct Gravity3D {
    Vec3 acceleration{0, -9.81F, 0};
};
KEEL_REFLECT(keel::Gravity3D, acceleration)
KEEL_NEEDS(Gravity3D, keel::setup_physics_3d)

namespace physics {

/// The types that make the shared physics code three-dimensional.
struct Space3D {
    using Vec = Vec3;
    using Spin = Vec3;
    using Rotation = Quat;
    using Shape = Shape3D;
    using Transform = Transform3D;
    using RigidBody = RigidBody3D;
    using Collider = Collider3D;
    using Joint = Joint3D;
    using Character = CharacterController3D;
    using Gravity = Gravity3D;
    using BeginEvent = CollisionEvent3D;
    using EndEvent = CollisionEndEvent3D;

    static constexpr Rotation UNTURNED{1, 0, 0, 0};
};

} // namespace physics

extern template class BasicPhysics<physics::Space3D>;

/// A resource. Take it as `const Physics3D&` for queries, which render systems may do too.
class Physics3D : public BasicPhysics<physics::Space3D> {
public:
    using BasicPhysics::BasicPhysics;
};
KEEL_NEEDS(Physics3D, keel::setup_physics_3d)

using Hit3D = Physics3D::Hit;
using Contact3D = Physics3D::Contact;

struct Physics3DOptions {
    Vec3 gravity = Gravity3D{}.acceleration;
    /// The solver's steps in a sixtieth of a second, from 1 to 16. Fewer are faster, but tall stacks
    /// topple and joints stretch: docs/physics.md has the figures.
    int substeps = 4;
};

/// Registers the components, and steps them at places::PHYSICS_3D. A second call returns the same resource,
/// and ignores its options.
Physics3D& setup_physics_3d(World& world, const Physics3DOptions& options = {});

} // namespace keel
