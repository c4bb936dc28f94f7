// What fewer 3D substeps cost in quality. The physics3d suite has what they save in time.
#include "harness.hpp"
#include "physics_spaces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace physics_bench {
namespace {

using namespace keel;

/// A floor whose top is at y = 0, under bodies that neither bounce nor sleep.
class Trial {
public:
    explicit Trial(int substeps) {
        world.set_threads(1);
        setup_physics_3d(world, {.substeps = substeps});
        world.spawn(Transform3D{{0, -0.5F, 0}}, Collider3D{Box3{{40, 1, 40}}});
    }

    Entity add(Vec3 position, const Shape3D& shape, float mass = 1, Vec3 velocity = {}) {
        return world.spawn(Transform3D{position}, Collider3D{.shape = shape, .elasticity = 0},
                           RigidBody3D{.mass = mass, .velocity = velocity, .can_sleep = false});
    }

    /// The most that `measure` gives after any of so many ticks.
    template <class Measure>
    float most_in(int ticks, Measure measure) {
        world.flush();
        float most = 0;
        for (int i = 0; i < ticks; ++i) {
            world.tick();
            most = std::max(most, measure());
        }
        return most;
    }

    Vec3 position(Entity body) { return world.get<Transform3D>(body)->position; }

    World world;
};

/// Of the top crate, over ten seconds. The crates are stacked up to a centimetre out of line.
float tower_drift(int substeps, int crates) {
    Trial trial(substeps);
    Entity top;
    Vec3 start{};
    for (int i = 0; i < crates; ++i) {
        start = Vec3(i % 3, 0, i % 2) * 0.005F + Vec3(0, 0.25F + 0.5F * static_cast<float>(i), 0);
        top = trial.add(start, Box3{Vec3(0.5F)});
    }
    return trial.most_in(600, [&] { return distance(trial.position(top), start); });
}

/// Of a crate that is put on one of a kilogram.
float heavy_sinking(int substeps, float mass) {
    Trial trial(substeps);
    trial.add({0, 0.25F, 0}, Box3{Vec3(0.5F)});
    const Entity heavy = trial.add({0, 0.75F, 0}, Box3{Vec3(0.5F)}, mass);
    return trial.most_in(180, [&] { return 0.75F - trial.position(heavy).y; });
}

/// Of ten hinged links, 5 m in all, that swing down from level. The last is ten times as heavy.
float chain_stretch(int substeps) {
    constexpr Vec3 HOOK(0, 10, 0);
    Trial trial(substeps);
    std::vector<Entity> links;
    for (int i = 0; i < 10; ++i) {
        const Entity above = links.empty() ? NULL_ENTITY : links.back();
        links.push_back(trial.add(HOOK + Vec3(0.25F + 0.5F * static_cast<float>(i), 0, 0),
                                  Box3{{0.5F, 0.1F, 0.1F}}, i == 9 ? 10 : 1));
        trial.world.add_component(
            links.back(),
            Joint3D{.kind = HingeJoint{}, .other = above, .anchor = {-0.25F, 0, 0}, .axis = {0, 0, 1}});
    }
    return trial.most_in(300, [&] {
        float gaps = 0;
        Vec3 end = HOOK;
        for (const Entity link : links) {
            const Transform3D& pose = *trial.world.get<Transform3D>(link);
            const Vec3 half = pose.rotation * Vec3(0.25F, 0, 0);
            gaps += distance(end, pose.position - half);
            end = pose.position + half;
        }
        return gaps;
    });
}

/// Of 100 balls, 20 cm wide, shot at 1 to 100 m/s at a board 10 cm thick.
int balls_through(int substeps, BodyType board) {
    int through = 0;
    for (int speed = 1; speed <= 100; ++speed) {
        Trial trial(substeps);
        trial.world.resource<Gravity3D>().acceleration = {};
        const Entity target = trial.world.spawn(Transform3D{{0, 5, 0}}, Collider3D{Box3{{0.1F, 2, 2}}},
                                                RigidBody3D{.type = board, .mass = 100});
        const Entity ball = trial.add({-2, 5, 0}, Sphere{0.1F}, 1, Vec3(speed, 0, 0));
        const auto lead = [&] { return trial.position(ball).x - trial.position(target).x; };
        if (trial.most_in(10 + 120 / speed, lead) > 0.1F) ++through;
    }
    return through;
}

const bench::Suite fewer_substeps("substeps", [] {
    for (const int substeps : {4, 2, 1}) {
        const auto report = [&](const char* what, double figure) {
            bench::report(fmt::format("substeps = {}: {}", substeps, what), figure);
        };
        report("drift of 5 crates in mm", 1000 * tower_drift(substeps, 5));
        report("drift of 10 crates in mm", 1000 * tower_drift(substeps, 10));
        report("10 kg sinks into 1 kg, in mm", 1000 * heavy_sinking(substeps, 10));
        report("50 kg sinks into 1 kg, in mm", 1000 * heavy_sinking(substeps, 50));
        report("stretch of a chain in mm", 1000 * chain_stretch(substeps));
        report("% of balls through a static board", balls_through(substeps, BodyType::Static));
        report("% of balls through a dynamic board", balls_through(substeps, BodyType::Dynamic));
    }
});

} // namespace
} // namespace physics_bench
