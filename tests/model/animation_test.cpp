#include "studio.hpp"

namespace studio {
namespace {

using enum ModelChannel::Property;
using enum ModelChannel::Interpolation;

class Animation : public Studio {
public:
    /// The model is one node, which rests at z = 5.
    void start(std::vector<ModelClip> clips, AnimationPlayer first) {
        const Model model{.nodes = {{"node", {}, {.position = {0, 0, 5}}}}, .clips = std::move(clips)};
        root = instance_of(assets.add("puppet", model), std::move(first));
    }
    AnimationPlayer& player() { return *world.get<AnimationPlayer>(root); }
    Transform3D after(int ticks) {
        run(ticks);
        return *world.get<Transform3D>(find_node(world, root, "node"));
    }

    static ModelClip hold(std::string name, Vec3 at) {
        return {std::move(name), {{0, Position, Linear, {1}, {at.x, at.y, at.z}}}};
    }

    const ModelClip slide{"slide", {{0, Position, Linear, {0, 1}, {0, 0, 0, 60, 0, 0}}}};
    Entity root;
};

TEST_F(Animation, StepKeysHoldUntilTheNext) {
    start({{"blink", {{0, Scale, Step, {0.1F, 0.51F, 1}, {2, 2, 2, 3, 3, 3, 4, 4, 4}}}}}, {"blink"});
    EXPECT_EQ(after(1).scale, Vec3(2)) << "before the first key";
    EXPECT_EQ(after(29).scale, Vec3(2));
    EXPECT_EQ(after(1).scale, Vec3(3));
}

TEST_F(Animation, RotationsTurnEvenlyAlongTheShorterArc) {
    // The second key is 120 degrees about z, written as its negative.
    start({{"turn", {{0, Rotation, Linear, {0, 1}, {0, 0, 0, 1, 0, 0, -std::sqrt(0.75F), -0.5F}}}}},
          {"turn"});
    EXPECT_THAT(after(15).rotation * Vec3(1, 0, 0), is_near({std::sqrt(0.75F), 0.5F, 0}));
}

TEST_F(Animation, ACubicSplineReproducesACubic) {
    // x = t^3 and y = 5t, from t = 1 to t = 3.
    start({{"swoop",
            {{0, Position, CubicSpline, {1, 3}, {9, 9, 9, 1, 5, 0, 3, 5, 0, 27, 5, 0, 27, 15, 0, 9, 9, 9}}}}},
          {"swoop"});
    EXPECT_THAT(after(90).position, is_near({3.375F, 7.5F, 0}, 1e-3F));
}

TEST_F(Animation, ItLoopsAtAnySpeedInEitherDirection) {
    start({slide}, {.clip = "slide", .speed = 2});
    EXPECT_NEAR(after(35).position.x, 10, 1e-3);
    player().speed = -1;
    EXPECT_NEAR(after(15).position.x, 55, 1e-3);
    player().speed = 0;
    EXPECT_NEAR(after(15).position.x, 55, 1e-3);
    EXPECT_FALSE(player().finished);
}

TEST_F(Animation, WithoutALoopItFinishesOnItsLastKey) {
    start({slide}, {.clip = "slide", .loop = false});
    run(59);
    EXPECT_FALSE(player().finished);
    EXPECT_EQ(after(5).position.x, 60);
    EXPECT_TRUE(player().finished);
}

TEST_F(Animation, ACrossfadeIsLinearAndAnInterruptedOneDoesNotJump) {
    start({hold("x", {8, 0, 0}), hold("y", {0, 8, 0}), hold("z", {0, 0, 8})}, {"x"});
    world.system(Phase::Update, [this] {
        if (world.tick_count() <= 15) player().play("y", 1);
    });
    EXPECT_THAT(after(15).position, is_near({6, 2, 0}));
    player().play("z", 0.5F);
    EXPECT_THAT(after(15).position, is_near({3, 1, 4}));
    EXPECT_THAT(after(16).position, is_near({0, 0, 8}));
    EXPECT_TRUE(player().fading.empty());
}

TEST_F(Animation, TheClipBeingLeftPlaysOnAndWhatOnlyItMovedReturnsToRest) {
    start({slide, {"grow", {{0, Scale, Linear, {0}, {3, 3, 3}}}}}, {"slide"});
    run(10);
    player().play("grow", 0.5F);
    const Transform3D halfway = after(15);
    EXPECT_THAT(halfway.position, is_near({12.5F, 0, 2.5F}));
    EXPECT_THAT(halfway.scale, is_near({2, 2, 2}));
    player().play("", 0);
    EXPECT_EQ(after(1), Transform3D{.position = Vec3(0, 0, 5)});
}

TEST_F(Animation, PlayedOnceBackwardsItRunsFromItsEndToItsStart) {
    const ModelClip other = hold("other", {});
    const auto expect_whole_run = [&] {
        EXPECT_NEAR(after(15).position.x, 45, 1e-3);
        run(44);
        EXPECT_FALSE(player().finished);
        EXPECT_EQ(after(1).position.x, 0);
        EXPECT_TRUE(player().finished);
        EXPECT_EQ(after(5).position.x, 0);
    };
    start({slide, other}, {.clip = "slide", .speed = -1, .loop = false});
    expect_whole_run();

    player() = {"other"};
    run(1);
    player().play("slide", 0);
    player().speed = -1;
    player().loop = false;
    expect_whole_run();
}

TEST_F(Animation, ItReversesWhereItStandsAndAHoldDoesNotUndoItsFinish) {
    start({slide}, {.clip = "slide", .speed = 0, .loop = false});
    run(1);
    player().speed = -1;
    EXPECT_EQ(after(1).position.x, 0);
    player().speed = 1;
    EXPECT_NEAR(after(20).position.x, 20, 1e-3);
    EXPECT_FALSE(player().finished);
    player().speed = -2;
    EXPECT_NEAR(after(5).position.x, 10, 1e-3);
    run(5);
    EXPECT_TRUE(player().finished);
    player().speed = 0;
    run(3);
    EXPECT_TRUE(player().finished);
    player().speed = 1;
    run(60);
    EXPECT_TRUE(player().finished);
    player().speed = player().time = 0;
    run(1);
    EXPECT_FALSE(player().finished);
}

TEST_F(Animation, ASpeedOfZeroHoldsACrossfadeButNotACut) {
    start({slide, hold("up", {0, 8, 0}), hold("out", {0, 0, 8})}, {"slide"});
    run(10);
    player().play("up", 0.5F);
    const Transform3D halfway = after(15);
    player().speed = 0;
    EXPECT_EQ(after(100), halfway);
    player().speed = 1;
    EXPECT_THAT(after(5).position, is_near({10, 16.0F / 3, 0}));
    player().speed = 0;
    player().play("out", 0);
    EXPECT_EQ(after(1).position, Vec3(0, 0, 8));
}

TEST_F(Animation, WhatIsSetForTheNextClipDoesNotDisturbTheOneThatFadesOut) {
    start({slide, hold("home", {})}, {.clip = "slide", .loop = false});
    run(70);
    player().loop = true;
    player().speed = -3;
    player().play("home", 1);
    EXPECT_NEAR(after(15).position.x, 45, 1e-3);
}

TEST_F(Animation, AClipOfNoLengthIsAPoseThatFinishesAtOnce) {
    for (const float speed : {-1.0F, 0.0F, 1.0F}) {
        for (const bool loop : {false, true}) {
            start({{"pose", {{0, Position, Linear, {0}, {1, 2, 3}}}}}, {"pose", speed, loop});
            EXPECT_EQ(after(1).position, Vec3(1, 2, 3));
            EXPECT_EQ(player().finished, !loop);
        }
    }
}

TEST_F(Animation, AReplacedPlayerLeavesNothingOfItsClipAndARemovedOneLeavesThePose) {
    start({slide, {"grow", {{0, Scale, Linear, {0}, {3, 3, 3}}}}}, {"slide"});
    run(10);
    world.set(root, AnimationPlayer{"grow"});
    const Transform3D grown{.position = {0, 0, 5}, .scale = {3, 3, 3}};
    EXPECT_EQ(after(1), grown);
    world.remove_component<AnimationPlayer>(root);
    EXPECT_EQ(after(5), grown);
    world.add_component(root, AnimationPlayer{});
    world.flush();
    EXPECT_EQ(after(1).scale, Vec3(1));
}

TEST_F(Animation, AClipThatAnEditTakesAwayIsLoggedOnceAndPlaysWhenItIsBack) {
    start({slide}, {"slide"});
    run(10);
    Model model = *assets.get(world.get<ModelInstance>(root)->model);
    model.clips[0].name = "slide.001";
    assets.add("puppet", model);
    const std::string log = log_of([&] { EXPECT_EQ(after(5).position, Vec3(0, 0, 5)); });
    EXPECT_THAT(log, mentions("puppet", "\"slide\"", "slide.001"));
    EXPECT_EQ(std::ranges::count(log, '\n'), 1);
    model.clips[0].name = "slide";
    assets.add("puppet", model);
    EXPECT_NEAR(after(1).position.x, 11, 1e-3);
}

TEST_F(Animation, MistakesNameTheEntityTheModelAndTheCause) {
    start({slide}, {"slid"});
    EXPECT_THAT(error_of([&] { run(1); }), mentions(to_string(root), "puppet", "\"slid\"", "are: slide"));
    player() = {.clip = "slide", .speed = NAN};
    EXPECT_THAT(error_of([&] { run(1); }), mentions("speed"));
    EXPECT_THAT(error_of([&] { start({{"bad", {{3, Position, Linear, {0}, {0, 0, 0}}}}}, {}); }),
                mentions("puppet", "bad", "node 3"));
}

} // namespace
} // namespace studio
