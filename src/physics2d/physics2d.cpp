#include "backend.hpp"
#include "core/traits.hpp"
#include "physics/basic_physics.hpp"
#include "physics2d/convex.hpp"

#include <fmt/core.h>

namespace keel {
namespace physics {

KEEL_REFLECT(keel::physics::Load<keel::physics::Space2D>, body, force, point, torque)
KEEL_REFLECT(keel::physics::Call<keel::physics::Space2D>, kind, vector, point, spin)
KEEL_REFLECT(keel::physics::PlacedFrame<keel::physics::Space2D>, entity, pose)
KEEL_REFLECT(keel::physics::SpawnedJoint<keel::physics::Space2D>, root, as_loaded)
KEEL_REFLECT(keel::physics::JointPlacement<keel::physics::Space2D>, spawned, parents)
KEEL_REFLECT(keel::physics::Carryover<keel::physics::Space2D>, touching, loads, deferred, joint_placement)
KEEL_DETAIL_UNHASHED(Carryover<Space2D>, touching, loads, deferred, joint_placement)

namespace {

struct ShapeCheck2D {
    const Checker& checker;

    void operator()(const Circle& circle) const { checker.positive("shape.radius", circle.radius); }
    void operator()(const Box2& box) const { checker.positive("shape.size", box.size); }
    void operator()(const Capsule2& capsule) const { checker.capsule(capsule.radius, capsule.height); }
    void operator()(const Segment& segment) const {
        checker.finite("shape.start", segment.start);
        checker.finite("shape.end", segment.end);
        checker.not_negative("shape.radius", segment.radius);
    }
    void operator()(const Polygon& polygon) const {
        if (polygon.points.size() > 256)
            checker.fail("shape.points", "has more than 256 points; use a Chain");
        for (const Vec2 point : polygon.points) checker.finite("shape.points", point);
        if (!is_convex_polygon(polygon.points)) {
            checker.fail("shape.points", "is not a convex polygon with an area: "
                                         "split it over child colliders, or use a Chain");
        }
    }
    void operator()(const Chain& chain) const {
        if (chain.points.size() < 2) checker.fail("shape.points", "needs at least two points");
        for (const Vec2 point : chain.points) checker.finite("shape.points", point);
    }
};

} // namespace

void Rules<Space2D>::check(const Checker& checker, const Shape2D& shape) {
    std::visit(ShapeCheck2D{checker}, shape);
}

} // namespace physics

template class BasicPhysics<physics::Space2D>;

Physics2D& setup_physics_2d(World& world, const Physics2DOptions& options) {
    const physics::Checker checker("setup_physics_2d");
    checker.within("pixels_per_meter", options.pixels_per_meter, 0.01F, 10'000);
    checker.positive("max_speed", options.max_speed);
    if (!world.has_resource<Physics2D>()) {
        physics::add_python_importers_2d(world);
        world.ensure_resource<detail::SimulationTraits>().by_name["2D solver"] =
            fmt::format("Box2D {}, {} pixels a metre, top speed {}", KEEL_BOX2D_VERSION,
                        options.pixels_per_meter, options.max_speed);
    }
    return physics::Bridge<physics::Space2D>::set_up<Physics2D>(
        world, places::PHYSICS_2D, options.gravity, [options] { return physics::make_solver_2d(options); });
}

Collider2D Collider2D::made_of(PhysicsMaterial material) const {
    Collider2D copy = *this;
    copy.friction = material.friction;
    copy.elasticity = material.elasticity;
    return copy;
}

} // namespace keel
