// One-way colliders that move, and that are made of tiles.
#include "physics/hero.hpp"

namespace {

using namespace rig;
using Level = Rig<In2D>;

Entity plank(Level& r, float x, float y, const Shape2D& shape) {
    return r.spawn(x, y, Collider2D{.shape = shape, .friction = 1, .one_way = true});
}

/// Its top is at y = 0.
Entity lift(Level& r, Vec2 velocity, BodyType type = BodyType::Kinematic) {
    return r.spawn(0, -0.04F,
                   RigidBody2D{.type = type,
                               .mass = 1e4F,
                               .velocity = velocity * 100.0F,
                               .gravity_scale = 0,
                               .lock_rotation = true},
                   Collider2D{.shape = Box2{{2000, 8}}, .one_way = true});
}

/// Tiles of 16 pixels from x = -1.6 to 4.8.
void row(Level& r, float top) {
    for (int i = -10; i < 30; ++i)
        plank(r, 0.16F * static_cast<float>(i) + 0.08F, top - 0.08F, Box2{{16, 16}});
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

TEST(OneWay, ALiftCatchesCharactersAndBodiesHoweverItMoves) {
    for (const Vec2 speed : {Vec2(0, 0.1F), Vec2(0, 2), Vec2(0, 15), Vec2(0, 50), Vec2(0, -2), Vec2(3, 4)}) {
        for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
            Level r;
            const Entity platform = lift(r, speed, type);
            std::vector<Entity> riders;
            const std::vector<Collider2D> colliders{{Box2{{30, 60}}, 0.5F, 0}, {Capsule2{15, 60}, 0.5F, 0}};
            // Only characters ride the fastest: Box2D 3.1 does not sweep a lift against a slow body.
            const int stride = speed.y > 15 ? 2 : 1;
            for (int i = 0; i < 12; i += stride) {
                const float x = static_cast<float>(i) / 2;
                const Collider2D& collider = colliders.at(i % 4 < 2 ? 0 : 1);
                riders.push_back(
                    i % 2 == 0 ? r.spawn(x, 0.4F + x / 7, CharacterController2D{}, collider)
                               : r.spawn(x, 0.4F + x / 7, RigidBody2D{.lock_rotation = true}, collider));
            }
            r.tick(90);
            for (const Entity rider : riders)
                EXPECT_NEAR(r.position(rider).y - r.position(platform).y, 0.34, CM)
                    << speed.y << to_string(rider);
        }
    }
}

TEST(OneWay, ALiftPicksACharacterUpFromTheFloorAndSetsItDownThere) {
    for (const bool is_round : {false, true}) {
        Level r;
        r.floor();
        const Entity platform = lift(r, {});
        r.transform(platform).position.y -= 104;
        Hero<In2D> hero(r, is_round);
        const auto move = [&](float step) {
            for (int i = 0; i < 40; ++i) {
                r.transform(platform).position.y += step;
                EXPECT_EQ(hero.walk(0, 1), 0);
            }
        };
        move(5);
        EXPECT_TRUE(is_at(hero.feet(), {0, 0.96F}));
        move(-5);
        EXPECT_TRUE(is_at(hero.feet(), {0, 0}));
    }
}

TEST(OneWay, APlatformPassesThroughACharacterFromAboveAndFromTheSide) {
    with_each_hero<In2D>([](Level& level) { level.floor(); },
                         [](Hero<In2D>& hero) {
                             Level& r = hero.r;
                             r.transform(lift(r, {0, -2})).position.y = 150;
                             r.spawn(-1, 0.1F, RigidBody2D{.type = BodyType::Kinematic, .velocity = {200, 0}},
                                     Collider2D{.shape = Box2{{50, 8}}, .one_way = true});
                             for (int i = 0; i < 70; ++i) ASSERT_EQ(hero.motion(), Vec2(0)) << i;
                         });
}

TEST(OneWay, APlatformThatTiltsKeepsItsRider) {
    with_each_hero<In2D>([](Level& level) { lift(level, {}); },
                         [](Hero<In2D>& hero) {
                             const Entity platform = hero.state().ground;
                             for (const float spin : {1.0F, -1.0F, -1.0F, 1.0F}) {
                                 hero.r.body(platform).angular_velocity = spin;
                                 EXPECT_EQ(hero.walk(0.5F, 30), 0);
                             }
                             EXPECT_NEAR(hero.feet().y, 0, CM);
                         });
}

TEST(OneWay, AnEdgeTooHighToStepOnIsNoWall) {
    const auto build = [](Level& level) {
        level.floor();
        plank(level, 1, 0.1F, Box2{{50, 8}});
    };
    with_each_hero<In2D>(build, [](Hero<In2D>& hero) {
        hero.state().step_height = 5;
        hero.walk(2, 60);
        EXPECT_TRUE(is_at(hero.feet(), {2, 0}));
    });
}

TEST(OneWay, AJumpThatFallsShortCatchesOnNoJoinInARow) {
    for (const float top : {0.83F, 0.86F, 0.9F, 0.95F, 1.3F}) {
        const auto build = [&](Level& level) {
            level.floor();
            row(level, top);
        };
        with_each_hero<In2D>(build, [](Hero<In2D>& hero) {
            hero.state().velocity.y = std::sqrt(2 * G * 0.8F) * 100;
            hero.walk(3, 60);
            EXPECT_TRUE(is_at(hero.feet(), {3, 0}));
        });
        for (const Shape2D& shape :
             {Shape2D{Circle{25}}, Shape2D{Capsule2{10, 50}}, Shape2D{Box2{{50, 50}}}}) {
            Level r;
            row(r, top + 0.02F);
            const Entity body = r.dynamic(0, 0.25F, shape);
            r.body(body).velocity = {300, std::sqrt(2 * G * 0.8F) * 100};
            r.body(body).lock_rotation = true;
            r.tick(60);
            EXPECT_NEAR(r.velocity(body).x, 3, CM) << top << " " << shape.index();
            EXPECT_LT(r.position(body).y, 0) << top << " " << shape.index();
        }
    }
}

TEST(OneWay, EachOfStackedRowsIsAFloor) {
    const auto build = [](Level& level) {
        for (int i = 0; i < 4; ++i) row(level, 0.16F * static_cast<float>(i));
    };
    with_each_hero<In2D>(build, [](Hero<In2D>& hero) {
        EXPECT_EQ(hero.walk(2, 30), 0);
        EXPECT_TRUE(is_at(hero.feet(), {1, 0}));
        hero.state().velocity.y = std::sqrt(2 * G * 0.28F) * 100;
        hero.walk(2, 60);
        EXPECT_TRUE(is_at(hero.feet(), {3, 0.16F}));
    });
    for (const Shape2D& shape : {Shape2D{Circle{20}}, Shape2D{Capsule2{8, 40}}, Shape2D{Box2{{30, 40}}}}) {
        Level r;
        build(r);
        const Entity body = r.dynamic(0, 0.22F, shape, 0, 0);
        r.body(body).lock_rotation = true;
        r.body(body).velocity.x = 200;
        r.tick(90);
        EXPECT_TRUE(is_at(r.position(body), {3, 0.2F})) << shape.index();
    }
}

TEST(OneWay, ASlopeOfTilesIsWalkedUpAndDownAndPassedFromBelow) {
    const auto build = [](Level& level) {
        level.floor();
        for (int i = 0; i < 10; ++i)
            plank(level, 1 + 0.2F * static_cast<float>(i), 0.15F * static_cast<float>(i),
                  Polygon{{{0, 0}, {20, 0}, {20, 15}}});
        plank(level, 4, 1.45F, Box2{{200, 10}});
    };
    with_each_hero<In2D>(build, [](Hero<In2D>& hero) {
        EXPECT_EQ(hero.walk(2, 120), 0);
        EXPECT_TRUE(is_at(hero.feet(), {4, 1.5F}, 2 * CM));
        EXPECT_EQ(hero.walk(-2, 120), 0);
        EXPECT_TRUE(is_at(hero.feet(), {0, 0}, 2 * CM));
        hero.r.physics.set_position(hero.entity, {250, 51});
        hero.walk(0, 10);
        hero.state().velocity.y = std::sqrt(2 * G * 1.1F) * 100;
        hero.walk(0, 70);
        EXPECT_TRUE(is_at(hero.feet(), {2.5F, 0}));
    });
}

TEST(OneWay, AStaticPlankWhoseTransformRisesCatchesBodies) {
    for (const float rise : {1.0F, 4.0F}) {
        Level r;
        const Entity platform = plank(r, 0, -0.08F, Box2{{2000, 16}});
        std::vector<Entity> crates;
        for (const float x : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 7.0F})
            crates.push_back(r.dynamic(x, 0.21F + x * 0.07F, Box2{{40, 40}}));
        for (int i = 0; i < 90; ++i) {
            r.tick();
            r.transform(platform).position.y += rise;
        }
        r.tick(60);
        for (const Entity crate : crates)
            EXPECT_NEAR(r.position(crate).y - r.position(platform).y, 0.28, CM) << rise;
    }
}

TEST(OneWay, APlankThatJumpsIntoABodyLetsItThrough) {
    Level r;
    const Entity platform = plank(r, 0, -0.08F, Box2{{200, 16}});
    const Entity crate = r.dynamic(0, 0.5F, Box2{{40, 40}});
    r.tick();
    r.physics.set_position(platform, {0, 32});
    r.tick(60);
    EXPECT_LT(r.position(crate).y, -1);
}

} // namespace
