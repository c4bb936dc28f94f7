// Calls on an entity whose spawn, or whose body, is still queued.
#include "physics/rig.hpp"

namespace {

using namespace rig;

TEST_IN_BOTH(Pending, CallsTakeEffectInTheFlushAndInOrder) {
    r.weightless();
    const Entity box = r.world.spawn(typename D::Transform{}, typename D::RigidBody{.mass = 2},
                                     typename D::Collider{D::box(1, 1)});
    r.physics.apply_impulse(box, D::at(50, 50));
    r.physics.set_velocity(box, D::at(1, 0));
    r.physics.set_angular_velocity(box, D::spin(1));
    r.physics.set_position(box, D::at(10, 0));
    r.physics.apply_impulse(box, D::at(0, 2), D::at(10.5F, 0));
    r.physics.apply_angular_impulse(box, D::spin(D::METRE * D::METRE));
    EXPECT_FALSE(r.physics.is_sleeping(box));
    EXPECT_TRUE(r.physics.contacts(box).empty());
    EXPECT_FALSE(r.physics.placement_of(box));
    r.world.flush();
    EXPECT_TRUE(is_at(r.position(box), {10, 0}));
    EXPECT_TRUE(is_at(r.velocity(box), {1, 1}));
    EXPECT_NEAR(D::about_z(r.body(box).angular_velocity), 1 + 3 + 3, 1e-3);
    EXPECT_EQ(r.world.location_of(box)->archetype,
              r.world.location_of(r.dynamic(0, 9, D::ball(1)))->archetype);
}

TEST_IN_BOTH(Pending, ForcesFromTheSpawningSystemActThroughOneStep) {
    r.weightless();
    Entity box;
    r.world.system(Phase::Update, [&](Commands& commands, typename D::Physics& physics) {
        if (box) return;
        box = commands.spawn(typename D::Transform{}, typename D::RigidBody{},
                             typename D::Collider{D::box(1, 1)});
        physics.apply_force(box, D::at(60, 0));
        physics.apply_force(box, D::at(0, 60), D::at(0.5F, 0));
        physics.apply_torque(box, D::spin(30 * D::METRE * D::METRE));
    });
    r.tick();
    r.world.restore(r.world.snapshot());
    r.tick(5);
    EXPECT_TRUE(is_at(r.velocity(box), {1, 1}));
    EXPECT_NEAR(D::about_z(r.body(box).angular_velocity), 6, 0.01);
}

TEST_IN_BOTH(Pending, AnImpulseSeesPartsAndChildrenThatWereQueuedLater) {
    const Entity body = r.world.spawn(typename D::RigidBody{});
    r.physics.set_position(body, D::at(5, 0));
    r.physics.apply_impulse(body, D::at(0, 1), D::at(7.5F, 0));
    r.world.add_component(body, typename D::Transform{});
    r.spawn(2, 0, typename D::Collider{D::box(1, 1)}, Parent{body});
    EXPECT_NEAR(D::about_z(r.body(body).angular_velocity), 3, 1e-3);
}

TEST_IN_BOTH(Pending, CallsReachAQueuedBodyACharacterAndAStaticCollider) {
    const Entity crate = r.fixed(0, 0, D::box(1, 1));
    r.world.add_component(crate, typename D::RigidBody{});
    r.physics.apply_impulse(crate, D::at(3, 0));
    const Entity hero =
        r.world.spawn(typename D::Transform{}, typename D::Character{}, typename D::Collider{});
    r.physics.set_velocity(hero, D::at(0, 4));
    const Entity wall = r.world.spawn(typename D::Transform{}, typename D::Collider{});
    r.physics.set_position(wall, D::at(7, 7));
    r.world.flush();
    EXPECT_TRUE(is_at(r.velocity(crate), {3, 0}));
    EXPECT_EQ(r.world.template get<typename D::Character>(hero)->velocity, D::at(0, 4));
    EXPECT_TRUE(is_at(r.position(wall), {7, 7}));
}

TEST_IN_BOTH(Pending, ACallIsForgottenIfNoBodyComesInItsTick) {
    const Entity late = r.world.spawn(typename D::Transform{});
    const Entity doomed = r.world.spawn(typename D::Transform{}, typename D::RigidBody{});
    for (const Entity entity : {late, doomed}) r.physics.apply_impulse(entity, D::at(3, 0));
    r.world.despawn(doomed);
    r.tick();
    r.world.add_component(late, typename D::RigidBody{});
    const Entity heir = r.dynamic(0, 0, D::ball(1));
    EXPECT_EQ(r.velocity(late), Vec2(0));
    EXPECT_EQ(r.velocity(heir), Vec2(0));
}

TEST_IN_BOTH(Pending, CallsReachABodyThatReplacesOneThatCouldNotTakeThem) {
    r.weightless();
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        const Entity crate = r.spawn(0, 0, typename D::RigidBody{type});
        r.world.add_component(crate, typename D::RigidBody{.mass = 2});
        r.physics.apply_impulse(crate, D::at(6, 0));
        r.tick(2);
        EXPECT_TRUE(is_at(r.velocity(crate), {3, 0}));

        const Entity stopped = r.spawn(0, 0, typename D::RigidBody{type});
        r.world.add_component(stopped, typename D::RigidBody{});
        r.physics.apply_impulse(stopped, D::at(6, 0));
        r.world.flush();
        r.physics.set_velocity(stopped, D::at(0, 1));
        r.tick();
        EXPECT_TRUE(is_at(r.velocity(stopped), {0, 1}));
    }
}

TEST_IN_BOTH(Calls, OnAPartGoToItsBodyUnlessItIsGettingItsOwn) {
    r.weightless();
    const Entity body = r.spawn(0, 0, typename D::RigidBody{.mass = 2});
    const Entity part =
        r.spawn(0, 0, typename D::Collider{D::box(1, 1)}, Parent{r.spawn(0, 0, Parent{body})});
    r.physics.apply_impulse(part, D::at(0, 2), D::at(0.5F, 0));
    EXPECT_TRUE(is_at(r.velocity(body), {0, 1}));
    EXPECT_NEAR(D::about_z(r.body(body).angular_velocity), 3, 1e-3);

    r.world.spawn(typename D::Transform{});
    r.physics.apply_force(part, D::at(120, 0));
    r.tick(3);
    EXPECT_TRUE(is_at(r.velocity(body), {1, 1}));

    r.world.add_component(part, typename D::RigidBody{});
    r.physics.apply_impulse(part, D::at(5, 0));
    r.tick(2);
    EXPECT_TRUE(is_at(r.velocity(part), {5, 0}));
    EXPECT_TRUE(is_at(r.velocity(body), {1, 1}));
}

TEST_IN_BOTH(Calls, ThatAreDroppedWarnOnceButNotOfScenery) {
    const auto log_of_pushing = [&](Entity entity) {
        return support::log_of([&] {
            r.physics.apply_impulse(entity, D::at(1, 0));
            r.tick();
        });
    };
    const Entity dead = r.spawn(0, 0);
    r.world.despawn(dead);
    for (const Entity quiet : {dead, NULL_ENTITY, r.floor(), r.kinematic(9, 9, D::ball(1)),
                               r.spawn(0, 0, typename D::RigidBody{BodyType::Static})})
        EXPECT_EQ(log_of_pushing(quiet), "");
    for (const Entity entity :
         {r.spawn(0, 0), r.spawn(0, 5, typename D::Character{}, typename D::Collider{})}) {
        EXPECT_THAT(log_of_pushing(entity),
                    testing::HasSubstr("apply_impulse does nothing to " + to_string(entity)));
        EXPECT_EQ(log_of_pushing(entity), "");
    }
}

} // namespace
