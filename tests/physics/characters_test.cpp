#include "physics/hero.hpp"

#include <functional>

namespace {

using namespace rig;
using support::error_of;
using support::mentions;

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

/// Their tops are at y = 0, and they are thin.
template <class D>
std::vector<std::function<void(Rig<D>&)>> thin_floors() {
    return {[](Rig<D>& r) { r.fixed(0, -0.02F, D::box(20, 0.04F)); },
            [](Rig<D>& r) { r.fixed(0, 0, D::terrain({{-9, 0}, {0.1F, 0}, {9, 0}})); },
            [](Rig<D>& r) { r.kinematic(0, -0.05F, D::box(20, 0.1F)); },
            [](Rig<D>& r) {
                for (int i = -6; i < 6; ++i)
                    r.fixed(0.5F * static_cast<float>(i) + 0.25F, -0.05F, D::box(0.5F, 0.1F));
            }};
}

TEST_IN_BOTH(Crushing, APressNeverPushesItThroughTheFloor) {
    for (const auto& floor : thin_floors<D>()) {
        for (const float speed : {2.0F, 15.0F}) {
            with_each_hero<D>(floor, [&](Hero<D>& hero) {
                const Entity press = hero.r.kinematic(0, 2.2F, D::box(4, 2));
                const int ticks = static_cast<int>(1.2F / speed / FIXED_DT);
                for (int i = 0; i < 2 * ticks + 2; ++i) {
                    hero.r.transform(press).position += D::at(0, i < ticks ? -speed : speed) * FIXED_DT;
                    hero.r.tick();
                    ASSERT_TRUE(is_at(hero.feet(), {0, 0})) << speed << " at " << i;
                }
                EXPECT_TRUE(hero.state().on_ground);
            });
        }
    }
}

TEST_IN_BOTH(Crushing, APistonNeverPushesItThroughAWall) {
    for (const auto& wall : {D::box(0.02F, 6), D::terrain({{0, -3}, {0, 0.4F}, {0, 3}})}) {
        for (const float speed : {2.0F, 25.0F}) {
            const auto build = [&](Rig<D>& level) {
                level.floor();
                level.fixed(2, 0, wall);
            };
            with_each_hero<D>(build, [&](Hero<D>& hero) {
                const Entity piston = hero.r.kinematic(-0.5F, 1, D::box(0.04F, 2));
                hero.r.body(piston).velocity = D::at(speed, 0);
                while (hero.r.position(piston).x < 2.5F) {
                    hero.r.tick();
                    ASSERT_LT(hero.feet().x, 1.75F);
                    ASSERT_NEAR(hero.feet().y, 0, CM);
                    // However fast and thin, it passes through only once there is no more room.
                    ASSERT_GT(hero.feet().x, std::min(hero.r.position(piston).x, 1.1F));
                }
            });
        }
    }
}

TEST_IN_BOTH(Crushing, ATurningBarAHeavyBodyAndACrowdLeaveItInItsCell) {
    const std::vector<std::function<void(Rig<D>&)>> attacks{
        [](Rig<D>& s) { s.body(s.kinematic(0, 1.6F, D::box(3.4F, 0.2F))).angular_velocity = D::spin(-3); },
        [](Rig<D>& s) {
            const Entity weight = s.dynamic(0.1F, 2, D::box(1, 1));
            s.body(weight).mass = 1e4F;
            s.body(weight).velocity = D::at(0, -30);
        },
        [](Rig<D>& s) {
            for (const float x : {-0.3F, -0.2F, -0.1F, 0.0F})
                s.spawn(x, 0.9F, typename D::Character{}, typename D::Collider{D::capsule(0.4F, 1.6F)});
        },
        [](Rig<D>& s) { s.fixed(0, 1.2F, D::box(3, 2)); },
        [](Rig<D>& s) { s.fixed(-0.5F, 0.9F, D::ball(1.1F)); }};
    const auto cell = [](Rig<D>& level) {
        level.fixed(0, 0, D::terrain({{-0.8F, 9}, {-0.8F, 0}, {0.8F, 0}, {0.8F, 9}}));
    };
    for (std::size_t attack = 0; attack < attacks.size(); ++attack) {
        with_each_hero<D>(cell, [&](Hero<D>& hero) {
            attacks[attack](hero.r);
            for (int i = 0; i < 70; ++i) {
                hero.r.tick();
                ASSERT_GT(hero.feet().y, -CM) << attack;
                ASSERT_LT(std::abs(hero.feet().x), 0.55F + CM) << attack;
            }
        });
    }
}

TEST_IN_BOTH(Crushing, ASlantedPressSqueezesItOutAlongTheFloor) {
    r.floor();
    Hero<D> hero(r, true);
    const Entity press = r.kinematic(0, 1.4F, D::box(8, 0.2F));
    r.transform(press).rotation = D::turned(0.5F);
    r.body(press).velocity = D::at(0, -1);
    for (int i = 0; i < 60; ++i) {
        r.tick();
        ASSERT_THAT(r.physics.overlap(D::capsule(0.25F, 1), r.transform(hero.entity).position),
                    testing::ElementsAre(hero.entity));
    }
    EXPECT_GT(hero.feet().x, 1);
}

TEST_IN_BOTH(Crushing, ALiftThatPressesItToTheCeilingBringsItDownAgain) {
    const auto build = [](Rig<D>& level) {
        level.kinematic(0, -0.05F, D::box(4, 0.1F));
        level.fixed(0, 1.5F, D::terrain({{-3, 0}, {3, 0}}));
    };
    with_each_hero<D>(build, [](Hero<D>& hero) {
        const Entity lift = hero.state().ground;
        for (const float speed : {2.0F, -2.0F}) {
            hero.r.body(lift).velocity = D::at(0, speed);
            for (int i = 0; i < 40; ++i) {
                hero.r.tick();
                ASSERT_LT(hero.feet().y, 0.5F);
            }
        }
        EXPECT_TRUE(is_at(hero.feet(), {0, 0}));
    });
}

TEST_IN_BOTH(Crushing, APistonPushesItAndTheCrateBeyond) {
    r.floor();
    const Entity crate = r.dynamic(0.7F, 0.3F, D::box(0.6F, 0.6F));
    Hero<D> hero(r, false);
    r.body(r.kinematic(-1, 0.7F, D::box(1, 1.2F))).velocity = D::at(1, 0);
    r.tick(120);
    EXPECT_NEAR(hero.feet().x, 1.75, CM);
    EXPECT_GT(r.position(crate).x, 2.1F);
}

TEST_IN_BOTH(Crushing, SpawnedExactlyOnTheFloorUnderABlockItStaysThere) {
    for (const auto& floor : thin_floors<D>()) {
        for (const auto& shape : {D::box(0.5F, 1), D::capsule(0.25F, 1)}) {
            Rig<D> s;
            floor(s);
            s.fixed(0, 1.3F, D::box(4, 2));
            const Entity hero = s.spawn(0, 0.5F, typename D::Character{}, typename D::Collider{shape});
            s.tick(20);
            EXPECT_TRUE(is_at(s.position(hero), {0, 0.5F}));
        }
    }
}

TEST_IN_BOTH(Crushing, GrowingUnderALowCeilingLeavesItAboveTheFloor) {
    for (const auto& floor : thin_floors<D>()) {
        with_each_hero<D>(floor, [](Hero<D>& hero) {
            hero.r.fixed(0, 3.1F, D::box(8, 4));
            hero.r.transform(hero.entity).scale.y = 1.8F;
            hero.walk(1, 40);
            EXPECT_LT(hero.r.position(hero.entity).y, 1);
            EXPECT_GT(hero.r.position(hero.entity).y, 0.5F - CM);
        });
    }
}

TEST_IN_BOTH(Crushing, SpawnedDeepInAJoinBetweenTilesItClimbsOut) {
    for (const float x : {-1.5F, -0.5F, 0.5F, 1.5F}) r.fixed(x, -0.5F, D::box(1, 1));
    Hero<D> hero(r, false, 0, -0.4F);
    r.tick(30);
    EXPECT_TRUE(is_at(hero.feet(), {0, 0}));
}

TEST_IN_BOTH(Characters, StepsOntoALowPlatformThatComesTowardsIt) {
    const auto build = [](Rig<D>& level) {
        level.floor();
        level.body(level.kinematic(4, 0, D::box(6, 0.3F))).velocity = D::at(-1, 0);
    };
    with_each_hero<D>(build, [](Hero<D>& hero) {
        EXPECT_EQ(hero.walk(1, 60), 0);
        EXPECT_NEAR(hero.feet().y, 0.15, CM);
    });
}

/// How far a velocity may be from the mean over the tick that led to it.
constexpr float ONE_TICK_OF_GRAVITY = G * FIXED_DT;

TEST_IN_BOTH(RealMotion, SlidesDownASteepSlopeAsABlockWouldAndStopsAtItsFoot) {
    const float angle = radians(60.0F);
    const auto build = [&](Rig<D>& level) {
        level.fixed(0, 0, D::terrain({Vec2(1, -1) + Vec2(-6, 6 * std::tan(angle)), {1, -1}, {9, -1}}));
    };
    for (const bool presses : {false, true}) {
        Rig<D> s;
        build(s);
        Hero<D> hero(s, true, -1, 2.85F);
        s.tick(5);
        const float before = length(hero.velocity());
        for (int i = 0; i < 30; ++i) {
            if (presses) hero.state().velocity.x = -2 * D::METRE;
            const Vec2 motion = hero.motion();
            ASSERT_TRUE(is_at(hero.velocity(), motion, ONE_TICK_OF_GRAVITY)) << i;
        }
        EXPECT_NEAR(length(hero.velocity()) - before, G * std::sin(angle) / 2, 0.1);
        s.tick(40);
        EXPECT_TRUE(hero.state().on_ground);
        EXPECT_EQ(hero.velocity(), Vec2(0));
    }
}

TEST_IN_BOTH(RealMotion, HoldsUnderRoofsOfEveryPitchAndInTheirCorners) {
    for (const float pitch : {0.0F, 20.0F, 45.0F, 60.0F, 80.0F}) {
        for (const bool has_wall : {false, true}) {
            const auto build = [&](Rig<D>& level) {
                level.floor();
                const Vec2 along = direction(-radians(pitch));
                const Vec2 middle(0.25F, 1.6F);
                level.fixed(0, 0, D::terrain({middle - along * 4.0F, middle + along * 0.5F}));
                if (has_wall) level.fixed(-0.9F, 0, D::box(1, 9));
            };
            with_each_hero<D>(build, [&](Hero<D>& hero) {
                hero.state().velocity.y = 6 * D::METRE;
                int surprises = 0;
                for (int i = 0; i < 90; ++i) {
                    const Vec2 motion = hero.motion();
                    surprises += distance(motion, hero.velocity()) > ONE_TICK_OF_GRAVITY ? 1 : 0;
                }
                // It moves at two speeds in the ticks when it strikes the roof, the wall, the corner or the
                // floor.
                EXPECT_LE(surprises, has_wall ? 4 : 2) << pitch;
                EXPECT_TRUE(hero.state().on_ground);
                EXPECT_EQ(hero.velocity(), Vec2(0)) << pitch;
            });
        }
    }
}

TEST_IN_BOTH(RealMotion, JumpingAtASteepSlopeGainsNoHeight) {
    const auto build = [](Rig<D>& level) { level.fixed(0, 0, D::terrain({{-2, 0}, {0.5F, 0}, {4, 6}})); };
    with_each_hero<D>(build, [](Hero<D>& hero) {
        hero.state().velocity.y = G / 2 * D::METRE;
        float highest = 0;
        for (int i = 0; i < 90; ++i) {
            hero.walk(6, 1);
            highest = std::max(highest, hero.feet().y);
        }
        EXPECT_NEAR(highest, G / 8, CM);
        EXPECT_NEAR(hero.feet().y, 0, CM);
    });
}

TEST_IN_BOTH(RealMotion, StandsWedgedBetweenSteepSlopes) {
    r.fixed(0, 0, D::terrain({{-2, 2}, {0, -2}, {2, 2}}));
    Hero<D> hero(r, true, 0.3F);
    r.tick(60);
    EXPECT_EQ(hero.walk(0, 20), 0);
    EXPECT_EQ(hero.velocity(), Vec2(0));
}

TEST_IN_BOTH(RealMotion, IsNothingInASharpCorner) {
    r.weightless();
    r.fixed(0, 0, D::terrain({{-2, 2}, {3, 0.5F}, {-2, -1}}));
    Hero<D> hero(r, true);
    for (int i = 0; i < 60; ++i) {
        hero.state().velocity = D::at(3, 1);
        r.tick();
    }
    EXPECT_TRUE(is_at(hero.velocity(), {0, 0}, 1e-5F));
    EXPECT_TRUE(is_at(hero.motion(), {0, 0}, 1e-5F));
}

TEST_IN_BOTH(RealMotion, AJumpOnAMovingPlatformKeepsItsSpeedAndLandsWhereItBegan) {
    for (const Vec2 speed : {Vec2(3, 0), Vec2(45, 0), Vec2(-2, 8), Vec2(1, -8)}) {
        for (const bool writes : {false, true}) {
            Rig<D> s;
            const Entity deck = s.kinematic(0, -0.1F, D::box(2, 0.2F));
            Hero<D> hero(s, true);
            s.body(deck).velocity = D::at(speed.x, speed.y);
            s.tick(5);
            hero.state().velocity.y = G / 2 * D::METRE;
            for (int i = 0; i < 58; ++i) {
                if (writes) hero.state().velocity.x = 0;
                const Vec2 motion = hero.motion();
                ASSERT_TRUE(is_at(hero.velocity(), motion, ONE_TICK_OF_GRAVITY)) << i;
                ASSERT_FALSE(hero.state().on_ground) << i;
            }
            s.tick(20);
            EXPECT_TRUE(is_at(hero.feet() - s.position(deck), {0, 0.1F}));
            EXPECT_EQ(hero.velocity(), Vec2(0));
        }
    }
}

TEST_IN_BOTH(RealMotion, WalkingOffAPlatformKeepsItsSpeedUntilTheGround) {
    r.fixed(0, -3.5F, D::box(60, 1));
    const Entity deck = r.kinematic(0, -0.1F, D::box(1, 0.2F));
    Hero<D> hero(r, false);
    r.body(deck).velocity = D::at(3, 0);
    hero.state().velocity.x = 2 * D::METRE;
    r.tick(40);
    ASSERT_FALSE(hero.state().on_ground);
    EXPECT_NEAR(hero.velocity().x, 5, CM);
    EXPECT_NEAR(hero.motion().x, 5, CM);
    r.tick(60);
    EXPECT_TRUE(is_at(hero.velocity(), {2, 0}));
}

TEST_IN_BOTH(RealMotion, SteeringInTheAirNeverFeedsBack) {
    const auto after_steering = [](const std::function<float(float speed, int tick)>& steer) {
        Rig<D> s;
        const Entity deck = s.kinematic(0, -0.1F, D::box(20, 0.2F));
        Hero<D> hero(s, true);
        s.body(deck).velocity = D::at(3, 0);
        s.tick(5);
        hero.state().velocity.y = 5 * D::METRE;
        s.tick();
        for (int i = 0; i < 40; ++i) hero.walk(steer(hero.velocity().x, i), 1);
        EXPECT_NEAR(hero.velocity().x, hero.motion().x, CM);
        return hero.velocity().x;
    };
    EXPECT_NEAR(after_steering([](float, int tick) { return tick < 10 ? 0.0F : -1.0F; }), 2, CM);
    EXPECT_NEAR(after_steering([](float speed, int) { return std::max(speed - 0.2F, 0.0F); }), 0, CM);
    EXPECT_NEAR(after_steering([](float speed, int) { return speed * 0.98F; }), 3 * std::pow(0.98, 40), CM);
    EXPECT_NEAR(after_steering([](float speed, int tick) { return tick == 10 ? 0 : speed; }), 0, CM);
}

TEST_IN_BOTH(RealMotion, AJumpAgainstTheWallOfAMovingCabinStaysInIt) {
    for (const float side : {-1.0F, 1.0F}) {
        Rig<D> s;
        const Entity cabin = s.kinematic(0, 0, D::terrain({{-1, 3}, {-1, 0}, {1, 0}, {1, 3}}));
        Hero<D> hero(s, true);
        s.body(cabin).velocity = D::at(6, 0);
        hero.walk(2 * side, 40);
        hero.state().velocity.y = 4 * D::METRE;
        hero.walk(2 * side, 20);
        hero.walk(0, 50);
        EXPECT_TRUE(is_at(hero.feet() - s.position(cabin), {0.75F * side, 0}, 11 * CM)) << side;
    }
}

} // namespace
