#include "player.hpp"

namespace saving {
namespace {

using WholeWorld = Player;

enum class Stage { Title, Cave };
KEEL_REFLECT_ENUM(Stage, Title, Cave)

struct Bat {
    Entity prey{};
    int greetings = 0;
};
KEEL_REFLECT(Bat, prey, greetings)

struct Asleep {};

struct Screech {
    int coins = 0;
};
KEEL_REFLECT(Screech, coins)

void enter_cave(World& world, Assets& assets, Audio& audio) {
    const Entity floor = world.spawn(Transform2D{}, Collider2D{.shape = Box2{{900, 10}}});
    for (int index = 0; index < 5; ++index) {
        world.spawn(Transform2D{{3 * index, 40 * index + 20}}, RigidBody2D{}, Collider2D{.shape = Circle{8}},
                    Bat{floor}, StateScoped{Stage::Cave});
    }
    world.despawn(world.spawn());
    world.spawn(Asleep{}, Timer{.seconds = 0.5F, .despawns = true});
    world.spawn(tween(floor, &Transform2D::rotation, 0.2F, {.seconds = 2}));
    audio.play(assets.load<Sound>("hum"), {.loop = true});
}

/// With a little of every module that keeps state, and an event that crosses from one tick to the next.
void cave(World& world) {
    setup_physics_2d(world);
    setup_animation(world);
    setup_audio(world);
    setup_states(world, Stage::Title);
    world.resource<Assets>().add("hum", Sound(std::vector<float>(48'000), 48'000, 1));
    world.insert_resource(Purse{});
    on_enter(world, Stage::Title, [](EventWriter<ChangeState<Stage>> change) { change.emit({Stage::Cave}); });
    on_enter(world, Stage::Cave, enter_cave);
    world.system(Phase::PreUpdate, [](EventReader<Screech> screeches, Purse& purse) {
        for (const Screech& screech : screeches) purse.coins += screech.coins;
    });
    world.system(Phase::PreUpdate, [](Query<Bat, Added<Bat>> bats) {
        for (auto [bat] : bats) ++bat.greetings;
    });
    world.system(Phase::Update,
                 [](Random& dice, EventWriter<Screech> out) { out.emit({dice.integer(1, 100)}); });
}

TEST_F(WholeWorld, AnotherRunGoesOnFromASaveAsTheFirstDoes) {
    start(cave);
    play(20);
    save();
    const std::uint64_t saved = world().state_hash();
    play(40);
    const int coins_later = coins();
    load();
    EXPECT_EQ(world().state_hash(), saved);
    play(40);
    const std::uint64_t later = world().state_hash();
    EXPECT_EQ(coins(), coins_later);

    int enters = 0;
    start(cave, {}, {.seed = 9});
    for (const Stage stage : {Stage::Title, Stage::Cave}) on_enter(world(), stage, [&] { ++enters; });
    EXPECT_EQ(log_of([&] { load(); }), "");
    EXPECT_EQ(world().state_hash(), saved);
    EXPECT_EQ(world().tick_count(), 20U);
    EXPECT_EQ(world().query<Asleep>().count(), 1U);
    play(40);
    EXPECT_EQ(world().state_hash(), later);
    EXPECT_EQ(enters, 0);
    for (const auto [bat] : world().query<const Bat>()) EXPECT_EQ(bat.greetings, 1);
}

TEST_F(WholeWorld, ASystemThatAPatchAddsDoesNotMakeAnotherSeeEverythingAsNew) {
    start(cave);
    play(5);
    save();
    start([](World& game) {
        game.system(Phase::PreUpdate, [](Query<const Bat, Added<Bat>>) {});
        cave(game);
    });
    load();
    play(2);
    EXPECT_EQ(world().query_one<Bat>()->greetings, 1);
}

TEST_F(WholeWorld, ATickAndARenderSystemCanBothSaveAndLoad) {
    start(with_purse);
    app->system(Phase::Update, [](Purse& purse, SaveGames& games, const InputState& input) {
        if (++purse.coins == 3) games.save("tick");
        if (input.is_key_pressed(Key::L)) games.load("frame");
    });
    bool is_due = false;
    app->system(Phase::Render, [&](SaveGames& games) {
        if (!std::exchange(is_due, false)) return;
        games.save("frame");
        games.load("tick");
    });
    app->frame(5.0 / TICKS_PER_SECOND);
    is_due = true;
    app->pace().paused = true;
    play();
    EXPECT_EQ(coins(), 3);
    app->pace().paused = false;
    app->input().inject(KeyEvent{Key::L});
    play();
    EXPECT_EQ(coins(), 5);
}

TEST_F(WholeWorld, TicksAndFramesEachHearOfASaveALoadAndAFailureOnce) {
    start();
    std::map<Phase, std::string> heard;
    for (const Phase phase : {Phase::Update, Phase::Render}) {
        app->system(phase, [&, phase](EventReader<GameSaved> saved, EventReader<GameLoaded> loaded,
                                      EventReader<SaveFailed> failed) {
            heard[phase] += std::string(saved.size(), 's') + std::string(loaded.size(), 'l') +
                            std::string(failed.size(), 'f');
        });
    }
    save();
    play(3);
    app->pace().paused = true;
    load();
    play(3);
    app->pace().paused = false;
    play(3);
    EXPECT_THAT(refusal(SaveProblem::Missing, "other"), mentions("\"other\"", "nothing is saved"));
    play(3);
    EXPECT_EQ(heard[Phase::Update], "slf");
    EXPECT_EQ(heard[Phase::Render], "slf");
}

TEST_F(WholeWorld, WhatIsLocalStaysUnlessItsEntityIsAnother) {
    start([](World& game) {
        setup_text(game);
        game.spawn(Camera2D{.zoom = 2}, TextLabel{.text = "then"});
    });
    save();
    world().query_one<Camera2D>()->zoom = 3;
    world().query_one<TextLabel>()->text = "now";
    const Entity mark = world().spawn(Local{}, Transform2D{});
    world().ensure_resource<AudioVolumes>().master = 0.25F;
    load();
    EXPECT_EQ(world().query_one<Camera2D>()->zoom, 3);
    EXPECT_EQ(world().query_one<TextLabel>()->text, "then");
    EXPECT_TRUE(world().is_alive(mark));
    EXPECT_EQ(world().resource<AudioVolumes>().master, 0.25F);

    start([](World& game) {
        setup_text(game);
        game.spawn(Camera2D{.zoom = 7});
    });
    load();
    EXPECT_EQ(world().query_one<Camera2D>()->zoom, 2);
}

TEST_F(WholeWorld, LocalEntitiesOfAStateThatALoadLeavesGo) {
    start(cave);
    play(3);
    save();
    start(cave);
    const Entity of_title = world().spawn(Local{}, StateScoped{Stage::Title});
    const Entity of_cave = world().spawn(Local{}, StateScoped{Stage::Cave});
    load();
    EXPECT_FALSE(world().is_alive(of_title));
    EXPECT_TRUE(world().is_alive(of_cave));
}

TEST_F(WholeWorld, TheMusicThatATickChosePlaysAgain) {
    save_sound(Sound(std::vector<float>(4800, 0.5F), 48'000, 1), assets / "tune.wav");
    const auto with_sound = [](World& game) { setup_audio(game, {.output = AudioOutput::Memory}); };
    start(with_sound);
    app->system(Phase::Update,
                [](Audio& audio, Assets& files) { audio.play_music(files.load<Music>("tune.wav")); });
    play();
    save();
    start(with_sound);
    load();
    play(60);
    EXPECT_GT(world().resource<Audio>().take_recording().samples().back(), 0.2F);
}

struct Secret {
    int value = 0;
};

TEST_F(WholeWorld, AComponentThatCannotBeSavedIsNamedAndTheOldSaveStays) {
    start(with_purse);
    coins() = 4;
    save();
    world().spawn(Secret{});
    EXPECT_THAT(log_of([&] { save(); }), mentions("Secret", "KEEL_REFLECT"));
    app->frame(0);
    ASSERT_EQ(failures.size(), 1U);
    EXPECT_EQ(failures[0].problem, SaveProblem::Unfit);
    coins() = 0;
    load();
    EXPECT_EQ(coins(), 4);
}

TEST_F(WholeWorld, AnUnreadEventThatCannotBeSavedGetsOneWarning) {
    start();
    app->system(Phase::PreUpdate, [](EventReader<Secret>) {});
    app->system(Phase::Update, [](EventWriter<Secret> out) { out.emit({}); });
    play();
    EXPECT_THAT(log_of([&] { save(); }), mentions("unread", "Secret"));
    EXPECT_EQ(log_of([&] { save(); }), "");
    EXPECT_EQ(saves->slots().size(), 1U);
}

void quick_keys(World& world) {
    cave(world);
    world.system(Phase::Update, [](SaveGames& games, const InputState& input) {
        if (input.is_key_pressed(Key::S)) games.save("quick");
        if (input.is_key_pressed(Key::L)) games.load("slot");
    });
}

TEST_F(WholeWorld, ARecordingCarriesWhatItLoadsAndItsReplayWritesNothing) {
    start(quick_keys, {}, {.seed = 5});
    play(25);
    save();
    start(quick_keys, {}, {.record = assets / "run.replay"});
    for (const Key key : {Key::S, Key::L}) {
        play(4);
        GameTester(*app).tap(key);
    }
    play(9);
    const std::uint64_t hash = world().state_hash();
    EXPECT_GT(world().tick_count(), 30U);
    app.reset();
    std::filesystem::remove_all(settings / "saves");

    for (const int sync_test : {0, 3}) {
        start(quick_keys, {}, {.replay = assets / "run.replay", .sync_test = sync_test});
        log_of([&] { EXPECT_EQ(app->run(), 0); });
        EXPECT_EQ(world().state_hash(), hash);
        app.reset();
        EXPECT_THAT(files(), testing::IsEmpty());
    }
}

TEST_F(WholeWorld, ARepeatedTickSavesNothingAndUnconfirmedTicksRefuseALoad) {
    start(with_purse);
    int saved = 0;
    app->system(Phase::Update, [](SaveGames& games, Purse& purse) {
        if (++purse.coins == 2) games.save("slot");
    });
    app->system(Phase::Render,
                [&](EventReader<GameSaved> heard) { saved += static_cast<int>(heard.size()); });
    Rollback rollback(*app);
    const std::uint64_t first = rollback.predict({});
    rollback.predict({});
    app->frame(0);
    rollback.correct(first, {});
    rollback.catch_up();
    app->frame(0);
    app->frame(0);
    EXPECT_EQ(saved, 1);
    refusal(SaveProblem::Online);
}

TEST_F(WholeWorld, TheStoredSaveAndRecordingOfEachFormatOpen) {
    const std::filesystem::path stored = KEEL_SOURCE_DIR "/tests/saves";
    start(quick_keys, {}, {.replay = stored / "version6.replay"});
    EXPECT_THAT(log_of([&] { EXPECT_EQ(app->run(), 0); }), mentions("the hashes match"));

    start(cave);
    save();
    const std::filesystem::path file = files().at(0);
    write_file(file, read_file(stored / "version1.save"));
    load();
    EXPECT_EQ(world().tick_count(), 25U);
    EXPECT_EQ(world().resource<State<Stage>>().current(), Stage::Cave);
    EXPECT_EQ(world().query<Bat>().count(), 5U);
    EXPECT_EQ(coins(), 1245);
}

} // namespace
} // namespace saving
