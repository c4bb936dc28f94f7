#include "stage.hpp"

#include <numeric>

namespace stage {
namespace {

using keel::Phase;
using keel::Shapes;
using keel::Space;

class Drawing : public Stage {
public:
    /// In pixels, counting partly covered ones in proportion.
    static float area(const Image& image) {
        return std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0F,
                               [](float sum, Pixel p) { return sum + static_cast<float>(p.r) / 255; });
    }

    Image picture_of(std::function<void(Shapes&)> next) {
        drawing = std::move(next);
        return draw();
    }

    std::function<void(Shapes&)> drawing = [](Shapes&) {};
    keel::SystemId system = app.system(Phase::Render, [this](Shapes& shapes) { drawing(shapes); });
};

TEST_F(Drawing, RectanglesOnWholePixelsAreCrispAndLastOneFrame) {
    const Image filled_in = picture_of([](Shapes& s) { s.rect({{0, 0}, {20, 10}}); });
    EXPECT_EQ(filled_in.at(19, 54), WHITE);
    EXPECT_EQ(count_of(filled_in, WHITE), 200);
    EXPECT_EQ(count_of(filled_in, BLACK), 64 * 64 - 200);
    EXPECT_EQ(count_of(picture_of([](Shapes& s) { s.rect({{5, 5}, {20, 10}}, {.thickness = 2}); }), WHITE),
              200 - 16 * 6);
    EXPECT_EQ(area(picture_of([](Shapes&) {})), 0);
}

TEST_F(Drawing, ShapesCanAddTheirLight) {
    const Image image = picture_of([](Shapes& s) {
        s.rect({{0, 0}, {64, 64}}, {.color = {1, 0, 0}});
        s.circle({32, 32}, 20, {.color = {0, 1, 0}, .blend = keel::Blend::Add});
        s.polygon({{0, 0}, {64, 0}, {32, 64}}, {.color = {0, 0, 1}, .blend = keel::Blend::Add});
    });
    EXPECT_EQ(image.at(32, 32), WHITE);
}

TEST_F(Drawing, CirclesRingsAndLinesHaveTheirTrueArea) {
    EXPECT_NEAR(area(picture_of([](Shapes& s) { s.circle({32, 32}, 20); })), keel::PI * 400, 3);
    EXPECT_NEAR(area(picture_of([](Shapes& s) { s.circle({32, 32}, 20, {.thickness = 3}); })),
                keel::PI * (400 - 289), 3);
    const Image line = picture_of([](Shapes& s) { s.line({10, 10}, {40, 50}, {.thickness = 4}); });
    EXPECT_NEAR(area(line), 50 * 4 + keel::PI * 4, 3);
    EXPECT_EQ(line.at(25, 33), WHITE);
}

TEST_F(Drawing, AConcavePolygonIsFilledOnceInEitherWinding) {
    std::vector<Vec2> comb{{4, 4},   {32, 4},  {60, 4},  {60, 60}, {44, 60},
                           {44, 20}, {20, 20}, {20, 60}, {4, 60}};
    for (int winding = 0; winding < 2; ++winding) {
        const Image image = picture_of([&](Shapes& s) { s.polygon(comb, {.color = {1, 1, 1, 0.2F}}); });
        EXPECT_EQ(count_of(image, {51, 51, 51, 255}), 56 * 56 - 24 * 40);
        EXPECT_EQ(image.at(32, 20), BLACK);
        std::ranges::reverse(comb);
    }
    const Image outline =
        picture_of([](Shapes& s) { s.polygon({{8, 8}, {56, 8}, {8, 56}}, {.thickness = 4}); });
    EXPECT_EQ(outline.at(8, 32), WHITE);
    EXPECT_EQ(outline.at(20, 44), BLACK);
}

TEST_F(Drawing, APictureIsUprightInEitherSpaceAndTakesARegionAndATint) {
    const auto colours = four_colours();
    const keel::Rect all{{0, 0}, {64, 64}};
    for (const Space space : {Space::World, Space::Screen}) {
        EXPECT_THAT(quadrants(picture_of([&](Shapes& s) { s.picture(all, colours, {}, {.space = space}); })),
                    testing::ElementsAre(RED, GREEN, BLUE, WHITE));
    }
    const Image right =
        picture_of([&](Shapes& s) { s.picture(all, colours, {{1, 0}, {1, 2}}, {{0, 0, 1}}); });
    EXPECT_THAT(quadrants(right), testing::ElementsAre(BLACK, BLACK, BLUE, BLUE));
}

TEST_F(Drawing, ShapesTakeTheirLayerAndScreenSpaceCoversTheWorld) {
    world.spawn(keel::Camera2D{.position = {500, 500}, .zoom = 2});
    spawn({.color = {0, 0, 1}, .size = {16, 32}, .layer = 1}, {492, 500});
    const Image image = picture_of([](Shapes& s) {
        s.rect({{0, 0}, {32, 32}}, {.color = {0, 1, 0}, .layer = -9, .space = Space::Screen});
        s.circle({500, 500}, 100, {.color = {1, 0, 0}});
    });
    EXPECT_THAT(quadrants(image), testing::ElementsAre(GREEN, RED, BLUE, RED));
}

TEST_F(Drawing, EveryRenderPhaseDrawsInTheSameFrameAndATickMayNot) {
    app.system(Phase::PreRender, [](Shapes& s) { s.circle({16, 48}, 4); });
    app.system(Phase::PostRender, [](Shapes& s) { s.circle({48, 16}, 4); });
    EXPECT_THAT(quadrants(draw()), testing::ElementsAre(WHITE, BLACK, BLACK, WHITE));
    app.system(Phase::Update, [](Shapes& s) { s.line({}, {1, 1}); });
    EXPECT_THAT(error_of([&] { draw(1); }), mentions("render system"));
}

TEST_F(Drawing, SourcesDrawByRankWithinALayer) {
    const auto strip = [](float width, Color color) {
        return [=](keel::Painter& painter) {
            painter.draw(
                keel::Quad2D{.shape = keel::Affine2D::of(keel::Rect{{}, {width, 64}}), .color = color});
        };
    };
    renderer.add_source(Space::World, 1, strip(10, {1, 0, 0}));
    renderer.add_source(Space::World, -1, strip(64, {0, 0, 1}));
    spawn({}, {0, 32});
    const Image image = draw();
    EXPECT_THAT((std::array{image.at(5, 5), image.at(20, 5), image.at(50, 5)}),
                testing::ElementsAre(RED, WHITE, BLUE));
}

TEST_F(Drawing, InAYSortedLayerWhatStandsLowerIsInFront) {
    const Entity low = spawn({.color = {1, 0, 0}}, {32, 30});
    spawn({.color = {0, 0, 1}}, {32, 34});
    EXPECT_EQ(draw().at(32, 32), BLUE);
    renderer.set_y_sorted(0);
    EXPECT_EQ(draw().at(32, 32), RED);
    world.get<Transform2D>(low)->position.y = 34;
    EXPECT_EQ(draw().at(32, 32), BLUE);
}

} // namespace
} // namespace stage
