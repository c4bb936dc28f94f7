#include "backend.hpp"
#include "physics/python_fields.hpp"

namespace keel::physics {
namespace {

void import_body_3d(const PythonComponent& python) {
    python.add(RigidBody3D{
        .type = python_body_type(python),
        .mass = python.number("mass", 1),
        .velocity = {python.number("vel_x"), python.number("vel_y"), python.number("vel_z")},
        .angular_velocity = {python.number("ang_vel_x"), python.number("ang_vel_y"),
                             python.number("ang_vel_z")},
        .damping = python.number("damping"),
        .angular_damping = python.number("ang_damping"),
    });
}

Shape3D python_shape_3d(const PythonComponent& python) {
    const Vec3 size{python.number("size_x", 1), python.number("size_y", 1), python.number("size_z", 1)};
    switch (python.get("shape_type", 0)) {
    // Python Keel simulates a mesh as a sphere.
    case 0:
    case 3: return Sphere{python.number("radius", 0.5F)};
    case 1: return Box3{size * 2.0F};
    case 2: return Capsule3{size.x, size.y + 2 * size.x};
    default: python.fail("shape_type", "expected 0 (sphere), 1 (box), 2 (capsule) or 3 (mesh)");
    }
}

void import_collider_3d(const PythonComponent& python) {
    // Its capsules lie along z.
    const bool is_capsule = python.get("shape_type", 0) == 2;
    python.add(Collider3D{
        .shape = python_shape_3d(python),
        .friction = python.number("friction", 0.5F),
        .elasticity = python.number("restitution", 0.3F),
        .rotation = is_capsule ? glm::angleAxis(PI / 2, Vec3(1, 0, 0)) : Quat(1, 0, 0, 0),
        .ignore_scale = true,
    });
}

} // namespace

void add_python_importers_3d(World& world) {
    add_python_importer(world, "RigidBody3D", import_body_3d);
    add_python_importer(world, "Collider3D", import_collider_3d);
}

} // namespace keel::physics
