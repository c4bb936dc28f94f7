#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/keel.hpp>

#include <thread>

namespace replayed {
namespace {

using keel::Action;
using keel::App;
using keel::Key;
using keel::Phase;
using support::mentions;
using testing::Not;

struct Bought {
    int price = 0;
    keel::Entity shop{};
    std::string item{};
};
KEEL_REFLECT(Bought, price, shop, item)

struct Tally {
    float distance = 0;
    int presses = 0;
    std::string diary{};
    int loaded = 0;
    float luck = 0;
};
KEEL_REFLECT(Tally, distance, presses, diary, loaded, luck)

void tally_up(Tally& tally, const keel::InputState& input, keel::EventReader<Bought> purchases,
              keel::Random& random, const keel::Assets& assets) {
    tally.distance += input.key_axis(Key::A, Key::D) + input.mouse_delta().x +
                      input.gamepad(1).left_stick().x + static_cast<float>(input.window_size().x);
    tally.presses += input.is_key_pressed(Key::D) ? 1 : 0;
    tally.diary += input.text();
    for (const Bought& bought : purchases)
        tally.diary += bought.item + std::to_string(bought.price) + std::to_string(bought.shop.id());
    tally.loaded += assets.progress().done;
    tally.luck += random.uniform();
}

void set_up(App& app) {
    app.insert_resource(Tally{});
    app.system(Phase::Update, tally_up);
}

struct Outcome {
    int exit_code = 0;
    std::uint64_t ticks = 0;
    std::uint64_t hash = 0;
    std::string log{};
};

class Replay : public testing::Test {
public:
    using Script = std::function<void(App&)>;

    /// Returns the last hash.
    std::uint64_t record(const Script& play, keel::AppConfig config = {}) const {
        config.headless = true;
        config.record = path;
        App app(config);
        set_up(app);
        play(app);
        return app.world().state_hash();
    }

    Outcome replay(const Script& change = [](App&) {}, keel::AppConfig config = {}) const {
        config.headless = true;
        config.replay = path;
        Outcome outcome;
        outcome.log = support::log_of([&] {
            App app(config);
            set_up(app);
            change(app);
            outcome.exit_code = app.run();
            outcome.ticks = app.world().tick_count();
            outcome.hash = app.world().state_hash();
        });
        return outcome;
    }

    std::string refusal() {
        return support::error_of([&] { const App app({.headless = true, .replay = path}); });
    }

    static Script for_ticks(int ticks) {
        return [ticks](App& app) {
            app.input().inject(keel::KeyEvent{Key::D});
            keel::GameTester(app).advance(ticks);
        };
    }

    /// Adds a system that gives another result in each run, from `tick` on.
    Script erring_from(std::uint64_t tick) {
        return [this, tick](App& app) {
            app.system(Phase::Update, [tick, run = ++runs](keel::World& world) {
                if (world.tick_count() >= tick) world.resource<Tally>().presses += run;
            });
        };
    }

    support::ScratchFolder folder;
    std::filesystem::path path = folder / "runs/a run.replay";
    int runs = 0;
};

void play_at_random(App& app) {
    const keel::Entity shop = app.world().spawn();
    keel::Random random{7};
    for (int frame = 0; frame < 300; ++frame) {
        const Action action = random.chance(0.5F) ? Action::Press : Action::Release;
        if (random.chance(0.3F)) app.input().inject(keel::KeyEvent{Key::D, action});
        if (random.chance(0.3F)) app.input().inject(keel::MouseMoveEvent{{}, random.direction()});
        if (random.chance(0.1F)) app.input().inject(keel::TextEvent{"é \"{}\"\n"});
        if (random.chance(0.1F))
            app.input().inject(keel::GamepadAxisEvent{1, keel::GamepadAxis::LeftX, random.uniform()});
        if (random.chance(0.1F)) app.input().inject(Bought{frame, shop, "sword\xFF"});
        if (frame == 100) app.input().inject(keel::WindowResizeEvent{{50, 40}});
        if (random.chance(0.1F)) app.pace().paused = !app.pace().paused;
        app.frame(random.uniform(0, 0.05F));
    }
}

TEST_F(Replay, EveryKindOfInputAtAnUnevenFrameRateReplaysToTheSameHash) {
    const std::uint64_t hash = record(play_at_random, {.width = 123, .seed = 99});
    for (const int threads : {1, 8}) {
        const Outcome outcome = replay([](App& app) { app.world().spawn(); }, {.threads = threads});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.log;
        EXPECT_GT(outcome.ticks, 100U);
        EXPECT_EQ(outcome.hash, hash);
    }
}

TEST_F(Replay, WhatARenderSystemInjectsArrivesOnceAndLiveInputNotAtAll) {
    const Script add_menu = [](App& app) {
        app.system(Phase::PreRender, [](keel::Input& input) { input.inject(Bought{.price = 3}); });
    };
    const std::uint64_t hash = record([&](App& app) {
        add_menu(app);
        for (int frame = 0; frame < 10; ++frame) app.frame(2.5 / 60);
    });
    const Outcome outcome = replay([&](App& app) {
        add_menu(app);
        app.input().inject(keel::KeyEvent{Key::A});
    });
    EXPECT_EQ(outcome.exit_code, 0) << outcome.log;
    EXPECT_EQ(outcome.hash, hash);
}

TEST_F(Replay, ASystemThatIsNotDeterministicIsCaughtAtItsTick) {
    record([&](App& app) {
        erring_from(37)(app);
        for_ticks(60)(app);
    });
    const Outcome outcome = replay(erring_from(37));
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(outcome.ticks, 37U);
    EXPECT_THAT(outcome.log, mentions("differs at tick 37:", "not deterministic"));
}

TEST_F(Replay, ALongerHashIntervalGivesTheRangeOfTicks) {
    record(for_ticks(60), {.hash_interval = 20});
    EXPECT_THAT(replay(erring_from(37)).log, mentions("differs at tick 40", "last checked at tick 20"));
}

TEST_F(Replay, AChangedGameIsNotCalledADamagedFileAndCanStillPlayTheInput) {
    record(for_ticks(10));
    const Outcome checked = replay(erring_from(1));
    EXPECT_THAT(checked.log, testing::AllOf(mentions("tick 1:", "changed"), Not(mentions("damaged"))));

    const Outcome unchecked = replay(erring_from(1), {.ignore_hashes = true});
    EXPECT_EQ(unchecked.exit_code, 0);
    EXPECT_EQ(unchecked.ticks, 10U);
}

TEST_F(Replay, AFileCutAnywherePlaysItsWholeTicks) {
    std::vector<std::uint64_t> hashes;
    record([&](App& app) {
        for (int tick = 0; tick < 4; ++tick) {
            hashes.push_back(app.world().state_hash());
            for_ticks(1)(app);
        }
    });
    const std::string whole = support::read_file(path);
    const std::size_t after_header = whole.find('\n', whole.find('{')) + 1;
    for (std::size_t size = after_header; size < whole.size(); size += 7) {
        const std::string part = whole.substr(0, size);
        const auto whole_ticks =
            static_cast<std::size_t>(std::ranges::count(whole.substr(0, size + 1), '\n') - 2);
        if (whole_ticks >= hashes.size()) break;
        support::write_file(path, part);
        const Outcome outcome = replay();
        EXPECT_EQ(outcome.exit_code, 0) << outcome.log;
        EXPECT_EQ(outcome.hash, hashes[whole_ticks]) << size;
        EXPECT_THAT(outcome.log, mentions("cut short"));
    }
}

#if GTEST_HAS_DEATH_TEST
TEST_F(Replay, TheTickThatCrashedIsInTheFile) {
    const auto crash_on_press = [](const keel::InputState& input) {
        if (input.is_key_pressed(Key::D)) std::_Exit(9);
    };
    const Script play = [&](App& app) {
        app.system(Phase::Update, crash_on_press);
        keel::GameTester(app).advance(5);
        for_ticks(5)(app);
    };
    EXPECT_EXIT(record(play), testing::ExitedWithCode(9), "");
    const Outcome outcome = replay([](App& app) {
        app.system(Phase::Update, [](const keel::InputState& input) {
            if (input.is_key_pressed(Key::D)) throw keel::Error("the bug");
        });
    });
    EXPECT_EQ(outcome.ticks, 6U);
    EXPECT_THAT(outcome.log, mentions("the bug"));
}
#endif

TEST_F(Replay, DamageIsNamedByLineAndANewerVersionByNumber) {
    record(for_ticks(10));
    const std::string whole = support::read_file(path);
    support::write_file(path, std::string(whole).replace(whole.find("\"D\""), 3, "\"A\""));
    EXPECT_THAT(refusal(), mentions("a run.replay", "damaged", "line 3"));
    support::write_file(path, std::string(whole).replace(whole.find('6'), 1, "7"));
    EXPECT_THAT(refusal(), mentions("version 7", "newer"));
    support::write_file(path, "{}");
    EXPECT_THAT(refusal(), mentions("not a recording"));
}

TEST_F(Replay, AFileThatGitOrAnEditorHasTouchedStillPlays) {
    const std::uint64_t hash = record(for_ticks(10));
    std::string touched = "\xEF\xBB\xBF";
    for (const char letter : support::read_file(path))
        touched += letter == '\n' ? "\r\n" : std::string{letter};
    support::write_file(path, touched + "\r\n");
    EXPECT_EQ(replay().hash, hash);
}

TEST_F(Replay, TheGamesFlagsComeBackUnlessTheCommandLineSetsThem) {
    int count = 5;
    std::string level = "two \"words\"";
    const keel::AppConfig config{.headless = true, .flags = {{"--count", &count}, {"--level", &level}}};
    record(for_ticks(1), config);
    count = 0;
    level.clear();
    const std::string file = path.string();
    const std::array arguments{"game", "--replay", file.c_str(), "--count", "8"};
    const App app(config, static_cast<int>(arguments.size()), arguments.data());
    EXPECT_EQ(count, 8);
    EXPECT_EQ(level, "two \"words\"");
}

TEST_F(Replay, NeitherAPauseNorAQuitKeepsItFromItsEnd) {
    const Script pause_and_quit = [](App& app) {
        app.system(Phase::Update, [](keel::World& world) {
            if (world.tick_count() == 3) world.resource<keel::Pace>().paused = true;
            if (world.tick_count() == 5) world.emit(keel::Quit{4});
        });
    };
    record([&](App& app) {
        pause_and_quit(app);
        for_ticks(6)(app);
        app.pace().paused = false;
        app.frame(4.0 / 60);
    });
    const Outcome outcome = replay(pause_and_quit);
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.ticks, 7U);

    App paced({.headless = true, .replay = path});
    set_up(paced);
    pause_and_quit(paced);
    keel::GameTester(paced).advance(7);
    EXPECT_EQ(paced.world().state_hash(), outcome.hash);
}

TEST_F(Replay, ABackgroundLoadArrivesAtItsRecordedTick) {
    support::write_file(folder / "level.slow", "");
    const auto load_after = [&](std::chrono::milliseconds delay) {
        return [&, delay](App& app) {
            auto& assets = app.world().resource<keel::Assets>();
            assets.add_loader<Tally>({".slow"}, [delay](keel::LoadContext&) {
                std::this_thread::sleep_for(delay);
                return Tally{};
            });
            assets.load_async<Tally>(folder / "level.slow");
        };
    };
    const std::uint64_t hash = record([&](App& app) {
        load_after(std::chrono::milliseconds(0))(app);
        while (app.world().resource<Tally>().loaded == 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            for_ticks(1)(app);
        }
    });
    EXPECT_EQ(replay(load_after(std::chrono::milliseconds(200))).hash, hash);
}

TEST_F(Replay, AnOutsideChangeIsWarnedOfAndBlamed) {
    const std::string log = support::log_of([&] {
        record([](App& app) {
            for_ticks(4)(app);
            app.world().resource<Tally>().presses = 100;
            app.note_outside_change("an inspector edit");
            for_ticks(4)(app);
        });
    });
    EXPECT_THAT(log, mentions("an inspector edit cannot be recorded"));
    EXPECT_THAT(replay().log, mentions("differs at tick 5", "leaves out an inspector edit before tick 5"));
}

TEST_F(Replay, AHotReloadWhileRecordingIsWarnedOf) {
    support::write_file(folder / "rules.json", "{}");
    const std::string log = support::log_of([&] {
        record([&](App& app) {
            keel::Assets& assets = keel::setup_assets(app, {.folder = folder.path(), .hot_reload = true});
            const auto rules = assets.load<Tally>("rules.json");
            support::write_file(folder / "rules.json", R"({"presses": 2})");
            keel::GameTester(app).advance_until([&] {
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
                return assets.get(rules)->presses == 2;
            });
        });
    });
    EXPECT_THAT(log, mentions("a hot reload of \"rules.json\" cannot be recorded"));
}

TEST_F(Replay, ARecordingIsNeverWrittenOverItsOwnSource) {
    record(for_ticks(3));
    const std::string before = support::read_file(path);
    EXPECT_THAT(support::error_of([&] { const App app({.headless = true, .record = path, .replay = path}); }),
                mentions("while replaying it"));
    EXPECT_EQ(support::read_file(path), before);
}

/// A loop of the game's own, with or without a player at the keys.
void step_by_hand(App& app, int ticks, bool is_played) {
    for (int tick = 0; tick < ticks; ++tick) {
        if (is_played && tick % 3 == 0)
            app.input().inject(keel::KeyEvent{Key::D, tick % 2 == 0 ? Action::Press : Action::Release});
        if (is_played && tick == 4) app.input().inject(Bought{.price = 3, .item = "map"});
        app.world().tick();
    }
}

TEST_F(Replay, AGameThatTicksItsOwnWorldReplaysInItsOwnLoopOrInRun) {
    const std::uint64_t hash = record([](App& app) {
        step_by_hand(app, 20, true);
        EXPECT_EQ(app.world().resource<Tally>().presses, 4);
    });
    for (const int by_hand : {0, 7, 20}) {
        const Outcome outcome = replay([&](App& app) {
            app.input().inject(keel::KeyEvent{Key::A});
            step_by_hand(app, by_hand, false);
        });
        EXPECT_EQ(outcome.exit_code, 0) << outcome.log;
        EXPECT_THAT(outcome.log, mentions("replayed 20 of 20", "match, up to tick 20"));
        EXPECT_EQ(outcome.hash, hash);
    }
}

TEST_F(Replay, AGameThatTicksItsOwnWorldIsToldOfADifference) {
    record([](App& app) { step_by_hand(app, 20, true); });
    const Outcome outcome = replay([&](App& app) {
        erring_from(9)(app);
        EXPECT_THAT(support::error_of([&] { step_by_hand(app, 20, false); }), mentions("differs at tick 9:"));
    });
    EXPECT_EQ(outcome.exit_code, 1);
}

TEST_F(Replay, TicksThatHooksRunAreRecordedToo) {
    const Script hurry = [](App& app) {
        app.world().on_tick_end([](keel::World& world) {
            if (world.tick_count() == 1) world.tick();
        });
        app.on_frame_end([&world = app.world()] {
            if (world.tick_count() == 4) world.tick();
        });
    };
    const std::uint64_t hash = record([&](App& app) {
        hurry(app);
        for_ticks(6)(app);
        EXPECT_EQ(app.world().resource<Tally>().presses, 1);
    });
    const Outcome outcome = replay(hurry);
    EXPECT_THAT(outcome.log, mentions("replayed 8 of 8", "match, up to tick 8"));
    EXPECT_EQ(outcome.hash, hash);
}

TEST_F(Replay, AStateDumpCountsTheGamesOwnTicksAndReplacesAnOlderDump) {
    record([](App& app) { step_by_hand(app, 20, true); });
    const Script warm_up = [](App& app) { step_by_hand(app, 5, false); };
    const std::filesystem::path listing = folder / "state.txt";
    support::write_file(listing, "older");
    EXPECT_EQ(replay(warm_up, {.ticks = 3, .dump_state = listing}).exit_code, 0);
    EXPECT_THAT(support::read_file(listing), mentions("tick 8\n", "Tally.presses = 2"));

    const Outcome same = replay(warm_up, {.compare_state = listing});
    EXPECT_EQ(same.exit_code, 0);
    EXPECT_THAT(same.log, mentions("at tick 8, the state is the same"));

    const Outcome differs = replay(erring_from(1), {.dump_state = listing, .compare_state = listing});
    EXPECT_EQ(differs.exit_code, 1);
    EXPECT_THAT(differs.log, mentions("at tick 8, the state differs", "Tally.presses"));
}

TEST_F(Replay, AVersion1FileFromAnotherBuildPlays) {
    path = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/app/version1.replay";
    const Outcome same = replay([](App& app) { app.world().spawn(); });
    EXPECT_EQ(same.exit_code, 0) << same.log;
    EXPECT_THAT(same.log, mentions("the hashes match"));
    EXPECT_THAT(replay().log, mentions("the game has changed: another build"));
}

void tally_touches(App& app) {
    app.system(Phase::Update, [](Tally& tally, const keel::InputState& input) {
        for (const keel::Finger& finger : input.fingers()) {
            tally.distance += finger.delta.x + finger.world_position.y + finger.start_position.x;
            tally.presses += (finger.is_pressed ? finger.id : 0) + (finger.is_first ? 10 : 0);
            if (finger.is_released) tally.diary += finger.is_cancelled ? "cancelled " : "lifted ";
        }
        if (input.is_mouse_pressed(keel::MouseButton::Left)) tally.diary += "clicked ";
    });
}

void touch_at_random(App& app) {
    tally_touches(app);
    keel::Random random{7};
    for (int frame = 0; frame < 120; ++frame) {
        const int finger = static_cast<int>(random.uniform(0, 2.5F));
        const auto phase = static_cast<keel::TouchPhase>(static_cast<int>(random.uniform(0, 3.5F)));
        app.input().inject(keel::TouchEvent{finger, phase, {random.uniform(0, 800), random.uniform(0, 600)}});
        if (random.chance(0.03F)) app.input().inject(keel::WindowFocusEvent{false});
        if (random.chance(0.1F)) app.pace().paused = !app.pace().paused;
        app.frame(random.uniform(0, 0.03F));
    }
}

TEST_F(Replay, TouchesAndTheMouseThatIsMadeOfThemReplayToTheSameHash) {
    const std::uint64_t hash = record([](App& app) {
        touch_at_random(app);
        EXPECT_THAT(app.world().resource<Tally>().diary, mentions("clicked", "lifted", "cancelled"));
    });
    const Outcome outcome = replay(tally_touches);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.log;
    EXPECT_EQ(outcome.hash, hash);
}

TEST_F(Replay, AVersion2FileWithTouchesPlays) {
    path = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/app/version2.replay";
    const Outcome outcome = replay(tally_touches);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.log;
    EXPECT_THAT(outcome.log, mentions("the hashes match"));
}

} // namespace
} // namespace replayed
