// Joints, and the character controller.
#include "physics/rig.hpp"

namespace {

using namespace rig;
using support::error_of;
using support::mentions;

/// A bar from x - 1 to x + 1.
template <class D>
Entity jointed_bar(Rig<D>& r, float x, typename D::Joint joint) {
    if constexpr (D::METRE == 1) {
        if (std::holds_alternative<HingeJoint>(joint.kind)) joint.axis = {0, 0, 1};
    }
    return r.spawn(x, 0, typename D::RigidBody{}, typename D::Collider{D::box(2, 0.2F)}, joint);
}

TEST_IN_BOTH(Joints, AFixedJointHoldsUntilItsOtherIsDespawned) {
    const Entity post = r.kinematic(0, 0, D::box(1, 1));
    const Entity bar = jointed_bar(r, 1, {.other = post});
    r.transform(bar).rotation = D::turned(0.5F);
    r.tick(60);
    r.body(post).velocity = D::at(0, 1);
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(bar), {1, 1}));
    EXPECT_NEAR(r.angle(bar), 0.5, 0.01);
    EXPECT_TRUE(r.begins.empty());
    r.world.despawn(post);
    r.tick(60);
    EXPECT_LT(r.position(bar).y, -1);
}

TEST_IN_BOTH(Joints, AHingeSwingsToItsLimit) {
    const Entity bar =
        jointed_bar(r, 1, {.kind = HingeJoint{.limits = Interval{-0.5F, 2}}, .anchor = D::at(-1, 0)});
    r.tick(120);
    EXPECT_NEAR(r.angle(bar), -0.5, 0.04);
    EXPECT_TRUE(is_at(r.position(bar), direction(r.angle(bar))));
}

TEST_IN_BOTH(Joints, AHingeMotorTurnsCounterClockwiseWithinItsTorque) {
    const auto arm = [&](float x, float torque) {
        return jointed_bar(r, x,
                           {.kind = HingeJoint{.motor = JointMotor{1, torque * D::METRE * D::METRE}},
                            .anchor = D::at(-1, 0)});
    };
    const Entity strong = arm(0, 30 * G), weak = arm(10, G / 2);
    r.tick(30);
    EXPECT_NEAR(r.angle(strong), 0.5, 0.02);
    EXPECT_LT(r.angle(weak), -0.2);
    std::get<HingeJoint>(r.world.template get<typename D::Joint>(strong)->kind).motor->speed = -4;
    r.tick(150);
    EXPECT_NEAR(D::about_z(r.body(strong).angular_velocity), -4, 0.02);
}

TEST_IN_BOTH(Joints, ASliderRunsAlongItsAxisToItsLimit) {
    const SliderJoint slider{Interval{-D::METRE, 2 * D::METRE}, JointMotor{D::METRE, 100 * D::METRE}};
    const Entity bar = jointed_bar(r, 0, {.kind = slider});
    r.transform(bar).rotation = D::turned(0.5F);
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(bar), direction(0.5F), 2 * CM));
    r.tick(120);
    EXPECT_TRUE(is_at(r.position(bar), direction(0.5F) * 2.0F));
    EXPECT_NEAR(r.angle(bar), 0.5, 0.01);
}

TEST_IN_BOTH(Joints, RodsRopesAndSpringsKeepTheirLengths) {
    const auto hung = [&](float x, const JointKind& kind) {
        return jointed_bar(r, x, {.kind = kind, .other_anchor = D::at(x, 1)});
    };
    const Entity rod = hung(0, DistanceJoint{});
    const Entity rope = hung(10, DistanceJoint{2 * D::METRE, true});
    const Entity spring = hung(20, SpringJoint{.frequency = 1, .damping_ratio = 1});
    r.body(rod).velocity = D::at(2, 0);
    r.body(spring).mass = 7;
    r.tick(15);
    EXPECT_NEAR(r.velocity(rope).y, -G / 4, 0.01);
    r.tick(165);
    EXPECT_NEAR(distance(r.position(rod), Vec2(0, 1)), 1, CM);
    EXPECT_TRUE(is_at(r.position(rope), {10, -1}));
    EXPECT_TRUE(is_at(r.position(spring), {20, -G / (4 * PI * PI)}));
}

TEST_IN_BOTH(Joints, AJointOnItsOwnEntityTowsASleeperUntilItIsRemoved) {
    r.weightless();
    const Entity tug = r.dynamic(0, 0, D::ball(0.2F)), barge = r.dynamic(-2, 0, D::ball(0.2F));
    const Entity link =
        r.world.spawn(typename D::Joint{.kind = DistanceJoint{}, .other = barge, .body = tug});
    r.tick(90);
    ASSERT_TRUE(r.physics.is_sleeping(barge));
    r.physics.apply_impulse(tug, D::at(2, 0));
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(barge), {-1, 0}, 2 * CM));
    r.world.despawn(link);
    r.world.flush();
    r.physics.set_velocity(tug, D::at(5, 0));
    r.tick(5);
    EXPECT_TRUE(is_at(r.velocity(barge), {1, 0}));
}

TEST_IN_BOTH(Joints, MistakesNameTheField) {
    const Entity bar = jointed_bar(r, 0, {.other = r.spawn(0, 0)});
    EXPECT_THAT(error_of([&] { r.tick(); }), mentions(to_string(bar), "other", "no body"));
    r.world.set(bar, typename D::Joint{.kind = HingeJoint{.limits = Interval{1, -1}}});
    EXPECT_THAT(error_of([&] { r.tick(); }), mentions(to_string(bar), "kind.limits.high"));
}

/// A character one metre tall, standing at (x, y).
template <class D>
struct Hero {
    Rig<D>& r;
    Entity entity;

    Hero(Rig<D>& in, bool is_round, float x = 0, float y = 0)
        : r(in),
          entity(r.spawn(
              x, y + 0.51F, typename D::Character{.step_height = 0.2F * D::METRE},
              typename D::Collider{
                  is_round ? D::capsule(0.25F, 1)
                           : D::prism({{-0.25F, -0.5F}, {0.25F, -0.5F}, {0.25F, 0.5F}, {-0.25F, 0.5F}})})) {
        r.tick(10);
    }

    typename D::Character& state() { return *r.world.template get<typename D::Character>(entity); }
    Vec2 feet() { return r.position(entity) - Vec2(0, 0.5F); }

    /// Returns how many of the ticks it spent in the air.
    int walk(float speed, int ticks) {
        int airborne = 0;
        for (int i = 0; i < ticks; ++i) {
            state().velocity.x = speed * D::METRE;
            r.tick();
            airborne += state().on_ground ? 0 : 1;
        }
        return airborne;
    }
};

/// Runs a test with a square character and with a round one.
template <class D, class Build, class Check>
void with_each_hero(Build build, Check check) {
    for (const bool is_round : {false, true}) {
        SCOPED_TRACE(is_round ? "round" : "square");
        Rig<D> r;
        build(r);
        Hero<D> hero(r, is_round);
        check(hero);
    }
}

TEST_IN_BOTH(Characters, WalksOverTilesToAWallAndJumpsAlongIt) {
    const auto build = [](Rig<D>& level) {
        for (int i = -1; i < 12; ++i) {
            level.fixed(0.5F * static_cast<float>(i), -0.25F, D::box(0.5F, 0.5F));
            level.fixed(5.25F, 0.5F * static_cast<float>(i), D::box(0.5F, 0.5F));
        }
    };
    with_each_hero<D>(build, [](Hero<D>& hero) {
        EXPECT_TRUE(hero.state().on_ground);
        EXPECT_TRUE(is_at(Vec2(hero.state().ground_normal), {0, 1}));
        EXPECT_EQ(hero.walk(3, 60), 0);
        EXPECT_TRUE(is_at(hero.feet(), {3, 0}));
        hero.walk(3, 60);
        EXPECT_TRUE(is_at(hero.feet(), {4.75F, 0}));
        EXPECT_EQ(hero.state().velocity.x, 0);

        hero.state().velocity.y = G / 2 * D::METRE;
        EXPECT_EQ(hero.walk(3, 30), 30);
        EXPECT_TRUE(is_at(hero.feet(), {4.75F, G / 8}));
        hero.walk(3, 32);
        EXPECT_TRUE(hero.state().on_ground);
    });
}

TEST_IN_BOTH(Characters, ClimbsAndDescendsStepsButNotLedges) {
    const auto build = [](Rig<D>& level) {
        level.floor();
        level.fixed(3, 0, D::box(4, 0.36F));
        level.fixed(4, 0, D::box(4, 0.72F));
        level.fixed(5, 0, D::box(4, 1.3F));
    };
    with_each_hero<D>(build, [](Hero<D>& hero) {
        for (const float speed : {0.5F, 4.0F}) {
            EXPECT_EQ(hero.walk(speed, static_cast<int>(240 / speed)), 0);
            EXPECT_TRUE(is_at(hero.feet(), {2.75F, 0.36F})) << speed;
            EXPECT_EQ(hero.walk(-speed, static_cast<int>(150 / speed)), 0);
            EXPECT_NEAR(hero.feet().y, 0, CM);
        }
    });
}

TEST_IN_BOTH(Characters, WalksAndStandsOnGentleSlopesButNotSteepOnes) {
    const auto build = [](Rig<D>& level) {
        level.fixed(0, 0, D::terrain({{-2, 0}, {1, 0}, {5, 3}, {6, 6}}));
    };
    with_each_hero<D>(build, [](Hero<D>& hero) {
        EXPECT_EQ(hero.walk(3, 60), 0);
        EXPECT_NEAR(hero.feet().x, 3, 2 * CM);
        EXPECT_TRUE(is_at(Vec2(hero.state().ground_normal), {-0.6F, 0.8F}));
        const Vec2 paused = hero.feet();
        hero.walk(0, 60);
        EXPECT_TRUE(is_at(hero.feet(), paused, 1e-3F));
        hero.walk(3, 120);
        EXPECT_LT(hero.feet().y, 3.1F);
        EXPECT_EQ(hero.walk(-5, 60), 0);
        EXPECT_NEAR(hero.feet().y, 0, CM);
    });
}

TEST_IN_BOTH(Characters, RidesPlatformsHoweverTheyMove) {
    const Entity platform = r.kinematic(0, -0.1F, D::box(2, 0.2F));
    Hero<D> hero(r, true);
    EXPECT_EQ(hero.state().ground, platform);
    r.body(platform).velocity = D::at(2, 3);
    EXPECT_EQ(hero.walk(0, 60), 0);
    EXPECT_TRUE(is_at(hero.feet(), {2, 3}));
    r.body(platform).velocity = {};
    for (int i = 0; i < 60; ++i) {
        r.transform(platform).position -= D::at(1, 4) * FIXED_DT;
        EXPECT_EQ(hero.walk(0, 1), 0);
    }
    EXPECT_TRUE(is_at(hero.feet(), {1, -1}));
}

TEST_IN_BOTH(Characters, IsPushedByAMovingWallAndStoppedByACeiling) {
    r.floor();
    r.fixed(0, 2, D::box(20, 1));
    r.body(r.kinematic(-1, 0.7F, D::box(1, 1.2F))).velocity = D::at(1, 0);
    Hero<D> hero(r, true);
    hero.walk(0, 110);
    EXPECT_TRUE(is_at(hero.feet(), {1.75F, 0}));
    hero.state().velocity.y = 20 * D::METRE;
    hero.walk(2, 3);
    EXPECT_NEAR(hero.feet().y, 0.5, 2 * CM);
    EXPECT_LE(hero.state().velocity.y, 0);
}

TEST_IN_BOTH(Characters, ShovesLightBodiesAndReportsWhatItTouches) {
    const Entity floor = r.floor();
    const Entity coin = r.spawn(1, 0.8F, typename D::Collider{.shape = D::ball(0.1F), .sensor = true});
    const Entity crate = r.dynamic(2, 0.3F, D::box(1, 0.6F));
    Hero<D> hero(r, true);
    hero.walk(2, 120);
    EXPECT_GT(r.position(crate).x, 4);
    const auto times_met = [&](Entity other) {
        return std::ranges::count_if(r.begins, [&](const auto& event) {
            return event.entity_a == other && event.entity_b == hero.entity;
        });
    };
    EXPECT_EQ(times_met(floor), 1);
    EXPECT_EQ(times_met(coin), 1);
    EXPECT_GE(times_met(crate), 1);

    r.body(crate).mass = 1000;
    hero.walk(0, 60);
    const float parked = r.position(crate).x;
    hero.walk(2, 60);
    EXPECT_NEAR(r.position(crate).x, parked, CM);
}

TEST_IN_BOTH(Characters, WithoutGravitySlidesAlongEveryWall) {
    r.weightless();
    r.floor();
    Hero<D> hero(r, true, 0, 1);
    for (int i = 0; i < 60; ++i) {
        hero.state().velocity = D::at(2, -3);
        r.tick();
    }
    EXPECT_TRUE(is_at(hero.feet(), {2, 0}));
    EXPECT_FALSE(hero.state().on_ground);
}

TEST_IN_BOTH(Characters, NeedsAColliderAndNoRigidBody) {
    const Entity entity = r.spawn(0, 0, typename D::Character{});
    EXPECT_THAT(error_of([&] { r.tick(); }), mentions(to_string(entity), "collider"));
    r.world.add_component(entity, typename D::RigidBody{});
    r.world.flush();
    EXPECT_THAT(error_of([&] { r.tick(); }), mentions(to_string(entity), "rigid body"));
}

TEST(OneWay, LetsACharacterJumpUpAndDropDown) {
    Rig<In2D> r;
    r.floor();
    r.spawn(0, 0.7F, Collider2D{.shape = Box2{{200, 20}}, .one_way = true});
    Hero<In2D> hero(r, false, -2);
    hero.walk(2, 60);
    EXPECT_TRUE(is_at(hero.feet(), {0, 0}));
    hero.state().velocity.y = 450;
    hero.walk(0, 60);
    EXPECT_TRUE(is_at(hero.feet(), {0, 0.8F}));
    hero.state().drop_through = true;
    hero.walk(0, 3);
    hero.state().drop_through = false;
    hero.walk(0, 60);
    EXPECT_TRUE(is_at(hero.feet(), {0, 0}));
}

TEST(Characters3D, SlidesAlongAWallAndStopsInACorner) {
    Rig<In3D> r;
    r.floor();
    r.fixed(1.5F, 0, Box3{{1, 4, 20}});
    r.transform(r.fixed(0, 0, Box3{{20, 4, 1}})).position.z = 3.5F;
    Hero<In3D> hero(r, true);
    for (int i = 0; i < 180; ++i) {
        hero.state().velocity.z = 2;
        hero.walk(2, 1);
        if (i == 59) {
            EXPECT_LT(distance(r.transform(hero.entity).position, Vec3(0.75F, 0.5F, 2)), CM);
        }
    }
    EXPECT_LT(distance(r.transform(hero.entity).position, Vec3(0.75F, 0.5F, 2.75F)), CM);
}

} // namespace
