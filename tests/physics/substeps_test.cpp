// How many steps the 3D solver takes in a tick.
#include "physics/rig.hpp"

#include <keel/scene/world_image.hpp>

#include <cmath>
#include <string>

namespace {

using namespace rig;

/// Seen from outside: in n steps of semi-implicit Euler, a body falls (n + 1) / n of the true distance.
int substeps_taken(World& world, float dt = FIXED_DT) {
    const Entity probe = world.spawn(Transform3D{{50, 0, 0}}, RigidBody3D{}, Collider3D{Sphere{0.1F}});
    world.flush();
    world.tick(dt);
    const float true_drop = world.resource<Gravity3D>().acceleration.y * dt * dt / 2;
    const float excess = world.get<Transform3D>(probe)->position.y / true_drop - 1;
    world.despawn(probe);
    world.flush();
    return static_cast<int>(std::lround(1 / excess));
}

TEST(Substeps, AreFourUnlessChosen) {
    Rig<In3D> r;
    EXPECT_EQ(substeps_taken(r.world), 4);
    for (const int count : {1, 2, 3, 16}) {
        World world;
        setup_physics_3d(world, {.substeps = count});
        EXPECT_EQ(substeps_taken(world), count);
    }
}

TEST(Substeps, KeepTheirLengthInATickOfAnotherLength) {
    Rig<WithSubsteps<2>> r;
    EXPECT_EQ(substeps_taken(r.world, 1.0F / 30), 4);
    EXPECT_EQ(substeps_taken(r.world, 1.0F / 500), 1);
}

TEST(Substeps, ABadCountIsRefusedAndSetsNothingUp) {
    World world;
    const auto error_at = [&](int count) {
        return support::error_of([&] { setup_physics_3d(world, {.substeps = count}); });
    };
    EXPECT_THAT(error_at(0), support::mentions("setup_physics_3d", "substeps is 0", "at least 1"));
    EXPECT_THAT(error_at(-4), support::mentions("substeps is -4", "at least 1"));
    EXPECT_THAT(error_at(17), support::mentions("substeps is 17", "at most 16"));
    setup_physics_3d(world, {.substeps = 2});
    EXPECT_EQ(substeps_taken(world), 2);
}

TEST(Substeps, OutliveEveryWayOfMakingTheSolverAnew) {
    Rig<WithSubsteps<2>> r;
    r.floor();
    r.dynamic(0, 1, Sphere{0.5F});
    r.tick(5);
    r.world.restore(r.world.snapshot());
    EXPECT_EQ(substeps_taken(r.world), 2);
    load_world_image(r.world, save_world_image(r.world));
    EXPECT_EQ(substeps_taken(r.world), 2);
    r.physics.cleanup();
    EXPECT_EQ(substeps_taken(r.world), 2);
    setup_physics_3d(r.world);
    EXPECT_EQ(substeps_taken(r.world), 2);
}

void drop_crates(Rig<WithSubsteps<1>>& r) {
    r.floor();
    for (int i = 0; i < 40; ++i)
        r.dynamic(0.1F * static_cast<float>(i % 3), 0.5F * static_cast<float>(i + 1), In3D::box(0.4F, 0.4F));
}

TEST(Substeps, ALongOneThatIsRolledBackLeavesNoTrace) {
    Rig<WithSubsteps<1>> straight;
    Rig<WithSubsteps<1>> rolled_back;
    drop_crates(straight);
    drop_crates(rolled_back);
    const Snapshot saved = rolled_back.world.snapshot();
    rolled_back.world.tick(1.0F / 41);
    rolled_back.world.restore(saved);
    straight.tick(120);
    rolled_back.tick(120);
    EXPECT_EQ(rolled_back.world.state_hash(), straight.world.state_hash());
}

TEST(Substeps, WorldsThatLoadOneImageGoOnAlike) {
    Rig<WithSubsteps<1>> host;
    drop_crates(host);
    for (int i = 0; i < 30; ++i) host.world.tick(1.0F / 45);
    const std::string image = save_world_image(host.world);
    Rig<WithSubsteps<1>> joiner;
    for (auto* peer : {&host, &joiner}) {
        load_world_image(peer->world, image);
        peer->tick(60);
    }
    EXPECT_EQ(joiner.world.state_hash(), host.world.state_hash());
}

TEST(Substeps, AWorldKeepsItsOwnWhateverItLoads) {
    Rig<WithSubsteps<1>> source;
    source.floor();
    const Entity ball = source.dynamic(0, 0.5F, Sphere{0.5F});
    source.tick(5);
    Rig<In3D> r;
    r.world.restore(source.world.snapshot());
    EXPECT_EQ(substeps_taken(r.world), 4);
    load_world_image(r.world, save_world_image(source.world));
    EXPECT_EQ(substeps_taken(r.world), 4);
    r.tick(10);
    EXPECT_TRUE(is_at(r.position(ball), {0, 0.5F}));
}

TEST(Substeps, OneStillKeepsFastBodiesFromPassingThroughWalls) {
    // The second is longer than the usual substep, and still takes only one.
    for (const float dt : {FIXED_DT, 1.0F / 41}) {
        Rig<WithSubsteps<1>> r;
        r.weightless();
        r.fixed(0, 0, Box3{{0.02F, 200, 2}});
        std::vector<Entity> balls;
        for (int speed = 20; speed < 100; ++speed) {
            balls.push_back(r.dynamic(-2, static_cast<float>(speed), Sphere{0.05F}));
            r.body(balls.back()).velocity.x = static_cast<float>(speed);
        }
        for (int i = 0; i < 10; ++i) r.world.tick(dt);
        for (const Entity ball : balls) EXPECT_NEAR(r.position(ball).x, -0.06F, CM) << r.position(ball).y;
    }
}

TEST(Substeps, OneStillHoldsAShortStackAndLetsItSleep) {
    Rig<WithSubsteps<1>> r;
    r.floor();
    Entity top;
    for (const float y : {0.25F, 0.75F, 1.25F}) top = r.dynamic(0, y, In3D::box(0.5F, 0.5F));
    r.tick(180);
    EXPECT_TRUE(is_at(r.position(top), {0, 1.25F}));
    EXPECT_TRUE(r.physics.is_sleeping(top));
}

} // namespace
