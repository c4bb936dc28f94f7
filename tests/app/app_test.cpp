#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <keel/keel.hpp>

#include <regex>

namespace {

using keel::App;
using keel::Phase;
using support::mentions;

/// An App made from a command line.
App launch(std::vector<const char*> arguments, keel::AppConfig config = {}) {
    arguments.insert(arguments.begin(), "game");
    return {std::move(config), static_cast<int>(arguments.size()), arguments.data()};
}

TEST(App, HeadlessStartsNoOpenGlUnlessSomethingDraws) {
    App app({.headless = true});
    EXPECT_EQ(app.frame(1.0 / 60), 1);
    EXPECT_FALSE(app.world().has_resource<keel::Graphics>());
    EXPECT_EQ(&app.scheduler(), &app.world().scheduler());
}

TEST(App, SpawnsMadeBeforeTheLoopAreThereForTheFirstTick) {
    App app({.headless = true});
    app.world().spawn(keel::Transform2D{});
    std::size_t seen = 0;
    app.system(Phase::PreUpdate, [&](keel::Query<const keel::Transform2D> all) { seen = all.count(); });
    app.frame(1.0 / 60);
    EXPECT_EQ(seen, 1U);
}

TEST(App, AFrameEndHookMayChangeTheWorldEvenInAPause) {
    App app({.headless = true});
    app.pace().paused = true;
    app.on_frame_end([&] {
        app.world().spawn();
        app.world().flush();
    });
    app.frame(1.0 / 60);
    EXPECT_EQ(app.world().entity_count(), 1U);
}

TEST(App, AnErrorEndsTheLoopUnlessAHookTakesIt) {
    App app({.headless = true});
    app.system(Phase::Update,
               [](keel::World& world) { throw keel::Error(std::to_string(world.tick_count())); });
    app.on_error([](const keel::Error& error) { return std::string_view(error.what()).ends_with('1'); });
    EXPECT_EQ(app.frame(1.0 / 60), 0);
    EXPECT_THROW(app.frame(1.0 / 60), keel::Error);
}

TEST(App, TheTraceFlagWritesSystemsAndDrawCalls) {
    const support::ScratchFolder folder;
    const std::string path = (folder / "trace.json").string();
    App app = launch({"--headless", "--ticks", "2", "--size", "8x8", "--trace", path.c_str()});
    keel::setup_renderer_2d(app);
    app.world().spawn(keel::Transform2D{}, keel::Sprite{});
    EXPECT_EQ(app.run(), 0);
    EXPECT_THAT(support::read_file(path), mentions("draw 2D", "draw calls", "}}]\n"));
}

TEST(App, AResizeReachesTheSimulationAsInput) {
    App app({.headless = true});
    std::vector<int> widths;
    app.system(Phase::Update,
               [&](keel::EventReader<keel::WindowResizeEvent> resizes, const keel::InputState& input) {
                   widths.push_back(resizes.empty() ? -input.window_size().x : resizes.back().size.x);
               });
    app.frame(1.0 / 60);
    app.window().set_size({320, 200});
    app.frame(2.0 / 60);
    EXPECT_THAT(widths, testing::ElementsAre(-800, 320, -320));
}

TEST(App, QuitEndsTheRunWithItsCode) {
    App app({.headless = true});
    app.system(Phase::Update, [](keel::World& world) {
        if (world.tick_count() == 5) world.emit(keel::Quit{3});
    });
    EXPECT_EQ(app.run(), 3);
    EXPECT_EQ(app.world().tick_count(), 5U);
}

TEST(App, AnErrorEndsTheRunWithAMessageThatNamesTheSystem) {
    App app({.headless = true});
    app.system(Phase::Update, [] { throw std::runtime_error("out of {cheese}"); }, {.name = "feed"});
    EXPECT_THAT(support::log_of([&] { EXPECT_EQ(app.run(), 1); }), mentions("feed", "out of {cheese}"));
}

TEST(App, TheSeedStartsTheRandomResource) {
    App app({.headless = true, .seed = 9});
    EXPECT_EQ(app.world().resource<keel::Random>().bits(), keel::Random{9}.bits());
}

TEST(Flags, TheStandardOnesDriveARun) {
    const support::ScratchFolder folder;
    const std::string file = (folder / "last frame.png").string();
    App app = launch({"--headless", "--ticks", "010", "--size=40x30", "--threads", "3", "--hash",
                      "--screenshot", file.c_str()});
    keel::setup_renderer_2d(app);
    app.world().spawn(keel::Transform2D{}, keel::Sprite{.size = {1, 1}, .anchor = {}});
    app.system(Phase::Update,
               [](keel::Query<keel::Transform2D> all) { ++std::get<0>(*all.first()).position.x; });

    testing::internal::CaptureStdout();
    EXPECT_EQ(app.run(), 0);
    const std::string printed = testing::internal::GetCapturedStdout();
    ASSERT_TRUE(std::regex_match(printed, std::regex("hash [0-9a-f]{16}\n"))) << printed;
    EXPECT_EQ(std::stoull(printed.substr(5), nullptr, 16), app.world().state_hash());
    EXPECT_EQ(app.world().threads(), 3);

    const keel::Image image = keel::load_image(file);
    EXPECT_EQ(keel::IVec2(image.width, image.height), keel::IVec2(40, 30));
    EXPECT_EQ(image.at(10, 29), support::WHITE);
    EXPECT_THAT(image.at(0, 0), support::is_about(keel::Pixel{13, 13, 20, 255}));
}

TEST(Flags, ATickLimitOfZeroOrAPauseStillEnds) {
    App none = launch({"--headless", "--ticks", "0"});
    App paused = launch({"--headless", "--ticks", "5"});
    paused.pace().paused = true;
    EXPECT_EQ(none.run() + paused.run(), 0);
    EXPECT_EQ(none.world().tick_count() + paused.world().tick_count(), 0U);
}

TEST(Flags, AGameAddsItsOwn) {
    int count = 1;
    int untouched = 2;
    float gravity = 0;
    bool cheats = false;
    std::string level;
    launch({"--count", "50", "--headless", "--cheats", "--level", "ice cave", "--gravity", "-9.5"},
           {.flags = {{"--count", &count},
                      {"--other", &untouched},
                      {"--gravity", &gravity},
                      {"--cheats", &cheats},
                      {"--level", &level}}});
    EXPECT_EQ(std::tuple(count, untouched, gravity, cheats, level),
              std::tuple(50, 2, -9.5F, true, "ice cave"));
}

#if GTEST_HAS_DEATH_TEST
TEST(FlagsDeathTest, HelpAndMistakesEndTheProcessWithTheReason) {
    using testing::ExitedWithCode;
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(launch({"--help"}), ExitedWithCode(0), "");
    EXPECT_EXIT(launch({"--tiks", "3"}), ExitedWithCode(2), "--tiks");
    EXPECT_EXIT(launch({"--ticks", "-1"}), ExitedWithCode(2), "--ticks.*zero or more");
    EXPECT_EXIT(launch({"--size", "800"}), ExitedWithCode(2), "WxH");
    EXPECT_EXIT(launch({"--headless", "--size", "0x5"}), ExitedWithCode(1), "not 0x5");
    EXPECT_EXIT(launch({"--headless", "--threads", "999"}), ExitedWithCode(1), "1 to 256");
}
#endif

TEST(Flags, AScreenshotThatCannotBeSavedFailsTheRun) {
    const support::ScratchFolder folder;
    App app({.headless = true, .ticks = 1, .screenshot = folder.path()});
    EXPECT_THAT(support::log_of([&] { EXPECT_EQ(app.run(), 1); }), mentions(folder.path().string()));
}

TEST(App, WithNoDrawingTheGameAndItsScreenshotAreTheSame) {
    const support::ScratchFolder folder;
    const auto play = [&](const char* flag, std::size_t expected_quads) {
        App app =
            launch({flag, "--ticks", "5"}, {.width = 32, .height = 32, .screenshot = folder / "last.png"});
        const keel::Renderer2D& renderer = keel::setup_renderer_2d(app);
        app.world().spawn(keel::Camera2D{.position = {100, 100}});
        app.world().spawn(keel::Transform2D{.position = {100, 100}}, keel::Sprite{.size = {40, 40}});
        app.system(Phase::Update, [](keel::Query<keel::Transform2D> all, const keel::InputState& input) {
            all.single<keel::Transform2D>().position.y += input.mouse_world_position().x / 100;
        });
        std::size_t quads = 0;
        app.on_frame_end([&] { quads += renderer.stats().drawn; });
        support::log_of([&] { EXPECT_EQ(app.run(), 0); });
        EXPECT_EQ(quads, expected_quads);
        return std::pair(app.world().state_hash(), keel::load_image(folder / "last.png"));
    };
    EXPECT_EQ(play("--no-draw", 1), play("--headless", 5));
    EXPECT_THAT(support::error_of([] { App({.headless = true, .draw = false}).screenshot(); }),
                mentions("drawing is off"));
}

} // namespace
