#include "playthrough.hpp"

#include <gmock/gmock.h>

namespace {

using common::Outcome;
using keel::GamepadButton;
using keel::Key;
using support::Playthrough;

/// Each press of the action scores. W wins and L loses.
Playthrough::Setup counting_game(common::BestIs best_is = common::BestIs::Highest) {
    return [best_is](keel::App& app) {
        keel::setup_actions(app, {.players = {{{"score", {Key::X, GamepadButton::West}}}}});
        common::setup_shell(
            app, {.logo = {.text = "Count"}, .actions = {{"score"}}, .end_delay = 0.1F, .best_is = best_is});
        const auto rules = [](common::Round& round, const keel::Actions& actions,
                              const keel::InputState& input) {
            if (actions.is_pressed("score")) round.score += 1000;
            if (input.is_key_pressed(Key::W)) round.outcome = Outcome::Won;
            if (input.is_key_pressed(Key::L)) round.outcome = Outcome::Lost;
        };
        app.system(keel::Phase::Update, rules, {.run_if = common::is_playing});
    };
}

void finish(Playthrough& game, int presses, Key ending) {
    for (int press = 0; press < presses; ++press) game.player().tap(Key::X);
    game.play_to_the_end([&] { game.player().tap(ending); }, 1);
}

std::optional<int> best_of(Playthrough& game) {
    return game.world().resource<common::SavedBest>()->score;
}

bool is_open(Playthrough& game, std::string_view menu) {
    return game.world().resource<keel::Ui>().is_open(menu);
}

template <class Widget>
std::string text_of(Playthrough& game, std::string_view id) {
    return game.world().get<Widget>(game.world().resource<keel::Ui>().find(id))->text;
}

TEST(Shell, TheBestScoreIsSavedAndNeverReachesTheReplay) {
    Playthrough game("common", counting_game());
    game.choose("Play");
    finish(game, 2, Key::L);
    EXPECT_EQ(text_of<keel::Heading>(game, "outcome"), "Game over");
    EXPECT_THAT(text_of<keel::Caption>(game, "best"), testing::HasSubstr("new best"));

    game.choose("Play again");
    EXPECT_EQ(game.round().score, 0);
    finish(game, 1, Key::W);
    EXPECT_EQ(text_of<keel::Heading>(game, "outcome"), "You win");
    EXPECT_EQ(text_of<keel::Heading>(game, "score"), "1,000");
    EXPECT_EQ(text_of<keel::Caption>(game, "best"), "Best  2,000");
    game.choose("Main menu");
    EXPECT_TRUE(is_open(game, common::TITLE_MENU));

    game.expect_replay_matches();
    EXPECT_EQ(best_of(game), 2000);
}

TEST(Shell, WatchingAReplaySavesNothing) {
    Playthrough game("common", counting_game());
    game.choose("Play");
    finish(game, 1, Key::W);
    ASSERT_TRUE(std::filesystem::remove(game.settings_folder() / "best.json"));
    game.expect_replay_matches();
    EXPECT_FALSE(std::filesystem::exists(game.settings_folder() / "best.json"));
}

TEST(Shell, OnlyAWinCountsWhereTheLowestIsBest) {
    Playthrough game("common", counting_game(common::BestIs::Lowest));
    game.choose("Play");
    finish(game, 3, Key::W);
    game.choose("Play again");
    finish(game, 1, Key::L);
    EXPECT_EQ(best_of(game), 3000);
    game.choose("Play again");
    finish(game, 2, Key::W);
    EXPECT_EQ(best_of(game), 2000);
}

TEST(Shell, APadStartsPausesAndRestarts) {
    Playthrough game("common", counting_game());
    for (const auto button :
         {GamepadButton::South, GamepadButton::North, GamepadButton::West, GamepadButton::Start})
        game.player().tap(button);
    const int ticks = game.round().ticks_played;
    game.player().tap(GamepadButton::West);
    EXPECT_EQ(game.round().score, 1000);
    EXPECT_EQ(game.round().ticks_played, ticks);

    game.player().tap(GamepadButton::DpadDown);
    game.player().tap(GamepadButton::South);
    game.player().advance(2);
    EXPECT_FALSE(game.app().pace().paused);
    EXPECT_EQ(game.round().score, 0);
    game.expect_replay_matches();
}

TEST(Shell, LosingFocusPausesAndAKeyReboundThereReplays) {
    Playthrough game("common", counting_game());
    game.choose("Play");
    game.app().input().inject(keel::WindowFocusEvent{false});
    game.player().advance();
    ASSERT_TRUE(game.app().pace().paused);

    for (const char* button : {"Settings", "keel open controls", "keel rebind 0 score"}) game.choose(button);
    game.player().tap(Key::J);
    for (const char* button : {"keel back", "keel back", "Resume"}) game.choose(button);
    for (const Key key : {Key::J, Key::J, Key::X}) game.player().tap(key);
    EXPECT_EQ(game.round().score, 2000);
    game.expect_replay_matches();
}

TEST(Words, NumbersAndTimesReadAsPeopleWriteThem) {
    EXPECT_EQ(common::grouped(999), "999");
    EXPECT_EQ(common::grouped(-123456), "-123,456");
    EXPECT_EQ(common::grouped(1234567), "1,234,567");
    EXPECT_EQ(common::clock_time(65), "1:05");
}

} // namespace
