// Physics through files, snapshots and repeated runs.
#include "physics/rig.hpp"
#include "support/files.hpp"

#include <keel/assets/json.hpp>
#include <keel/scene/scene.hpp>

namespace {

using namespace rig;
using support::error_of;
using support::mentions;

/// Saves `from`, and loads that into `to`.
std::vector<Entity> copy_through_file(const World& from, World& to) {
    const support::ScratchFolder folder;
    EXPECT_THAT(save_scene(from, folder / "scene.json").left_out, testing::IsEmpty());
    return load_scene(to, folder / "scene.json");
}

TEST_IN_BOTH(Scenes, KeepEveryComponentAndGravityAndRunTheSame) {
    r.world.template resource<typename D::Gravity>().acceleration = D::at(0.5F, -3);
    r.fixed(0, 0, D::terrain({{-20, 0}, {0, 0}, {20, 1}}));
    r.spawn(-5, 1, typename D::Character{.velocity = D::at(1, 0)}, typename D::Collider{D::capsule(0.2F, 1)});
    const Entity cart = r.spawn(0, 2, typename D::RigidBody{.mass = 3, .velocity = D::at(1, 0)});
    r.spawn(0.5F, 0, typename D::Collider{D::prism({{0, 0}, {1, 0}, {0, 1}})}, Parent{cart});
    r.spawn(0, 0, typename D::Collider{.shape = D::box(1, 1), .sensor = true, .mask_bits = ~0U},
            Parent{cart});
    const JointMotor motor{.speed = 2};
    float x = 1;
    for (const JointKind& kind : std::vector<JointKind>{FixedJoint{}, HingeJoint{Interval{-1, 1}, motor},
                                                        SliderJoint{}, DistanceJoint{}, SpringJoint{}}) {
        r.spawn(x++, 3, typename D::RigidBody{}, typename D::Collider{D::ball(0.2F)},
                typename D::Joint{.kind = kind, .other = cart});
    }

    Rig<D> copy;
    copy_through_file(r.world, copy.world);
    r.tick(120);
    copy.tick(120);
    EXPECT_GT(distance(r.position(cart), Vec2(0, 2)), 1);
    EXPECT_EQ(copy.world.state_hash(), r.world.state_hash());
}

TEST_IN_BOTH(Scenes, AMachineSavedInMotionKeepsItsRestLength) {
    const Entity weight =
        r.spawn(0, 0, typename D::RigidBody{}, typename D::Collider{D::ball(0.2F)},
                typename D::Joint{.kind = SpringJoint{.frequency = 1}, .other_anchor = D::at(0, 1)});
    r.tick(20);
    Rig<D> copy;
    const Entity loaded = copy_through_file(r.world, copy.world).at(0);
    for (int i = 0; i < 60; ++i) {
        r.tick();
        copy.tick();
        ASSERT_TRUE(is_at(copy.position(loaded), r.position(weight))) << i;
    }
}

TEST_IN_BOTH(Scenes, AJointThatLetGoDoesNotComeBackTiedToTheWorld) {
    const Entity hook = r.fixed(5, 5, D::ball(0.1F));
    r.spawn(5, 4, typename D::RigidBody{}, typename D::Collider{D::ball(0.2F)},
            typename D::Joint{.other = hook});
    r.tick();
    r.world.despawn(hook);
    r.tick(2);
    Rig<D> copy;
    const Entity loaded = copy_through_file(r.world, copy.world).at(0);
    copy.tick(60);
    EXPECT_NEAR(copy.position(loaded).x, 5, CM);
    EXPECT_LT(copy.position(loaded).y, 0);
}

template <class D>
Entity import_one(Rig<D>& r, const std::string& components) {
    const Scene scene(R"({"version": 1, "entities": [{"id": 1, "components": {)" + components + "}}]}");
    const Entity entity = spawn_scene(r.world, scene).at(0);
    r.world.flush();
    r.physics.sync();
    return entity;
}

TEST(PythonPhysics, Imports2DBodiesAndLeavesTheirCollidersUnscaled) {
    Rig<In2D> r;
    const Entity box = import_one(r, R"(
        "Transform2D": {"scale_x": 3.0, "scale_y": 0.5},
        "RigidBody2D": {"mass": 2.0, "moment": Infinity, "vel_x": 3.0, "vel_y": 4.0, "ang_vel": 5.0,
                        "damping": 0.25, "body_type": 2},
        "Collider2D": {"shape_type": 1, "width": 40.0, "height": 20.0, "friction": 0.75, "elasticity": 0.5,
                       "sensor": true, "category_bits": 4, "mask_bits": -1})");
    EXPECT_EQ(r.body(box), (RigidBody2D{.type = BodyType::Kinematic,
                                        .mass = 2,
                                        .velocity = {3, 4},
                                        .angular_velocity = 5,
                                        .damping = 0.25F,
                                        .lock_rotation = true}));
    EXPECT_EQ(r.collider(box), (Collider2D{Box2{{40, 20}}, 0.75F, 0.5F, true, 4, ~0U, {}, 0, false, true}));
    EXPECT_NEAR(r.physics.raycast({100, 0}, {0, 0}).at(0).point.x, 20, 0.01);

    const Entity plain = import_one(r, R"("RigidBody2D": {}, "Collider2D": {})");
    EXPECT_EQ(r.body(plain), RigidBody2D{});
    EXPECT_EQ(r.collider(plain), Collider2D{.ignore_scale = true});
    EXPECT_EQ(r.collider(import_one(r, R"("Collider2D": {"shape_type": 2, "width": 100.0})")).shape,
              Shape2D(Segment{{-50, 0}, {50, 0}, 1}));
}

TEST(PythonPhysics, Imports3DHalfExtentsAndCapsulesAlongZ) {
    Rig<In3D> r;
    const Entity capsule = import_one(r, R"(
        "Transform3D": {"scale_z": 10.0},
        "RigidBody3D": {"mass": 2.0, "vel_z": 3.0, "ang_vel_y": 4.0, "damping": 0.25, "ang_damping": 0.5},
        "Collider3D": {"shape_type": 2, "size_x": 0.25, "size_y": 1.0, "restitution": 0.75})");
    EXPECT_EQ(r.body(capsule), (RigidBody3D{BodyType::Dynamic, 2, {0, 0, 3}, {0, 4, 0}, 0.25F, 0.5F}));
    EXPECT_EQ(r.collider(capsule).elasticity, 0.75F);
    EXPECT_NEAR(r.physics.raycast({0, 0, 5}, {0, 0, 0}).at(0).point.z, 0.75, 1e-3);
    EXPECT_NEAR(r.physics.raycast({0, 5, 0}, {0, 0, 0}).at(0).point.y, 0.25, 1e-3);

    EXPECT_EQ(r.collider(import_one(r, R"("Collider3D": {"shape_type": 1, "size_y": 0.25})")).shape,
              Shape3D(Box3{{2, 0.5F, 2}}));
    EXPECT_EQ(r.collider(import_one(r, R"("Collider3D": {"shape_type": 3, "radius": 2.0})")).shape,
              Shape3D(Sphere{2}));
}

TEST_IN_BOTH(PythonPhysics, AnUnknownTypeNumberIsRefusedByName) {
    const std::string suffix = D::METRE == 1 ? "3D" : "2D";
    EXPECT_THAT(error_of([&] { import_one(r, "\"RigidBody" + suffix + R"(": {"body_type": 3})"); }),
                mentions("body_type", "kinematic"));
    EXPECT_THAT(error_of([&] { import_one(r, "\"Collider" + suffix + R"(": {"shape_type": 4})"); }),
                mentions("shape_type", "box"));
    EXPECT_EQ(r.world.entity_count(), 0U);
}

struct ExpectedBody {
    std::string name{};
    std::size_t file_id = 0;
    std::vector<float> start{};
    std::vector<float> ideal_position{};
    std::optional<float> ideal_apex_y{};
};
KEEL_REFLECT(ExpectedBody, name, file_id, start, ideal_position, ideal_apex_y)

struct ExpectedScene {
    int ticks = 0;
    std::vector<ExpectedBody> bodies{};
};
KEEL_REFLECT(ExpectedScene, ticks, bodies)

template <class Vec>
Vec vector_of(const std::vector<float>& numbers) {
    Vec vector{};
    for (int i = 0; i < Vec::length(); ++i) vector[i] = numbers.at(static_cast<std::size_t>(i));
    return vector;
}

TEST_IN_BOTH(PythonPhysics, SampleScenesBounceAndRestWhereTheyIdeallyWould) {
    SKIP_WITHOUT_SAMPLES();
    using Vec = typename D::Vec;
    const auto stem =
        support::samples() / "keel-scenes" / (D::METRE == 1 ? "e_physics3d" : "a_sprites_physics2d");
    const auto expected = load_json<ExpectedScene>(stem.string() + ".expected.json");
    ASSERT_GE(expected.bodies.size(), 6U);
    r.world.insert_resource(typename D::Gravity{});
    const std::vector<Entity> loaded = load_scene(r.world, stem.string() + ".json");

    // The greatest height of each body since it first moved up.
    std::map<Entity, float> apexes;
    for (int tick = 0; tick < expected.ticks; ++tick) {
        r.tick();
        for (const ExpectedBody& body : expected.bodies) {
            const Entity entity = loaded.at(body.file_id - 1);
            if (r.velocity(entity).y > 0 || apexes.contains(entity))
                apexes[entity] = std::max(apexes[entity], r.transform(entity).position.y);
        }
    }
    for (const ExpectedBody& body : expected.bodies) {
        const Entity entity = loaded.at(body.file_id - 1);
        const Vec ideal = vector_of<Vec>(body.ideal_position);
        const float travel = distance(vector_of<Vec>(body.start), ideal);
        EXPECT_LE(distance(r.transform(entity).position, ideal),
                  body.name == "sliding_box" ? 0.05F * travel : CM * D::METRE)
            << body.name;
        if (body.ideal_apex_y) {
            EXPECT_NEAR(apexes[entity], *body.ideal_apex_y, 0.05F * travel) << body.name;
        }
    }
}

/// The hash of a pile after 3000 ticks. A ball is replaced now and then, so that it never stays asleep.
template <class D>
std::uint64_t hash_of_pile(double frame_seconds, int threads, bool casts_rays) {
    Rig<D> r;
    r.world.set_threads(threads);
    r.floor();
    for (int i = 0; i < 24; ++i) {
        r.dynamic(0.13F * static_cast<float>(i % 5), 0.5F + 0.6F * static_cast<float>(i),
                  i % 2 == 0 ? D::box(0.5F, 0.4F) : D::ball(0.25F), 0.3F);
    }
    r.world.system(Phase::Update, [thrown = Entity{}](World& world) mutable {
        if (world.tick_count() % 300 != 0) return;
        world.despawn(thrown);
        thrown = world.spawn(typename D::Transform{D::at(0.2F, 3)}, typename D::RigidBody{.mass = 5},
                             typename D::Collider{D::ball(0.3F)});
    });
    for (int reader = 0; reader < 2 && casts_rays; ++reader) {
        r.world.system(Phase::Render, [](const typename D::Physics& physics) {
            EXPECT_FALSE(physics.shape_cast(D::ball(0.2F), D::at(0, 9), D::at(0, -1)).empty());
        });
    }
    FixedStepDriver driver;
    for (int left = 3000; left > 0;)
        left -= driver.step(r.world, frame_seconds, std::min(left, MAX_TICKS_PER_FRAME));
    return r.world.state_hash();
}

TEST_IN_BOTH(Repeats, APileEndsTheSameAtAnyPacingAndThreadCount) {
    const std::uint64_t first = hash_of_pile<D>(1.0 / 60, 1, false);
    EXPECT_EQ(hash_of_pile<D>(1.0 / 60, 1, false), first);
    EXPECT_EQ(hash_of_pile<D>(1.0 / 144, 2, false), first);
    EXPECT_EQ(hash_of_pile<D>(1.0 / 23, 4, true), first);
}

TEST(Repeats2D, APileLargeEnoughToShareAmongThreadsEndsTheSame) {
    const auto hash_with = [](int threads) {
        Rig<In2D> r;
        r.world.set_threads(threads);
        for (int i = -20; i < 20; ++i) r.fixed(0.5F * static_cast<float>(i), -0.25F, In2D::box(0.5F, 0.5F));
        for (int i = 0; i < 400; ++i) {
            r.dynamic(0.31F * static_cast<float>(i % 41 - 20), 0.2F + 0.008F * static_cast<float>(i),
                      i % 2 == 0 ? In2D::box(0.25F, 0.25F) : In2D::ball(0.12F), 0.3F);
        }
        r.tick(120);
        return std::pair(r.world.state_hash(), r.begins.size());
    };
    EXPECT_EQ(hash_with(4), hash_with(1));
}

TEST_IN_BOTH(Snapshots, BringBackPoseVelocityAndQueriesAndPendingForces) {
    const Entity ball = r.dynamic(0, 0, D::ball(0.5F));
    r.body(ball).velocity = D::at(3, 4);
    const Entity doomed = r.fixed(-5, 0, D::box(1, 1));
    r.tick(10);
    r.physics.apply_force(ball, D::at(60, 0));
    const Snapshot saved = r.world.snapshot();
    const std::uint64_t saved_hash = r.world.state_hash();
    const Vec2 position = r.position(ball);
    r.world.despawn(doomed);
    r.fixed(-9, 0, D::box(1, 1));
    r.tick(30);
    const Vec2 later = r.position(ball);

    r.world.restore(saved);
    EXPECT_EQ(r.world.state_hash(), saved_hash);
    EXPECT_THAT(r.physics.overlap_point(D::at(position.x, position.y)), testing::ElementsAre(ball));
    EXPECT_EQ(r.ray({-20, 0}, {-4, 0}).at(0).entity, doomed);
    r.tick(30);
    EXPECT_NEAR(r.velocity(ball).x, 4, 1e-4);
    EXPECT_TRUE(is_at(r.position(ball), later, 1e-5F));
}

TEST_IN_BOTH(Snapshots, KeepBeginsAndEndsPaired) {
    r.floor();
    const Entity resting = r.dynamic(0, 0.5F, D::box(1, 1));
    const Entity falling = r.dynamic(3, 3, D::box(1, 1));
    r.tick(10);
    const Snapshot saved = r.world.snapshot();
    r.physics.set_position(resting, D::at(0, 50));
    r.tick(60);

    r.world.restore(saved);
    r.begins.clear();
    r.ends.clear();
    EXPECT_EQ(r.physics.contacts(resting).size(), 1U);
    EXPECT_TRUE(r.physics.contacts(falling).empty());
    r.tick(60);
    ASSERT_EQ(r.begins.size(), 1U);
    EXPECT_EQ(r.begins[0].entity_b, falling);
    EXPECT_TRUE(r.ends.empty());
}

TEST_IN_BOTH(Snapshots, EveryRunFromOneIsTheSameAndStaysNearTheFirst) {
    r.floor();
    std::vector<Entity> bodies;
    bodies.reserve(4);
    for (int i = 0; i < 4; ++i)
        bodies.push_back(
            r.dynamic(0.02F * static_cast<float>(i), 0.3F + 0.6F * static_cast<float>(i), D::box(1, 0.5F)));
    bodies.push_back(r.spawn(5, 3, typename D::RigidBody{}, typename D::Collider{D::ball(0.2F)},
                             typename D::Joint{.kind = DistanceJoint{}, .other_anchor = D::at(4, 3)}));
    r.tick(20);
    const Snapshot saved = r.world.snapshot();
    r.tick(120);
    std::map<Entity, Vec2> first;
    for (const Entity body : bodies) first[body] = r.position(body);

    r.world.restore(saved);
    r.tick(120);
    for (const Entity body : bodies) EXPECT_TRUE(is_at(r.position(body), first[body]));
    Rig<D> other;
    other.dynamic(0, 0, D::ball(1));
    other.tick(7);
    other.world.restore(saved);
    other.tick(120);
    EXPECT_EQ(other.world.state_hash(), r.world.state_hash());
}

TEST_IN_BOTH(Snapshots, MayHoldABadValueOrComeFromBeforeTheSetUp) {
    const Entity ball = r.dynamic(0, 0, D::ball(1));
    r.body(ball).mass = 0;
    r.world.restore(r.world.snapshot());
    EXPECT_THAT(error_of([&] { r.tick(); }), mentions("mass"));

    r.world.restore(World().snapshot());
    r.floor();
    r.dynamic(0, 1, D::ball(0.5F));
    r.tick(60);
    EXPECT_EQ(r.begins.size(), 1U);
}

} // namespace
