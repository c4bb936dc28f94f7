#include "played.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/scene/world_image.hpp>

#include <set>
#include <unordered_set>

namespace played {
namespace {

using keel::Action;
using keel::Control;
using keel::GamepadAxis;
using keel::GamepadAxisEvent;
using keel::GamepadButtonEvent;
using support::error_of;
using support::mentions;
using testing::ElementsAre;

std::string stored(const char* name) {
    return support::read_file(std::filesystem::path(KEEL_SOURCE_DIR) / "tests/actions" / name);
}

TEST(Combinations, TheLastControlsPressIsTheirsAloneUntilItIsReleased) {
    Game game;
    EXPECT_EQ(game.tick({down(Key::LeftControl)}), "+crouch");
    EXPECT_EQ(game.tick({down(Key::S)}), "crouch +save");
    EXPECT_EQ(game.simulated->strength("back"), 0);
    EXPECT_EQ(game.simulated->strength("save"), 1);
    EXPECT_EQ(game.tick({keel::KeyEvent{Key::S, Action::Repeat}}), "crouch save");
    EXPECT_EQ(game.tick({up(Key::LeftControl)}), "-crouch -save");
    EXPECT_EQ(game.tick(), "");
    EXPECT_EQ(game.tick({up(Key::S)}), "");
    EXPECT_EQ(game.tick({down(Key::S)}), "+back");
    EXPECT_EQ(game.frames, game.ticks);
}

TEST(Combinations, TheOrderCountsEvenWithinOneTick) {
    Game game;
    EXPECT_EQ(game.tick({down(Key::LeftControl), down(Key::S), up(Key::LeftControl), up(Key::S)}),
              "+-crouch +-save");
    EXPECT_EQ(game.tick({down(Key::LeftControl), up(Key::LeftControl), down(Key::S), up(Key::S)}),
              "+-back +-crouch");
    EXPECT_EQ(game.tick({down(Key::S), down(Key::LeftControl)}), "+back +crouch");
    EXPECT_EQ(game.tick(), "back crouch");
    EXPECT_EQ(game.tick({up(Key::S), down(Key::S)}), "-back crouch +save");
    EXPECT_EQ(game.frames, game.ticks);
}

TEST(Combinations, EitherModifierServesAndTheLongestWins) {
    Game game;
    EXPECT_EQ(game.tick({down(Key::RightControl), down(Key::S), up(Key::S)}), "+-save");
    EXPECT_EQ(game.tick({down(Key::RightShift), down(Key::S)}), "+save_as");
    EXPECT_EQ(game.tick({down(Key::LeftShift), up(Key::RightShift)}), "save_as");
    EXPECT_EQ(game.tick({keel::WindowFocusEvent{false}}), "-save_as");
}

TEST(Combinations, TheyEndInClicksTheWheelButtonsAndSticks) {
    Game game;
    const keel::MouseScrollEvent notch{{0, 1}};
    EXPECT_EQ(game.tick({notch}), "+-fire");
    EXPECT_EQ(game.tick({down(Key::RightControl), notch, up(Key::RightControl)}), "+-zoom");
    EXPECT_EQ(game.tick({down(Key::LeftShift), keel::MouseButtonEvent{}}), "+mark");
    game.tick({keel::MouseButtonEvent{.action = Action::Release}, keel::GamepadConnectionEvent{2}});
    EXPECT_EQ(game.tick({GamepadButtonEvent{2, GamepadButton::LeftShoulder}, GamepadButtonEvent{2}}),
              "+roll");
    EXPECT_EQ(game.simulated->gamepad(), 2);
    game.tick({GamepadButtonEvent{2, GamepadButton::South, Action::Release}});
    EXPECT_EQ(game.tick({GamepadAxisEvent{2, GamepadAxis::LeftX, -0.75F}}), "+roll");
    EXPECT_EQ(game.simulated->strength("roll"), 0.75F);
    EXPECT_EQ(game.simulated->axis("x"), 0);
    game.tick({GamepadButtonEvent{2, GamepadButton::LeftShoulder, Action::Release},
               GamepadAxisEvent{2, GamepadAxis::LeftX, -0.25F}});
    EXPECT_EQ(game.simulated->axis("x"), -0.25F);
}

TEST(Combinations, AnotherPlayersPadIsNoPartOfThem) {
    Game game({}, 2);
    EXPECT_EQ(game.tick({GamepadButtonEvent{1, GamepadButton::LeftShoulder}, GamepadButtonEvent{0},
                         GamepadButtonEvent{1}}),
              "+jump");
    EXPECT_EQ(describe(*game.simulated, 1), "+roll");
}

TEST(Combinations, OneFromAPauseIsHeldButNotPressed) {
    Game game;
    game.tick();
    game.app.pace().paused = true;
    game.tick({down(Key::RightControl), down(Key::S)});
    EXPECT_EQ(game.frames.back(), "+save");
    game.app.pace().paused = false;
    EXPECT_EQ(game.tick(), "save");
}

TEST(Combinations, SnapshotsAndImagesKeepWhoGotAPress) {
    Game game;
    game.tick({down(Key::S), down(Key::RightControl)});
    const keel::Snapshot walking = game.app.world().snapshot();
    const std::string image = keel::save_world_image(game.app.world());
    EXPECT_EQ(game.tick({up(Key::S), down(Key::S)}), "-back +save");
    game.app.world().restore(walking, {.with_input = true});
    EXPECT_EQ(game.tick(), "back");
    game.tick({up(Key::S), down(Key::S)});
    keel::load_world_image(game.app.world(), image);
    EXPECT_EQ(game.tick(), "back");
}

TEST(Combinations, AnImageFromBeforeThemOpens) {
    Game game;
    game.rebinder.bind("jump", {Key::J});
    game.tick();
    game.app.input().inject(down(Key::J));
    keel::load_world_image(game.app.world(), stored("before_combinations.image"));
    EXPECT_TRUE(game.app.input().state_of(0).is_key_down(Key::J));
    EXPECT_EQ(game.app.world().tick_count(), 1U);
}

TEST(Combinations, TheyHaveNamesAndCanBeKeys) {
    const Control save = Combination{Key::RightControl, Key::LeftShift, Key::Digit1};
    const Control roll = Combination{GamepadButton::LeftShoulder, GamepadButton::DpadUp};
    EXPECT_EQ(keel::to_string(save), "RightControl+LeftShift+Digit1");
    EXPECT_EQ(keel::display_name(save), "Ctrl+Shift+1");
    EXPECT_EQ(keel::display_name(save, keel::Window({.headless = true})), "Ctrl+Shift+1");
    EXPECT_EQ(keel::display_name(roll), "Gamepad Left Shoulder+Dpad Up");
    EXPECT_TRUE(keel::is_on_gamepad(roll) && !keel::is_on_gamepad(save));
    EXPECT_EQ((std::set{save, roll, save}).size(), 2U);
    EXPECT_EQ((std::unordered_set{save, roll, save}).size(), 2U);
}

TEST(Combinations, OnesThatNobodyCouldPressAreRefused) {
    Game game;
    EXPECT_THAT(error_of([&] { game.rebinder.bind("save", {Combination{Key::LeftShift, Key::RightShift}}); }),
                mentions("LeftShift+RightShift", "twice"));
    keel::World world;
    const keel::Bindings wrong{{"zoom", {Combination{keel::MouseWheel::Up, Key::A}}}};
    EXPECT_THAT(error_of([&] { keel::setup_actions(world, {.players = {wrong}}); }),
                mentions("WheelUp+A", "last"));
    for (const std::string name : {"LeftControl+", "+", "Ctrl+S", "A+B+C+D+E", "A+A"}) {
        const support::ScratchFolder settings;
        support::write_file(settings / "bindings.json",
                            R"({"version": 1, "players": [{"save": [")" + name + "\"]}]}");
        const auto open = [&] {
            EXPECT_EQ(Game({.settings_folder = settings.path()}).rebinder.bindings(), bindings());
        };
        EXPECT_THAT(support::log_of(open), mentions("players[0].save", "'" + name + "'"));
    }
}

TEST(Combinations, TheyAreReadFromTheFileAndSavedThere) {
    const support::ScratchFolder settings;
    support::write_file(settings / "bindings.json", stored("combinations.json"));
    Game game({.settings_folder = settings.path()});
    EXPECT_THAT(game.rebinder.bindings().at("save"),
                ElementsAre(Control(Combination{Key::LeftControl, Key::LeftShift, Key::F5}),
                            Control(Combination{GamepadButton::LeftShoulder, GamepadButton::North})));
    EXPECT_EQ(game.tick({down(Key::LeftAlt), keel::MouseScrollEvent{{0, 1}}}), "+-zoom");
    game.rebinder.bind("mark", {Combination{Key::A, Key::B, Key::C, Key::D}});
    EXPECT_THAT(support::read_file(settings / "bindings.json"), mentions("\"A+B+C+D\"", "LeftAlt+WheelUp"));
}

/// What "right" is bound to after a wait that hears these, none of which may reach the game.
std::string chosen_by(const std::vector<keel::DeviceEvent>& events) {
    Game game;
    game.rebinder.listen("right");
    EXPECT_EQ(game.tick(events), "");
    if (game.rebinder.is_listening()) return "still listening";
    const std::vector<Control>& controls = game.rebinder.bindings().at("right");
    return controls.empty() ? "cancelled" : keel::to_string(controls.front());
}

TEST(Combinations, ListeningTakesOneAndAModifierAloneOnItsRelease) {
    EXPECT_EQ(chosen_by({down(Key::LeftControl), keel::KeyEvent{Key::LeftControl, Action::Repeat}}),
              "still listening");
    EXPECT_EQ(chosen_by({down(Key::RightShift), up(Key::RightShift)}), "RightShift");
    EXPECT_EQ(chosen_by({down(Key::LeftControl), down(Key::S), up(Key::LeftControl), up(Key::S)}),
              "LeftControl+S");
    EXPECT_EQ(chosen_by({down(Key::RightShift), down(Key::LeftControl), keel::MouseButtonEvent{}}),
              "LeftControl+LeftShift+MouseLeft");
    EXPECT_EQ(chosen_by({down(Key::LeftControl), down(Key::LeftAlt), up(Key::LeftControl)}),
              "LeftControl+LeftAlt");
    EXPECT_EQ(chosen_by({down(Key::LeftShift), down(Key::Escape)}), "cancelled");
    EXPECT_EQ(chosen_by({down(Key::LeftAlt), keel::WindowFocusEvent{false}, keel::WindowFocusEvent{true},
                         up(Key::LeftAlt), down(Key::K)}),
              "K");
}

TEST(Combinations, ListeningTakesShouldersAndTriggersAsModifiersOfThePadAlone) {
    const GamepadButtonEvent shoulder{0, GamepadButton::LeftShoulder};
    const auto trigger = [](float pull) { return GamepadAxisEvent{0, GamepadAxis::RightTrigger, pull}; };
    EXPECT_EQ(chosen_by({shoulder, GamepadButtonEvent{}}), "GamepadLeftShoulder+GamepadSouth");
    EXPECT_EQ(chosen_by({trigger(0.6F), trigger(1), GamepadButtonEvent{}}),
              "GamepadRightTrigger+GamepadSouth");
    EXPECT_EQ(chosen_by({trigger(0.6F), trigger(0.45F), trigger(0)}), "GamepadRightTrigger");
    EXPECT_EQ(chosen_by({shoulder, down(Key::K)}), "K");
}

} // namespace
} // namespace played
