#include "stage.hpp"
#include "support/files.hpp"

#include <thread>

namespace stage {
namespace {

using keel::Shader;
using keel::SpriteEffect;
using testing::ElementsAre;
using Effects = Stage;

TEST_F(Effects, AdditiveSpritesAddLightInTheSameDrawCall) {
    spawn({.color = {1, 0, 0}});
    world.add_component(spawn({.color = {0, 1, 0, 0.5F}}), SpriteEffect{.blend = keel::Blend::Add});
    EXPECT_THAT(draw().at(9, 9), is_about(Pixel{255, 128, 0, 255}));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Effects, ASpriteShaderSeesItsRegionParametersAndTime) {
    const auto shader = app.assets().add("test", Shader{R"(
        vec4 effect(vec2 uv) { return uv.y < 0.5 ? color_at(vec2(uv.x, 1.0)) : vec4(parameters.x, time, picture_size().y / 10.0, 1.0); })"});
    const auto sheet = four_colours();
    world.add_component(spawn({.texture = sheet, .size = {32, 64}, .region = {{0, 0}, {1, 2}}}, {16, 32}),
                        SpriteEffect{shader, {1, 0, 0, 0}});
    world.add_component(spawn({.texture = sheet, .size = {32, 64}, .region = {{1, 0}, {1, 1}}}, {48, 32}),
                        SpriteEffect{shader});
    EXPECT_THAT(quadrants(draw(0.4)), ElementsAre(BLUE, GREEN, is_about(Pixel{255, 102, 51, 255}),
                                                  is_about(Pixel{0, 102, 26, 255})));
}

TEST_F(Effects, ShaderTimeStaysFineAndItsWavesUnbrokenForWeeks) {
    const auto shader = app.assets().add("clock", Shader{R"(
        vec4 effect(vec2 uv) { return vec4(fract(time * 4.0), 0.5 + 0.5 * sin(time * 0.35), min(time, 1.0), 1.0); })"});
    world.add_component(spawn({}), SpriteEffect{shader});
    constexpr double THREE_WEEKS = 21 * 86400;
    draw(THREE_WEEKS);
    for (int frame = 1; frame < 10; ++frame) {
        const Pixel pixel = draw(1.0 / 60).at(9, 9);
        EXPECT_NEAR(pixel.r, 255 * 4 * frame / 60.0, 2);
        EXPECT_NEAR(pixel.g, 127.5 * (1 + std::sin(0.35 * (THREE_WEEKS + frame / 60.0))), 8);
        EXPECT_EQ(pixel.b, 255);
    }
}

TEST_F(Effects, AnInactiveTextureCameraKeepsItsPictureAndARemovedOneGivesTheAssetBack) {
    const auto monitor = texture(filled(8, 8, BLUE));
    const Entity camera = world.spawn(keel::TextureCamera2D{.target = monitor, .clear_color = {1, 0, 0}});
    spawn({.texture = monitor});
    EXPECT_EQ(draw().at(9, 9), RED);
    world.set(camera, keel::TextureCamera2D{monitor, {.active = false}, {0, 1, 0}});
    EXPECT_EQ(draw().at(9, 9), RED);
    world.despawn(camera);
    EXPECT_EQ(draw().at(9, 9), BLUE);
}

TEST_F(Effects, AScreenShaderSeesTheWholeUprightPicture) {
    spawn({.texture = four_colours()});
    app.system(keel::Phase::Render, [](keel::Shapes& shapes) {
        shapes.rect({{32, 32}, {32, 32}}, {.color = {0, 0, 0}, .space = keel::Space::Screen});
    });
    app.insert_resource(keel::ScreenEffect{app.assets().add(
        "mirror", Shader{"vec4 effect(vec2 uv) { return color_at(vec2(1.0 - uv.x, uv.y)); }"})});
    for (int frame = 0; frame < 3; ++frame)
        EXPECT_THAT(quadrants(draw()), ElementsAre(GREEN, RED, BLACK, BLUE));
}

TEST_F(Effects, AShaderFileReloadsAndABrokenOneIsReportedOnceAndLeavesTheLastGoodOne) {
    const ScratchFolder folder;
    keel::setup_assets(app, {.folder = folder.path(), .hot_reload = true});
    write_file(folder / "tint.frag",
               "\xEF\xBB\xBFvec4 effect(vec2 uv) {\r\n return vec4(1, 0, 0, 1); // {red}\r\n}");
    const auto shader = app.assets().load<Shader>("tint.frag");
    world.add_component(spawn({}), SpriteEffect{shader});
    EXPECT_EQ(draw().at(9, 9), RED);

    const auto save_and_draw = [&](std::string_view source) {
        write_file(folder / "tint.frag", source);
        for (int wait = 0; wait < 1000 && app.assets().get(shader)->source != source; ++wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            app.frame(1.0 / 60);
        }
        return draw().at(9, 9);
    };
    const std::string log =
        log_of([&] { EXPECT_EQ(save_and_draw("vec4 effect(vec2 uv) {\n\n return misspelt;\n}"), RED); });
    EXPECT_THAT(log, mentions("tint.frag", "misspelt"));
    EXPECT_THAT(log, testing::AnyOf(testing::HasSubstr("0:3"), testing::HasSubstr("0(3")));
    EXPECT_EQ(log_of([&] { draw(); }), "");
    EXPECT_EQ(save_and_draw("vec4 effect(vec2 uv) { return vec4(0, 0, 1, 1); }"), BLUE);
}

TEST_F(Effects, ATextureCameraDrawsItsLayersUprightIntoATexture) {
    const auto monitor = texture(filled(8, 8, {}));
    spawn({.texture = four_colours(), .size = {16, 16}}, {500, 500});
    spawn({.color = {0, 0, 0}, .layer = 5}, {500, 500});
    spawn({.texture = monitor}, {500, 500});
    const Entity camera =
        world.spawn(keel::TextureCamera2D{.target = monitor, .camera = {{500, 500}, 0.5F}, .last_layer = 4});
    spawn({.texture = monitor});
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, GREEN, BLUE, WHITE));

    world.set(camera, keel::TextureCamera2D{
                          .target = monitor, .camera = {{-500, 0}}, .clear_color = {1, 1, 1, 0.2F}});
    EXPECT_THAT(draw().at(9, 9), is_about(Pixel{51, 51, 51, 255}));
}

TEST_F(Effects, AVirtualResolutionIsScaledToFitBetweenBlackBars) {
    app.insert_resource(keel::ClearColor{Color{0, 0, 1}});
    app.window().set_virtual_resolution({.size = {32, 16}});
    spawn({.size = {4, 4}, .anchor = {}}, {0, 0});
    const Image image = draw();
    EXPECT_EQ(count_of(image, BLACK), 64 * 32);
    EXPECT_EQ(count_of(image, WHITE), 64);
    EXPECT_EQ(image.at(0, 47), WHITE);
    EXPECT_EQ(renderer.view().size, Vec2(32, 16));
}

TEST_F(Effects, PixelPerfectEnlargesByWholeNumbersWhereverTheCameraIs) {
    app.window().set_virtual_resolution({.size = {19, 19}, .pixel_perfect = true});
    spawn({.texture = texture({2, 2, {RED, GREEN, BLUE, WHITE}}, {.filter = keel::Filter::Linear}),
           .size = {2, 2}},
          {0, 0});
    const Entity camera = world.spawn(keel::Camera2D{});
    world.flush();
    for (int step = 0; step < 20; ++step) {
        world.get<keel::Camera2D>(camera)->position = Vec2{0.13F, -0.25F} * static_cast<float>(step);
        const Image image = draw();
        for (const Pixel colour : {RED, GREEN, BLUE, WHITE}) ASSERT_EQ(count_of(image, colour), 9) << step;
    }
}

} // namespace
} // namespace stage
