#include "physics/rig.hpp"

namespace {

using namespace rig;

TEST_IN_BOTH(Contacts, AFastBallNeverPassesThroughAThinWall) {
    const float radius = D::METRE == 1 ? 0.1F : 0.08F;
    for (const float speed : {5.0F, 20.0F, 47.0F, 100.0F}) {
        Rig<D> s;
        s.weightless();
        const Entity wall = s.fixed(0, 0, D::box(0.1F, 40));
        std::vector<Entity> balls;
        for (int i = 0; i < 20; ++i) {
            const auto lane = static_cast<float>(i);
            balls.push_back(s.dynamic(-2 - 0.083F * lane, lane - 10, D::ball(radius), i % 2 == 0 ? 0 : 1));
            s.body(balls.back()).velocity = D::at(speed, 0);
        }
        s.tick(60);
        ASSERT_EQ(s.begins.size(), balls.size()) << speed;
        for (std::size_t i = 0; i < balls.size(); ++i) {
            EXPECT_LT(s.position(balls[i]).x, -0.05F - radius + CM) << speed;
            EXPECT_NEAR(s.velocity(balls[i]).x, i % 2 == 0 ? 0 : -speed, 0.01F * speed) << speed;
            EXPECT_EQ(s.begins[i].entity_a, wall);
        }
    }
}

TEST_IN_BOTH(Contacts, AFastBallBouncesOffAThinKinematicPaddle) {
    r.weightless();
    r.body(r.kinematic(0, 0, D::box(0.1F, 4))).velocity = D::at(0, 1);
    const Entity ball = r.dynamic(-2.1F, 0, D::ball(0.08F), 1, 0);
    r.body(ball).velocity = D::at(50, 0);
    r.tick(10);
    EXPECT_TRUE(is_at(r.velocity(ball), {-50, 0}, 0.5F));
}

TEST_IN_BOTH(Contacts, ABoxThatLandsFlatBouncesWithoutTurning) {
    r.floor();
    const Entity box = r.dynamic(0, 1.25F, D::box(0.5F, 0.5F), 0.8F);
    r.tick(48);
    EXPECT_NEAR(r.position(box).y, 0.25 + 0.64, 0.05);
    EXPECT_NEAR(r.angle(box), 0, 0.02);
}

TEST_IN_BOTH(Contacts, AStruckBallTakesAllOfAnEqualBallsSpeed) {
    r.weightless();
    const Entity cue = r.dynamic(0, 0, D::ball(0.2F), 1, 0);
    const Entity struck = r.dynamic(1, 0, D::ball(0.2F), 1, 0);
    r.body(cue).velocity = D::at(2, 0);
    r.tick(40);
    EXPECT_TRUE(is_at(r.velocity(cue), {0, 0}));
    EXPECT_TRUE(is_at(r.velocity(struck), {2, 0}));
    ASSERT_EQ(r.begins.size(), 1U);
    EXPECT_NEAR(r.begins[0].impulse / D::METRE, 2, 0.02);
}

TEST_IN_BOTH(Contacts, ABallRollsDownATurnedBoxAtItsTrueRate) {
    constexpr float SLOPE = 0.3F;
    r.transform(r.fixed(0, 0, D::box(20, 1))).rotation = D::turned(SLOPE);
    const Vec2 start = rotated({0, 0.7F}, SLOPE);
    const Entity ball = r.dynamic(start.x, start.y, D::ball(0.2F), 0, 1);
    r.tick(60);
    // A disc puts a third of its energy into spin, and a sphere two sevenths.
    const float speed = G * std::sin(SLOPE) * (D::METRE == 1 ? 5.0F / 7 : 2.0F / 3);
    EXPECT_NEAR(rotated(r.velocity(ball), -SLOPE).x, -speed, 0.02F * speed);
    EXPECT_NEAR(rotated(r.position(ball), -SLOPE).y, 0.7F, 0.5F * CM);
    EXPECT_EQ(r.begins.size(), 1U);
}

TEST_IN_BOTH(Contacts, ANearMissIsNoContact) {
    r.weightless();
    r.floor();
    r.body(r.dynamic(0, 0.2F + CM, D::ball(0.2F))).velocity = D::at(1, 0);
    r.tick(30);
    EXPECT_TRUE(r.begins.empty());
}

TEST_IN_BOTH(Contacts, AContinuousBodyHitsOnlyTheFirstThingInItsWay) {
    r.weightless();
    const Entity shield = r.dynamic(5, 0, D::box(0.05F, 1));
    r.body(shield).mass = 1e6F;
    r.fixed(5.15F, 0, D::box(0.05F, 1));
    const Entity shot = r.dynamic(0.13F, 0, D::box(0.1F, 0.1F));
    r.body(shot).continuous = true;
    r.body(shot).velocity = D::at(100, 0);
    r.tick(10);
    EXPECT_LT(r.position(shot).x, 5);
    ASSERT_EQ(r.begins.size(), 1U);
    EXPECT_EQ(r.begins[0].entity_a, shield);
}

TEST_IN_BOTH(Contacts, ABallReturnsToElasticitySquaredOfItsHeight) {
    for (const float elasticity : {0.0F, 0.3F, 0.5F, 0.7F, 0.9F, 1.0F}) {
        Rig<D> s;
        s.collider(s.floor()).elasticity = 0.5F;
        struct Drop {
            Entity ball;
            float height = 0;
            float apex = 0;
            bool has_landed = false;
        };
        std::vector<Drop> drops;
        for (int i = 0; i < 40; ++i) {
            const float height = 0.25F * std::pow(1.09F, static_cast<float>(i));
            drops.push_back(
                {s.dynamic(static_cast<float>(i - 20), height + 0.16F, D::ball(0.16F), 2 * elasticity),
                 height});
        }
        for (int tick = 0; tick < 160; ++tick) {
            s.tick();
            for (Drop& drop : drops) {
                drop.has_landed = drop.has_landed || s.velocity(drop.ball).y >= 0;
                if (drop.has_landed) drop.apex = std::max(drop.apex, s.position(drop.ball).y - 0.16F);
            }
        }
        for (const Drop& drop : drops)
            EXPECT_NEAR(drop.apex / drop.height, elasticity * elasticity, 0.05) << "from " << drop.height;
    }
}

TEST_IN_BOTH(Contacts, ASlowPerfectBallStillBouncesOnceWithOneBeginAndOneEnd) {
    r.weightless();
    const Entity floor = r.floor();
    const Entity ball = r.dynamic(2, 0.3F, D::ball(0.2F), 1);
    r.body(ball).velocity = D::at(0, -0.3F);
    r.body(ball).mass = 2;
    r.tick(60);
    EXPECT_TRUE(is_at(r.velocity(ball), {0, 0.3F}, 1e-3F));
    ASSERT_EQ(r.begins.size(), 1U);
    ASSERT_EQ(r.ends.size(), 1U);
    EXPECT_EQ(std::pair(r.begins[0].entity_a, r.begins[0].entity_b), std::pair(floor, ball));
    EXPECT_EQ(std::pair(r.ends[0].entity_a, r.ends[0].entity_b), std::pair(floor, ball));
    EXPECT_TRUE(is_at(r.metres(r.begins[0].point), {2, 0}));
    EXPECT_TRUE(is_at(Vec2(r.begins[0].normal), {0, 1}));
    EXPECT_NEAR(r.begins[0].impulse / D::METRE, 2 * 0.6, 0.01);
}

TEST_IN_BOTH(Contacts, ABoxAtRestOrAsleepHasOneBeginAndNoEnd) {
    r.floor();
    const Entity restless = r.dynamic(0, 0.5F, D::box(1, 1), 0.3F);
    const Entity sleeper = r.dynamic(3, 0.5F, D::box(1, 1), 0.3F);
    r.body(restless).can_sleep = false;
    r.tick(3600);
    EXPECT_FALSE(r.physics.is_sleeping(restless));
    EXPECT_TRUE(r.physics.is_sleeping(sleeper));
    EXPECT_EQ(r.begins.size(), 2U);
    EXPECT_TRUE(r.ends.empty());
    EXPECT_TRUE(is_at(r.position(restless), {0, 0.5F}));
}

TEST_IN_BOTH(Contacts, AStackStandsAndSleepsAndFallsWhenItsFloorGoes) {
    const Entity floor = r.floor();
    Entity top;
    for (int i = 0; i < 6; ++i)
        top = r.dynamic(0, 0.25F + 0.5F * static_cast<float>(i), D::box(0.5F, 0.5F), 0.3F);
    r.tick(300);
    EXPECT_TRUE(is_at(r.position(top), {0, 2.75F}, 2 * CM));
    EXPECT_TRUE(r.physics.is_sleeping(top));
    r.world.despawn(floor);
    r.tick(30);
    EXPECT_LT(r.position(top).y, 2);
}

TEST_IN_BOTH(Contacts, AHeavyBlowDoesNotDriveASleeperThroughAThinFloor) {
    for (const auto& shape : {D::box(0.2F, 0.2F), D::ball(0.1F)}) {
        Rig<D> s;
        s.fixed(0, -0.05F, D::box(4, 0.1F));
        const Entity nail = s.dynamic(0, 0.1F, shape);
        s.tick(60);
        ASSERT_TRUE(s.physics.is_sleeping(nail));
        const Entity hammer = s.dynamic(0, 1, D::box(0.4F, 0.4F));
        s.body(hammer) = {.mass = 20, .velocity = D::at(0, -3), .lock_rotation = true};
        s.tick(120);
        EXPECT_NEAR(s.position(nail).y, 0.1, CM) << shape.index();
    }
}

TEST_IN_BOTH(Contacts, DespawningEndsEachContactEvenOnTheTickItBegan) {
    for (const int delay : {0, 100}) {
        Rig<D> s;
        const Entity floor = s.floor();
        const Entity box = s.dynamic(0, 1, D::box(1, 1));
        while (s.begins.empty()) s.tick();
        s.tick(delay);
        s.world.despawn(delay == 0 ? box : floor);
        s.world.flush();
        s.dynamic(50, 50, D::ball(1));
        s.tick(5);
        ASSERT_EQ(s.ends.size(), 1U);
        EXPECT_EQ(std::pair(s.ends[0].entity_a, s.ends[0].entity_b), std::pair(floor, box));
    }
}

struct Bullet {};
struct Enemy {};

TEST_IN_BOTH(Contacts, TwoBulletsHitOneTargetAndAllDespawn) {
    r.weightless();
    const auto fire = [&](float side) {
        return r.spawn(2 * side, 0, typename D::RigidBody{.velocity = D::at(-10 * side, 0)},
                       typename D::Collider{D::ball(0.1F)}, Bullet{});
    };
    const Entity left = fire(-1);
    const Entity target = r.spawn(0, 0, typename D::RigidBody{BodyType::Static}, Enemy{});
    r.spawn(0, 0, typename D::Collider{D::box(1, 1)}, Parent{target});
    const Entity right = fire(1);
    std::vector<std::pair<Entity, Entity>> hits;
    r.world.system(Phase::PostUpdate, [&](EventReader<typename D::BeginEvent> events, Commands& commands,
                                          Query<const Bullet> bullets, Query<const Enemy> enemies) {
        for (const auto& event : events) {
            EXPECT_FALSE((match_collision<Enemy, Enemy>(event, r.world)));
            const auto hit = match_collision(event, bullets, enemies);
            EXPECT_EQ(hit, (match_collision<Bullet, Enemy>(event, r.world)));
            hits.push_back(hit.value());
            commands.despawn(hit->first);
            commands.despawn(hit->second);
        }
    });
    r.tick(30);
    EXPECT_THAT(hits, testing::ElementsAre(std::pair(left, target), std::pair(right, target)));
    EXPECT_EQ(r.ends.size(), 2U);
    EXPECT_EQ(r.physics.stats().bodies, 0U);
}

TEST_IN_BOTH(Contacts, EveryMovingBodyEntersAndLeavesAStaticSensor) {
    r.weightless();
    const Entity sensor = r.spawn(0, 0, typename D::Collider{.shape = D::box(1, 1), .sensor = true});
    for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
        r.begins.clear();
        r.ends.clear();
        const Entity visitor = r.spawn(-1, 0, typename D::RigidBody{.type = type, .velocity = D::at(1, 0)},
                                       typename D::Collider{D::ball(0.2F)});
        r.tick(60);
        ASSERT_EQ(r.begins.size(), 1U);
        EXPECT_EQ(r.begins[0].normal, D::at(0, 0));
        EXPECT_EQ(r.physics.contacts(sensor).at(0).entity, visitor);
        EXPECT_TRUE(r.ends.empty());
        r.tick(60);
        EXPECT_EQ(r.ends.size(), 1U);
        EXPECT_TRUE(is_at(r.position(visitor), {1, 0}));
        r.world.despawn(visitor);
    }
}

TEST_IN_BOTH(Contacts, ABallWhoseCentreCreepsOverASensorsEdgeEntersOnce) {
    r.weightless();
    r.spawn(0.5F, 0, typename D::Collider{.shape = D::box(1, 1), .sensor = true});
    r.spawn(-0.005F, 0, typename D::RigidBody{.velocity = D::at(0.01F, 0), .can_sleep = false},
            typename D::Collider{D::ball(0.2F)});
    r.tick(60);
    EXPECT_EQ(r.begins.size(), 1U);
    EXPECT_TRUE(r.ends.empty());
}

TEST_IN_BOTH(Contacts, ASensorFindsASleeperThatItAppearsOn) {
    r.floor();
    const Entity box = r.dynamic(0, 0.5F, D::box(1, 1));
    r.tick(90);
    const Entity sensor = r.spawn(0, 1, typename D::Collider{.shape = D::ball(0.3F), .sensor = true});
    r.tick(90);
    ASSERT_EQ(r.begins.size(), 2U);
    EXPECT_EQ(r.begins[1].entity_a, box);
    r.transform(sensor).position = D::at(5, 5);
    r.tick();
    EXPECT_EQ(r.ends.size(), 1U);
}

TEST_IN_BOTH(Contacts, EachCategoryMustBeInTheOthersMask) {
    const Entity floor = r.floor();
    r.collider(floor).category_bits = 1U << 31;
    r.collider(floor).mask_bits = 2;
    const auto ball = [&](float x, std::uint32_t category, std::uint32_t mask) {
        return r.spawn(
            x, 0.5F, typename D::RigidBody{},
            typename D::Collider{.shape = D::ball(0.5F), .category_bits = category, .mask_bits = mask});
    };
    const Entity held = ball(0, 2, 1U << 31), unseen = ball(2, 1, 1U << 31), blind = ball(4, 2, 1);
    r.tick(60);
    EXPECT_NEAR(r.position(held).y, 0.5, CM);
    EXPECT_LT(r.position(unseen).y, -2);
    EXPECT_LT(r.position(blind).y, -2);
}

/// Slides a frictionless body over what `build` makes, which is level at y = 0 from x = 0 to 16.
template <class D, class Build>
void expect_smooth_sliding(Build build) {
    for (const auto& shape : {D::box(0.3F, 0.3F), D::ball(0.15F)}) {
        for (const float speed : {1.0F, 3.0F, 14.0F}) {
            Rig<D> r;
            build(r);
            const Entity slider = r.dynamic(0.2F, 0.15F, shape, 0.3F, 0);
            r.tick(10);
            r.body(slider).velocity = D::at(speed, 0);
            float hop = 0;
            for (int tick = 0; tick < static_cast<int>(15.5F / speed * 60); ++tick) {
                r.tick();
                hop = std::max(hop, std::abs(r.position(slider).y - 0.15F));
            }
            EXPECT_LT(hop, 0.2F * CM) << "shape " << shape.index() << " at " << speed;
            EXPECT_NEAR(r.velocity(slider).x, speed, 0.002F * speed) << "shape " << shape.index();
        }
    }
}

TEST_IN_BOTH(Contacts, BodiesSlideOverTilesWithoutCatching) {
    expect_smooth_sliding<D>([](Rig<D>& level) {
        for (int i = 0; i < 50; ++i)
            level.fixed(0.16F + 0.32F * static_cast<float>(i), -0.16F, D::box(0.32F, 0.32F));
    });
}

TEST_IN_BOTH(Contacts, BodiesSlideOverTerrainWithoutCatching) {
    expect_smooth_sliding<D>([](Rig<D>& level) {
        std::vector<Vec2> line;
        for (int i = 0; i <= 50; ++i) line.emplace_back(0.32F * static_cast<float>(i), 0);
        level.fixed(0, 0, D::terrain(line));
    });
}

TEST_IN_BOTH(Contacts, ALowKerbIsNoSeam) {
    r.floor();
    r.fixed(3, 0, D::box(2, 0.1F));
    const Entity box = r.dynamic(0, 0.15F, D::box(1, 0.3F), 0, 0);
    r.body(box).velocity = D::at(1, 0);
    r.tick(180);
    EXPECT_NEAR(r.position(box).x, 1.5, 0.1);
}

TEST(OneWay, LetsABodyUpThroughAndThenHoldsIt) {
    Rig<In2D> r;
    for (int i = -1; i < 8; ++i)
        r.spawn(0.5F * static_cast<float>(i), 1,
                Collider2D{.shape = Box2{{50, 20}}, .friction = 0, .one_way = true});
    const Entity box = r.dynamic(0, 0, Box2{{30, 30}});
    r.body(box).velocity = {0, 600};
    r.tick(30);
    EXPECT_TRUE(r.begins.empty());
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(box), {0, 1.25F}));
    EXPECT_EQ(r.begins.size(), 1U);
    r.body(box).velocity = {300, 0};
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(box), {3, 1.25F}));
}

TEST(Shapes, SegmentsAndCylindersHoldTheirSize) {
    Rig<In2D> flat;
    flat.fixed(0, 0, Segment{{-50, 0}, {50, 0}, 4});
    const Entity circle = flat.dynamic(0, 1, Circle{10});
    flat.tick(90);
    EXPECT_NEAR(flat.transform(circle).position.y, 14, 0.3);

    Rig<In3D> deep;
    deep.floor();
    const Entity drum = deep.dynamic(0, 1, Cylinder{0.5F, 0.6F});
    deep.tick(180);
    EXPECT_TRUE(is_at(deep.position(drum), {0, 0.3F}, 0.003F));
    EXPECT_TRUE(deep.physics.is_sleeping(drum));
    deep.transform(drum) = {{0, 1, 0}, glm::angleAxis(PI / 2, Vec3(1, 0, 0))};
    deep.body(drum).velocity.x = 3;
    deep.tick(120);
    EXPECT_NEAR(deep.position(drum).y, 0.5, 0.003);
    // A solid cylinder that stops skidding keeps two thirds of its speed.
    EXPECT_NEAR(deep.velocity(drum).x, 2, 0.05);
}

} // namespace
