#include "backend.hpp"
#include "core/traits.hpp"
#include "physics/basic_physics.hpp"

#include <fmt/core.h>

namespace keel {
namespace physics {

KEEL_REFLECT(keel::physics::Load<keel::physics::Space3D>, body, force, point, torque)
KEEL_REFLECT(keel::physics::Call<keel::physics::Space3D>, kind, vector, point, spin)
KEEL_REFLECT(keel::physics::PlacedFrame<keel::physics::Space3D>, entity, pose)
KEEL_REFLECT(keel::physics::SpawnedJoint<keel::physics::Space3D>, root, as_loaded)
KEEL_REFLECT(keel::physics::JointPlacement<keel::physics::Space3D>, spawned, parents)
KEEL_REFLECT(keel::physics::Carryover<keel::physics::Space3D>, touching, loads, deferred, joint_placement)
KEEL_DETAIL_UNHASHED(Carryover<Space3D>, touching, loads, deferred, joint_placement)

namespace {

struct ShapeCheck3D {
    const Checker& checker;

    void operator()(const Sphere& sphere) const { checker.positive("shape.radius", sphere.radius); }
    void operator()(const Box3& box) const { checker.positive("shape.size", box.size); }
    void operator()(const Capsule3& capsule) const { checker.capsule(capsule.radius, capsule.height); }
    void operator()(const Cylinder& cylinder) const {
        checker.positive("shape.radius", cylinder.radius);
        checker.positive("shape.height", cylinder.height);
    }
    void operator()(const ConvexHull& hull) const {
        if (hull.points.size() < 4) checker.fail("shape.points", "needs at least four points");
        for (const Vec3 point : hull.points) checker.finite("shape.points", point);
    }
    void operator()(const TriangleMesh& mesh) const {
        for (const Vec3 vertex : mesh.vertices) checker.finite("shape.vertices", vertex);
        if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
            checker.fail("shape.indices", fmt::format("has {} numbers, but needs three for each triangle",
                                                      mesh.indices.size()));
        }
        if (const std::uint32_t highest = std::ranges::max(mesh.indices); highest >= mesh.vertices.size()) {
            checker.fail("shape.indices", fmt::format("has {}, but there are only {} vertices", highest,
                                                      mesh.vertices.size()));
        }
    }
};

} // namespace

void Rules<Space3D>::check(const Checker& checker, const Shape3D& shape) {
    std::visit(ShapeCheck3D{checker}, shape);
}

} // namespace physics

template class BasicPhysics<physics::Space3D>;

Physics3D& setup_physics_3d(World& world, const Physics3DOptions& options) {
    physics::Checker("setup_physics_3d").within("substeps", static_cast<float>(options.substeps), 1, 16);
    if (!world.has_resource<Physics3D>()) {
        physics::add_python_importers_3d(world);
        world.ensure_resource<detail::SimulationTraits>().by_name["3D solver"] =
            fmt::format("{}, {} substeps", physics::solver_name_3d(), options.substeps);
    }
    return physics::Bridge<physics::Space3D>::set_up<Physics3D>(world, places::PHYSICS_3D, options.gravity,
                                                                physics::solver_factory_3d(options.substeps));
}

Collider3D Collider3D::made_of(PhysicsMaterial material) const {
    Collider3D copy = *this;
    copy.friction = material.friction;
    copy.elasticity = material.elasticity;
    return copy;
}

} // namespace keel
