#include "stage.hpp"

namespace stage {
namespace {

using keel::Camera2D;
using keel::Phase;

class Interpolation : public Stage {
public:
    /// Moves the body this far each tick.
    void move_by(Vec2 step) {
        app.system(Phase::Update, [this, step] { world.get<Transform2D>(body)->position += step; });
    }

    /// Of the first white pixel in the middle row.
    static std::ptrdiff_t left_edge(const Image& image) {
        const Pixel* row = &image.at(0, 32);
        return std::find(row, row + 64, WHITE) - row;
    }

    void expect_body_stays_on_one_pixel() {
        draw(2.0 / 60);
        const Image first = draw(1.0 / 144);
        ASSERT_EQ(count_of(first, WHITE), 16);
        for (int frame = 0; frame < 60; ++frame) ASSERT_EQ(draw(1.0 / 144), first) << frame;
    }

    Entity body = spawn({.size = {4, 4}}, {2, 32});
};

TEST_F(Interpolation, ConstantSpeedGivesEvenStepsAt144FramesASecond) {
    move_by({2 * 144.0F / 60, 0});
    draw(1.0 / 60);
    for (int frame = 1; frame < 25; ++frame) ASSERT_EQ(left_edge(draw(1.0 / 144)), 2 * frame);
}

TEST_F(Interpolation, ItCanBeTurnedOffWhateverTheOrderOfSetUpCalls) {
    keel::setup_renderer_2d(app, {.interpolate = false});
    keel::setup_renderer_2d(app);
    move_by({10, 0});
    EXPECT_EQ(left_edge(draw(1.5 / 60)), 10);
}

TEST_F(Interpolation, ACameraThatFollowsInTheSimulationKeepsTheBodyOnOnePixel) {
    move_by({7.3F, -3.1F});
    world.spawn(Camera2D{});
    app.system(Phase::PostUpdate,
               [this] { world.query_one<Camera2D>()->position = world.get<Transform2D>(body)->position; });
    expect_body_stays_on_one_pixel();
}

TEST_F(Interpolation, ACameraThatFollowsInARenderPhaseKeepsTheBodyOnOnePixel) {
    move_by({7.3F, -3.1F});
    world.spawn(Camera2D{});
    app.system(Phase::PreRender,
               [this] { world.query_one<Camera2D>()->position = renderer.drawn_position(body); });
    expect_body_stays_on_one_pixel();
}

TEST_F(Interpolation, ChildrenMoveWithTheirBlendedParent) {
    world.spawn(Transform2D{.position = {30, 0}}, Sprite{.size = {4, 4}}, keel::Parent{body});
    move_by({20, 0});
    const Image image = draw(1.5 / 60);
    EXPECT_EQ(left_edge(image), 10);
    EXPECT_EQ(image.at(42, 32), WHITE);
}

TEST_F(Interpolation, ASpawnIntoAReusedIdDoesNotSlideFromTheOldEntity) {
    app.system(Phase::Update, [this] {
        world.despawn(body);
        world.flush();
        EXPECT_EQ(spawn({.size = {4, 4}}, {42, 32}).id(), body.id());
    });
    EXPECT_EQ(left_edge(draw(1.5 / 60)), 40);
}

TEST_F(Interpolation, TeleportsDoNotSmear) {
    move_by({40, 0});
    app.system(Phase::Update, [this](keel::EventWriter<keel::Teleported> jumps) { jumps.emit({body}); });
    EXPECT_EQ(left_edge(draw(1.25 / 60)), 40);
    EXPECT_EQ(left_edge(draw(0.25 / 60)), 40);
}

TEST_F(Interpolation, ALongJumpIsATeleport) {
    move_by({1000, 0});
    draw(1.5 / 60);
    EXPECT_EQ(renderer.drawn_position(body), Vec2(1002, 32));
}

TEST_F(Interpolation, APendingEntityHasNoDrawnPlaceUntilTheFlush) {
    const Entity late = world.spawn(Transform2D{.position = {7, 9}});
    const auto says_why = support::mentions(to_string(late), "pending", "flush");
    EXPECT_THAT(support::error_of([&] { renderer.drawn_position(late); }), says_why);
    EXPECT_THAT(support::error_of([&] { renderer.camera_space(late); }), says_why);
    world.flush();
    EXPECT_EQ(renderer.drawn_position(late), Vec2(7, 9));
}

TEST_F(Interpolation, RotationTakesTheShortWayRound) {
    const Entity hand = world.spawn(Transform2D{.position = {10, 0}}, keel::Parent{body});
    world.flush();
    world.get<Transform2D>(body)->rotation = keel::PI - 0.1F;
    app.system(Phase::Update, [this] { world.get<Transform2D>(body)->rotation *= -1; });
    draw(1.5 / 60);
    EXPECT_NEAR(renderer.drawn_position(hand).x, -8, 1e-3);
}

} // namespace
} // namespace stage
