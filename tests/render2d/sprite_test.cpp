#include "stage.hpp"
#include "support/files.hpp"

#include <keel/core/random.hpp>

#include <array>
#include <utility>
#include <vector>

namespace stage {
namespace {

using testing::ElementsAre;
using Sprites = Stage;

TEST_F(Sprites, WithNoCameraTheOriginIsBottomLeftAndNoTextureIsWhite) {
    spawn({.size = {8, 4}}, {4, 2});
    const Image image = draw();
    EXPECT_EQ(image.at(0, 63), WHITE);
    EXPECT_EQ(image.at(7, 60), WHITE);
    EXPECT_EQ(count_of(image, WHITE), 32);
    EXPECT_EQ(count_of(image, BLACK), 64 * 64 - 32);
}

TEST_F(Sprites, AnImageFilesTopLeftPixelIsDrawnTopLeft) {
    const ScratchFolder folder;
    keel::save_png({2, 2, {RED, GREEN, BLUE, WHITE}}, folder / "four.png");
    spawn({.texture = app.assets().load<keel::Texture>(folder / "four.png")});
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, GREEN, BLUE, WHITE));
}

TEST_F(Sprites, FlipsMirrorAndRotationIsCounterClockwise) {
    const Entity e = spawn({.texture = four_colours(), .flip_x = true});
    EXPECT_THAT(quadrants(draw()), ElementsAre(GREEN, RED, WHITE, BLUE));
    world.get<Sprite>(e)->flip_y = true;
    EXPECT_THAT(quadrants(draw()), ElementsAre(WHITE, BLUE, GREEN, RED));
    world.get<Transform2D>(e)->scale = {-1, -1};
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, GREEN, BLUE, WHITE));
    world.get<Transform2D>(e)->rotation = keel::PI / 2;
    EXPECT_THAT(quadrants(draw()), ElementsAre(GREEN, WHITE, RED, BLUE));
}

TEST_F(Sprites, TheAnchorSitsAtThePositionAndIsThePivot) {
    const Entity e = spawn({.size = {32, 32}, .anchor = {0, 0}});
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, WHITE, BLACK, BLACK));
    world.get<Transform2D>(e)->rotation = keel::PI / 2;
    EXPECT_THAT(quadrants(draw()), ElementsAre(WHITE, BLACK, BLACK, BLACK));
}

TEST_F(Sprites, ARegionIsInPixelsFromTheTopLeftAndTilesARepeatingTexture) {
    const Entity e = spawn({.texture = four_colours(), .region = {{1, 0}, {1, 2}}});
    EXPECT_THAT(quadrants(draw()), ElementsAre(GREEN, GREEN, WHITE, WHITE));
    world.set(e, Sprite{.texture = texture({2, 1, {RED, BLUE}}, {.wrap = keel::Wrap::Repeat}),
                        .region = {.size = {4, 1}}});
    const Image image = draw();
    EXPECT_THAT((std::array{image.at(8, 8), image.at(24, 8), image.at(40, 8), image.at(56, 8)}),
                ElementsAre(RED, BLUE, RED, BLUE));
}

TEST_F(Sprites, ARegionBeyondItsTextureStretchesTheEdgeAndShowsNoOtherTexture) {
    const auto before = texture(filled(2, 2, {9, 9, 9, 255}));
    spawn({.texture = before});
    spawn({.texture = four_colours(), .region = {{-7, -7}, {16, 16}}});
    spawn({.texture = texture(filled(2, 2, {9, 9, 9, 255})), .layer = -1});
    const Image image = draw();
    EXPECT_THAT(quadrants(image), ElementsAre(RED, GREEN, BLUE, WHITE));
    for (const Pixel pixel : {RED, GREEN, BLUE, WHITE}) EXPECT_EQ(count_of(image, pixel), 32 * 32);
}

TEST_F(Sprites, TexturesOfEveryKindAndSizeMixInOneLayer) {
    // Those that repeat, or are large, each take one of a draw call's eight units.
    const auto colour_of = [](int i) { return Pixel{static_cast<std::uint8_t>(10 * i), 7, 7, 255}; };
    std::vector<keel::Handle<keel::Texture>> skins;
    skins.reserve(20);
    for (int i = 0; i < 20; ++i) {
        skins.push_back(texture(filled(i % 5 == 0 ? 1025 : 1 + i, 3, colour_of(i)),
                                {.filter = i % 2 == 0 ? keel::Filter::Linear : keel::Filter::Nearest,
                                 .wrap = i % 3 == 0 ? keel::Wrap::Repeat : keel::Wrap::Clamp}));
    }
    for (int i = 0; i < 64; ++i)
        spawn({.texture = skins[static_cast<std::size_t>(i * 7 % 20)], .size = {1, 64}, .anchor = {}},
              keel::IVec2{i, 0});
    const Image image = draw();
    for (int i = 0; i < 64; ++i) ASSERT_EQ(image.at(i, 0), colour_of(i * 7 % 20)) << i;
    EXPECT_LT(renderer.stats().draw_calls, 10U);
}

TEST_F(Sprites, ATextureThatKeepsChangingSizeLeavesTheOthersAlone) {
    spawn({.texture = four_colours()});
    const auto growing = app.assets().add("growing", keel::Texture{filled(1, 1, RED)});
    spawn({.texture = growing, .size = {4, 4}});
    // Together these fill several atlas pages.
    for (int step = 0; step < 12; ++step) {
        const Pixel pixel{static_cast<std::uint8_t>(step), 0, 0, 255};
        app.assets().add("growing", keel::Texture{filled(1000 + step, 700, pixel)});
        const Image image = draw();
        ASSERT_EQ(count_of(image, pixel), 16) << step;
        ASSERT_THAT(quadrants(image), ElementsAre(RED, GREEN, BLUE, WHITE)) << step;
    }
}

TEST_F(Sprites, EveryAngleTurnsASpriteAsItDoesAPose) {
    // The pivot is so far away that an error of a hundred thousandth of a radian would show.
    const Entity e = spawn({.size = {8, 8}, .anchor = {-10'000, 0.5F}});
    world.flush();
    for (int step = -40; step < 40; ++step) {
        const auto number = static_cast<float>(step);
        const float angle = step % 2 == 0 ? number * 0.17F : number * 12'345.6F;
        world.set(e, Transform2D{Vec2{32} - keel::direction(angle) * 80'004.0F, angle});
        const Image image = draw();
        Vec2 sum{};
        for (int i = 0; i < 64 * 64; ++i) {
            const keel::IVec2 at{i % 64, i / 64};
            if (image.at(at.x, at.y) == WHITE) sum += Vec2(at) + 0.5F;
        }
        ASSERT_LT(distance(sum / static_cast<float>(count_of(image, WHITE)), Vec2{32}), 0.2F) << angle;
    }
}

TEST_F(Sprites, ACrowdLooksTheSameOnAnyNumberOfThreadsAndAsAPainterDrawsIt) {
    const std::array skins{four_colours(), texture({2, 1, {RED, BLUE}}, {.wrap = keel::Wrap::Repeat}),
                           keel::Handle<keel::Texture>{}};
    keel::Random random;
    Entity last;
    for (std::size_t i = 0; i < 34'000; ++i) {
        const bool is_child = random.chance(0.3F);
        const Entity entity =
            spawn({.texture = skins.at(i % 3),
                   .color = {random.uniform(0, 1), 1, 1, 0.5F},
                   .size = {2, 2},
                   .layer = random.integer(0, 2) * 64,
                   .visible = i % 11 != 0},
                  Vec2{random.integer(-4, 68), random.integer(-4, 68)} * (is_child ? 0.0F : 1.0F) + 1.0F);
        if (is_child) world.add_component(entity, keel::Parent{last});
        last = entity;
    }
    renderer.set_y_sorted(64);
    world.set_threads(4);
    const Image on_four = draw();
    const keel::RenderStats2D stats = renderer.stats();
    world.set_threads(1);
    EXPECT_EQ(draw(), on_four);
    EXPECT_EQ(renderer.stats().draw_calls, stats.draw_calls);

    std::vector<std::pair<Entity, Sprite>> shown;
    for (auto [entity, sprite] : world.query<Entity, Sprite>()) {
        if (std::exchange(sprite.visible, false)) shown.emplace_back(entity, sprite);
    }
    renderer.add_source(keel::Space::World, 1, [&](keel::Painter& painter) {
        for (const auto& [entity, sprite] : shown) {
            const keel::Affine2D pose = painter.pose_of(entity);
            painter.draw(keel::Quad2D{pose * keel::Affine2D::of(keel::Rect{{-1, 1}, {2, -2}}),
                                      sprite.texture,
                                      {},
                                      sprite.color},
                         {sprite.layer, pose.origin.y});
        }
    });
    EXPECT_EQ(draw(), on_four);
    EXPECT_EQ(renderer.stats().drawn, stats.drawn);
    EXPECT_EQ(renderer.stats().culled, stats.culled);
}

TEST_F(Sprites, NoneIsMissingWhereOneDrawCallEndsAndTheNextBegins) {
    app.window().set_size({256, 130});
    for (int i = 0; i < 256 * 130; ++i) spawn({.size = {1, 1}, .anchor = {}}, keel::IVec2{i % 256, i / 256});
    EXPECT_EQ(count_of(draw(), WHITE), 256 * 130);
    EXPECT_EQ(renderer.stats().draw_calls, 3U);
}

TEST_F(Sprites, TintMultipliesAndAlphaBlends) {
    app.insert_resource(keel::ClearColor{Color{0, 0, 1}});
    spawn({.color = {1, 0, 0, 0.25F}, .size = {32, 64}}, {16, 32});
    spawn({.texture = texture(filled(1, 1, {200, 200, 0, 128})), .color = {1, 0.5F, 1}, .size = {32, 64}},
          {48, 32});
    const Image image = draw();
    EXPECT_THAT(image.at(16, 32), is_about(Pixel{64, 0, 191, 255}));
    EXPECT_THAT(image.at(48, 32), is_about(Pixel{100, 50, 127, 255}));
}

TEST_F(Sprites, AFilteredShapeOnTransparentBlackHasNoDarkRim) {
    Image shape = filled(8, 8, {});
    for (int i = 2; i < 6; ++i) shape.at(i, i) = shape.at(i, 3) = WHITE;
    spawn({.texture = texture(shape, {.filter = keel::Filter::Linear}), .size = Vec2{8 * 3.3F}});
    const Image over_black = draw();
    EXPECT_GT(std::ssize(over_black.pixels) - count_of(over_black, BLACK) - count_of(over_black, WHITE), 50);
    app.insert_resource(keel::ClearColor{Color{}});
    EXPECT_EQ(count_of(draw(), WHITE), 64 * 64);
}

TEST_F(Sprites, NeighboursInASheetNeverBleedIn) {
    Image sheet = filled(48, 48, RED);
    for (int i = 0; i < 16 * 16; ++i) sheet.at(16 + i % 16, 16 + i / 16) = GREEN;
    const Entity camera = world.spawn(keel::Camera2D{.zoom = 1.37F});
    for (int i = 0; i < 25; ++i)
        spawn({.size = {16, 16}, .region = {{16, 16}, {16, 16}}}, keel::IVec2{i % 5 - 2, i / 5 - 2} * 16);
    world.flush();

    for (const keel::Filter filter : {keel::Filter::Nearest, keel::Filter::Linear}) {
        const auto handle = texture(sheet, {.filter = filter});
        for (auto [sprite] : world.query<Sprite>()) sprite.texture = handle;
        for (int step = 0; step < 200; ++step) {
            world.get<keel::Camera2D>(camera)->position = Vec2{0.031F, -0.017F} * static_cast<float>(step);
            ASSERT_EQ(count_of(draw(), GREEN), 64 * 64) << step;
        }
    }
}

TEST_F(Sprites, FiveHundredTexturesAreAllDrawn) {
    const auto colour_of = [](int i) {
        return Pixel{static_cast<std::uint8_t>(i % 256), static_cast<std::uint8_t>(i / 256), 9, 255};
    };
    for (int i = 0; i < 500; ++i)
        spawn({.texture = texture(filled(1, 1, colour_of(i))), .size = {1, 1}, .anchor = {}},
              keel::IVec2{i % 64, i / 64});
    const Image image = draw();
    for (int i = 0; i < 500; ++i) ASSERT_EQ(image.at(i % 64, 63 - i / 64), colour_of(i)) << i;
}

TEST_F(Sprites, OrderIsByLayerThenIdWhateverTheTexturesOrTables) {
    struct Extra {};
    const auto a = texture(filled(1, 1, RED));
    const auto b = texture(filled(1, 1, GREEN));
    const Entity unrelated = spawn({.visible = false});
    const Entity first = spawn({.texture = a});
    const Entity second = spawn({.texture = b, .size = {40, 40}});
    spawn({.texture = a, .size = {10, 10}});
    const Image before = draw();
    EXPECT_THAT((std::array{before.at(2, 2), before.at(16, 16), before.at(32, 32)}),
                ElementsAre(RED, GREEN, RED));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);

    world.add_component(first, Extra{});
    world.despawn(unrelated);
    EXPECT_EQ(draw(), before);
    world.get<Sprite>(second)->layer = 1;
    EXPECT_EQ(draw().at(32, 32), GREEN);
    world.get<Sprite>(second)->layer = -1;
    EXPECT_EQ(count_of(draw(), RED), 64 * 64);
}

TEST_F(Sprites, MoreThanOneBatchKeepsItsOrder) {
    for (int i = 0; i < 40'000; ++i)
        spawn({.color = {i >= 40'000 - 4096 ? 0.0F : 1, 1, 0}, .size = {1, 1}, .anchor = {}},
              keel::IVec2{i % 64, i / 64 % 64});
    EXPECT_EQ(count_of(draw(), GREEN), 64 * 64);
    EXPECT_EQ(renderer.stats().draw_calls, 3U);
}

TEST_F(Sprites, OnlyThoseWhollyOutOfViewAreCulled) {
    spawn({.size = {10, 10}}, {-6, 32});
    spawn({}, {NAN, 0});
    world.spawn(Transform2D{.position = {32, 150}, .rotation = keel::PI / 2}, Sprite{.size = {200, 4}});
    EXPECT_EQ(draw().at(32, 5), WHITE);
    EXPECT_EQ(renderer.stats().culled, 2U);
    EXPECT_EQ(renderer.stats().drawn, 1U);
}

TEST_F(Sprites, ChildrenAreDrawnThroughTheirParents) {
    const Entity root =
        world.spawn(Transform2D{.position = {32, 32}, .rotation = keel::PI / 2, .scale = {2, 2}});
    const Entity group = world.spawn(keel::Parent{root});
    world.spawn(Transform2D{.position = {8, 8}}, Sprite{.size = {4, 4}}, keel::Parent{group});
    const Image image = draw();
    EXPECT_EQ(image.at(16, 16), WHITE);
    EXPECT_EQ(count_of(image, WHITE), 64);
}

TEST_F(Sprites, TheGpuCopyFollowsItsAsset) {
    const auto handle = app.assets().add("skin", keel::Texture{filled(1, 1, RED)});
    spawn({.texture = handle});
    EXPECT_EQ(draw().at(0, 0), RED);
    app.assets().add("skin", keel::Texture{filled(3, 5, BLUE)});
    EXPECT_EQ(draw().at(0, 0), BLUE);
    EXPECT_EQ(renderer.stats().textures, 1U);
    app.assets().unload(handle);
    EXPECT_EQ(draw().at(0, 0), (Pixel{255, 0, 255, 255}));
    EXPECT_EQ(renderer.stats().textures, 0U);
}

TEST_F(Sprites, TwoAppsDrawIndependently) {
    spawn({.texture = texture(filled(1, 1, RED))});
    draw();
    {
        keel::App other({.width = 8, .height = 8, .headless = true});
        keel::setup_renderer_2d(other);
        other.world().spawn(Transform2D{},
                            Sprite{.texture = other.assets().add("blue", keel::Texture{filled(1, 1, BLUE)})});
        other.frame(0);
        EXPECT_EQ(draw().at(0, 0), RED);
        EXPECT_EQ(other.screenshot().at(0, 0), BLUE);
    }
    EXPECT_EQ(draw().at(0, 0), RED);
}

TEST_F(Sprites, SettingUpTwiceChangesNothingAndABareWorldIsRefused) {
    EXPECT_EQ(&keel::setup_renderer_2d(app), &renderer);
    spawn({.color = {1, 1, 1, 0.5F}});
    EXPECT_THAT(draw().at(0, 0), is_about(Pixel{128, 128, 128, 255}));
    keel::World bare;
    EXPECT_THAT(error_of([&] { keel::setup_renderer_2d(bare); }), mentions("keel::App"));
}

} // namespace
} // namespace stage
