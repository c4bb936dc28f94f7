// Stirs a pile of bodies in each solver, and prints the world's hash once a second. A pile magnifies a
// difference in one last bit until every body lies elsewhere.
#include <keel/core/random.hpp>
#include <keel/ecs.hpp>
#include <keel/physics2d/physics2d.hpp>
#include <keel/physics3d/physics3d.hpp>

#include <array>
#include <cinttypes>
#include <cstdio>

namespace {

using namespace keel;

struct Wind {
    double phase = 0;
    float strength = 0;
    /// Its sign differs between platforms, unless the compiler is told.
    char gusts = 0;
};
KEEL_REFLECT(Wind, phase, strength, gusts)

/// A compiler could work this out by itself.
const double STEP = std::exp(0.27) / 25;

void blow(Wind& wind, Query<const Transform2D, RigidBody2D> flat,
          Query<const Transform3D, RigidBody3D> solid) {
    wind.phase +=
        STEP * std::pow(1.5 + std::sin(wind.phase), 0.3) + std::log1p(std::abs(std::tan(wind.phase))) / 99;
    const auto phase = static_cast<float>(wind.phase);
    wind.strength = std::tanh(std::cos(phase)) * std::cbrt(std::hypot(phase, 2.0F, 1.0F));
    wind.gusts = static_cast<char>(wind.gusts + 3);
    for (auto [transform, body] : flat)
        body.velocity += direction(angle_of(transform.position) + phase) * (5 * wind.strength);
    for (auto [transform, body] : solid)
        body.velocity += glm::sin(transform.position + phase) * (0.05F * wind.strength);
}

void pile_up_2d(World& world, Random& random) {
    setup_physics_2d(world, {.gravity = {0, -980}});
    std::vector<Vec2> bowl;
    for (int i = 0; i <= 24; ++i) bowl.push_back(direction(PI + PI * static_cast<float>(i) / 24) * 900.0F);
    world.spawn(Transform2D{{0, 800}}, Collider2D{Chain{bowl}});
    world.spawn(Transform2D{{0, 60}}, RigidBody2D{}, Collider2D{Box2{{300, 20}}},
                Joint2D{HingeJoint{.limits = Interval{-1, 1}}});

    const std::array<Shape2D, 4> shapes{Circle{14}, Box2{{30, 22}}, Capsule2{9, 36},
                                        Polygon{{{-15, -10}, {17, -12}, {2, 18}}}};
    for (std::size_t i = 0; i < 200; ++i) {
        const Vec2 place = Vec2{i % 10, i / 10} * 50 + Vec2{-225, 120};
        world.spawn(Transform2D{place, random.uniform(-PI, PI)}, RigidBody2D{.damping = 0.1F},
                    Collider2D{shapes.at(i % shapes.size()), 0.5F, 0.3F});
    }
}

void pile_up_3d(World& world, Random& random) {
    setup_physics_3d(world);
    world.spawn(Transform3D{{0, -0.5F, 0}}, Collider3D{Box3{{200, 1, 200}}});
    world.spawn(Transform3D{{0, 0.6F, 0}}, RigidBody3D{}, Collider3D{Box3{{0.4F, 0.2F, 4}}},
                Joint3D{HingeJoint{.limits = Interval{-0.2F, 0.2F}}});

    const std::array<Shape3D, 5> shapes{
        Sphere{0.4F}, Box3{{0.8F, 0.5F, 0.6F}}, Capsule3{0.25F, 0.9F}, Cylinder{0.35F, 0.6F},
        ConvexHull{{{-0.4F, -0.3F, -0.3F}, {0.4F, -0.3F, -0.3F}, {0, -0.3F, 0.4F}, {0, 0.4F, 0}}}};
    for (std::size_t i = 0; i < 100; ++i) {
        const Vec3 place = Vec3{i % 3, i / 9, i / 3 % 3} * 1.2F + Vec3{-1.2F, 1.5F, -1.2F};
        const Vec3 axis(random.direction(), 0);
        world.spawn(Transform3D{place, glm::angleAxis(random.uniform(-PI, PI), axis)},
                    RigidBody3D{.damping = 0.1F, .angular_damping = 0.2F},
                    Collider3D{shapes.at(i % shapes.size()), 0.5F, 0.3F});
    }
}

} // namespace

int main() {
    World world;
    Random random{1};
    pile_up_2d(world, random);
    pile_up_3d(world, random);
    world.insert_resource(Wind{});
    world.system(Phase::Update, blow);
    for (int second = 1; second <= 10; ++second) {
        for (int tick = 0; tick < TICKS_PER_SECOND; ++tick) world.tick();
        std::printf("%d %016" PRIx64 "\n", second, world.state_hash());
    }
}
