#include "stage.hpp"
#include "support/files.hpp"

#include <keel/core/random.hpp>
#include <keel/scene/scene.hpp>

#include <limits>

namespace stage {
namespace {

using keel::Affine2D;
using keel::Clip2D;
using keel::Painter;
using keel::Quad2D;
using keel::Rect;
using keel::Space;
using testing::ElementsAre;
using Clipping = Stage;

constexpr Rect LEFT_HALF{{0, 0}, {32, 64}};
constexpr Rect LOW_HALF{{0, 0}, {64, 32}};
constexpr float ENDLESS = std::numeric_limits<float>::infinity();
constexpr float NOT_A_NUMBER = std::numeric_limits<float>::quiet_NaN();

/// Draws one of each kind of thing, all of which cross the edges of CLIP.
class ClipScene {
public:
    static constexpr Rect CLIP{{17.13F, 12.77F}, {29.2F, 33.06F}};

    ClipScene(const keel::AppConfig& options, Space space, const keel::Camera2D& camera)
        : app(options), space_(space) {
        app.insert_resource(keel::ClearColor{Color{0, 0, 0}});
        app.world().spawn(camera);
        const auto shader =
            app.assets().add("ramp", keel::Shader{"vec4 effect(vec2 uv) { return vec4(uv, 1.0, 0.5); }"});
        const auto texture = app.assets().add("four", keel::Texture{{2, 2, {RED, GREEN, BLUE, WHITE}}});
        renderer.add_source(space, 0, [this, shader, texture](Painter& painter) {
            if (is_clipped) painter.set_clip(CLIP);
            painter.draw(Quad2D{Affine2D::of(Rect{{2, 2}, {60, 60}}), texture});
            painter.draw(keel::RoundedBox{{20, 20}, {34, 26}, 0.4F, 9, 4, {1, 1, 0}});
            painter.draw_triangle({Vec2{60, 5}, Vec2{25, 30}, Vec2{55, 60}}, {0, 0.5F, 0.5F});
            painter.draw(Quad2D{Affine2D::of(Rect{{5, 33}, {30, 25}})}, {.effect = {shader}});
        });
    }

    Image draw(bool with_clip) {
        is_clipped = with_clip;
        app.frame(0);
        return app.screenshot();
    }

    /// The clipped picture is the whole one, with black wherever a pixel's centre is outside the clip.
    void expect_exact() {
        Image expected = draw(false);
        const Rect area = app.window().canvas_area();
        const keel::View2D view = renderer.view();
        for (int y = 0; y < expected.height; ++y) {
            for (int x = 0; x < expected.width; ++x) {
                Vec2 at = (Vec2{x, y} + 0.5F - area.position) / area.size * view.size;
                if (app.window().virtual_resolution().pixel_perfect) at = glm::floor(at) + 0.5F;
                if (!CLIP.contains(space_ == Space::World ? view.screen_to_world(at) : at))
                    expected.at(x, y) = BLACK;
            }
        }
        EXPECT_GT(std::ssize(expected.pixels) - count_of(expected, BLACK), 500);
        EXPECT_NE(draw(false), expected);
        EXPECT_EQ(draw(true), expected);
        EXPECT_EQ(keel::gfx::take_error(app.window()), 0U);
    }

    keel::App app;
    keel::Renderer2D& renderer = keel::setup_renderer_2d(app);
    bool is_clipped = false;

private:
    Space space_;
};

TEST(Clips, AreExactForEveryKindOfThingInEveryKindOfView) {
    const std::array<keel::AppConfig, 4> windows{{
        {.width = 64, .height = 64, .headless = true},
        {.width = 81, .height = 63, .headless = true, .headless_pixel_density = 1.5F},
        {.width = 150, .height = 100, .headless = true, .virtual_resolution = {.size = {64, 64}}},
        {.width = 150, .height = 140, .headless = true, .virtual_resolution = {{64, 64}, true}},
    }};
    for (const keel::AppConfig& window : windows) {
        SCOPED_TRACE(testing::Message() << window.width << " by " << window.height);
        ClipScene(window, Space::Screen, {}).expect_exact();
        ClipScene(window, Space::World, {.position = {30, 35}}).expect_exact();
        ClipScene(window, Space::World, {.position = {28, 33}, .zoom = 1.3F, .rotation = 0.6F})
            .expect_exact();
    }
}

TEST_F(Clipping, ATextureCameraSeesWhatTheWindowSees) {
    const keel::Camera2D camera{.position = {31, 30}, .zoom = 1.3F, .rotation = 0.6F};
    world.spawn(camera);
    world.add_component(spawn({.texture = four_colours()}), Clip2D{ClipScene::CLIP});
    const Image direct = draw();

    const auto target = texture(filled(64, 64, BLACK));
    world.spawn(keel::TextureCamera2D{.target = target, .camera = camera, .clear_color = {0, 0, 0}});
    renderer.add_source(Space::Screen, 0, [&](Painter& painter) {
        painter.draw(Quad2D{Affine2D::of(painter.bounds()), target});
    });
    EXPECT_EQ(draw(), direct);
    EXPECT_NEAR(static_cast<double>(std::ssize(direct.pixels) - count_of(direct, BLACK)),
                29.2 * 33.06 * 1.3 * 1.3, 10);
}

TEST_F(Clipping, ClipsThatMeetInTheMiddleOfAPixelShareNoneAndLeaveNoGap) {
    app.system(keel::Phase::Render, [](keel::Shapes& shapes) {
        for (const Space space : {Space::World, Space::Screen}) {
            const Color half = space == Space::World ? Color{0.4F, 0, 0} : Color{0, 0.4F, 0};
            for (const Vec2 corner : {Vec2{-19.5F}, Vec2{30.5F, -19.5F}, Vec2{-19.5F, 30.5F}, Vec2{30.5F}})
                shapes.rect({{-9, -9}, {99, 99}}, {.color = half,
                                                   .space = space,
                                                   .blend = keel::Blend::Add,
                                                   .clip = Rect{corner, {50, 50}}});
        }
    });
    EXPECT_EQ(count_of(draw(), {102, 102, 0, 255}), 64 * 64);
}

TEST_F(Clipping, AShapesClipIsItsOwn) {
    app.system(keel::Phase::Render, [](keel::Shapes& shapes) {
        shapes.circle({32, 32}, 99, {.color = {1, 0, 0}, .clip = LEFT_HALF});
        shapes.rect({{32, 32}, {32, 32}}, {.color = {0, 1, 0}});
        shapes.polygon({{-99, -9}, {99, -9}, {32, 99}},
                       {.color = {0, 0, 1}, .clip = Rect{{32, 0}, {32, 32}}});
    });
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, GREEN, RED, BLUE));
}

TEST_F(Clipping, AClipShrinksTheBoundsCullsAndEndsWithItsSource) {
    std::vector<Rect> bounds;
    std::vector<std::optional<Rect>> clips;
    constexpr Rect PARTLY_IN_VIEW{{-10, 32}, {42, 50}};
    renderer.add_source(Space::World, 1, [&](Painter& painter) {
        painter.set_clip(PARTLY_IN_VIEW);
        bounds.push_back(painter.bounds());
        clips.push_back(painter.clip());
        painter.draw(Quad2D{.shape = Affine2D::of(LEFT_HALF), .color = {1, 0, 0}});
        painter.draw(Quad2D{Affine2D::of(LOW_HALF)});
        painter.draw(keel::RoundedBox{{48, 48}, {20, 20}});
    });
    renderer.add_source(Space::World, 2, [&](Painter& painter) {
        bounds.push_back(painter.bounds());
        clips.push_back(painter.clip());
        painter.draw(Quad2D{.shape = Affine2D::of(Rect{{32, 0}, {32, 32}}), .color = {0, 1, 0}});
    });
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, BLACK, BLACK, GREEN));
    EXPECT_THAT(bounds, ElementsAre(Rect{{0, 32}, {32, 32}}, Rect{{0, 0}, {64, 64}}));
    EXPECT_THAT(clips, ElementsAre(PARTLY_IN_VIEW, std::nullopt));
    EXPECT_EQ(renderer.stats().drawn, 2U);
    EXPECT_EQ(renderer.stats().culled, 2U);
}

TEST_F(Clipping, OneWithNoAreaOrANaNShowsNothingAndAnEndlessOneWorks) {
    const Entity parent = world.spawn(Clip2D{});
    const Entity sprite = world.spawn(Transform2D{{32, 32}}, Sprite{}, Clip2D{}, keel::Parent{parent});
    world.flush();
    constexpr Rect ALL{{-5, -5}, {ENDLESS, ENDLESS}};
    for (const Rect& rect :
         {Rect{}, Rect{{9, 9}, {0, 20}}, Rect{{40, 40}, {-20, -20}}, Rect{{99, 0}, {9, 64}},
          Rect{{NOT_A_NUMBER, 0}, {64, 64}}, Rect{{0, 0}, {64, NOT_A_NUMBER}}}) {
        for (const bool is_own : {true, false}) {
            world.set(parent, Clip2D{is_own ? ALL : rect});
            world.set(sprite, Clip2D{is_own ? rect : ALL});
            EXPECT_EQ(count_of(draw(), BLACK), 64 * 64);
            EXPECT_EQ(renderer.stats().culled, 1U);
        }
        world.set(sprite, keel::Parent{});
        world.set(sprite, Clip2D{rect});
        EXPECT_EQ(count_of(draw(), BLACK), 64 * 64);
        EXPECT_EQ(renderer.stats().drawn, 0U);
        world.set(sprite, keel::Parent{parent});
    }
    world.set(parent, Clip2D{ALL});
    world.set(sprite, Clip2D{{{32, -5}, {ENDLESS, ENDLESS}}});
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, WHITE, BLACK, WHITE));
}

TEST_F(Clipping, DescendantsShowOnlyInsideAllOfTheirAncestorsClipsInOneDrawCall) {
    const Entity top = world.spawn(Clip2D{LEFT_HALF});
    const Entity middle = world.spawn(Clip2D{LOW_HALF}, keel::Parent{top});
    const Entity plain = world.spawn(keel::Parent{middle});
    for (int i = 0; i < 200; ++i) world.add_component(spawn({}), keel::Parent{plain});
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, BLACK, WHITE, BLACK));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
    world.remove_component<Clip2D>(top);
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, BLACK, WHITE, WHITE));
    world.remove_component<Clip2D>(middle);
    EXPECT_EQ(count_of(draw(), WHITE), 64 * 64);
}

TEST_F(Clipping, ClippedSpritesKeepTheirPlaceInAYSortedLayer) {
    renderer.set_y_sorted(0);
    world.add_component(spawn({.color = {1, 0, 0}, .size = {99, 99}}, {32, 30}), Clip2D{LEFT_HALF});
    spawn({.color = {0, 1, 0}, .size = {99, 99}}, {32, 34});
    world.add_component(spawn({.color = {0, 0, 1}, .size = {99, 99}}, {32, 32}), Clip2D{LOW_HALF});
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, GREEN, RED, BLUE));
}

TEST_F(Clipping, ACrowdWithSomeClipsLooksAsAPainterDrawsIt) {
    keel::Random random;
    std::vector<std::tuple<Vec2, Color, std::optional<Rect>>> crowd;
    for (int i = 0; i < 34'000; ++i) {
        const Vec2 at{random.integer(0, 64), random.integer(0, 64)};
        const Color color{random.uniform(0, 1), 1, 1, 0.1F};
        const Entity entity = spawn({.color = color, .size = {2, 2}}, at);
        std::optional<Rect> clip;
        if (random.chance(0.02F)) clip = Rect{at - static_cast<float>(i % 5), {3, 3}};
        if (clip) world.add_component(entity, Clip2D{*clip});
        crowd.emplace_back(at, color, clip);
    }
    world.set_threads(4);
    const Image sprites = draw();
    const std::size_t culled = renderer.stats().culled;

    for (auto [sprite] : world.query<Sprite>()) sprite.visible = false;
    renderer.add_source(Space::World, 1, [&](Painter& painter) {
        for (const auto& [at, color, clip] : crowd) {
            painter.set_clip(clip);
            painter.draw(Quad2D{.shape = Affine2D::of(Rect::centered(at, {2, 2})), .color = color});
        }
    });
    EXPECT_EQ(draw(), sprites);
    EXPECT_EQ(renderer.stats().culled, culled);
    EXPECT_GT(culled, 0U);
}

TEST_F(Clipping, AClippedEffectFollowsItsShadersNewVersion) {
    const auto flat = [](std::string_view color) {
        return keel::Shader{"vec4 effect(vec2 uv) { return vec4(" + std::string(color) + ", 1.0); }"};
    };
    world.spawn(Transform2D{{32, 32}}, Sprite{},
                keel::SpriteEffect{app.assets().add("flat", flat("1, 0, 0"))}, Clip2D{LEFT_HALF});
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, BLACK, RED, BLACK));
    app.assets().add("flat", flat("0, 1, 0"));
    EXPECT_THAT(quadrants(draw()), ElementsAre(GREEN, BLACK, GREEN, BLACK));
}

TEST_F(Clipping, AClipLoadsFromAScene) {
    const ScratchFolder folder;
    write_file(folder / "scene.json", R"({"version": 3, "entities": [{"id": 1, "components": {
        "keel::Transform2D": {"position": [32, 32]}, "keel::Sprite": {},
        "keel::Clip2D": {"rect": {"position": [0, 0], "size": [32, 32]}}}}]})");
    keel::load_scene(app, folder / "scene.json");
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, BLACK, WHITE, BLACK));
}

} // namespace
} // namespace stage
