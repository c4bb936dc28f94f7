// Easing, timers, tweens, and cameras that follow and shake.
#include "render2d/stage.hpp"
#include "support/files.hpp"

#include <keel/animation/animation.hpp>
#include <keel/core/random.hpp>
#include <keel/scene/scene.hpp>

namespace stage {
namespace {

using keel::Camera2D;
using keel::CameraFollow2D;
using keel::CameraShake2D;
using keel::Ease;
using keel::Timer;
using keel::tween;
using keel::Tween;
using testing::ElementsAre;

TEST(Easing, EveryCurveRunsFromZeroToOneWithNoJump) {
    for (int index = 0; index <= static_cast<int>(Ease::InOutBounce); ++index) {
        const auto curve = static_cast<Ease>(index);
        EXPECT_EQ(keel::ease(curve, -1), 0);
        EXPECT_EQ(keel::ease(curve, 2), 1);
        for (float step = 0; step < 1000; step += 1)
            ASSERT_NEAR(keel::ease(curve, step / 1000), keel::ease(curve, (step + 1) / 1000), 0.02) << index;
    }
}

TEST(Easing, EachFamilyHasItsUsualShape) {
    EXPECT_FLOAT_EQ(keel::ease(Ease::InQuad, 0.5F), 0.25F);
    EXPECT_FLOAT_EQ(keel::ease(Ease::OutCubic, 0.5F), 0.875F);
    EXPECT_FLOAT_EQ(keel::ease(Ease::InOutQuad, 0.75F), 0.875F);
    EXPECT_NEAR(keel::ease(Ease::OutSine, 1.0F / 3), 0.5, 1e-6);
    EXPECT_NEAR(keel::ease(Ease::OutBack, 0.58F), 1.1, 1e-3);
    EXPECT_NEAR(keel::ease(Ease::OutElastic, 0.15F), 1.3536, 1e-3);
    EXPECT_NEAR(keel::ease(Ease::OutBounce, 1 / 2.75F), 1, 1e-5);
    EXPECT_NEAR(keel::ease(Ease::OutBounce, 1.5F / 2.75F), 0.75, 1e-5);
}

/// These need no App.
class Motion : public testing::Test {
public:
    Motion() {
        keel::setup_animation(world);
        world.flush();
    }

    void run(int ticks) {
        world.flush();
        for (int tick = 0; tick < ticks; ++tick) {
            world.tick();
            ++now;
            if (!world.read_events<keel::TimerFinished>().empty()) rings.push_back(now);
            if (!world.read_events<keel::TweenFinished>().empty()) ends.push_back(now);
        }
    }

    float rotation() const { return world.get<Transform2D>(body)->rotation; }

    keel::World world;
    Entity body = world.spawn(Transform2D{}, Sprite{});
    int now = 0;
    std::vector<int> rings;
    std::vector<int> ends;
};

TEST_F(Motion, ATimerRingsOnItsExactTickAndMayTakeItsEntity) {
    const Entity kept = world.spawn(Timer{.seconds = 0.1F});
    const Entity fuse = world.spawn(Timer{.seconds = 2, .despawns = true});
    run(60);
    EXPECT_NEAR(world.get<Timer>(fuse)->fraction(), 0.5, 1e-6);
    world.get<Timer>(kept)->restart();
    run(90);
    EXPECT_THAT(rings, ElementsAre(6, 66, 120));
    EXPECT_TRUE(world.is_alive(kept));
    EXPECT_FALSE(world.is_alive(fuse));
}

TEST_F(Motion, ARepeatingTimerLosesNoTimeEvenWhenShorterThanATick) {
    for (const float seconds : {0.005F, 0.07F, 1.0F}) {
        Timer timer{.seconds = seconds, .repeats = true};
        int times = 0;
        for (int tick = 0; tick < 60 * 700; ++tick) times += timer.advance(keel::FIXED_DT);
        EXPECT_EQ(times, std::lround(700 / seconds));
    }
    const Entity broken = world.spawn(Timer{.seconds = 0, .repeats = true});
    EXPECT_THAT(error_of([&] { run(1); }), mentions("seconds", to_string(broken)));
}

TEST_F(Motion, ATweenEasesFromWhereItsDelayEndsAndLandsExactly) {
    const Entity mover = world.spawn(
        tween(body, &Transform2D::rotation, 0.7F, {.seconds = 1, .ease = Ease::InQuad, .delay = 0.5F}));
    run(20);
    world.get<Transform2D>(body)->rotation = 0.3F;
    run(40);
    EXPECT_NEAR(rotation(), 0.4, 1e-5);
    run(40);
    EXPECT_EQ(rotation(), 0.7F);
    EXPECT_THAT(ends, ElementsAre(90));
    EXPECT_FALSE(world.is_alive(mover));
}

TEST_F(Motion, TweensOfEachKindOfFieldRunSideBySide) {
    const keel::TweenOptions linear{.ease = Ease::Linear};
    const keel::Vec3 up{0, 1, 0};
    const Entity solid = world.spawn(keel::Transform3D{});
    world.spawn(tween(body, &Transform2D::position, {10, -20}, linear));
    world.spawn(tween(body, &Sprite::color, {0, 1, 1, 0}, linear));
    world.spawn(tween(solid, &keel::Transform3D::rotation, glm::angleAxis(2.0F, up), linear));
    run(15);
    EXPECT_LT(keel::distance(world.get<Transform2D>(body)->position, {2.5F, -5}), 1e-5);
    EXPECT_NEAR(world.get<Sprite>(body)->color.a, 0.75, 1e-6);
    EXPECT_NEAR(glm::angle(world.get<keel::Transform3D>(solid)->rotation), 0.5, 1e-5);
}

TEST_F(Motion, AYoyoComesBackAndOneWithNoPassesNeverEnds) {
    world.spawn(tween(body, &Transform2D::rotation, 1, {.ease = Ease::Linear, .passes = 2, .yoyo = true}));
    run(105);
    EXPECT_NEAR(rotation(), 0.25, 1e-5);
    run(20);
    EXPECT_EQ(rotation(), 0);
    world.spawn(tween(body, &Transform2D::rotation, 1, {.ease = Ease::Linear, .passes = 0}));
    run(615);
    EXPECT_NEAR(rotation(), 0.25, 1e-5);
    EXPECT_THAT(ends, ElementsAre(120));
}

TEST_F(Motion, ATweenEndsWithItsTargetButNeverTakesItsTarget) {
    world.add_component(body, tween(body, &Transform2D::rotation, 1, {.seconds = 0}));
    run(1);
    EXPECT_EQ(rotation(), 1);
    EXPECT_FALSE(world.has_component<Tween>(body));

    world.spawn(tween(body, &Transform2D::rotation, 5));
    run(5);
    world.despawn(body);
    EXPECT_EQ(log_of([&] { run(1); }), "");
    EXPECT_EQ(world.entity_count(), 0U);
    EXPECT_THAT(ends, ElementsAre(1));
}

TEST_F(Motion, AWrongTweenIsNamed) {
    world.spawn(tween(body, &Camera2D::zoom, 2));
    EXPECT_THAT(log_of([&] { run(1); }),
                mentions("keel::Camera2D.zoom", to_string(body), "no such component"));
    const std::vector<std::pair<Tween, std::string>> cases{
        {{body, "keel::Transform2D", "angle", 1.0F}, "no such field"},
        {{body, "keel::Transform2D", "position", 1.0F}, "of the type"},
        {{body, "keel::Transform2D", "rotation", 1.0F, {}, Vec2{}}, "different types"},
        {tween(body, &Transform2D::rotation, 1, {.seconds = -1}), "negative"},
    };
    for (const auto& [wrong, cause] : cases) {
        const Entity entity = world.spawn(wrong);
        EXPECT_THAT(error_of([&] { run(1); }), mentions(wrong.field, cause));
        world.despawn(entity);
    }
}

TEST_F(Motion, TweensAndTimersCarryOnFromASceneOrASnapshot) {
    world.add_component(body, Camera2D{});
    world.spawn(tween(body, &Transform2D::position, {8, 4}, {.ease = Ease::OutBounce}));
    world.spawn(tween(body, &Camera2D::zoom, 3));
    world.spawn(Timer{.seconds = 0.3F, .repeats = true});
    run(20);
    const ScratchFolder folder;
    EXPECT_THAT(keel::save_scene(world, folder / "saved.json").left_out, testing::IsEmpty());
    const keel::Snapshot snapshot = world.snapshot();
    const auto outcome = [&](keel::World& of) {
        for (int tick = 0; tick < 20; ++tick) of.tick();
        return std::pair(of.state_hash(), of.get<Camera2D>(body)->zoom);
    };
    const auto first = outcome(world);
    world.restore(snapshot);
    EXPECT_EQ(outcome(world), first);

    keel::World other;
    keel::setup_animation(other);
    EXPECT_EQ(log_of([&] { keel::load_scene(other, folder / "saved.json"); }), "");
    EXPECT_EQ(outcome(other), first);
}

class RivalTweens : public Motion {
public:
    Entity turn(float to, float seconds, float delay = 0, int passes = 1) {
        return world.spawn(tween(body, &Transform2D::rotation, to, {seconds, Ease::Linear, delay, passes}));
    }

    /// Makes the next id a low one.
    void free_an_id() {
        world.despawn(spare);
        world.flush();
    }

    Entity spare = world.spawn();
};

TEST_F(RivalTweens, TheNewerWinsWithALowerIdAndTheOlderNeverComesBack) {
    std::vector<bool> were_replaced;
    world.system(keel::Phase::Update, [&](keel::EventReader<keel::TweenFinished> events) {
        for (const keel::TweenFinished& event : events) were_replaced.push_back(event.was_replaced);
    });
    const Entity older = turn(120, 2);
    run(29);
    free_an_id();
    ASSERT_LT(turn(0, 0.5F).id(), older.id());
    run(15);
    EXPECT_NEAR(rotation(), 15, 1e-3);
    run(100);
    EXPECT_EQ(rotation(), 0);
    EXPECT_THAT(ends, ElementsAre(59, 120));
    EXPECT_THAT(were_replaced, ElementsAre(false, true));
}

TEST_F(RivalTweens, TheOrderOfSpawningOutlastsASceneOrASnapshot) {
    turn(5, 1);
    free_an_id();
    turn(-1, 0.25F);
    for (const int ticks_before_saving : {0, 5, 15}) {
        run(ticks_before_saving);
        const ScratchFolder folder;
        keel::save_scene(world, folder / "saved.json");
        keel::World loaded;
        keel::World restored;
        keel::setup_animation(loaded);
        keel::setup_animation(restored);
        keel::load_scene(loaded, folder / "saved.json");
        loaded.flush();
        restored.restore(world.snapshot());
        for (keel::World* copy : {&loaded, &restored}) {
            const auto [target, transform] = *copy->query<Entity, Transform2D>().first();
            for (int tick = 0; tick < 20; ++tick) copy->tick();
            EXPECT_EQ(transform.rotation, -1);
            copy->spawn(tween(target, &Transform2D::rotation, 9, {.seconds = 0}));
            for (int tick = 0; tick < 60; ++tick) copy->tick();
            EXPECT_EQ(transform.rotation, 9);
        }
    }
}

TEST_F(RivalTweens, TheHashDoesNotDependOnTweensThatARestoreUndid) {
    turn(1, 1);
    run(5);
    const keel::Snapshot snapshot = world.snapshot();
    world.system(keel::Phase::Update, [this] { turn(2, 0.1F); });
    run(20);
    const std::uint64_t hash = world.state_hash();
    world.restore(snapshot);
    run(20);
    EXPECT_EQ(world.state_hash(), hash);
}

TEST_F(RivalTweens, DelaysMakeASequenceInWhicheverOrderItIsSpawned) {
    turn(30, 0.5F, 1);
    turn(10, 0.5F);
    turn(20, 0.5F, 0.5F);
    for (const float expected : {5.0F, 10.0F, 15.0F, 20.0F, 25.0F, 30.0F}) {
        run(15);
        EXPECT_NEAR(rotation(), expected, 1e-3);
    }
}

TEST_F(RivalTweens, AnOlderOneWhoseDelayEndsDuringANewerOneStaysOut) {
    turn(100, 1, 0.25F);
    run(1);
    turn(1, 0.5F);
    run(100);
    EXPECT_EQ(rotation(), 1);
}

TEST_F(RivalTweens, AnEndlessOneGoesWhenReplacedButOtherFieldsGoOn) {
    const Entity endless = turn(1, 1, 0, 0);
    world.spawn(tween(body, &Transform2D::position, {3, 4}));
    run(10);
    turn(7, 0);
    run(60);
    EXPECT_FALSE(world.is_alive(endless));
    EXPECT_EQ(rotation(), 7);
    EXPECT_EQ(world.get<Transform2D>(body)->position, Vec2(3, 4));
}

TEST_F(RivalTweens, ACopyOfAReplacedOneThatIsRewoundIsNew) {
    const Entity first = turn(1, 1);
    turn(2, 2);
    run(10);
    Tween again = *world.get<Tween>(first);
    again.elapsed = 0;
    world.spawn(again);
    run(130);
    EXPECT_EQ(rotation(), 1);
}

class CameraMotion : public Stage {
public:
    CameraMotion() { keel::setup_animation(app); }

    Camera2D& camera() { return *world.query_one<Camera2D>(); }
    void move_to(Vec2 position) { world.get<Transform2D>(body)->position = position; }

    Entity body = spawn({.size = {4, 4}}, {500, 300});
};

TEST_F(CameraMotion, ALockedCameraKeepsItsTargetOnOnePixel) {
    world.spawn(Camera2D{}, CameraFollow2D{.target = body, .half_life = 0, .offset = {0, 10}});
    app.system(keel::Phase::Update,
               [this] { world.get<Transform2D>(body)->position += Vec2{7.31F, -3.13F}; });
    for (const bool is_pixel_perfect : {false, true}) {
        app.window().set_virtual_resolution({.size = {64, 64}, .pixel_perfect = is_pixel_perfect});
        const Image first = draw(1.0 / 144);
        ASSERT_EQ(count_of(first, WHITE), 16);
        EXPECT_EQ(first.at(30, 40), WHITE);
        for (int frame = 0; frame < 40; ++frame) ASSERT_TRUE(draw(1.0 / 144) == first) << frame;
    }
}

TEST_F(CameraMotion, ItClosesHalfTheGapInAHalfLifeAtAnyFrameRateAndJumpsToATeleport) {
    world.spawn(Camera2D{}, CameraFollow2D{.target = body, .half_life = 0.5F});
    draw();
    EXPECT_EQ(camera().position, Vec2(500, 300));
    for (const int rate : {30, 144}) {
        camera().position.x = 400;
        for (int frame = 0; frame < rate / 2; ++frame) app.frame(1.0 / rate);
        EXPECT_NEAR(camera().position.x, 450, 0.01);
    }
    app.system(keel::Phase::Update, [this] {
        move_to({520, 300});
        world.emit(keel::Teleported{body});
    });
    draw(1.0 / 60);
    EXPECT_NEAR(camera().position.x, 520, 1e-3);
}

TEST_F(CameraMotion, ADeadZoneHoldsItStillAndALostTargetLeavesItWhereItIs) {
    keel::setup_renderer_2d(app, {.interpolate = false});
    world.spawn(Camera2D{}, CameraFollow2D{.target = body, .half_life = 0, .dead_zone = {20, 20}});
    draw();
    move_to({509, 325});
    draw(1.0 / 60);
    EXPECT_EQ(camera().position, Vec2(500, 315));
    world.despawn(body);
    draw(1.0 / 60);
    EXPECT_EQ(camera().position, Vec2(500, 315));
}

TEST_F(CameraMotion, TheViewStaysInItsBoundsOrIsCentredOnThem) {
    const keel::Rect level{{0, 0}, {505, 20}};
    world.spawn(Camera2D{.zoom = 2}, CameraFollow2D{.target = body, .half_life = 0, .bounds = level});
    draw();
    EXPECT_EQ(renderer.view().bounds(), (keel::Rect{{473, -6}, {32, 32}}));
    app.window().set_virtual_resolution({.size = {16, 16}});
    draw();
    EXPECT_EQ(renderer.view().bounds(), (keel::Rect{{496, 12}, {8, 8}}));
}

TEST_F(CameraMotion, AShakeMovesThePictureThenLeavesItAsItWas) {
    world.spawn(Camera2D{.position = {500, 300}, .zoom = 2}, CameraShake2D{.amplitude = 10});
    const Image calm = draw();
    world.query_one<CameraShake2D>()->trauma = 5;
    int shaken = 0;
    for (int frame = 0; frame < 20; ++frame) {
        shaken += draw(1.0 / 60) == calm ? 0 : 1;
        EXPECT_LE(keel::length(camera().offset), 5);
    }
    EXPECT_GE(shaken, 15);
    for (int frame = 0; frame < 21; ++frame) app.frame(1.0 / 60);
    EXPECT_TRUE(draw() == calm);
    EXPECT_EQ(camera().position, Vec2(500, 300));
}

TEST_F(CameraMotion, AShakeEndsWithItsComponentEvenInAPause) {
    const Entity entity = world.spawn(Camera2D{.position = {500, 300}});
    const Image calm = draw();
    world.add_component(entity, CameraShake2D{.trauma = 1});
    EXPECT_FALSE(draw(1.0 / 60) == calm);
    app.pace().paused = true;
    world.remove_component<CameraShake2D>(entity);
    EXPECT_TRUE(draw() == calm);
}

TEST(CosmeticMotion, LeavesTheHashAloneAtAnyFrameRate) {
    const auto hash_at = [](int rate) {
        keel::App app({.width = 16, .height = 16, .headless = true});
        keel::setup_animation(app);
        keel::setup_renderer_2d(app);
        keel::World& world = app.world();
        const Entity body = world.spawn(Transform2D{});
        const Entity camera = world.spawn(Camera2D{}, CameraFollow2D{body}, CameraShake2D{.trauma = 1});
        world.spawn(tween(body, &Transform2D::position, {900, 0}));
        // Its start is wherever the frames so far have left the camera.
        world.spawn(tween(camera, &Camera2D::position, {0, 0}, {.delay = 0.3F}));
        for (int frame = 0; frame < rate / 2; ++frame) app.frame(1.0 / rate);
        EXPECT_EQ(world.resource<keel::Random>().state, 0U);
        return world.state_hash();
    };
    EXPECT_EQ(hash_at(30), hash_at(144));
}

} // namespace
} // namespace stage
