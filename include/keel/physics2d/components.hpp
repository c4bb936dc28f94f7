#pragma once

#include <keel/ecs/entity.hpp>
#include <keel/ecs/type_info.hpp>
#include <keel/physics/body.hpp>
#include <keel/physics/joints.hpp>
#include <keel/physics2d/shapes.hpp>
#include <keel/transform/transform.hpp>

#include <cstdint>
#include <optional>

namespace keel {

/// Makes an entity with a Transform2D move. Its shape is its own collider and those of its descendants.
struct RigidBody2D {
    BodyType type = BodyType::Dynamic;
    /// Of the whole body, spread evenly over its solid colliders.
    float mass = 1;
    /// Of the centre of mass, in world space.
    Vec2 velocity{};
    /// Radians a second, counter-clockwise.
    float angular_velocity = 0;
    /// The speed falls as exp(-damping * seconds).
    float damping = 0;
    float angular_damping = 0;
    float gravity_scale = 1;
    bool lock_rotation = false;
    bool can_sleep = true;
    /// No body passes through static or kinematic ones. This keeps a fast one out of dynamic ones too.
    bool continuous = false;
    /// The moment of inertia, or 0 for that of its colliders.
    float moment = 0;

    bool operator==(const RigidBody2D&) const = default;
};
KEEL_REFLECT(keel::RigidBody2D, type, mass, velocity, angular_velocity, damping, angular_damping,
             gravity_scale, lock_rotation, can_sleep, continuous, moment)
KEEL_NEEDS(RigidBody2D, keel::setup_physics_2d, Transform2D)

/// Part of the nearest body at or above its entity. With no such body, it is static.
struct Collider2D {
    Shape2D shape{};
    float friction = PhysicsMaterial::DEFAULT.friction;
    float elasticity = PhysicsMaterial::DEFAULT.elasticity;
    /// A sensor reports what overlaps it, and stops nothing.
    bool sensor = false;
    /// Two colliders meet only if each has a category that is in the other's mask.
    std::uint32_t category_bits = 1;
    std::uint32_t mask_bits = 0xFFFF;
    /// Where the shape is in the entity's own space.
    Vec2 offset{};
    float rotation = 0;
    /// Solid only to what lands on it from its own +y side.
    bool one_way = false;
    /// The shape and its offset keep their size, whatever the entity's scale.
    bool ignore_scale = false;

    /// A copy with the material's friction and elasticity.
    [[nodiscard]] Collider2D made_of(PhysicsMaterial material) const;

    bool operator==(const Collider2D&) const = default;
};
KEEL_REFLECT(keel::Collider2D, shape, friction, elasticity, sensor, category_bits, mask_bits, offset,
             rotation, one_way, ignore_scale)
KEEL_NEEDS(Collider2D, keel::setup_physics_2d, Transform2D)

/// Joins a body to another, or to the world. Physics fills in the optional fields from where the two are
/// when it first sees the joint, so a scene saved in motion loads as the same machine.
struct Joint2D {
    JointKind kind{};
    /// NULL_ENTITY is the world.
    Entity other{};
    /// In the body's own space.
    Vec2 anchor{};
    /// In the other's space. If empty, where `anchor` is; for a distance or a spring, the other's origin.
    std::optional<Vec2> other_anchor{};
    /// Of a slider, in the body's own space.
    Vec2 axis{1, 0};
    /// Whether the two bodies still collide with each other.
    bool collide = false;
    /// NULL_ENTITY is the joint's own entity. To give a body more joints, put them on other entities.
    Entity body{};
    /// The body's rotation in the other's space, at which a hinge's angle is zero.
    std::optional<float> rest_rotation{};
    /// Physics clears it when either body is despawned.
    bool enabled = true;

    bool operator==(const Joint2D&) const = default;
};
KEEL_REFLECT(keel::Joint2D, kind, other, anchor, other_anchor, axis, collide, body, rest_rotation, enabled)
KEEL_NEEDS(Joint2D, keel::setup_physics_2d)

/// In place of a RigidBody2D: walks the entity's collider along walls, up steps and slopes, and with the
/// platform under it. Up is against gravity, and without gravity every surface is a wall.
struct CharacterController2D {
    /// Write it to walk and to jump. Physics adds gravity, and takes away what walls and floors stop.
    /// It is relative to the ground under it, and in the air to the world.
    Vec2 velocity{};
    /// The steepest ground, in radians.
    float max_slope = radians(50.0F);
    /// The highest ledge that it walks up or down without leaving the ground.
    float step_height = 8;
    float gravity_scale = 1;
    /// The most force with which it shoves a dynamic body.
    float push_force = 5000;
    /// While set, it falls through one-way colliders.
    bool drop_through = false;

    // Written by physics.

    bool on_ground = false;
    /// The collider that it stands on.
    Entity ground{};
    Vec2 ground_normal{};
    /// In the air: the sideways speed that a platform, a slope or a push gave it. Landing takes it back.
    Vec2 inherited_velocity{};
    /// In the air: its sideways speed without that, as physics last knew it.
    Vec2 own_velocity{};
    /// Above zero while physics adds `inherited_velocity` to the speed that the game writes each tick.
    int rewrite_ticks = 0;
};
KEEL_REFLECT(keel::CharacterController2D, velocity, max_slope, step_height, gravity_scale, push_force,
             drop_through, on_ground, ground, ground_normal, inherited_velocity, own_velocity, rewrite_ticks)
KEEL_DETAIL_UNHASHED(CharacterController2D, inherited_velocity, own_velocity, rewrite_ticks)
KEEL_NEEDS(CharacterController2D, keel::setup_physics_2d, Transform2D)

} // namespace keel
