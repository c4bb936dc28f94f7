#include "stage.hpp"

namespace stage {
namespace {

using keel::Camera2D;
using Cameras = Stage;

TEST_F(Cameras, PositionIsTheCentreZoomMagnifiesAndRotationTurnsThePictureClockwise) {
    spawn({.texture = four_colours(), .size = {16, 16}}, {1000, -500});
    const Entity camera = world.spawn(Camera2D{.position = {1000, -500}, .zoom = 4});
    world.spawn(Camera2D{});
    EXPECT_THAT(quadrants(draw()), testing::ElementsAre(RED, GREEN, BLUE, WHITE));
    EXPECT_EQ(count_of(draw(), RED), 32 * 32);
    world.get<Camera2D>(camera)->rotation = keel::PI / 2;
    EXPECT_THAT(quadrants(draw()), testing::ElementsAre(BLUE, RED, WHITE, GREEN));
}

TEST_F(Cameras, AnInactiveOneGivesWayToTheNext) {
    const Entity first = world.spawn(Camera2D{.position = {1, 2}});
    world.spawn(Camera2D{.position = {3, 4}});
    draw();
    EXPECT_EQ(renderer.view().center(), Vec2(1, 2));
    world.get<Camera2D>(first)->active = false;
    draw();
    EXPECT_EQ(renderer.view().center(), Vec2(3, 4));
}

TEST_F(Cameras, ScreenToWorldFindsWhatIsDrawnThereAndTheSimulationAgrees) {
    world.spawn(Camera2D{.position = {40, 70}, .zoom = 2.5F, .rotation = 0.7F});
    draw();
    const Vec2 screen{10.5F, 20.5F};
    const Vec2 target = renderer.view().screen_to_world(screen);
    EXPECT_LT(keel::distance(renderer.view().world_to_screen(target), screen), 1e-4);
    EXPECT_TRUE(renderer.view().bounds().contains(renderer.view().screen_to_world({0.1F, 0.1F})));

    Vec2 seen{};
    app.system(keel::Phase::Update,
               [&](const keel::InputState& input) { seen = input.mouse_world_position(); });
    app.input().inject(keel::MouseMoveEvent{screen});
    spawn({.size = {0.3F, 0.3F}}, target);
    const Image image = draw(1.0 / 60);
    EXPECT_EQ(image.at(10, 20), WHITE);
    EXPECT_EQ(count_of(image, WHITE), 1);
    EXPECT_LT(keel::distance(seen, target), 1e-4);
}

TEST_F(Cameras, AZeroZoomIsAnErrorThatNamesTheEntity) {
    const Entity camera = world.spawn(Camera2D{.zoom = 0});
    EXPECT_THAT(error_of([&] { draw(); }), mentions("zoom", to_string(camera)));
}

TEST_F(Cameras, ThePictureReturnsAfterTheWindowHadNoHeight) {
    world.spawn(Camera2D{});
    spawn({.texture = four_colours()}, {0, 0});
    const Image before = draw();
    app.window().set_size({64, 0});
    EXPECT_EQ(app.frame(1.0 / 60), 1);
    EXPECT_EQ(renderer.stats().drawn, 0U);
    EXPECT_FALSE(std::isnan(world.resource<keel::InputState>().mouse_world_position().y));
    app.window().set_size({64, 64});
    EXPECT_EQ(draw(), before);
}

TEST_F(Cameras, UnderAParentOneMovesAndTurnsWithItButIsNeitherZoomedNorMirrored) {
    spawn({.texture = four_colours(), .size = {16, 16}}, {1000, 490});
    const Entity ship = world.spawn(Transform2D{{1000, 500}, keel::PI / 2, {-2, 2}});
    const Camera2D ahead{.position = {3, 0}, .zoom = 4};
    const Entity camera = world.spawn(Transform2D{{2, 0}}, ahead, keel::Parent{ship});
    EXPECT_THAT(quadrants(draw()), testing::ElementsAre(BLUE, RED, WHITE, GREEN));

    world.remove_component<keel::Parent>(camera);
    draw();
    EXPECT_EQ(renderer.view().camera, ahead);

    const auto monitor = texture(filled(64, 64, BLACK));
    world.spawn(Transform2D{{2, 0}}, keel::TextureCamera2D{monitor, ahead}, keel::Parent{ship});
    spawn({.texture = monitor, .size = {16, 16}}, {3, 0});
    EXPECT_THAT(quadrants(draw()), testing::ElementsAre(BLUE, RED, WHITE, GREEN));
}

TEST_F(Cameras, OnAPixelPerfectScreenWhatIsFollowedHoldsStillAndSceneryNeverStepsBack) {
    app.window().set_virtual_resolution({.size = {64, 64}, .pixel_perfect = true});
    const Entity runner = spawn({.texture = four_colours(), .size = {7, 4}}, {0, 0});
    world.spawn(Transform2D{{0.3F, 6}}, Sprite{.size = {2.5F, 2.5F}}, keel::Parent{runner});
    const Entity camera = world.spawn(Camera2D{});
    float lag = 0;
    app.system(keel::Phase::Update, [&] { world.get<Transform2D>(runner)->position += Vec2{0.77F, 0.5F}; });
    app.system(keel::Phase::PreRender,
               [&] { world.get<Camera2D>(camera)->position = renderer.drawn_position(runner) - lag; });
    for (const float behind : {0.0F, 3.5F, 7.3F}) {
        lag = behind;
        for (int frame = 0; frame < 3; ++frame) draw(1.0 / 60);
        const Image first = draw(1.0 / 144);
        for (int frame = 0; frame < 30; ++frame) {
            const float before = renderer.view().center().x;
            ASSERT_EQ(draw(1.0 / 144), first) << lag << " " << frame;
            ASSERT_THAT(renderer.view().center().x - before, testing::AnyOf(0.0F, 1.0F));
        }
    }
}

TEST(HighDpi, ThePictureIsWholeAndTheCursorIsInLogicalPixels) {
    keel::App app({.width = 800, .height = 600, .headless = true, .headless_pixel_density = 2});
    keel::setup_renderer_2d(app);
    app.world().spawn(Camera2D{.position = {123, 456}});
    app.world().spawn(Transform2D{.position = {123, 456}}, Sprite{.size = {798, 598}});
    app.input().inject(keel::MouseMoveEvent{{400, 300}});
    app.frame(1.0 / 60);
    app.frame(1.0 / 60);
    const Image image = app.screenshot();
    EXPECT_EQ(keel::IVec2(image.width, image.height), keel::IVec2(1600, 1200));
    EXPECT_EQ(count_of(image, WHITE), 1596 * 1196);
    EXPECT_EQ(app.world().resource<keel::InputState>().mouse_world_position(), Vec2(123, 456));
}

} // namespace
} // namespace stage
