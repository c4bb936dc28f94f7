#include "games/playthrough.hpp"

#include <gmock/gmock.h>
#include <platformer/game.hpp>

namespace {

using namespace platformer;
using keel::GamepadButton;

/// Plays with a pad, watching the world as a player would watch the screen. Places are in tiles.
class Platformer : public testing::Test {
protected:
    static constexpr float TILE = 16;

    World& world() { return game->world(); }
    Entity fox() { return world().query<Entity, keel::With<Fox>>().single(); }
    Vec2 place_of(Entity entity) { return world().get<Transform2D>(entity)->position / TILE; }
    Vec2 here() { return place_of(fox()); }
    const keel::CharacterController2D& body() { return *world().get<keel::CharacterController2D>(fox()); }
    int hearts() { return world().get<Fox>(fox())->hearts; }
    const Progress& progress() { return world().resource<Journey>().now; }

    void step() { game->app().frame(2.0 / keel::TICKS_PER_SECOND); }

    void until(const std::function<bool()>& is_done, const std::function<void()>& act = [] {}) {
        for (int steps = 0; !is_done(); ++steps) {
            if (steps > 400)
                throw keel::Error("stuck in level " + std::to_string(progress().level) + " at " +
                                  keel::to_json(here()) + " with hearts: " + std::to_string(hearts()));
            act();
            step();
        }
    }

    void lean(float amount) { game->player().move_axis(keel::GamepadAxis::LeftX, amount); }
    void steer_to(float x) { lean(std::clamp(x - here().x, -1.0F, 1.0F)); }

    void jump(const std::function<void()>& steer) {
        until([&] { return body().on_ground; }, steer);
        game->player().press(GamepadButton::South);
        steer();
        step();
        until([&] { return body().on_ground; }, steer);
        game->player().release(GamepadButton::South);
        step();
    }
    void jump_to(float x) {
        jump([&] { steer_to(x); });
    }

    bool is_danger_ahead() {
        for (const Entity hazard : world().query<Entity, keel::With<Hazard>>()) {
            const Vec2 way = place_of(hazard) - here();
            if (way.x > 0 && way.x < 1.8F && std::abs(way.y - 0.5F) < 1) return true;
        }
        return false;
    }

    /// Rightwards, over whatever would hurt.
    void run_to(float x) {
        until([&] { return here().x > x - 0.3F; },
              [&] { body().on_ground&& is_danger_ahead() ? jump_to(x) : lean(1); });
    }

    /// Jumps on when it comes within reach, and rides until `is_there`.
    void take(const char* name, float reach, const std::function<bool(Vec2)>& is_there) {
        const Entity raft =
            keel::find_map_object(world(), *world().query<Entity, keel::With<Level>>().first(), name);
        lean(0);
        const auto is_near = [&] { return keel::distance(place_of(raft), here()) < reach; };
        until([&] { return !is_near(); });
        until(is_near);
        jump([&] { steer_to(place_of(raft).x); });
        EXPECT_EQ(body().ground, raft) << name;
        lean(0);
        until([&] { return is_there(here()); });
    }

    void pass_the_gate(float x) {
        run_to(x - 1);
        lean(1);
        const std::size_t level = progress().level;
        until(
            [&] { return progress().level != level || game->round().outcome != common::Outcome::Undecided; });
    }

    void reach_the_first_lantern() {
        run_to(34.5F);
        jump_to(39);
        run_to(42.5F);
        jump_to(45);
        run_to(48);
    }

    void cross_the_meadow() {
        reach_the_first_lantern();
        run_to(50.5F);
        jump_to(53.5F);
        run_to(63);
        take("ferry", 3.3F, [](Vec2 at) { return at.x > 73.5F; });
        jump_to(77);
        pass_the_gate(109);
    }

    void cross_the_woods() {
        run_to(9.5F);
        jump_to(12);
        run_to(18.5F);
        for (const float x : {22.0F, 24.5F, 28.0F, 30.5F, 34.0F}) jump_to(x);
        run_to(53.2F);
        take("lift", 5, [](Vec2 at) { return at.y > 10.7F; });
        run_to(59);
        jump_to(63);
        run_to(81.3F);
        jump_to(85);
        run_to(87);
        take("ferry", 4.4F, [](Vec2 at) { return at.x > 97; });
        jump_to(101);
        pass_the_gate(119);
    }

    void climb_the_peak() {
        run_to(19.5F);
        for (const float x : {23.0F, 25.5F, 29.0F, 31.5F, 36.0F}) jump_to(x);
        run_to(52);
        take("ferry", 3.3F, [](Vec2 at) { return at.x > 60; });
        jump_to(64);
        run_to(66);
        take("second ferry", 3.3F, [](Vec2 at) { return at.x > 73.2F; });
        jump_to(77);
        run_to(95.5F);
        for (const float x : {99.5F, 103.5F, 108.0F}) jump_to(x);
        pass_the_gate(127);
    }

    /// As if the player had quit, and come back another day.
    void start_again() {
        game.emplace("platformer", setup_game,
                     keel::AppConfig{.width = 80, .height = 45, .settings_folder = settings.path()});
    }
    bool can_continue() {
        return world().get<keel::Button>(world().resource<keel::Ui>().find("Continue"))->visible;
    }

    void SetUp() override { start_again(); }

    support::ScratchFolder settings;
    std::optional<support::Playthrough> game;
};

TEST_F(Platformer, AScriptedPlayerCrossesEveryLevelAndTheRunReplays) {
    game->choose("Play");
    cross_the_meadow();
    cross_the_woods();
    climb_the_peak();
    game->play_to_the_end([] {}, 1, 5);
    EXPECT_EQ(game->round().outcome, common::Outcome::Won);
    EXPECT_GT(progress().berries, 20);
    EXPECT_EQ(world().resource<common::SavedBest>()->score, progress().score);
    EXPECT_FALSE(can_continue());
    game->expect_replay_matches(8);
    game->expect_image_goes_on();
}

TEST_F(Platformer, ASavedGameGoesOnFromItsLanternAndReplaysWithoutItsFile) {
    EXPECT_FALSE(can_continue());
    game->choose("Play");
    reach_the_first_lantern();
    const Progress saved = world().resource<Journey>().checkpoint;
    ASSERT_GT(saved.berries, 0);
    const std::size_t objects_left = world().query<MapObject>().count();

    start_again();
    game->choose("Continue");
    until([&] { return here().x > 40; });
    EXPECT_NEAR(here().x, 47.5, 0.1);
    EXPECT_EQ(progress().score, saved.score);
    EXPECT_EQ(world().query<MapObject>().count(), objects_left);
    std::filesystem::remove(settings / "journey.json");
    game->expect_replay_matches();
}

TEST_F(Platformer, ASlotIsSavedFromThePauseMenuAndLoadedFromTheTitleAndThatReplays) {
    game->choose("Play");
    reach_the_first_lantern();
    game->player().tap(keel::Key::Escape);
    game->player().advance(2);
    game->choose("Save");
    game->choose("keel save 1");
    const std::uint64_t saved = world().state_hash();
    const std::vector<keel::SaveSlot> slots = world().resource<keel::SaveGames>().slots();
    ASSERT_EQ(slots.size(), 2U);
    EXPECT_EQ(slots[0].name + ", " + slots[1].name, "Slot 1, Autosave 1");
    EXPECT_THAT(slots[0].summary, testing::EndsWith(std::to_string(progress().berries) + " berries"));

    start_again();
    world().resource<keel::SaveGames>().load("Slot 1");
    game->app().frame(0);
    EXPECT_EQ(world().state_hash(), saved);

    start_again();
    game->choose("Load");
    game->choose("keel load 1");
    EXPECT_FALSE(world().resource<keel::Ui>().is_open(common::TITLE_MENU));
    run_to(50.5F);
    std::filesystem::remove_all(settings / "saves");
    game->expect_replay_matches(4);
}

TEST_F(Platformer, AStoredSaveLoadsAfterItsMapWasChanged) {
    const support::ScratchFolder patched;
    std::filesystem::copy(KEEL_SOURCE_DIR "/games/platformer/assets", patched.path(),
                          std::filesystem::copy_options::recursive);
    std::string map = support::read_file(patched / "meadow.tmx");
    const auto replace = [&](std::string_view from, std::string_view to) {
        map.replace(map.find(from), from.size(), to);
    };
    // A berry that the fox has eaten moves, one that it has not moves too, and a snail is added.
    replace(R"(<object id="12" gid="43" x="160")", R"(<object id="12" gid="43" x="96")");
    replace(
        R"(<object id="23" gid="43" x="848")",
        R"(<object id="900" gid="47" x="688" y="240" width="16" height="16"/><object id="23" gid="43" x="800")");
    support::write_file(patched / "meadow.tmx", map);
    // Slot 1, at the first lantern.
    support::write_file(settings / "saves/Slot_1_f2241ab813eebe56.save",
                        support::read_file(KEEL_SOURCE_DIR "/tests/games/lantern_fox.save"));

    const auto setup_patched = [&](keel::App& app) {
        keel::setup_assets(app, {.folder = patched.path()});
        setup_game(app);
    };
    game.emplace("platformer", setup_patched,
                 keel::AppConfig{.width = 80, .height = 45, .settings_folder = settings.path()});
    game->choose("Load");
    game->choose("keel load 1");
    const auto object = [&](int id) {
        return keel::find_map_object(world(), world().query<Entity, keel::With<Level>>().single(), id);
    };
    EXPECT_NEAR(here().x, 48, 1);
    EXPECT_EQ(progress().berries, 6);
    EXPECT_TRUE(world().get<Lantern>(object(progress().lantern))->is_lit);
    EXPECT_FALSE(world().is_alive(object(12)));
    EXPECT_EQ(place_of(object(23)).x, 50.5F);
    EXPECT_TRUE(world().has_component<Hazard>(object(900)));
    run_to(50.5F);
    game->expect_replay_matches();
}

TEST_F(Platformer, ASnailHurtsFromTheSideAndIsBeatenFromAbove) {
    game->choose("Play");
    run_to(26);
    const Entity snail = *world().query<Entity, keel::With<Hazard>>().first();
    const auto chase = [&] { steer_to(place_of(snail).x); };
    until([&] { return hearts() < MAX_HEARTS; }, chase);
    until([&] { return world().get<Fox>(fox())->stunned == 0; });

    const int score = progress().score;
    jump([&] { world().is_alive(snail) ? chase() : lean(0); });
    EXPECT_FALSE(world().is_alive(snail));
    EXPECT_GE(progress().score, score + 200);
    EXPECT_EQ(hearts(), MAX_HEARTS - 1);
}

TEST_F(Platformer, DownDropsThroughAPlank) {
    game->choose("Play");
    reach_the_first_lantern();
    run_to(50.5F);
    jump_to(53.5F);
    EXPECT_NEAR(here().y, 7, 0.1);
    game->player().press(GamepadButton::DpadDown);
    until([&] { return here().y < 6; });
    EXPECT_NEAR(here().x, 53.5, 0.5);
}

TEST_F(Platformer, FallingCostsHeartsUntilTheRoundIsLostAndTheNextStartsAtTheLantern) {
    game->choose("Play");
    reach_the_first_lantern();
    // It runs blindly at the snail and the pond.
    game->play_to_the_end([&] { lean(1); }, 30, 4);
    EXPECT_EQ(game->round().outcome, common::Outcome::Lost);
    EXPECT_EQ(hearts(), 0);

    lean(0);
    game->choose("Play again");
    EXPECT_EQ(hearts(), MAX_HEARTS);
    EXPECT_NEAR(here().x, 47.5, 0.1);
}

} // namespace
