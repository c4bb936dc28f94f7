#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/keel.hpp>

#include <thread>

namespace synced {

using keel::App;
using keel::Key;
using keel::Phase;
using keel::Query;
using keel::World;
using support::log_of;
using support::mentions;

struct Walker {
    keel::Vec2 place{};
    int steps = 0;
};
KEEL_REFLECT(Walker, place, steps)

struct Total {
    int sum = 0;
};
KEEL_REFLECT(Total, sum)

struct Unreflected {
    int count = 0;
};

struct Level {
    int size = 0;
};

namespace {

struct Outcome {
    int exit_code = 0;
    std::string log{};
    std::uint64_t hash = 0;
};

Outcome play(const std::function<void(App&)>& set_up, keel::AppConfig config = {.sync_test = 8}) {
    config.headless = true;
    config.draw = false;
    config.ticks = config.ticks.value_or(40);
    Outcome outcome;
    outcome.log = log_of([&] {
        App app(config);
        app.world().spawn(Walker{});
        app.insert_resource(Total{});
        set_up(app);
        outcome.exit_code = app.run();
        outcome.hash = app.world().state_hash();
    });
    return outcome;
}

/// The test passes, and the game comes out as it does without it.
void expect_in_sync(const std::function<void(App&)>& set_up) {
    const Outcome tested = play(set_up);
    EXPECT_EQ(tested.exit_code, 0) << tested.log;
    EXPECT_THAT(tested.log, mentions("no difference"));
    EXPECT_EQ(tested.hash, play(set_up, {}).hash);
}

TEST(SyncTest, CatchesAStaticCounterAndNamesTheTickEntityTypeFieldAndValues) {
    const Outcome outcome = play([](App& app) {
        app.system(Phase::Update, [](const World& world, Query<Walker> walkers) {
            static int counter = 0;
            if (world.tick_count() == 1) counter = world.is_repeating() ? counter : 0;
            if (world.tick_count() >= 12) walkers.single<Walker>().steps = ++counter;
        });
    });
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.log,
                mentions("tick 12 ", "Entity(1) Walker.steps: 1 the first time, and 2 the second"));
}

TEST(SyncTest, CatchesACapturedVariableAndAnUnreflectedResource) {
    const Outcome captured = play([](App& app) {
        app.system(Phase::Update, [x = 0.0F](Query<Walker> walkers) mutable {
            walkers.single<Walker>().place.x = x += 0.5F;
        });
    });
    EXPECT_EQ(captured.exit_code, 1);
    EXPECT_THAT(captured.log,
                mentions("tick 1 ", "Walker.place: [0.5, 0] the first time, and [1, 0] the second"));

    const Outcome resource = play([](App& app) {
        app.insert_resource(Unreflected{});
        app.system(Phase::Update, [](Unreflected& hidden, Total& total) { total.sum = ++hidden.count; });
    });
    EXPECT_EQ(resource.exit_code, 1);
    EXPECT_THAT(resource.log, mentions("resource Total.sum: 1 the first time, and 2 the second"));
}

TEST(SyncTest, CatchesARenderSystemThatWritesTheSimulation) {
    const Outcome outcome = play([](App& app) {
        app.system(Phase::Render,
                   [](World& world) { world.query_one<Walker>()->steps = world.tick_count() == 5 ? 1 : 0; });
    });
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.log, mentions("a render system", "tick 5", "Walker.steps: 0 before, and 1 after"));
}

TEST(SyncTest, RefusesADepthOutsideItsRange) {
    EXPECT_THAT(support::error_of([] { App({.headless = true, .sync_test = -1}); }),
                mentions("--sync-test", "-1"));
}

TEST(SyncTest, PassesWithHeldKeysSticksFingersAndRebinding) {
    expect_in_sync([](App& app) {
        keel::setup_actions(app, {.players = {{{"go", {Key::D, keel::GamepadTilt::LeftStickRight}}}}});
        app.system(
            Phase::Update, [](Total& total, const keel::Actions& actions, const keel::InputState& input) {
                const keel::Finger* finger = input.finger(3);
                total.sum = total.sum * 3 % 100'003 + (actions.is_down("go") ? 1 : 0) +
                            (actions.is_released("go") ? 10 : 0) +
                            static_cast<int>(input.last_press(keel::MouseButton::Left).position.x +
                                             (finger ? finger->start_position.x + finger->delta.x : 0));
            });
        app.system(Phase::PreRender, [](const World& world, keel::Input& input, keel::Rebinder& rebinder) {
            switch (world.tick_count()) {
            case 3: return input.inject(keel::KeyEvent{Key::D});
            case 7: return rebinder.bind("go", {keel::GamepadTilt::LeftStickRight});
            case 10: return input.inject(keel::GamepadAxisEvent{0, keel::GamepadAxis::LeftX, 0.9F});
            case 12: return input.inject(keel::GamepadAxisEvent{0, keel::GamepadAxis::LeftX, 0.45F});
            case 15: return input.inject(keel::TouchEvent{3, keel::TouchPhase::Began, {20, 0}});
            case 18: return input.inject(keel::TouchEvent{3, keel::TouchPhase::Moved, {70, 0}});
            case 29: return input.inject(keel::TouchEvent{3, keel::TouchPhase::Ended, {90, 0}});
            default: return;
            }
        });
    });
}

TEST(SyncTest, PassesWhenTheGameRestoresItsOwnSnapshotsOrIsEditedBetweenFrames) {
    expect_in_sync([](App& app) {
        app.world().flush();
        app.system(Phase::Update, [](Query<Walker> walkers) { ++walkers.single<Walker>().steps; });
        app.world().on_tick_end([start = app.world().snapshot()](World& world) {
            if (world.tick_count() == 13) world.restore(start);
        });
        app.on_frame_end(
            [&app] { app.world().resource<Total>().sum += app.world().tick_count() == 7 ? 1 : 0; });
    });
}

TEST(SyncTest, PassesWhileAssetsArriveInTheBackgroundAndAreUnloaded) {
    const support::ScratchFolder folder;
    support::write_file(folder / "a.level", "");
    support::write_file(folder / "b.level", "");
    const auto set_up = [&](App& app) {
        keel::setup_assets(app, {.folder = folder.path()})
            .add_loader<Level>({".level"}, [](keel::LoadContext&) { return Level{100}; });
        app.system(Phase::Update, [](const World& world, keel::Assets& assets, Total& total) {
            if (world.tick_count() < 5) return;
            const auto level = assets.load_async<Level>(world.tick_count() < 20 ? "a.level" : "b.level");
            total.sum +=
                assets.get(level)->size + assets.progress().done + static_cast<int>(assets.state(level));
            if (world.tick_count() == 19) assets.unload(level);
        });
        // A render system gets there first, and a tick must not notice.
        app.system(Phase::PreRender, [](keel::Assets& assets) { assets.load<Level>("b.level"); });
        app.on_frame_end([] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
    };
    const Outcome tested = play(set_up, {.record = folder / "run.replay", .sync_test = 8});
    EXPECT_EQ(tested.exit_code, 0) << tested.log;
    const Outcome replayed = play(set_up, {.replay = folder / "run.replay"});
    EXPECT_THAT(replayed.log, mentions("the hashes match, up to tick 40"));
}

TEST(SyncTest, ATickGetsTheCameraAsInputSoARenderSystemMayChangeIt) {
    const support::ScratchFolder folder;
    const auto with_zoom = [](float per_frame) {
        return [=](App& app) {
            keel::setup_renderer_3d(app, {.shadow_resolution = 16});
            app.world().spawn(keel::Transform3D{}, keel::Camera3D{});
            app.system(Phase::PreRender, [=](Query<keel::Camera3D> cameras) {
                cameras.single<keel::Camera3D>().fov += per_frame;
            });
            app.system(Phase::Update, [](World& world) {
                world.query_one<Walker>()->place +=
                    keel::Vec2(keel::camera_view(world).screen_ray({10, 10}).direction);
            });
        };
    };
    const Outcome recorded = play(with_zoom(0.01F), {.record = folder / "run.replay", .sync_test = 8});
    EXPECT_EQ(recorded.exit_code, 0) << recorded.log;
    EXPECT_NE(play(with_zoom(-0.01F), {}).hash, recorded.hash);
    EXPECT_EQ(play(with_zoom(-0.01F), {.replay = folder / "run.replay"}).hash, recorded.hash);
}

TEST(SyncTest, ATickLearnsAsInputWhichMenusAreOpenAndIsRefusedWhatWasDrawn) {
    const auto set_up = [](App& app) {
        keel::setup_ui(app);
        keel::spawn_menu(app, {.id = "bag"}, {keel::Button{"Close"}});
        app.system(Phase::PreRender, [](const World& world, keel::Ui& ui) {
            if (world.tick_count() == 10) ui.open("bag");
            if (world.tick_count() == 15) ui.close();
        });
        app.system(Phase::Update,
                   [](const keel::Ui& ui, Total& total) { total.sum += ui.is_open("bag") ? 1 : 0; });
        app.on_frame_end([&app] {
            if (app.world().tick_count() < 40) return;
            EXPECT_EQ(app.world().resource<Total>().sum, 5);
        });
    };
    expect_in_sync(set_up);

    const auto refusal = [&](auto system) {
        return play([&](App& app) {
                   set_up(app);
                   app.system(Phase::Update, system);
               })
            .log;
    };
    EXPECT_THAT(refusal([](const keel::Ui& ui) { ui.has_mouse(); }), mentions("cannot call Ui::has_mouse"));
    EXPECT_THAT(refusal([](const keel::Renderer2D& renderer) { renderer.view(); }),
                mentions("cannot call Renderer2D::view"));
}

TEST(StateListing, NarrowsAReplayThatDiffersToItsField) {
    const support::ScratchFolder folder;
    const auto with_stride = [](float stride) {
        return [=](App& app) {
            app.system(Phase::Update, [=](const World& world, Query<Walker> walkers) {
                walkers.single<Walker>().place.y += world.tick_count() < 25 ? 1 : stride;
            });
        };
    };
    const std::filesystem::path replay = folder / "run.replay";
    const std::filesystem::path listing = folder / "good.txt";
    play(with_stride(1), {.record = replay});
    EXPECT_THAT(play(with_stride(1.5F), {.replay = replay}).log, mentions("--ticks 25 --dump-state"));
    EXPECT_EQ(play(with_stride(1), {.ticks = 25, .replay = replay, .dump_state = listing}).exit_code, 0);

    const Outcome differs = play(with_stride(1.5F), {.replay = replay, .compare_state = listing});
    EXPECT_EQ(differs.exit_code, 1);
    EXPECT_THAT(differs.log, mentions("tick 25", "Entity(1) Walker.place: [0, 25.5] here, and [0, 25] in "));

    std::string from_windows = "\xEF\xBB\xBF";
    for (const char letter : support::read_file(listing))
        from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    support::write_file(listing, from_windows);
    EXPECT_EQ(play(with_stride(1), {.replay = replay, .compare_state = listing}).exit_code, 0);
    EXPECT_THAT(support::error_of([&] { App({.headless = true, .compare_state = replay}); }),
                mentions("run.replay", "--dump-state"));
}

} // namespace
} // namespace synced
