// What lets one physics benchmark run in both dimensions.
#pragma once

#include "physics_scenes.hpp"

#include <keel/physics2d/physics2d.hpp>
#include <keel/physics3d/physics3d.hpp>

#include <cmath>

namespace physics_bench {

struct In2D : keel::physics::Space2D {
    using Physics = keel::Physics2D;
    using Options = keel::Physics2DOptions;
    static constexpr float METRE = Options{}.pixels_per_meter;

    static Physics& set_up(keel::World& world, const Options& options = {}) {
        return setup_physics_2d(world, options);
    }
    static Shape shape_of(const Block& block) {
        return block.is_ball ? Shape(keel::Circle{block.size.x / 2 * METRE}) : keel::Box2{block.size * METRE};
    }
    static Pose pose_of(const Transform& transform) {
        return {Vec3(transform.position / METRE, 0), glm::angleAxis(transform.rotation, Vec3(0, 0, 1))};
    }
};

struct In3D : keel::physics::Space3D {
    using Physics = keel::Physics3D;
    using Options = keel::Physics3DOptions;
    static constexpr float METRE = 1;

    static Physics& set_up(keel::World& world, const Options& options = {}) {
        return setup_physics_3d(world, options);
    }
    static Shape shape_of(const Block& block) {
        return block.is_ball ? Shape(keel::Sphere{block.size.x / 2}) : keel::Box3{block.size};
    }
    static Pose pose_of(const Transform& transform) { return {transform.position, transform.rotation}; }
};

/// Keel multiplies the frictions of two colliders, and their elasticities.
template <class D>
keel::Entity spawn(keel::World& world, const Block& block, bool can_sleep = false) {
    const typename D::Transform transform{typename D::Vec(block.position * D::METRE)};
    const typename D::Collider collider{D::shape_of(block), std::sqrt(PAIR_FRICTION),
                                        std::sqrt(PAIR_ELASTICITY)};
    if (block.is_wall) return world.spawn(transform, collider);
    return world.spawn(transform, collider, typename D::RigidBody{.can_sleep = can_sleep});
}

} // namespace physics_bench
