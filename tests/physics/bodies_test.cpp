#include "physics/rig.hpp"

#include <limits>

namespace {

using namespace rig;
using support::error_of;
using support::mentions;

TEST(PhysicsSetUp, IsIdempotentAndHasEarthGravity) {
    World world;
    const Physics2D& flat = setup_physics_2d(world);
    const Physics3D& deep = setup_physics_3d(world);
    EXPECT_EQ(&setup_physics_2d(world), &flat);
    EXPECT_EQ(&setup_physics_3d(world), &deep);
    EXPECT_EQ(world.scheduler().systems(Phase::PostUpdate).size(), 2U);

    const Entity circle = world.spawn(Transform2D{}, RigidBody2D{}, Collider2D{});
    const Entity sphere = world.spawn(Transform3D{}, RigidBody3D{}, Collider3D{});
    world.flush();
    for (int i = 0; i < 60; ++i) world.tick();
    EXPECT_NEAR(world.get<RigidBody2D>(circle)->velocity.y, -980, 0.01);
    EXPECT_NEAR(world.get<RigidBody3D>(sphere)->velocity.y, -9.81, 1e-4);
    // Four steps of 1/240 s a tick.
    EXPECT_NEAR(world.get<Transform3D>(sphere)->position.y, -4.9254, 1e-3);
}

TEST(PhysicsSetUp, ALongTickTakesAtMostTenStepsIn3D) {
    Rig<In3D> r;
    const Entity ball = r.dynamic(0, 0, Sphere{});
    r.world.tick(1);
    EXPECT_NEAR(r.velocity(ball).y, -G * 10 / 240, 1e-4);
}

TEST(PhysicsSetUp, TheScaleOfTheSolverDoesNotLimitSpeed) {
    World world;
    setup_physics_2d(world, {.gravity = {}, .pixels_per_meter = 16});
    const Entity ball = world.spawn(Transform2D{}, RigidBody2D{.velocity = {10'000, 0}}, Collider2D{});
    world.flush();
    for (int i = 0; i < 6; ++i) world.tick();
    EXPECT_NEAR(world.get<Transform2D>(ball)->position.x, 1000, 1);
}

TEST_IN_BOTH(Bodies, ImpulsesAndVelocitiesWorkBeforeTheFirstTick) {
    r.weightless();
    const Entity ball = r.spawn(0, 0, typename D::RigidBody{.mass = 4}, typename D::Collider{D::ball(0.5F)});
    r.physics.apply_impulse(ball, D::at(8, 0));
    EXPECT_TRUE(is_at(r.velocity(ball), {2, 0}, 1e-5F));
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(ball), {2, 0}));

    const Entity other = r.dynamic(0, 5, D::ball(0.5F));
    r.physics.set_velocity(other, D::at(0, 3));
    r.physics.set_velocity(ball, D::at(-1, 0));
    r.tick(60);
    EXPECT_TRUE(is_at(r.position(other), {0, 8}));
    EXPECT_TRUE(is_at(r.position(ball), {1, 0}));
}

TEST_IN_BOTH(Bodies, AForceActsInWorldSpaceAtTheCentreOfMass) {
    r.weightless();
    const Entity box = r.dynamic(30, 20, D::box(1, 0.5F));
    r.transform(box).rotation = D::turned(1);
    r.collider(box).offset = D::at(0.5F, 0);
    for (int i = 0; i < 60; ++i) {
        r.physics.apply_force(box, D::at(10, 0));
        r.tick();
    }
    r.tick(10);
    EXPECT_TRUE(is_at(r.velocity(box), {10, 0}, 1e-3F));
    EXPECT_NEAR(r.angle(box), 1, 1e-4);
}

TEST_IN_BOTH(Bodies, TorquesAndOffCentrePushesSpinByTheMomentOfInertia) {
    r.weightless();
    // A square of side 1 and mass 1 has a moment of 1/6.
    const auto square = [&](float x) { return r.dynamic(x, 0, D::box(1, 1)); };
    const Entity struck = square(0), twisted = square(5), levered = square(10), locked = square(15);
    r.body(locked).lock_rotation = true;
    r.physics.apply_impulse(struck, D::at(0, 1), D::at(0.5F, 0));
    r.physics.apply_impulse(locked, D::at(0, 1), D::at(15.5F, 0));
    r.physics.apply_torque(twisted, D::spin(30 * D::METRE * D::METRE));
    r.physics.apply_force(levered, D::at(0, 60), D::at(10.5F, 0));
    r.tick();
    for (const Entity box : {struck, twisted, levered})
        EXPECT_NEAR(D::about_z(r.body(box).angular_velocity), 3, 0.01);
    EXPECT_EQ(r.angle(locked), 0);
    EXPECT_TRUE(is_at(r.velocity(locked), {0, 1}));
}

TEST_IN_BOTH(Bodies, CallsOnAnEntityWithoutABodyDoNothing) {
    const Entity plain = r.spawn(1, 2);
    const Entity dead = r.dynamic(0, 0, D::ball(1));
    r.world.despawn(dead);
    r.world.flush();
    const Entity heir = r.dynamic(0, 0, D::ball(1));
    const std::uint64_t before = r.world.state_hash();
    for (const Entity entity : {plain, dead, NULL_ENTITY}) {
        r.physics.set_velocity(entity, D::at(1, 1));
        r.physics.set_position(entity, D::at(1, 1));
        r.physics.apply_impulse(entity, D::at(1, 1), D::at(0, 1));
        r.physics.apply_force(entity, D::at(1, 1));
    }
    EXPECT_EQ(r.world.state_hash(), before);
    r.tick();
    EXPECT_EQ(r.velocity(heir).x, 0);
}

TEST_IN_BOTH(Bodies, DampingAndGravityScaleFollowTheirFormulas) {
    const Entity damped = r.spawn(0, 0,
                                  typename D::RigidBody{.velocity = D::at(10, 0),
                                                        .angular_velocity = D::spin(2),
                                                        .damping = 0.5F,
                                                        .angular_damping = 1,
                                                        .gravity_scale = 0});
    const Entity light = r.spawn(0, 0, typename D::RigidBody{.gravity_scale = 0.5F});
    r.tick(60);
    EXPECT_TRUE(is_at(r.velocity(damped), {10 * std::exp(-0.5F), 0}, 0.02F));
    EXPECT_NEAR(D::about_z(r.body(damped).angular_velocity), 2 * std::exp(-1.0F), 0.01);
    EXPECT_TRUE(is_at(r.velocity(light), {0, -G / 2}));
}

TEST_IN_BOTH(Bodies, EveryShapeRestsOnItsOutline) {
    r.floor();
    std::vector<Vec2> many_sided;
    many_sided.reserve(12);
    for (int i = 0; i < 12; ++i)
        many_sided.push_back(direction(PI / 12 + PI / 6 * static_cast<float>(i)) * 0.5F);
    const std::vector<std::pair<typename D::Shape, float>> shapes{
        {D::ball(0.3F), 0.3F},
        {D::box(1, 0.4F), 0.2F},
        {D::capsule(0.2F, 1), 0.5F},
        {D::prism({{-0.5F, -0.1F}, {0, 0.4F}, {0.5F, -0.1F}}), 0.1F},
        {D::prism(many_sided), 0.5F * std::cos(PI / 12)}};
    for (const auto& [shape, height] : shapes) {
        const Entity body = r.dynamic(0, 1, shape, 0.3F);
        r.body(body).lock_rotation = shape.index() == 2;
        r.tick(180);
        EXPECT_NEAR(r.position(body).y, height, 0.5F * CM) << shape.index();
        EXPECT_TRUE(r.physics.is_sleeping(body)) << shape.index();
        r.world.despawn(body);
    }
}

TEST_IN_BOTH(Bodies, AWrittenTransformMovesAnyKindOfBodyAndWakesItsRiders) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
        Rig<D> s;
        s.floor();
        const Entity base = s.spawn(0, 0.5F, typename D::RigidBody{type}, typename D::Collider{D::box(1, 1)});
        const Entity rider = s.dynamic(0, 1.25F, D::box(0.5F, 0.5F));
        s.tick(120);
        ASSERT_TRUE(s.physics.is_sleeping(rider));

        s.transform(base).position = D::at(5, 0.5F);
        s.tick();
        EXPECT_TRUE(is_at(s.position(base), {5, 0.5F}));
        EXPECT_EQ(s.ray({5, 3}, {5, 0.1F}).at(0).entity, base);
        EXPECT_TRUE(s.ray({0, 0.8F}, {0, 0.1F}).empty());
        s.tick(60);
        EXPECT_TRUE(is_at(s.position(rider), {0, 0.25F}));
    }
}

TEST_IN_BOTH(Bodies, EditsToShapeSensorAndTypeWakeWhatRestsOnThem) {
    r.floor();
    const Entity base =
        r.spawn(0, 1, typename D::RigidBody{BodyType::Static}, typename D::Collider{D::box(1, 2)});
    const Entity rider = r.dynamic(0, 2.25F, D::box(0.5F, 0.5F));
    const auto height_after = [&](auto edit) {
        r.tick(120);
        EXPECT_TRUE(r.physics.is_sleeping(rider));
        edit();
        r.tick(60);
        return r.position(rider).y;
    };
    EXPECT_NEAR(height_after([&] { r.collider(base).shape = D::box(1, 1); }), 1.75, CM);
    EXPECT_NEAR(r.metres(r.ray({0.4F, 3}, {0.4F, 0}).at(0).point).y, 1.5, 1e-3);
    EXPECT_NEAR(height_after([&] { r.body(base).type = BodyType::Dynamic; }), 1.25, CM);
    EXPECT_NEAR(height_after([&] { r.collider(base).sensor = true; }), 0.25, CM);
}

TEST_IN_BOTH(Bodies, EditsToMassAndFrictionTakeEffectWithoutEndingContacts) {
    r.floor();
    const Entity box = r.dynamic(0, 0.25F, D::box(1, 0.5F));
    r.tick(90);
    r.collider(box).friction = 0;
    r.body(box).mass = 5;
    r.physics.apply_force(box, D::at(600, 0));
    r.tick(60);
    EXPECT_TRUE(is_at(r.velocity(box), {2, 0}));
    EXPECT_EQ(r.begins.size(), 1U);
    EXPECT_TRUE(r.ends.empty());
}

TEST_IN_BOTH(Bodies, FrictionMultiplies) {
    r.collider(r.floor()).friction = 0.5F;
    const Entity box = r.dynamic(0, 0.1F, D::box(1, 0.2F), 0, 0.4F);
    r.body(box).velocity = D::at(4, 0);
    r.tick(180);
    const float ideal = 4 * 4 / (2 * 0.2F * G);
    EXPECT_NEAR(r.position(box).x, ideal, 0.02F * ideal);
    EXPECT_EQ(typename D::Collider{}.made_of(PhysicsMaterial::ICE).friction, 0.05F);
}

TEST_IN_BOTH(Bodies, AKinematicPlatformCarriesByVelocityOrByTransform) {
    const Entity driven = r.kinematic(0, -0.1F, D::box(3, 0.2F));
    const Entity written = r.kinematic(0, 9.9F, D::box(3, 0.2F));
    const Entity low = r.dynamic(0, 0.25F, D::box(0.5F, 0.5F), 0, 1);
    const Entity high = r.dynamic(0, 10.25F, D::box(0.5F, 0.5F), 0, 1);
    r.tick(90);
    r.body(driven).velocity = D::at(1, 0.5F);
    for (int i = 0; i < 120; ++i) {
        r.transform(written).position += D::at(1, 0.5F) * FIXED_DT;
        r.tick();
    }
    EXPECT_TRUE(is_at(r.position(driven), {2, 0.9F}));
    EXPECT_TRUE(is_at(r.position(written), {2, 10.9F}));
    EXPECT_TRUE(is_at(r.position(low), {2, 1.25F}, 0.06F));
    EXPECT_TRUE(is_at(r.position(high), {2, 11.25F}, 0.06F));
    EXPECT_EQ(r.velocity(written), Vec2(0));
    r.tick(60);
    EXPECT_TRUE(is_at(r.velocity(high), {0, 0}));
}

TEST_IN_BOTH(Bodies, SetPositionJumpsAtOnceAndTellsRenderers) {
    const Entity platform = r.kinematic(0, -0.1F, D::box(3, 0.2F));
    const Entity rider = r.dynamic(0, 0.25F, D::box(0.5F, 0.5F), 0, 1);
    r.tick(10);
    r.physics.set_position(platform, D::at(0.3F, -0.1F));
    EXPECT_EQ(r.world.template read_events<Teleported>().front().entity, platform);
    EXPECT_EQ(r.ray({1.7F, 1}, {1.7F, -1}).size(), 1U);
    r.tick();
    EXPECT_TRUE(is_at(r.velocity(rider), {0, 0}));
}

TEST_IN_BOTH(Bodies, ChildCollidersMakeOneBodyWithItsOwnSurfaces) {
    r.floor();
    const Entity dumbbell = r.spawn(0, 1, typename D::RigidBody{.mass = 2});
    const Entity left = r.spawn(-1, 0, typename D::Collider{D::box(0.5F, 0.5F)}, Parent{dumbbell});
    r.spawn(1, 0, typename D::Collider{D::box(0.5F, 0.5F)}, Parent{dumbbell});
    r.spawn(0, -1, typename D::Collider{.shape = D::ball(0.2F), .sensor = true}, Parent{dumbbell});
    r.tick(120);
    EXPECT_TRUE(is_at(r.position(dumbbell), {0, 0.25F}));
    EXPECT_EQ(r.position(left), Vec2(-1, 0));
    EXPECT_EQ(r.physics.stats().bodies, 2U);
    EXPECT_EQ(r.ray({-1, 2}, {-1, 0.1F}).at(0).body, dumbbell);
    EXPECT_EQ(r.physics.contacts(dumbbell).size(), 3U);
    EXPECT_EQ(r.physics.contacts(left).size(), 1U);

    r.world.template remove_component<Parent>(left);
    r.tick(2);
    EXPECT_EQ(r.physics.stats().bodies, 3U);
    r.world.despawn(dumbbell);
    r.tick(2);
    EXPECT_EQ(r.physics.stats().colliders, 2U);
}

TEST_IN_BOTH(Bodies, ABodyUnderAParentFallsInWorldSpace) {
    r.floor();
    const Entity group = r.spawn(5, 1);
    r.transform(group).rotation = D::turned(PI / 2);
    r.transform(group).scale *= 2;
    const Entity ball =
        r.spawn(1, 0, typename D::RigidBody{}, typename D::Collider{D::ball(0.25F)}, Parent{group});
    r.tick(180);
    EXPECT_TRUE(is_at(Vec2(world_matrix(r.world, ball)[3]) / D::METRE, {5, 0.5F}));
    r.physics.set_position(ball, D::at(-3, 4));
    EXPECT_TRUE(is_at(Vec2(world_matrix(r.world, ball)[3]) / D::METRE, {-3, 4}));
}

TEST_IN_BOTH(Bodies, AnEntityInAReusedSlotInheritsNothing) {
    const Entity first = r.dynamic(0, 0, D::ball(1));
    r.tick(30);
    r.physics.apply_force(first, D::at(100, 0));
    r.world.despawn(first);
    r.world.flush();
    const Entity second = r.dynamic(10, 0, D::ball(1));
    ASSERT_EQ(second.id(), first.id());
    r.tick();
    EXPECT_TRUE(is_at(r.velocity(second), {0, -G / 60}, 1e-4F));
    EXPECT_EQ(r.physics.stats().bodies, 1U);
}

TEST_IN_BOTH(Bodies, TheSolverHearsOnlyOfWhatChanged) {
    struct Marked {};
    r.floor();
    std::vector<Entity> boxes;
    boxes.reserve(20);
    for (int i = 0; i < 20; ++i) boxes.push_back(r.dynamic(static_cast<float>(i), 1, D::box(0.5F, 0.5F)));
    r.body(boxes[0]).can_sleep = false;
    r.tick();
    const std::uint64_t edits = r.physics.stats().edits;
    r.world.add_component(boxes[3], Marked{});
    r.tick(120);
    r.collider(boxes[4]) = typename D::Collider(r.collider(boxes[4]));
    r.tick();
    EXPECT_EQ(r.physics.stats().edits, edits);
    EXPECT_EQ(r.physics.stats().awake, 1U);
    r.body(boxes[5]).velocity = D::at(0, 1);
    r.tick();
    EXPECT_EQ(r.physics.stats().edits, edits + 1);
    EXPECT_EQ(r.physics.stats().awake, 2U);
}

TEST_IN_BOTH(Bodies, BadValuesNameTheEntityAndFieldAndCanBeMended) {
    const Entity ball = r.dynamic(0, 0, D::ball(1));
    const Entity bystander = r.dynamic(5, 0, D::ball(1));
    const auto expect_refused = [&](auto& field, auto bad, const char* name) {
        const auto good = std::exchange(field, bad);
        for (int again = 0; again < 2; ++again)
            EXPECT_THAT(error_of([&] { r.tick(); }), mentions(to_string(ball), name));
        field = good;
        r.tick();
    };
    expect_refused(r.body(ball).mass, 0.0F, "mass is 0");
    expect_refused(r.collider(ball).shape, D::box(1, -1), "shape.size");
    expect_refused(r.collider(ball).shape, D::capsule(1, 1), "shape.height");
    expect_refused(r.collider(ball).shape, D::prism({{0, 0}}), "shape.points");
    expect_refused(r.collider(ball).shape, D::terrain({{0, 0}, {1, 0}}), "dynamic body");
    expect_refused(r.collider(ball).friction, -1.0F, "friction");
    expect_refused(r.transform(ball).position.x, std::nanf(""), "position is NaN");
    expect_refused(r.body(ball).velocity.y, std::numeric_limits<float>::infinity(), "velocity");
    EXPECT_NEAR(r.velocity(bystander).y, -G * 8 / 60, 1e-3);
    EXPECT_THAT(error_of([&] { r.physics.apply_force(ball, D::at(std::nanf(""), 0)); }),
                mentions("apply_force", "NaN"));
}

TEST_IN_BOTH(Bodies, ExtremeButValidValuesDoNotStopTheSolver) {
    r.floor();
    for (const auto& shape :
         {D::ball(1), D::box(1, 1), D::capsule(0.5F, 2), D::prism({{0, 0}, {1, 0}, {0, 1}})}) {
        const Entity body = r.dynamic(0, 1, shape);
        r.collider(body).offset = D::at(3, 0);
        for (const float scale : {0.0F, 1e-5F, -1.0F, 1000.0F}) {
            r.transform(body).scale = typename D::Vec(scale);
            r.tick(2);
            r.transform(body).scale.y = 1;
            r.tick(2);
            EXPECT_TRUE(std::isfinite(r.position(body).y)) << shape.index() << " at scale " << scale;
        }
        r.world.despawn(body);
    }
}

TEST_IN_BOTH(Bodies, CleanupIsIdempotentAndTheWorldGoesOn) {
    r.floor();
    const Entity box = r.dynamic(0, 0.5F, D::box(1, 1));
    r.tick(10);
    r.physics.cleanup();
    r.physics.cleanup();
    EXPECT_EQ(r.physics.stats().bodies, 0U);
    r.tick(10);
    EXPECT_TRUE(is_at(r.position(box), {0, 0.5F}));
    EXPECT_EQ(r.begins.size(), 1U);
    EXPECT_TRUE(r.ends.empty());

    World moved = std::move(r.world);
    r.physics.set_position(box, D::at(0, 5));
    moved.template remove_resource<typename D::Physics>();
    moved.tick();
    EXPECT_EQ(moved.get<typename D::Transform>(box)->position, D::at(0, 5));
}

} // namespace
