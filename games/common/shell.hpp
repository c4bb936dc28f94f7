// All that is around a game: its title screen, pause menu, settings, end screen, music and best score.
#pragma once

#include "words.hpp"

#include <keel/keel.hpp>

namespace common {

/// A game spawns its world on entering `Game`, scoped to it. That state lasts through the end screen, so that
/// the world stays behind it, and is entered afresh for each round.
enum class Screen { Title, Game };
KEEL_REFLECT_ENUM(common::Screen, Title, Game)

enum class Outcome { Undecided, Won, Lost };
KEEL_REFLECT_ENUM(common::Outcome, Undecided, Won, Lost)

/// A resource that the game writes. It is reset before either screen is entered.
struct Round {
    int score = 0;
    /// Setting it ends the round: the score is saved if it is the best, and the end screen follows.
    Outcome outcome = Outcome::Undecided;
    /// A line for the end screen.
    std::string summary{};
    /// The shell counts these.
    int ticks_played = 0;
    int ticks_since_end = 0;
};
KEEL_REFLECT(common::Round, score, outcome, summary, ticks_played, ticks_since_end)

/// For `run_if`: a round has begun, and has not ended.
bool is_playing(const keel::State<Screen>& screen, const Round& round);

struct Best {
    std::optional<int> score{};
};
KEEL_REFLECT(Best, score)

/// A resource, for render systems only: it differs from user to user, so it must not reach the simulation.
using SavedBest = keel::Saved<Best>;

enum class BestIs {
    Highest,
    /// As for a time. Only a round that was won counts.
    Lowest,
};

struct ShellOptions {
    /// Both are drawn over the title menu, in the theme's units. Their places and alignment are the shell's.
    keel::TextLabel logo{};
    keel::TextLabel tagline{};
    /// Where across the screen those and the menu are, from 0 to 1.
    float title_x = 0.5F;
    /// Give it a `screen_height`, unless the game has a virtual resolution.
    keel::UiTheme theme{.screen_height = 720};
    /// What the settings let the player rebind. The game calls `keel::setup_actions`.
    std::vector<keel::RebindableAction> actions{};

    keel::Handle<keel::Music> title_music{};
    keel::Handle<keel::Music> game_music{};
    keel::Handle<keel::Sound> won_sound{};
    keel::Handle<keel::Sound> lost_sound{};

    std::string won_heading = "You win";
    std::string lost_heading = "Game over";
    /// From the end of a round to the end screen: time for an explosion, and to let go of the buttons.
    float end_delay = 1.5F;
    BestIs best_is = BestIs::Highest;
    std::function<std::string(int)> format_score = grouped;

    /// The game's own widgets, such as "Continue", above "Play". It hears them itself, and may start a round
    /// with `keel::ChangeState{Screen::Game}`.
    std::vector<keel::WidgetTree> title_extras{};
    std::string play_text = "Play";
    /// The same, above "Settings" in both the title and the pause menu.
    std::vector<keel::WidgetTree> extras{};
    /// And in the pause menu alone, above those.
    std::vector<keel::WidgetTree> pause_extras{};
};

/// The ids of the menus, for `Ui::is_open`.
inline constexpr const char* TITLE_MENU = "title";
inline constexpr const char* PAUSE_MENU = "pause";
inline constexpr const char* END_MENU = "end";

/// Sets up states, audio and the UI too. Call it before adding systems that run on entering a screen.
void setup_shell(keel::App& app, const ShellOptions& options);

} // namespace common
