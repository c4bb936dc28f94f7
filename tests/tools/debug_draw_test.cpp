#include "support/pictures.hpp"
#include "tools/desk.hpp"

namespace {

using keel::DebugDraw;
using keel::Key;
using keel::Phase;
using keel::Vec2;

constexpr keel::DebugStyle IN_RED{.color = {1, 0, 0}};

class DebugDrawing : public testing::Test, public support::Desk {
protected:
    DebugDrawing() : Desk({}, {.width = 800, .height = 600}) {
        app.insert_resource(keel::ClearColor{{0, 0, 0}});
    }

    /// The brightest pixel within one of a point.
    static keel::Pixel pixel_near(const keel::Image& picture, Vec2 point) {
        keel::Pixel brightest = support::BLACK;
        for (const int x : {-1, 0, 1}) {
            for (const int y : {-1, 0, 1}) {
                const keel::Pixel pixel =
                    picture.at(static_cast<int>(point.x) + x, static_cast<int>(point.y) + y);
                if (pixel.r + pixel.g + pixel.b > brightest.r + brightest.g + brightest.b) brightest = pixel;
            }
        }
        return brightest;
    }
};

TEST_F(DebugDrawing, PutsMarksWhereTheCameraShowsThemAndOnlyWhileShown) {
    const keel::Renderer2D& renderer = keel::setup_renderer_2d(app);
    world.spawn(keel::Camera2D{.position = {50, 60}, .zoom = 2, .rotation = 0.5F});
    app.system(Phase::Update, [](DebugDraw& debug) {
        debug.line({-1e5F, -10}, {1e5F, -10}, IN_RED);
        debug.circle({0, 40}, 20, IN_RED);
        debug.box({100, 40}, {40, 20}, IN_RED);
        debug.line({0, NAN}, {0, 0}, IN_RED);
        debug.label({50, 20}, "50% ##ok");
    });
    frames();
    EXPECT_EQ(support::count_of(app.screenshot(), support::BLACK), 800 * 600);

    tap(Key::F3);
    const keel::Image picture = app.screenshot();
    const auto red_at = [&](Vec2 point) {
        return pixel_near(picture, renderer.view().world_to_screen(point)).r;
    };
    for (const Vec2 point : {Vec2{30, -10}, {20, 40}, {0, 60}, {120, 40}, {100, 30}})
        EXPECT_GT(red_at(point), 150);
    for (const Vec2 point : {Vec2{0, 40}, {100, 40}, {30, -14}}) EXPECT_EQ(red_at(point), 0);
    EXPECT_LT(keel::distance(find("50% ##ok"), renderer.view().world_to_screen({50, 20})), 2);
}

TEST_F(DebugDrawing, KeepsAMarkForATickAFrameOrItsSeconds) {
    keel::setup_renderer_2d(app);
    tap(Key::F3);
    bool is_asked = true;
    app.system(Phase::Update, [&](DebugDraw& debug) {
        if (!is_asked) return;
        debug.label({100, 100}, "a tick");
        debug.label({100, 200}, "a while", {.seconds = 0.5F});
    });
    app.system(Phase::Render, [&](DebugDraw& debug) {
        if (std::exchange(is_asked, false)) debug.label({100, 300}, "a frame");
    });
    frames();
    EXPECT_TRUE(shows("a tick") && shows("a while") && shows("a frame"));
    app.frame(0);
    EXPECT_TRUE(shows("a tick") && !shows("a frame"));
    frames(29);
    EXPECT_TRUE(shows("a while") && !shows("a tick"));
    frames();
    EXPECT_FALSE(shows("a while"));
}

TEST_F(DebugDrawing, CanStayOnWithItsPanelClosed) {
    keel::setup_renderer_2d(app);
    app.system(Phase::Update, [](DebugDraw& debug) { debug.label({100, 100}, "here"); });
    tap(Key::F3);
    click("Stay on when closed");
    tap(Key::F3);
    EXPECT_THAT(texts(), testing::ElementsAre("here"));
}

TEST(DebugDrawAlone, LetsSystemsThatDrawRunWithoutTheTools) {
    keel::World world;
    EXPECT_FALSE(keel::setup_debug_draw(world).is_shown());
    world.system(Phase::Update, [](DebugDraw& debug) { debug.point({0, 0, 0}); });
    EXPECT_NO_THROW(world.tick());
}

} // namespace
