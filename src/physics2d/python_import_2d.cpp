#include "backend.hpp"
#include "physics/python_fields.hpp"

namespace keel::physics {
namespace {

void import_body_2d(const PythonComponent& python) {
    const float moment = std::max(python.number("moment"), 0.0F);
    python.add(RigidBody2D{
        .type = python_body_type(python),
        .mass = python.number("mass", 1),
        .velocity = {python.number("vel_x"), python.number("vel_y")},
        .angular_velocity = python.number("ang_vel"),
        .damping = python.number("damping"),
        .lock_rotation = std::isinf(moment),
        .moment = std::isinf(moment) ? 0 : moment,
    });
}

Shape2D python_shape_2d(const PythonComponent& python) {
    const float width = python.number("width", 32);
    switch (python.get("shape_type", 0)) {
    case 0: return Circle{python.number("radius", 16)};
    case 1: return Box2{{width, python.number("height", 32)}};
    case 2: return Segment{{-width / 2, 0}, {width / 2, 0}, 1};
    default: python.fail("shape_type", "expected 0 (circle), 1 (box) or 2 (segment)");
    }
}

void import_collider_2d(const PythonComponent& python) {
    // Python's ~0 is -1.
    const auto bits = [&](std::string_view field, std::int64_t fallback) {
        return static_cast<std::uint32_t>(python.get(field, fallback));
    };
    python.add(Collider2D{
        .shape = python_shape_2d(python),
        .friction = python.number("friction", 0.5F),
        .elasticity = python.number("elasticity", 0.3F),
        .sensor = python.get("sensor", false),
        .category_bits = bits("category_bits", 1),
        .mask_bits = bits("mask_bits", 0xFFFF),
        .ignore_scale = true,
    });
}

} // namespace

void add_python_importers_2d(World& world) {
    add_python_importer(world, "RigidBody2D", import_body_2d);
    add_python_importer(world, "Collider2D", import_collider_2d);
}

} // namespace keel::physics
