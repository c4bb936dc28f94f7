// The test stands in for `keel run`. tests/cli has the two together.
#ifdef __linux__

#include "app/resume.hpp"
#include "player.hpp"

namespace saving {
namespace {

struct Runner {
    float speed = 1;
    int steps = 0;
};
KEEL_REFLECT(Runner, speed, steps)

class Resume : public testing::Test {
protected:
    Resume() { setenv(resume::FOLDER_VARIABLE, folder.path().c_str(), 1); }
    ~Resume() override { unsetenv(resume::FOLDER_VARIABLE); }

    /// Returns the log of the new game's first frame.
    std::string rebuild(const std::function<void(World&)>& setup) {
        if (app && !exists(folder / resume::AFRESH)) {
            write_file(folder / resume::ASKED, "");
            while (!exists(folder / resume::STATE)) app->frame(0);
        }
        std::filesystem::remove(folder / resume::AFRESH);
        app.reset();
        app.emplace(AppConfig{.headless = true, .draw = false}, 0, nullptr);
        app->system(Phase::Update, [](Query<Runner> runners) {
            for (auto [runner] : runners) ++runner.steps;
        });
        setup(*app);
        return log_of([&] { app->frame(0); });
    }
    static void one_runner(World& world) { world.spawn(Runner{}); }
    void play(int ticks) { GameTester(*app).advance(ticks); }
    const Runner& runner() { return *app->world().query_one<Runner>(); }

    ScratchFolder folder;
    std::optional<App> app;
};

TEST_F(Resume, PlayGoesOnAndEditsToTheSetUpTakeEffect) {
    const auto game = [&](float speed, bool is_named) {
        return [=, this](World& world) {
            const Entity entity = world.spawn(Runner{speed});
            if (is_named) world.add_component(entity, Name{"Ann"});
            world.insert_resource(Purse{static_cast<int>(speed)});
            world.spawn(Local{}, Camera2D{});
            dev_tools(*app);
        };
    };
    EXPECT_EQ(rebuild(game(1, false)), "");
    play(5);
    app->world().query_one<Camera2D>()->zoom = 4;
    dev_tools(*app).set_open(panels::PROFILER);
    app->pace().paused = true;
    EXPECT_THAT(rebuild(game(2, true)), mentions("resumed at tick 5", "F8"));
    EXPECT_EQ(runner().steps, 5);
    EXPECT_EQ(runner().speed, 2);
    EXPECT_EQ(app->world().resource<Purse>().coins, 2);
    EXPECT_EQ(app->world().query_one<Name>()->text, "Ann");
    EXPECT_EQ(app->world().query_one<Camera2D>()->zoom, 4);
    EXPECT_TRUE(dev_tools(*app).is_open(panels::PROFILER) && app->pace().paused);

    rebuild(game(3, false));
    EXPECT_EQ(runner().steps, 5);
    EXPECT_EQ(app->world().query_one<Name>(), nullptr);
}

TEST_F(Resume, APauseMenuStaysOpenAndStillEndsThePause) {
    const auto game = [](World& world) {
        one_runner(world);
        setup_ui(world);
        spawn_menu(world, {.id = "pause", .pauses = true}, {Button{"Resume"}});
    };
    rebuild(game);
    play(5);
    app->world().resource<Ui>().open("pause");
    app->frame(0);
    rebuild(game);
    play(5);
    EXPECT_EQ(runner().steps, 5);
    GameTester(*app).tap(Key::Escape);
    play(5);
    EXPECT_GT(runner().steps, 5);
}

TEST_F(Resume, SpawnsThatChangePlacesStartAfresh) {
    rebuild([](World& world) {
        one_runner(world);
        world.spawn(Purse{});
    });
    EXPECT_THAT(rebuild([](World& world) {
                    world.spawn(Purse{});
                    one_runner(world);
                }),
                mentions("afresh", "in another order"));
}

TEST_F(Resume, OneKeyStartsAfresh) {
    rebuild(one_runner);
    play(5);
    app->input().inject(KeyEvent{Key::F8});
    EXPECT_TRUE(exists(folder / resume::AFRESH));
    EXPECT_EQ(rebuild(one_runner), "");
    EXPECT_EQ(runner().steps, 0);
}

struct Unlisted {
    int value = 0;
};

TEST_F(Resume, AWorldThatCannotBeCarriedOverSaysWhy) {
    const auto expect_afresh = [&](const std::function<void(World&)>& setup, const char* cause) {
        EXPECT_THAT(rebuild(setup), mentions("starting afresh", cause));
        EXPECT_EQ(runner().steps, 0);
        play(2);
    };
    rebuild(one_runner);
    app->world().spawn(Unlisted{});
    expect_afresh(one_runner, "Unlisted");

    app->world().spawn(Sprite{app->assets().add("noise", Texture{})});
    app->world().register_component<Sprite>();
    expect_afresh(
        [](World& world) {
            one_runner(world);
            world.register_component<Sprite>();
        },
        "\"noise\"");

    rebuild([](World& world) {
        one_runner(world);
        world.system(Phase::Update, [](const Unlisted&) {});
    });
    play(1);
    expect_afresh(one_runner, "the new code failed on it");
    expect_afresh(
        [](World& world) {
            one_runner(world);
            one_runner(world);
        },
        "spawns other entities");
}

} // namespace
} // namespace saving

#endif
