// Lets one test run in both dimensions. Tests speak in metres on the x-y plane; in 2D a metre is 100 pixels,
// so a centimetre is a pixel.
#pragma once

#include "support/errors.hpp"

#include <keel/ecs.hpp>
#include <keel/physics2d/physics2d.hpp>
#include <keel/physics3d/physics3d.hpp>

#include <gmock/gmock.h>

namespace rig {

using namespace keel;

inline constexpr float G = 9.8F;
inline constexpr float CM = 0.01F;

struct In2D : physics::Space2D {
    using Physics = Physics2D;
    static constexpr float METRE = 100;

    static Physics& set_up(World& world) { return setup_physics_2d(world, {.gravity = at(0, -G)}); }
    static Vec at(float x, float y) { return Vec2(x, y) * METRE; }
    static Rotation turned(float angle) { return angle; }
    static Spin spin(float about_z) { return about_z; }
    static float about_z(Spin spin) { return spin; }
    static float angle(Rotation rotation) { return rotation; }
    static Shape ball(float radius) { return Circle{radius * METRE}; }
    static Shape box(float width, float height) { return Box2{at(width, height)}; }
    static Shape capsule(float radius, float height) { return Capsule2{radius * METRE, height * METRE}; }

    /// The convex solid with this outline.
    static Shape prism(std::vector<Vec2> outline) {
        for (Vec2& point : outline) point *= METRE;
        return Polygon{outline};
    }
    /// A hollow surface along this line.
    static Shape terrain(std::vector<Vec2> line) {
        for (Vec2& point : line) point *= METRE;
        return Chain{line};
    }
};

struct In3D : physics::Space3D {
    using Physics = Physics3D;
    static constexpr float METRE = 1;

    static Physics& set_up(World& world) { return setup_physics_3d(world, {.gravity = at(0, -G)}); }
    static Vec at(float x, float y) { return {x, y, 0}; }
    static Rotation turned(float angle) { return glm::angleAxis(angle, Vec3(0, 0, 1)); }
    static Spin spin(float about_z) { return {0, 0, about_z}; }
    static float about_z(Spin spin) { return spin.z; }
    static float angle(Rotation rotation) { return angle_of(Vec2(rotation * Vec3(1, 0, 0))); }
    static Shape ball(float radius) { return Sphere{radius}; }
    static Shape box(float width, float height) { return Box3{{width, height, std::max(width, height)}}; }
    static Shape capsule(float radius, float height) { return Capsule3{radius, height}; }

    static std::vector<Vec3> extruded(const std::vector<Vec2>& points, float half_depth) {
        std::vector<Vec3> both;
        for (const Vec2 point : points)
            both.insert(both.end(), {Vec3(point, -half_depth), Vec3(point, half_depth)});
        return both;
    }
    static Shape prism(const std::vector<Vec2>& outline) { return ConvexHull{extruded(outline, 1)}; }
    static Shape terrain(const std::vector<Vec2>& line) {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i + 2 < 2 * line.size(); i += 2)
            indices.insert(indices.end(), {i, i + 1, i + 2, i + 1, i + 3, i + 2});
        return TriangleMesh{extruded(line, 2), indices};
    }
};

template <int COUNT>
struct WithSubsteps : In3D {
    static Physics& set_up(World& world) {
        return setup_physics_3d(world, {.gravity = at(0, -G), .substeps = COUNT});
    }
};

/// A world with physics, which keeps every collision event.
template <class D>
struct Rig {
    using Transform = typename D::Transform;
    using RigidBody = typename D::RigidBody;
    using Collider = typename D::Collider;

    World world;
    typename D::Physics& physics = D::set_up(world);
    std::vector<typename D::BeginEvent> begins;
    std::vector<typename D::EndEvent> ends;

    void tick(int count = 1) {
        for (int i = 0; i < count; ++i) {
            world.tick();
            for (const auto& event : world.read_events<typename D::BeginEvent>()) begins.push_back(event);
            for (const auto& event : world.read_events<typename D::EndEvent>()) ends.push_back(event);
        }
    }

    void weightless() { world.resource<typename D::Gravity>().acceleration = {}; }

    template <class... Components>
    Entity spawn(float x, float y, Components... components) {
        const Entity entity = world.spawn(Transform{D::at(x, y)}, std::move(components)...);
        world.flush();
        return entity;
    }
    Entity dynamic(float x, float y, const typename D::Shape& shape, float elasticity = 0,
                   float friction = 0.5F) {
        return spawn(x, y, RigidBody{}, Collider{shape, friction, elasticity});
    }
    /// It leaves the friction and the bounce to what touches it.
    Entity fixed(float x, float y, const typename D::Shape& shape) {
        return spawn(x, y, Collider{shape, 1, 1});
    }
    Entity kinematic(float x, float y, const typename D::Shape& shape) {
        return spawn(x, y, RigidBody{BodyType::Kinematic}, Collider{shape, 1, 1});
    }
    /// Its top is at y = 0.
    Entity floor() { return fixed(0, -0.5F, D::box(60, 1)); }

    Transform& transform(Entity entity) { return *world.get<Transform>(entity); }
    RigidBody& body(Entity entity) { return *world.get<RigidBody>(entity); }
    Collider& collider(Entity entity) { return *world.get<Collider>(entity); }

    static Vec2 metres(typename D::Vec v) { return Vec2(v) / D::METRE; }
    Vec2 position(Entity entity) { return metres(transform(entity).position); }
    Vec2 velocity(Entity entity) { return metres(body(entity).velocity); }
    float angle(Entity entity) { return D::angle(transform(entity).rotation); }
    auto ray(Vec2 start, Vec2 end) const {
        return physics.raycast(D::at(start.x, start.y), D::at(end.x, end.y));
    }
};

inline testing::AssertionResult is_at(Vec2 actual, Vec2 expected, float tolerance = CM) {
    if (distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is (" << actual.x << ", " << actual.y << ")";
}

} // namespace rig

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
/// Two tests from one body, which has the dimension as `D` and a fresh Rig as `r`.
#define TEST_IN_BOTH(Suite, Name)                                                                            \
    template <class D>                                                                                       \
    struct Suite##Name {                                                                                     \
        rig::Rig<D> r;                                                                                       \
        void run();                                                                                          \
    };                                                                                                       \
    TEST(Suite##2D, Name) {                                                                                  \
        Suite##Name<rig::In2D>().run();                                                                      \
    }                                                                                                        \
    TEST(Suite##3D, Name) {                                                                                  \
        Suite##Name<rig::In3D>().run();                                                                      \
    }                                                                                                        \
    template <class D>                                                                                       \
    void Suite##Name<D>::run()
// NOLINTEND(bugprone-macro-parentheses)
