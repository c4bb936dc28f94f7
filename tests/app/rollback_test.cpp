#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/keel.hpp>

namespace rolled {

using keel::App;
using keel::Entity;
using keel::Key;
using keel::Phase;
using keel::Query;
using keel::TickInput;
using keel::World;
using support::mentions;
using testing::ElementsAre;
using testing::IsEmpty;

struct Shot {
    int player = 0;
    float x = 0;
};
KEEL_REFLECT(Shot, player, x)

struct Hero {
    int player = 0;
    float x = 0;
};
KEEL_REFLECT(Hero, player, x)

enum class Stage { Day, Night };
KEEL_REFLECT_ENUM(Stage, Day, Night)

namespace {

TickInput keys(int player, std::vector<keel::KeyEvent> events) {
    TickInput input{std::vector<keel::PlayerInput>(static_cast<std::size_t>(player) + 1)};
    for (const keel::KeyEvent& event : events) input.players.back().device_events.push_back({event});
    return input;
}

TickInput tap(int player, Key key) {
    return keys(player, {{key}, {key, keel::Action::Release}});
}

/// Two heroes. D walks, Space shoots and N turns day to night.
struct Duel {
    explicit Duel(keel::AppConfig config = {})
        : app([&] {
              config.headless = true;
              config.draw = false;
              return config;
          }()) {
        keel::setup_states(app, Stage::Day);
        world.spawn(Hero{0});
        world.spawn(Hero{1});
        world.flush();
        app.system(Phase::Update,
                   [](Query<Hero> heroes, const keel::Input& input, keel::EventWriter<Shot> shots,
                      keel::EventWriter<keel::ChangeState<Stage>> changes) {
                       for (auto [hero] : heroes) {
                           const keel::InputState& state = input.state_of(hero.player);
                           if (state.is_key_down(Key::D)) hero.x += 0.25F;
                           if (state.is_key_pressed(Key::Space)) shots.emit({hero.player, hero.x});
                           if (state.is_key_pressed(Key::N)) changes.emit({Stage::Night});
                       }
                   });
    }

    void on_shot(std::function<void(const Shot&)> effect) {
        app.system(Phase::PostUpdate, [effect = std::move(effect)](keel::EventReader<Shot> shots) {
            for (const Shot& shot : shots) effect(shot);
        });
    }

    App app;
    World& world = app.world();
};

/// Shots become bodies in both solvers, which tween, time out and bounce.
void add_debris(Duel& duel) {
    keel::setup_physics_2d(duel.app);
    keel::setup_physics_3d(duel.app);
    keel::setup_animation(duel.app);
    duel.world.spawn(keel::Transform2D{{0, -20}}, keel::Collider2D{.shape = keel::Box2{{2000, 20}}});
    duel.world.spawn(keel::Transform3D{{0, -1, 0}}, keel::Collider3D{.shape = keel::Box3{{50, 1, 50}}});
    duel.world.flush();
    duel.app.system(Phase::PostUpdate, [](World& world, keel::EventReader<Shot> shots, keel::Random& random) {
        for (const Shot& shot : shots) {
            const float slip = random.uniform();
            const keel::StateScoped scope{world.resource<keel::State<Stage>>().current()};
            const Entity flat = world.spawn(keel::Transform2D{{shot.x + slip, 30}}, keel::RigidBody2D{},
                                            keel::Collider2D{}, keel::Sprite{}, scope);
            world.spawn(keel::Transform3D{{slip, 1, 0}}, keel::RigidBody3D{}, keel::Collider3D{}, scope);
            world.spawn(keel::tween(flat, &keel::Sprite::color, keel::Color{1, 0, 0}, {.seconds = 0.2F}));
        }
    });
}

TickInput random_input(keel::Random& random) {
    TickInput input{std::vector<keel::PlayerInput>(2)};
    for (keel::PlayerInput& player : input.players) {
        if (!random.chance(0.4F)) continue;
        const Key key = random.chance(0.03F) ? Key::N : random.chance(0.6F) ? Key::Space : Key::D;
        player.device_events.push_back(
            {keel::KeyEvent{key, random.chance(0.6F) ? keel::Action::Press : keel::Action::Release}});
    }
    return input;
}

class RandomRollbacks : public testing::TestWithParam<std::uint64_t> {};

TEST_P(RandomRollbacks, AgreeWithAStraightRunInHashesConfirmedEventsAndTheRecording) {
    const support::ScratchFolder folder;
    keel::Random random{GetParam()};
    std::vector<TickInput> truth(240);
    for (TickInput& input : truth) input = random_input(random);
    const auto listen = [](Duel& duel, std::vector<float>& heard) {
        add_debris(duel);
        duel.app.system(Phase::Render, [&heard](keel::ConfirmedEventReader<Shot> shots) {
            for (const Shot& shot : shots) heard.push_back(shot.x + static_cast<float>(1000 * shot.player));
        });
    };
    std::vector<float> straight_shots;
    std::vector<float> confirmed_shots;
    {
        const int interval = GetParam() % 2 == 0 ? 1 : 7;
        Duel straight({.record = folder / "straight.replay", .hash_interval = interval});
        listen(straight, straight_shots);
        for (const TickInput& input : truth) straight.app.simulation().tick(input);
        straight.app.frame(0);

        Duel guessing({.record = folder / "guessing.replay", .hash_interval = interval});
        listen(guessing, confirmed_shots);
        keel::Rollback rollback(guessing.app);
        const auto settle = [&](std::uint64_t until) {
            for (std::uint64_t step = rollback.confirmed() + 1; step <= until; ++step)
                rollback.correct(step, truth[static_cast<std::size_t>(step) - 1]);
            rollback.confirm(until);
        };
        for (const TickInput& input : truth) {
            const std::uint64_t now = rollback.predict(random.chance(0.5F) ? input : random_input(random));
            const auto some_step = [&] { return now - random.bits() % (now - rollback.confirmed()); };
            if (random.chance(0.2F)) rollback.correct(some_step(), random_input(random));
            if (random.chance(0.25F)) settle(some_step());
            if (random.chance(0.7F)) guessing.app.frame(0);
        }
        settle(truth.size());
        guessing.app.frame(0);
        EXPECT_EQ(guessing.world.state_hash(), straight.world.state_hash());
    }
    EXPECT_GT(straight_shots.size(), 20U);
    EXPECT_EQ(confirmed_shots, straight_shots);
    EXPECT_TRUE(support::read_file(folder / "guessing.replay") ==
                support::read_file(folder / "straight.replay"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomRollbacks, testing::Range<std::uint64_t>(1, 7));

class Rollbacks : public testing::Test, public Duel {
public:
    void idle(int ticks) {
        for (; ticks > 0; --ticks) {
            rollback.predict({});
            app.frame(0);
        }
    }
    void correct(std::uint64_t step, const TickInput& input) {
        rollback.correct(step, input);
        rollback.catch_up();
        app.frame(0);
    }

    keel::Rollback rollback{app};
};

TEST_F(Rollbacks, ARenderSystemHearsOfEachEventOnceEvenIfItHasMovedOrIsLate) {
    std::vector<int> heard;
    std::vector<int> confirmed;
    app.system(Phase::Render, [&](keel::EventReader<Shot> shots, keel::ConfirmedEventReader<Shot> sure) {
        for (const Shot& shot : shots) heard.push_back(shot.player);
        for (const Shot& shot : sure) confirmed.push_back(shot.player);
    });
    idle(2);
    rollback.predict(tap(1, Key::Space));
    idle(2);
    correct(1, keys(1, {{Key::D}}));
    EXPECT_THAT(heard, ElementsAre(1));
    correct(3, tap(0, Key::Space));
    correct(3, tap(1, Key::Space));
    correct(3, tap(0, Key::Space));
    EXPECT_THAT(heard, ElementsAre(1, 0));
    EXPECT_THAT(confirmed, IsEmpty());
    rollback.confirm(3);
    app.frame(0);
    EXPECT_THAT(confirmed, ElementsAre(0));
    EXPECT_THAT(support::error_of([&] { rollback.correct(3, {}); }), mentions("step 3", "confirmed"));
    EXPECT_THAT(support::error_of([&] { app.frame(keel::FIXED_DT); }), mentions("unconfirmed", "set_driver"));
}

TEST_F(Rollbacks, RepeatNoLogLineFileWriteBurstInjectionOrPause) {
    const support::ScratchFolder folder;
    const keel::Particles2D& particles = keel::setup_particles_2d(app);
    on_shot([&](const Shot& shot) {
        keel::log_info("bang " + std::to_string(shot.player));
        keel::write_file_atomically(folder / std::to_string(shot.player), "saved");
        world.emit(keel::ParticleBurst2D{.position = {shot.x, 0}, .count = 10});
        app.input().inject(Shot{});
        app.pace().paused = true;
    });
    EXPECT_EQ(support::log_of([&] {
                  rollback.predict({});
                  rollback.predict(tap(0, Key::Space));
                  idle(1);
              }),
              "keel: bang 0\n");
    std::filesystem::remove(folder / "0");
    app.pace().paused = false;

    EXPECT_EQ(support::log_of([&] { correct(1, keys(0, {{Key::D}})); }), "");
    EXPECT_FALSE(std::filesystem::exists(folder / "0"));
    EXPECT_EQ(particles.count(), 10U);
    EXPECT_FALSE(app.pace().paused);
    EXPECT_EQ(app.simulation().take_input().players.at(0).game_events.size(), 1U);

    // What a correction brings is new.
    EXPECT_EQ(support::log_of([&] { correct(3, tap(1, Key::Space)); }), "keel: bang 1\n");
    EXPECT_TRUE(std::filesystem::exists(folder / "1"));
    EXPECT_EQ(particles.count(), 20U);
}

TEST_F(Rollbacks, AMenuThatATickOpenedGoesWithItsCauseAndStaysShutOnceDismissed) {
    keel::Ui& ui = keel::setup_ui(app);
    keel::spawn_menu(app, {.id = "shot"}, {keel::Button{"OK"}});
    keel::spawn_menu(app, {.id = "own"}, {keel::Button{"Back"}});
    on_shot([&](const Shot&) { ui.open("shot"); });
    idle(1);
    ui.open("own");
    rollback.predict(tap(0, Key::Space));
    idle(1);
    EXPECT_TRUE(ui.is_open("shot"));
    correct(2, {});
    EXPECT_FALSE(ui.is_open("shot"));
    correct(2, tap(0, Key::Space));
    EXPECT_TRUE(ui.is_open("shot"));
    ui.close();
    correct(1, keys(0, {{Key::D}}));
    EXPECT_FALSE(ui.is_open("shot"));
    EXPECT_TRUE(ui.is_open("own"));
}

TEST_F(Rollbacks, ALocalChildOutlivesARollbackOfItsParentButNotItsUndoing) {
    Entity bullet;
    on_shot([&](const Shot&) { bullet = world.spawn(keel::Transform2D{{5, 0}}); });
    rollback.predict({});
    rollback.predict(tap(0, Key::Space));
    const Entity trail = world.spawn(keel::Local{}, keel::Transform2D{{1, 0}}, keel::Parent{bullet});
    idle(1);
    correct(1, keys(0, {{Key::D}}));
    EXPECT_THAT(keel::children_of(world, bullet), ElementsAre(trail));
    EXPECT_EQ(keel::world_matrix(world, trail)[3].x, 6);
    correct(2, {});
    EXPECT_FALSE(world.is_alive(trail));
}

TEST_F(Rollbacks, ALocalEntityGoesWithItsStateButNotAgainWhenThatChangeIsRepeated) {
    idle(1);
    rollback.predict(tap(0, Key::N));
    idle(1);
    const Entity first = world.spawn(keel::Local{}, keel::StateScoped{Stage::Night});
    rollback.predict(tap(0, Key::N));
    idle(1);
    EXPECT_FALSE(world.is_alive(first));
    const Entity second = world.spawn(keel::Local{}, keel::StateScoped{Stage::Night});
    idle(1);
    correct(1, keys(0, {{Key::D}}));
    EXPECT_TRUE(world.is_alive(second));
}

TEST(Menus, TakeNoIdsOfTheSimulationAndTheEnginesOwnAreInNoScene) {
    const support::ScratchFolder folder;
    Duel plain;
    Duel with_menus;
    keel::setup_audio(plain.app);
    keel::setup_audio(with_menus.app);
    keel::setup_settings_menu(with_menus.app);
    keel::spawn_menu(with_menus.app, {.id = "pause"}, {keel::Button{"Resume"}});
    for (Duel* duel : {&plain, &with_menus}) {
        duel->world.spawn(Hero{});
        duel->app.frame(keel::FIXED_DT);
    }
    EXPECT_EQ(with_menus.world.state_hash(), plain.world.state_hash());
    EXPECT_THAT(keel::save_scene(with_menus.app, folder / "all.json").left_out,
                ElementsAre(mentions("State<")));
    EXPECT_THAT(support::read_file(folder / "all.json"),
                testing::AllOf(mentions("Resume"), testing::Not(mentions("Settings"))));
}

TEST(LocalEntities, AreNothingToPhysicsEvenOutsideATick) {
    Duel duel;
    keel::Physics2D& physics = keel::setup_physics_2d(duel.app);
    duel.world.spawn(keel::Local{}, keel::Transform2D{}, keel::RigidBody2D{}, keel::Collider2D{},
                     keel::Joint2D{});
    const Entity wall = duel.world.spawn(keel::Transform2D{{200, 0}}, keel::Collider2D{});
    duel.world.flush();
    physics.sync();
    EXPECT_EQ(physics.raycast_closest({-200, 0}, {400, 0}).value().entity, wall);
}

TEST(Checkpoints, AJumpCatchesUpWithTheKeysThatAreHeldNow) {
    Duel duel;
    keel::GameTester tester(duel.app);
    tester.press(Key::D);
    tester.advance(4);
    const keel::Checkpoint walking = duel.app.simulation().checkpoint();
    tester.release(Key::D);
    tester.advance(4);
    const keel::Checkpoint standing = duel.app.simulation().checkpoint();

    duel.app.simulation().jump(walking);
    tester.advance(4);
    EXPECT_EQ(duel.world.query_one<Hero>()->x, 1);
    tester.press(Key::D);
    tester.press(Key::Space);
    tester.advance();
    duel.app.simulation().jump(standing);
    duel.on_shot([](const Shot&) { ADD_FAILURE() << "a key that was held all along counted as pressed"; });
    tester.advance(4);
    EXPECT_EQ(duel.world.query_one<Hero>()->x, 2);
}

TEST(Checkpoints, WorldsThatLoadOneImageGoOnAlikeWithPhysicsAndHeldKeys) {
    keel::Random random{9};
    std::array<Duel, 3> duels;
    for (Duel& duel : duels) add_debris(duel);
    auto& [host, fresh, used] = duels;
    for (int tick = 0; tick < 90; ++tick) {
        host.app.simulation().tick(random_input(random));
        used.app.simulation().tick(random_input(random));
    }
    host.app.simulation().tick(keys(1, {{Key::D}}));
    const std::string image = keel::save_world_image(host.world);
    for (Duel& duel : duels) keel::load_world_image(duel.world, image);
    EXPECT_TRUE(fresh.app.input().state_of(1).is_key_down(Key::D));
    for (int tick = 0; tick < 90; ++tick) {
        const TickInput input = random_input(random);
        for (Duel& duel : duels) duel.app.simulation().tick(input);
        ASSERT_EQ(fresh.world.state_hash(), host.world.state_hash()) << tick;
        ASSERT_EQ(used.world.state_hash(), host.world.state_hash()) << tick;
    }
}

TEST(Recordings, AVersion3FileWithTwoPlayersPlays) {
    Duel duel({.replay = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/app/version3.replay"});
    EXPECT_THAT(support::log_of([&] { duel.app.run(); }), mentions("the hashes match, up to tick 4"));
    std::vector<float> places;
    for (const auto [hero] : duel.world.query<const Hero>()) places.push_back(hero.x);
    EXPECT_THAT(places, ElementsAre(0.25F, 1));
}

TEST(Recordings, AVersion4FilePlays) {
    Duel duel({.replay = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/app/version4.replay"});
    EXPECT_THAT(support::log_of([&] { duel.app.run(); }), mentions("the hashes match, up to tick 4"));
}

TEST(Recordings, AnOlderFileIsCheckedWhileItIsRecordedAgainInThePresentVersion) {
    const support::ScratchFolder folder;
    const std::filesystem::path older = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/app/version3.replay";
    const auto log_of_playing = [](const keel::AppConfig& config, float head_start) {
        Duel duel(config);
        for (auto [hero] : duel.world.query<Hero>()) hero.x += head_start;
        return support::log_of([&] { duel.app.run(); });
    };
    const std::filesystem::path newer = folder / "newer.replay";
    EXPECT_THAT(log_of_playing({.record = newer, .replay = older}, 0), mentions("match, up to tick 4"));
    EXPECT_THAT(support::read_file(newer), testing::StartsWith("keel-replay 6"));
    EXPECT_THAT(log_of_playing({.replay = newer}, 0), mentions("match, up to tick 4"));
    for (const std::filesystem::path& file : {older, newer})
        EXPECT_THAT(log_of_playing({.replay = file}, 1), mentions("differs at tick 1"));
}

} // namespace
} // namespace rolled
