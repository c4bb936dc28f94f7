#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/virtual_pad.hpp"

#include <keel/actions/actions.hpp>
#include <keel/app/app.hpp>
#include <keel/assets/json.hpp>

namespace {

using keel::Action;
using keel::Control;
using keel::GamepadAxis;
using keel::GamepadAxisEvent;
using keel::GamepadButton;
using keel::GamepadButtonEvent;
using keel::GamepadTilt;
using keel::Key;
using keel::KeyEvent;
using keel::Phase;
using testing::ElementsAre;
using testing::IsEmpty;
using Controls = std::vector<Control>;
using namespace support;

keel::ActionOptions layout(std::size_t players) {
    keel::ActionOptions options{
        .players = {{{"jump", {Key::Space, GamepadButton::South}},
                     {"left", {Key::A, GamepadTilt::LeftStickLeft}},
                     {"right", {Key::D, GamepadTilt::LeftStickRight}},
                     {"down", {Key::S, keel::MouseWheel::Down}},
                     {"up", {Key::W, keel::MouseButton::Right}}}},
        .axes = {{"x", {"left", "right"}}, {"y", {"down", "up"}}},
    };
    options.players.resize(players, {{"jump", {Key::Up, GamepadButton::South}}});
    return options;
}

struct Edges {
    int presses = 0;
    int releases = 0;
    std::size_t key_events = 0;
};

struct Game {
    explicit Game(const std::filesystem::path& settings = {}, std::size_t players = 1)
        : app({.headless = true, .settings_folder = settings}),
          rebinder(keel::setup_actions(app, layout(players))) {
        watch(Phase::Update, ticks);
        watch(Phase::Render, frames);
        app.system(Phase::Update,
                   [this](const keel::Actions& actions, keel::EventReader<keel::Rebound> events) {
                       simulated = actions;
                       rebounds.insert(rebounds.end(), events.begin(), events.end());
                   });
    }

    void watch(Phase phase, Edges& edges) {
        app.system(phase, [&edges](const keel::Actions& actions, keel::EventReader<KeyEvent> keys) {
            edges.presses += actions.is_pressed("jump") ? 1 : 0;
            edges.releases += actions.is_released("jump") ? 1 : 0;
            edges.key_events += keys.size();
        });
    }

    /// What the simulation sees in the tick after these.
    const keel::Actions& tick(const std::vector<keel::DeviceEvent>& events = {}) {
        for (const keel::DeviceEvent& event : events) app.input().inject(event);
        app.frame(1.0 / 60);
        return *simulated;
    }

    const Controls& jump(int player = 0) const { return rebinder.bindings(player).at("jump"); }

    keel::App app;
    keel::Rebinder& rebinder;
    Edges ticks;
    Edges frames;
    std::optional<keel::Actions> simulated;
    std::vector<keel::Rebound> rebounds;
};

GamepadAxisEvent stick(float x) {
    return {0, GamepadAxis::LeftX, x};
}

TEST(Actions, EachPressIsSeenOnceByTicksAndOnceByFramesAtAnyRate) {
    for (const double rate : {30.0, 59.94, 144.0, 240.0}) {
        Game game;
        for (int frame = 0; frame < 1000; ++frame) {
            const Action action = frame % 10 == 0 ? Action::Press : Action::Release;
            if (frame % 5 == 0 && frame % 20 < 10) game.app.input().inject(KeyEvent{Key::Space, action});
            if (frame % 5 == 0 && frame % 20 >= 10)
                game.app.input().inject(GamepadButtonEvent{2, GamepadButton::South, action});
            game.app.frame(1 / rate);
        }
        EXPECT_THAT(
            (std::array{game.ticks.presses, game.ticks.releases, game.frames.presses, game.frames.releases}),
            testing::Each(100))
            << rate;
    }
}

TEST(Actions, TwoControlsHeldTogetherAreOnePress) {
    Game game;
    game.tick({KeyEvent{Key::Space}});
    game.tick({GamepadButtonEvent{}});
    EXPECT_TRUE(game.tick({KeyEvent{Key::Space, Action::Release}}).is_down("jump"));
    EXPECT_FALSE(game.tick({keel::GamepadConnectionEvent{0, false}}).is_down("jump"));
    EXPECT_EQ(game.ticks.presses, 1);
    EXPECT_EQ(game.ticks.releases, 1);
}

TEST(Actions, ATapAFlickAndAWheelNotchBetweenTicksShowBothEdges) {
    Game game;
    const keel::Actions& actions = game.tick({KeyEvent{Key::Space}, KeyEvent{Key::Space, Action::Release},
                                              stick(-1), stick(0), keel::MouseScrollEvent{{0, -1}}});
    for (const char* name : {"jump", "left", "down"})
        EXPECT_TRUE(actions.is_pressed(name) && actions.is_released(name) && !actions.is_down(name)) << name;
    EXPECT_FALSE(actions.is_pressed("right") || game.tick().is_pressed("down"));
}

TEST(Actions, AStickIsAnalogueAndItsTremblingIsOnePress) {
    Game game;
    EXPECT_EQ(game.tick({stick(-0.25F)}).axis("x"), -0.25F);
    EXPECT_FALSE(game.simulated->is_down("left"));
    EXPECT_TRUE(game.tick({stick(-0.51F)}).is_pressed("left"));
    for (const float x : {-0.45F, -0.55F})
        EXPECT_TRUE(game.tick({stick(x)}).is_down("left") && !game.simulated->is_pressed("left"));
    EXPECT_TRUE(game.tick({stick(1)}).is_released("left") && game.simulated->is_pressed("right"));
    EXPECT_EQ(game.tick({KeyEvent{Key::A}}).axis("x"), 0);
}

TEST(Actions, ADiagonalIsNoFasterThanAStraightLine) {
    Game game;
    const keel::Vec2 move =
        game.tick({KeyEvent{Key::A}, keel::MouseButtonEvent{keel::MouseButton::Right}}).vector("x", "y");
    EXPECT_NEAR(move.x, -std::sqrt(0.5), 1e-6);
    EXPECT_NEAR(move.y, std::sqrt(0.5), 1e-6);
}

TEST(Actions, EachPlayerHasTheirOwnKeysAndPad) {
    Game game({}, 2);
    const keel::Actions& actions = game.tick({GamepadButtonEvent{1}, stick(1)});
    EXPECT_TRUE(actions.is_down("jump", 1) && !actions.is_down("jump", 0));
    EXPECT_EQ(actions.axis("x", 0), 1);
    EXPECT_EQ(actions.axis("x", 1), 0);
    EXPECT_TRUE(
        game.tick({GamepadButtonEvent{1, GamepadButton::South, Action::Release}, KeyEvent{Key::Space}})
            .is_released("jump", 1));
}

TEST(Actions, TheyKnowWhichPadThePlayerLastUsed) {
    Game game;
    EXPECT_EQ(game.tick({keel::GamepadConnectionEvent{0}, keel::GamepadConnectionEvent{2}}).gamepad(),
              std::nullopt);
    EXPECT_EQ(game.tick({GamepadButtonEvent{2}}).gamepad(), 2);
    EXPECT_EQ(game.tick({stick(0.2F)}).gamepad(), 2);
    EXPECT_EQ(game.tick({KeyEvent{Key::W}}).gamepad(), std::nullopt);
    EXPECT_EQ(game.tick({stick(1)}).gamepad(), 0);
    EXPECT_EQ(game.tick({keel::GamepadConnectionEvent{0, false}}).gamepad(), std::nullopt);
}

TEST(Actions, PressesInAPauseReachOnlyRenderSystems) {
    Game game;
    game.tick();
    game.app.pace().paused = true;
    game.tick({KeyEvent{Key::Space}, stick(1)});
    game.app.pace().paused = false;
    const keel::Actions& actions = game.tick();
    EXPECT_TRUE(actions.is_down("jump") && actions.is_down("right"));
    EXPECT_FALSE(actions.is_pressed("jump") || actions.is_pressed("right"));
    EXPECT_EQ(game.frames.presses, 1);
}

TEST(Actions, MisuseIsNamed) {
    Game game;
    EXPECT_THAT(error_of([&] { game.tick().is_down("jmup"); }), mentions("'jmup'", "jump, left"));
    EXPECT_THAT(error_of([&] { game.tick().axis("z"); }), mentions("axis called 'z'"));
    EXPECT_THAT(error_of([&] { game.tick().is_down("jump", 1); }), mentions("player 1"));
    EXPECT_THAT(error_of([&] { game.rebinder.listen("fly"); }), mentions("'fly'"));
    keel::World world;
    EXPECT_THAT(error_of([&] { keel::setup_actions(world, {}); }), mentions("1 to 4 players"));
    keel::ActionOptions options = layout(1);
    options.axes["turn"] = {"left", "rite"};
    EXPECT_THAT(error_of([&] { keel::setup_actions(world, options); }), mentions("'turn'", "'rite'"));
}

TEST(Rebinding, TheEventsAloneGiveAnotherSimulationTheSameBindings) {
    const ScratchFolder settings;
    const Controls chosen{Key::J, static_cast<Key>(104), keel::MouseWheel::Up, GamepadTilt::LeftTrigger};
    Game(settings.path()).rebinder.bind("jump", chosen);
    Game recorded(settings.path());
    EXPECT_TRUE(recorded.tick({KeyEvent{Key::J}}).is_pressed("jump"));

    Game replayed;
    ASSERT_EQ(recorded.rebounds.size(), 1U);
    replayed.app.input().inject(keel::parse_json<keel::Rebound>(keel::to_json(recorded.rebounds.front())));
    EXPECT_TRUE(replayed.tick({KeyEvent{Key::J}}).is_pressed("jump"));
    EXPECT_EQ(replayed.rebounds.at(0).controls, chosen);
}

TEST(Rebinding, OnlyRenderSystemsMayAskTheRebinder) {
    Game game;
    game.app.system(Phase::Render, [](const keel::Rebinder& rebinder) {
        EXPECT_FALSE(rebinder.bindings().empty() || rebinder.is_listening());
    });
    game.tick();
    game.app.system(Phase::Update, [](const keel::Rebinder& rebinder) {
        EXPECT_THAT(error_of([&] { rebinder.is_listening(); }), mentions("replays"));
        rebinder.bindings();
    });
    EXPECT_THAT(error_of([&] { game.tick(); }), mentions("simulation system", "replays"));
}

TEST(Rebinding, TypingWorksAfterFocusWasLostWithTheChosenKeyDown) {
    Game game;
    game.rebinder.listen("jump");
    game.tick({KeyEvent{Key::J}, keel::WindowFocusEvent{false}, keel::WindowFocusEvent{true},
               keel::TextEvent{"a"}});
    EXPECT_EQ(game.app.world().resource<keel::InputState>().text(), "a");
}

TEST(Rebinding, LosingAHeldControlIsARelease) {
    Game game;
    game.tick({KeyEvent{Key::Space}});
    game.rebinder.bind("jump", {});
    EXPECT_TRUE(game.tick().is_released("jump"));
    EXPECT_EQ(game.frames.releases, 1);
}

TEST(Rebinding, ListeningTakesTheNextKeyAndNothingElseSeesThatPress) {
    Game game;
    game.tick({KeyEvent{Key::Enter}});
    game.rebinder.listen("jump");
    game.tick({KeyEvent{Key::Enter, Action::Repeat}, KeyEvent{Key::Enter, Action::Release},
               keel::MouseMoveEvent{}});
    EXPECT_TRUE(game.rebinder.is_listening());
    game.tick({KeyEvent{Key::J}, keel::TextEvent{"j"}, KeyEvent{Key::J, Action::Repeat},
               KeyEvent{Key::J, Action::Release}});
    EXPECT_FALSE(game.rebinder.is_listening());
    EXPECT_EQ(game.jump(), (Controls{Key::J, GamepadButton::South}));
    EXPECT_EQ(game.frames.key_events, 2U);
    EXPECT_EQ(game.app.world().resource<keel::InputState>().text(), "");
    EXPECT_EQ(game.ticks.presses + game.ticks.releases, 0);
    EXPECT_TRUE(game.tick({KeyEvent{Key::J}}).is_pressed("jump"));
}

TEST(Rebinding, ListeningIgnoresDriftAStickAlreadyHeldAndOtherPlayersPads) {
    Game game({}, 2);
    game.tick({stick(1)});
    game.rebinder.listen("jump");
    const auto trigger = [](float value) { return GamepadAxisEvent{0, GamepadAxis::LeftTrigger, value}; };
    game.tick({stick(0.9F), trigger(0.3F), GamepadButtonEvent{1, GamepadButton::East}});
    EXPECT_TRUE(game.rebinder.is_listening());
    game.tick({trigger(0.6F), trigger(1)});
    game.tick({trigger(0)});
    EXPECT_EQ(game.jump(), (Controls{Key::Space, GamepadTilt::LeftTrigger}));
    EXPECT_EQ(game.ticks.presses, 0);
    EXPECT_TRUE(game.tick({trigger(1)}).is_pressed("jump"));
}

TEST(Rebinding, AWaitThatIsStoppedLeavesTheNextKeyToTheGame) {
    Game game;
    game.rebinder.listen("jump");
    game.rebinder.stop_listening();
    EXPECT_TRUE(game.tick({KeyEvent{Key::Space}}).is_pressed("jump"));
    EXPECT_THAT(game.rebounds, IsEmpty());
}

TEST(Rebinding, EscapeCancelsUnlessItIsAllowed) {
    Game game;
    game.rebinder.listen("jump");
    game.tick({KeyEvent{Key::Escape}, KeyEvent{Key::Escape, Action::Release}});
    EXPECT_FALSE(game.rebinder.is_listening());
    EXPECT_THAT(game.rebounds, IsEmpty());
    game.rebinder.listen("jump", {.cancel = {}});
    game.tick({KeyEvent{Key::Escape}});
    EXPECT_EQ(game.jump().front(), Control(Key::Escape));
}

TEST(Controls, HaveNamesForAMenu) {
    std::vector<std::string> names;
    for (const Control& control :
         Controls{Key::A, Key::Digit1, Key::F11, Key::LeftShift, keel::MouseButton::Left,
                  GamepadButton::South, GamepadButton::DpadUp, GamepadTilt::LeftStickUp})
        names.push_back(keel::display_name(control));
    EXPECT_THAT(names, ElementsAre("A", "1", "F11", "Left Shift", "Mouse Left", "Gamepad South", "Dpad Up",
                                   "Left Stick Up"));
}

TEST(Rebinding, APadIsReboundAndPlayedThroughSdl) {
    Game game;
    game.app.insert_resource(std::make_unique<keel::Gamepads>());
    VirtualPad pad;
    game.tick();
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, -0.6F);
    EXPECT_NEAR(game.tick().axis("x"), -0.5, 0.001);

    game.rebinder.listen("jump");
    for (const float pull : {-1.0F, 0.5F, 1.0F, -1.0F}) {
        pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, pull);
        game.tick();
    }
    EXPECT_EQ(game.jump(), (Controls{Key::Space, GamepadTilt::RightTrigger}));
    pad.hold(SDL_CONTROLLER_BUTTON_A);
    game.tick();
    EXPECT_EQ(game.ticks.presses, 0);
    pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    EXPECT_TRUE(game.tick().is_pressed("jump"));
    EXPECT_EQ(game.simulated->gamepad(), 0);
}

TEST(BindingsFile, ControlsAreReadInAnyCase) {
    const ScratchFolder settings;
    write_file(settings / "bindings.json",
               R"({"version": 1, "players": [{"jump": ["leftshift", "MOUSELEFT"]}]})");
    EXPECT_EQ(Game(settings.path()).jump(), (Controls{Key::LeftShift, keel::MouseButton::Left}));
}

std::string version1() {
    return read_file(std::filesystem::path(KEEL_SOURCE_DIR) / "tests/actions/version1.json");
}

TEST(BindingsFile, Version1OpensAlsoWithAByteOrderMarkAndCrlf) {
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char letter : version1()) from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    for (const std::string& text : {version1(), from_windows}) {
        const ScratchFolder settings;
        write_file(settings / "Мои игры/bindings.json", text);
        Game game(settings / "Мои игры", 2);
        EXPECT_EQ(game.jump(0), (Controls{Key::Enter, GamepadTilt::RightTrigger}));
        EXPECT_EQ(game.jump(1), Controls{Key::RightShift});
        const keel::Bindings& first = game.rebinder.bindings();
        EXPECT_EQ(first.at("left"), (Controls{keel::MouseButton::Back, keel::MouseWheel::Down,
                                              static_cast<Key>(104), GamepadButton::DpadLeft}));
        EXPECT_THAT(first.at("right"), IsEmpty());
        EXPECT_EQ(first.at("up").front(), Control(Key::W));
    }
}

TEST(BindingsFile, ItHoldsOnlyChangesAndKeepsWhatThisGameDoesNotKnow) {
    const ScratchFolder settings;
    write_file(settings / "bindings.json",
               R"({"version": 1, "players": [{"glide": ["G"], "up": ["I"]}, {"jump": ["Tab"]}]})");
    Game game(settings.path());
    game.rebinder.reset();
    game.rebinder.bind("left", {Key::Left});
    const std::string saved = read_file(settings / "bindings.json");
    EXPECT_THAT(saved, mentions(R"("version": 1)", R"("glide": ["G"])", R"("left": ["Left"])", "Tab"));
    EXPECT_THAT(saved, testing::Not(testing::AnyOf(mentions("\"up\""), mentions("Space"))));
}

TEST(BindingsFile, OneThatCannotBeUsedGivesAWarningAndTheDefaultsAndIsSetAside) {
    for (const auto& [text, cause] :
         {std::pair{R"({"version": 1, "players": [{"jump": ["Spacebar"]}]})", "players[0].jump: 'Spacebar'"},
          {R"({"version": 2, "players": [{"jump": ["J"]}]})", "version is 2"},
          {R"({"players": [{"jump": ["J"]}]})", "lacks \"version\""},
          {R"({"version": 1, "play)", "bindings.json:1:"}}) {
        const ScratchFolder settings;
        write_file(settings / "bindings.json", text);
        std::optional<Game> game;
        EXPECT_THAT(log_of([&] { game.emplace(settings.path()); }), mentions("bindings.json", cause));
        EXPECT_EQ(game->jump().front(), Control(Key::Space));
        game->rebinder.bind("jump", {Key::K});
        EXPECT_EQ(read_file(settings / "bindings.json.old"), text);
        EXPECT_THAT(Game(settings.path()).jump(), ElementsAre(Control(Key::K)));
    }
}

TEST(BindingsFile, AFailedSaveIsLoggedAndTheChangeStillHolds) {
    const ScratchFolder scratch;
    write_file(scratch / "file", "");
    Game game(scratch / "file");
    EXPECT_THAT(log_of([&] { game.rebinder.bind("jump", {Key::K}); }),
                mentions("not saved", "bindings.json"));
    EXPECT_TRUE(game.tick({KeyEvent{Key::K}}).is_pressed("jump"));
}

#ifdef __linux__
TEST(BindingsFile, ItIsInTheUsersFolderWhichAHeadlessAppLeavesAlone) {
    const ScratchFolder home;
    setenv("XDG_DATA_HOME", home.path().c_str(), 1);
    Game().rebinder.bind("jump", {Key::K});
    EXPECT_TRUE(std::filesystem::is_empty(home.path()));

    for (const char* title : {"Keel", "Quest: I/II..."}) {
        keel::World world;
        world.insert_resource(keel::UserSettings({.name = title}));
        keel::setup_actions(world, layout(1)).bind("jump", {Key::K});
    }
    EXPECT_TRUE(std::filesystem::exists(home / "Keel/bindings.json"));
    EXPECT_TRUE(std::filesystem::exists(home / "Quest_ I_II/bindings.json"));
    EXPECT_EQ(Game().jump().front(), Control(Key::Space));
    unsetenv("XDG_DATA_HOME");
}
#endif

} // namespace
