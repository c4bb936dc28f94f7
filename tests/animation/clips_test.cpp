// Sheets, and the clips that play from them.
#include "render2d/stage.hpp"
#include "support/files.hpp"

#include <keel/animation/animation.hpp>
#include <keel/assets/json.hpp>
#include <keel/scene/scene.hpp>

#include <thread>

namespace stage {
namespace {

using keel::ClipDirection;
using keel::SpriteAnimation;
using keel::SpriteSheet;
using testing::ElementsAre;

struct ExpectedTag {
    std::string name{};
    int from = 0;
    int to = 0;
    std::string direction{};
};
KEEL_REFLECT(ExpectedTag, name, from, to, direction)

struct ExpectedSheet {
    int width = 0;
    int height = 0;
    std::vector<keel::Vec4> rects{};
    std::vector<float> durations_ms{};
    std::vector<ExpectedTag> tags{};
};
KEEL_REFLECT(ExpectedSheet, width, height, rects, durations_ms, tags)

struct ExpectedSheets {
    std::map<std::string, ExpectedSheet> aseprite{};
};
KEEL_REFLECT(ExpectedSheets, aseprite)

/// One pixel of a row.
std::string frame_json(int x, int milliseconds = 50) {
    return R"({"frame": {"x": )" + std::to_string(x) + R"(, "y": 0, "w": 1, "h": 1}, "duration": )" +
           std::to_string(milliseconds) + "}";
}

std::string sheet_json(const std::string& frames, const std::string& tags = "") {
    return R"({"frames": )" + frames +
           R"(, "meta": {"image": "row.png", "size": {"w": 4, "h": 1}, "frameTags": [)" + tags + "]}}";
}

class Clips : public Stage {
public:
    Clips() {
        keel::setup_animation(app);
        keel::setup_assets(app, {.folder = folder.path()});
        keel::save_png({4, 1, {RED, GREEN, BLUE, WHITE}}, folder / "art/row.png");
        app.system(keel::Phase::Update, [this](keel::EventReader<keel::SpriteAnimationFinished> events) {
            for (const auto& [entity, clip] : events) finished.emplace_back(entity, clip);
        });
    }

    /// Red, green, blue and white, for a tick each.
    keel::Handle<SpriteSheet> grid_of(std::vector<keel::SpriteClip> clips, float seconds = keel::FIXED_DT) {
        const keel::SheetGrid grid{.frame_size = {1, 1}, .columns = 2, .rows = 2, .seconds = seconds};
        return app.assets().add("grid", SpriteSheet::from_grid(four_colours(), grid, std::move(clips)));
    }

    keel::Handle<SpriteSheet> load(const std::string& json) {
        write_file(folder / "art/hero.json", json);
        return app.assets().load_or_throw<SpriteSheet>("art/hero.json");
    }

    void play(const SpriteAnimation& animation) {
        world.despawn(actor);
        actor = world.spawn(Transform2D{.position = {32, 32}}, Sprite{}, animation);
    }

    /// What is on the screen after each tick, by its initial.
    std::string film(int ticks) {
        std::string initials;
        for (int tick = 0; tick < ticks; ++tick) {
            const std::array known{RED, GREEN, BLUE, WHITE, Pixel{255, 0, 255, 255}};
            initials += "RGBWM?"[std::ranges::find(known, draw(1.0 / 60).at(32, 32)) - known.begin()];
        }
        return initials;
    }

    SpriteAnimation& animation() { return *world.get<SpriteAnimation>(actor); }

    ScratchFolder folder;
    Entity actor;
    std::vector<std::pair<Entity, std::string>> finished;
};

TEST_F(Clips, EachDirectionLoopsOrFinishesOnceOnItsLastFrame) {
    const std::vector<std::tuple<ClipDirection, std::string, std::string>> cases{
        {ClipDirection::Forward, "GBWGBWGB", "GBWWWWWW"},
        {ClipDirection::Reverse, "WBGWBGWB", "WBGGGGGG"},
        {ClipDirection::PingPong, "GBWBGBWB", "GBWBGGGG"},
        {ClipDirection::PingPongReverse, "WBGBWBGB", "WBGBWWWW"},
    };
    for (const auto& [direction, looped, once] : cases) {
        const auto sheet = grid_of({{"go", 1, 3, direction}});
        finished.clear();
        play({sheet, "go"});
        EXPECT_EQ(film(8), looped);
        play({sheet, "go", false});
        EXPECT_EQ(film(8), once);
        EXPECT_THAT(finished, ElementsAre(std::pair(actor, "go")));
    }
}

TEST_F(Clips, TheFirstFrameShowsBeforeAnyTickAndNoClipMeansEveryFrame) {
    play({grid_of({})});
    EXPECT_EQ(count_of(draw(), RED), 64 * 64);
    EXPECT_EQ(film(5), "RGBWR");
}

TEST_F(Clips, SpeedScalesTimeAndALongLoopDoesNotDrift) {
    play({.sheet = grid_of({}, 0.1F), .speed = 2});
    EXPECT_EQ(film(7), "RRRGGGB");
    animation().speed = 0;
    EXPECT_EQ(film(5), "BBBBB");
    play({grid_of({}, 0.1F)});
    world.flush();
    for (int tick = 0; tick < 24 * 150; ++tick) {
        world.scheduler().tick_simulation(world, keel::FIXED_DT);
        ASSERT_EQ(animation().frame, tick / 6 % 4) << tick;
    }
    for (const float speed : {-1001.0F, 1001.0F, NAN}) {
        animation().speed = speed;
        EXPECT_THAT(error_of([&] { film(1); }), mentions("speed", to_string(actor)));
    }
}

TEST_F(Clips, BackwardsEachDirectionStartsFromItsEndAndFinishesOnceAtItsStart) {
    const std::vector<std::tuple<ClipDirection, std::string, std::string>> cases{
        {ClipDirection::Forward, "WBGWBGWB", "WBGGGGGG"},
        {ClipDirection::Reverse, "GBWGBWGB", "GBWWWWWW"},
        {ClipDirection::PingPong, "GBWBGBWB", "GBWBGGGG"},
    };
    for (const auto& [direction, looped, once] : cases) {
        const auto sheet = grid_of({{"go", 1, 3, direction}});
        finished.clear();
        play({sheet, "go", true, -1});
        EXPECT_EQ(film(8), looped);
        play({sheet, "go", false, -1});
        EXPECT_EQ(film(8), once);
        EXPECT_THAT(finished, ElementsAre(std::pair(actor, "go")));
    }
    play({.sheet = grid_of({}), .speed = -1});
    EXPECT_EQ(draw().at(32, 32), WHITE);
}

TEST_F(Clips, AClipTakesAsLongBackwardsAsForwardsAtAnySpeed) {
    const auto sheet = grid_of({{"thrice", 0, 3, ClipDirection::Forward, 3}}, 0.1F);
    for (const float speed : {0.25F, 1.0F, 8.0F, 1000.0F, -0.25F, -1.0F, -8.0F, -1000.0F}) {
        play({sheet, "thrice", true, speed});
        world.flush();
        int ticks = 0;
        for (; !animation().finished && ticks < 1000; ++ticks)
            world.scheduler().tick_simulation(world, keel::FIXED_DT);
        EXPECT_EQ(ticks, std::lround(std::ceil(72 / std::abs(speed))) + 1) << speed;
        EXPECT_EQ(animation().frame, speed > 0 ? 3 : 0) << speed;
    }
}

TEST_F(Clips, AClipTurnsRoundInTheMiddleOrAtEitherEnd) {
    play({.sheet = grid_of({}, 2 * keel::FIXED_DT), .loop = false});
    EXPECT_EQ(film(5), "RRGGB");
    animation().speed = -1;
    EXPECT_EQ(film(8), "BGGRRRRR");
    animation().speed = 1;
    EXPECT_EQ(film(11), "RRGGBBWWWWW");
    animation().speed = -1;
    EXPECT_EQ(film(11), "WWBBGGRRRRR");
    EXPECT_EQ(finished.size(), 3U);
}

TEST_F(Clips, ASpeedOfZeroHoldsAFrameWhoseTimeIsUp) {
    play({.sheet = grid_of({}), .loop = false});
    world.flush();
    for (const std::string initial : {"R", "G", "B", "W"}) {
        animation().speed = 1;
        EXPECT_EQ(film(1), initial);
        animation().speed = 0;
        EXPECT_EQ(film(1), initial);
    }
    EXPECT_FALSE(animation().finished);
}

TEST_F(Clips, AClipThatChangesItsLengthStillEndsOnItsLastFrame) {
    play({grid_of({{"go", 0, 3}}), "go", false});
    EXPECT_EQ(film(3), "RGB");
    grid_of({{"go", 0, 1}});
    EXPECT_EQ(film(2), "GG");
    grid_of({{"go", 0, 3}});
    EXPECT_EQ(film(2), "WW");
    EXPECT_EQ(finished.size(), 1U);
}

TEST_F(Clips, AVeryLongFrameThatBecomesShortDoesNotHangTheGame) {
    play({.sheet = grid_of({}, 1e9F), .speed = -1});
    EXPECT_EQ(film(2), "WW");
    grid_of({}, 0.001F);
    animation().speed = 1;
    film(1);
    EXPECT_LT(animation().frame_time, 1);
}

TEST_F(Clips, PlayRestartsOnlyForAnotherClip) {
    play({grid_of({{"walk", 0, 1}, {"jump", 2, 3}}), "walk"});
    std::string wanted = "walk";
    app.system(keel::Phase::Update, [&] { animation().play(wanted, wanted == "walk"); });
    EXPECT_EQ(film(3), "RGR");
    wanted = "jump";
    EXPECT_EQ(film(4), "BWWW");
    animation().restart();
    EXPECT_EQ(film(4), "BWWW");
    EXPECT_EQ(finished.size(), 2U);
}

TEST_F(Clips, AGridSkipsItsMarginAndSpacingAndRefusesNonsense) {
    const SpriteSheet sheet = SpriteSheet::from_grid(
        {}, {.frame_size = {8, 6}, .columns = 3, .rows = 2, .margin = {1, 2}, .spacing = {3, 4}});
    ASSERT_EQ(sheet.frames.size(), 6U);
    EXPECT_EQ(sheet.frames[5].region, (keel::Rect{{23, 12}, {8, 6}}));
    EXPECT_THAT(error_of([] { SpriteSheet::from_grid({}, {}); }), mentions("frame_size"));
    EXPECT_THAT(error_of([] { SpriteSheet::from_grid({}, {{8, 8}, 1 << 30, 1 << 30}); }), mentions("16384"));
    EXPECT_THAT(error_of([&] { grid_of({{"run", 2, 4}}); }), mentions("'run'", "4 frames"));
}

TEST_F(Clips, AWrongClipOrAMissingSheetIsReportedOnceAndTheGameGoesOn) {
    play({grid_of({{"idle", 0, 0}, {"walk", 1, 2}}), "wlak"});
    EXPECT_THAT(log_of([&] { film(1); }), mentions("'grid'", "'wlak'", "idle, walk"));
    EXPECT_EQ(log_of([&] { film(2); }), "");
    EXPECT_THAT(log_of([&] { play({app.assets().load<SpriteSheet>("absent.json"), "walk"}); }),
                mentions("absent.json"));
    EXPECT_EQ(log_of([&] { EXPECT_EQ(film(2), "MM"); }), "");
}

TEST_F(Clips, AsepritesHashAndArrayFormsPlayAlikeInTheOrderOfTheFile) {
    const std::string tag = R"({"name": "wäve", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"})";
    const std::array frames{frame_json(2), frame_json(0, 33), frame_json(1)};
    const std::string array = "[" + frames[0] + "," + frames[1] + "," + frames[2] + "]";
    const std::string hash =
        "{\"h 9\": " + frames[0] + ",\r\n\"h 10\": " + frames[1] + ", \"h 11\": " + frames[2] + "}";
    for (const std::string& json : {sheet_json(array, tag), "\xEF\xBB\xBF" + sheet_json(hash, tag)}) {
        const auto sheet = load(json);
        finished.clear();
        play({sheet, "wäve"});
        EXPECT_EQ(film(22), "BBBRRGGGRRBBBRRGGGGGGG");
        EXPECT_EQ(finished.size(), 1U);
        app.assets().unload(sheet);
    }
}

TEST_F(Clips, ATrimmedFrameIsDrawnWhereItWasInTheWholeFrame) {
    play({load(sheet_json(R"([{"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 2}},
                              {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}, "trimmed": true,
        "spriteSourceSize": {"x": 0, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 2}}])"))});
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, GREEN, BLACK, BLACK));
    EXPECT_THAT(quadrants(draw(0.15)), ElementsAre(BLACK, BLACK, BLUE, WHITE));
}

TEST_F(Clips, EachMistakeInASheetIsNamedWithItsFile) {
    const std::string one = "[" + frame_json(0) + "]";
    const std::vector<std::pair<std::string, std::string>> cases{
        {sheet_json("[]"), "no frames"},
        {sheet_json("[" + frame_json(4) + "]"), "not within the 4x1 image"},
        {sheet_json("[" + frame_json(0, 0) + "]"), "duration"},
        {sheet_json(one, R"({"name": "run", "from": 0, "to": 0, "direction": "up"})"), "pingpong"},
        {sheet_json(one, R"({"name": "run", "from": 0, "to": 0, "repeat": "often"})"), "often"},
        {sheet_json(R"([{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "trimmed": true, "spriteSourceSize":
            {"x": 16384, "y": 0}, "sourceSize": {"w": 16384, "h": 16384}}])"),
         "16384"},
        {R"({"version": 2, "entities": []})", "\"frames\" is missing"},
    };
    for (const auto& [json, cause] : cases) {
        const std::string& text = json;
        EXPECT_THAT(error_of([&] { load(text); }), mentions("hero.json", cause));
    }
}

TEST_F(Clips, TheSampleSheetsAreAsExpectedAndShowTheirOwnPixels) {
    SKIP_WITHOUT_SAMPLES();
    const std::filesystem::path root = std::filesystem::absolute(samples() / "assets");
    ExpectedSheets expected;
    log_of([&] { expected = keel::load_json<ExpectedSheets>(root / "expected.json"); });
    ASSERT_FALSE(expected.aseprite.empty());

    for (const auto& [name, wanted] : expected.aseprite) {
        SCOPED_TRACE(name);
        const auto handle = app.assets().load_or_throw<SpriteSheet>(root / name);
        const SpriteSheet& sheet = *app.assets().get(handle);
        const Image& source = app.assets().get(sheet.texture)->image;
        EXPECT_EQ(std::pair(source.width, source.height), std::pair(wanted.width, wanted.height));

        ASSERT_EQ(sheet.clips.size(), wanted.tags.size());
        for (std::size_t i = 0; const auto& [tag, from, to, direction] : wanted.tags) {
            const keel::SpriteClip& clip = sheet.clips[i++];
            EXPECT_EQ(std::tie(clip.name, clip.first, clip.last), std::tie(tag, from, to));
            EXPECT_EQ(clip.direction == ClipDirection::Forward, direction == "forward");
        }

        ASSERT_EQ(sheet.frames.size(), wanted.rects.size());
        for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
            const glm::ivec4 rect = wanted.rects[i];
            EXPECT_FLOAT_EQ(sheet.frames[i].seconds, wanted.durations_ms[i] / 1000);
            Image cut = filled(64, 64, BLACK);
            for (int at = 0; at < 64 * 64; ++at) {
                const Pixel texel = source.at(rect.x + at % 64 * rect.z / 64, rect.y + at / 64 * rect.w / 64);
                if (texel.a > 0) cut.at(at % 64, at / 64) = texel;
            }
            play({.sheet = handle, .step = static_cast<int>(i)});
            EXPECT_TRUE(draw() == cut) << "frame " << i;
        }
    }
}

TEST_F(Clips, ASheetAndItsImageReloadWhileAClipPlays) {
    keel::setup_assets(app, {.hot_reload = true});
    const auto sheet = load(sheet_json("[" + frame_json(0) + "," + frame_json(1) + "," + frame_json(2) + "]",
                                       R"({"name": "go", "from": 0, "to": 2})"));
    play({.sheet = sheet, .clip = "go", .speed = 0, .step = 2});
    EXPECT_EQ(film(1), "B");
    const auto comes_to_show = [&](const std::string& initial) {
        for (int wait = 0; wait < 2000 && film(1) != initial; ++wait)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return film(1) == initial;
    };

    // The frame that was showing no longer exists.
    write_file(folder / "art/hero.json",
               sheet_json("[" + frame_json(3) + "]", R"({"name": "go", "from": 0, "to": 0})"));
    EXPECT_TRUE(comes_to_show("W"));
    keel::save_png(filled(4, 1, GREEN), folder / "art/row.png");
    EXPECT_TRUE(comes_to_show("G"));
}

TEST_F(Clips, AClipCarriesOnFromASceneOrASnapshot) {
    play(
        {load(sheet_json("[" + frame_json(0) + "," + frame_json(1) + "," + frame_json(2) + "]")), "", false});
    EXPECT_EQ(film(4), "RRRG");
    const keel::Snapshot snapshot = world.snapshot();
    EXPECT_THAT(keel::save_scene(world, folder / "saved.json").left_out, testing::IsEmpty());
    EXPECT_EQ(film(8), "GGBBBBBB");
    const std::uint64_t hash = world.state_hash();

    world.restore(snapshot);
    EXPECT_EQ(film(8), "GGBBBBBB");
    EXPECT_EQ(world.state_hash(), hash);

    world.despawn(actor);
    app.assets().unload(animation().sheet);
    keel::load_scene(world, folder / "saved.json");
    EXPECT_EQ(film(8), "GGBBBBBB");
    EXPECT_EQ(finished.size(), 3U);
}

} // namespace
} // namespace stage
