// What each component must hold before a solver sees it.
#pragma once

#include "physics/checker.hpp"
#include "physics/shape_lists.hpp"
#include "physics/solver.hpp"

#include <set>

namespace keel::physics {

template <class Space>
struct Checks {
    template <class Component>
    static Checker checker_of(Entity entity) {
        return Checker(type_name<Component>(), entity);
    }

    static void check(Entity entity, const typename Space::Transform& transform) {
        const Checker checker = checker_of<typename Space::Transform>(entity);
        checker.finite("position", transform.position);
        checker.finite("rotation", transform.rotation);
        checker.finite("scale", transform.scale);
    }

    static void check(Entity entity, const typename Space::RigidBody& body) {
        const Checker checker = checker_of<typename Space::RigidBody>(entity);
        if (body.type < BodyType::Dynamic || body.type > BodyType::Kinematic)
            checker.fail("type", "is not Dynamic, Static or Kinematic");
        if (body.type == BodyType::Dynamic) checker.positive("mass", body.mass);
        checker.finite("velocity", body.velocity);
        checker.finite("angular_velocity", body.angular_velocity);
        checker.not_negative("damping", body.damping);
        checker.not_negative("angular_damping", body.angular_damping);
        checker.finite("gravity_scale", body.gravity_scale);
        if constexpr (requires { body.moment; }) checker.not_negative("moment", body.moment);
    }

    /// `sound` has the lists that have passed already, since a thousand colliders may share one mesh.
    static void check(Entity entity, const typename Space::Collider& collider, std::set<ShapeLists>& sound) {
        const Checker checker = checker_of<typename Space::Collider>(entity);
        const ShapeLists lists = lists_of(collider.shape);
        if (!sound.contains(lists)) Rules<Space>::check(checker, collider.shape);
        if (lists.points) sound.insert(lists);
        checker.not_negative("friction", collider.friction);
        checker.not_negative("elasticity", collider.elasticity);
        checker.finite("offset", collider.offset);
        checker.finite("rotation", collider.rotation);
    }

    static void check(Entity entity, const typename Space::Joint& joint) {
        const Checker checker = checker_of<typename Space::Joint>(entity);
        checker.joint_kind(joint.kind);
        checker.finite("anchor", joint.anchor);
        if (joint.other_anchor) checker.finite("other_anchor", *joint.other_anchor);
        checker.finite("axis", joint.axis);
        if (length(joint.axis) < Checker::SMALLEST) checker.fail("axis", "has no length");
        if (joint.rest_rotation) checker.finite("rest_rotation", *joint.rest_rotation);
    }

    static void check(Entity entity, const typename Space::Character& character) {
        const Checker checker = checker_of<typename Space::Character>(entity);
        checker.finite("velocity", character.velocity);
        checker.within("max_slope", character.max_slope, 0, PI / 2);
        checker.not_negative("step_height", character.step_height);
        checker.finite("gravity_scale", character.gravity_scale);
        checker.not_negative("push_force", character.push_force);
        checker.finite("ground_normal", character.ground_normal);
        checker.finite("inherited_velocity", character.inherited_velocity);
        checker.finite("own_velocity", character.own_velocity);
    }
};

template <class Space>
bool is_hollow(const typename Space::Shape& shape) {
    return std::holds_alternative<typename Rules<Space>::Hollow>(shape);
}

} // namespace keel::physics
