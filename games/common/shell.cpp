// Choices that change the game are heard in the simulation, so that a replay repeats them. All that depends
// on the user's files, or must work during a pause, is in render systems.
#include "shell.hpp"

#include "menu_sounds.hpp"

namespace common {
namespace {

using keel::Button;
using keel::ButtonPressed;
using keel::Caption;
using keel::EventReader;
using keel::Heading;
using keel::Ui;
using keel::Vec2;

/// How far down the screen the title menu's own matching point is.
constexpr float TITLE_MENU_Y = 0.74F;

struct RoundEnded {
    Outcome outcome = Outcome::Undecided;
    int score = 0;
    std::string summary{};
};

/// A resource, so that a long tagline is not allocated afresh for each frame.
struct TitleLabel {
    keel::TextLabel label{};
};

struct ChosenMusic {
    keel::Handle<keel::Music> music{};
};

void spawn_menus(keel::World& world, const ShellOptions& options) {
    const auto ending_with = [&](std::vector<keel::WidgetTree> widgets, const char* way_out) {
        widgets.insert(widgets.end(), options.extras.begin(), options.extras.end());
        widgets.insert(widgets.end(), {Button{"Settings"}, Button{way_out}});
        return widgets;
    };
    std::vector<keel::WidgetTree> title = options.title_extras;
    title.emplace_back(Button{options.play_text, "Play"});
    keel::spawn_menu(world, {.id = TITLE_MENU, .can_dismiss = false, .dims = false},
                     ending_with(std::move(title), "Quit"),
                     {.anchor = {options.title_x, TITLE_MENU_Y},
                      .min_width = options.theme.menu_width * 0.85F,
                      .has_background = false});
    std::vector<keel::WidgetTree> pause{Heading{"Paused"}, Button{"Resume"}, Button{"Restart"}};
    pause.insert(pause.end(), options.pause_extras.begin(), options.pause_extras.end());
    keel::spawn_menu(world, {.id = PAUSE_MENU, .pauses = true}, ending_with(std::move(pause), "Main menu"));
    keel::spawn_menu(world, {.id = END_MENU, .can_dismiss = false},
                     {Heading{.id = "outcome"}, Caption{.id = "summary"}, Heading{.id = "score"},
                      Caption{.id = "best"}, keel::row({Button{"Play again"}, Button{"Main menu"}})});
}

void change_screen(EventReader<ButtonPressed> presses, keel::EventWriter<keel::ChangeState<Screen>> change) {
    for (const ButtonPressed& press : presses) {
        if (press.id == "Play" || press.id == "Play again" || press.id == "Restart")
            change.emit({Screen::Game});
        if (press.id == "Main menu") change.emit({Screen::Title});
    }
}

void enter_screen(const keel::State<Screen>& screen, Round& round, Ui& ui) {
    round = {};
    ui.close_all();
    if (screen.current() == Screen::Title) ui.open(TITLE_MENU);
}

/// It follows the state and not its changes, which a player who joins a match has missed.
void choose_music(const keel::State<Screen>& screen, const Round& round, const ShellOptions& options,
                  ChosenMusic& chosen, keel::Audio& audio) {
    constexpr float FADE_SECONDS = 0.6F;
    const bool is_over = round.outcome != Outcome::Undecided;
    const auto music = screen.current() == Screen::Title ? options.title_music
                       : is_over                         ? keel::Handle<keel::Music>{}
                                                         : options.game_music;
    if (std::exchange(chosen.music, music) == music) return;
    if (music)
        audio.play_music(music, {.fade = FADE_SECONDS});
    else
        audio.stop_music(is_over ? options.end_delay : FADE_SECONDS);
}

void time_round(Round& round, const ShellOptions& options, keel::Audio& audio,
                keel::EventWriter<RoundEnded> ended) {
    if (round.outcome == Outcome::Undecided) {
        ++round.ticks_played;
    } else if (round.ticks_since_end++ == 0) {
        ended.emit({round.outcome, round.score, round.summary});
        if (const auto sound = round.outcome == Outcome::Won ? options.won_sound : options.lost_sound)
            audio.play(sound, {.priority = 100});
    }
}

bool is_end_screen_due(const Round& round, const ShellOptions& options) {
    return round.ticks_since_end == 1 + static_cast<int>(options.end_delay * keel::TICKS_PER_SECOND);
}

void run_menus(Ui& ui, EventReader<ButtonPressed> presses, keel::EventWriter<keel::Quit> quit) {
    for (const ButtonPressed& press : presses) {
        if (press.id == "Settings") ui.open(keel::SETTINGS_MENU);
        if (press.id == "Quit") quit.emit({});
        // The simulation cannot hear these until the pause has ended.
        if (press.id == "Resume" || press.id == "Restart" || press.id == "Main menu") ui.close_all();
    }
}

/// Also when the player has evidently lost hold of the game, unless it would go on all the same.
void pause_when_asked(Ui& ui, const keel::Pace& pace, EventReader<keel::WindowFocusEvent> focuses,
                      EventReader<keel::GamepadConnectionEvent> plugs) {
    const bool is_away =
        (!focuses.empty() && !focuses.back().has_focus) || (!plugs.empty() && !plugs.back().is_connected);
    if (ui.is_menu_requested() || (is_away && !pace.is_online && !ui.is_open(PAUSE_MENU)))
        ui.open(PAUSE_MENU);
}

bool beats(const RoundEnded& end, const Best& best, BestIs rule) {
    if (rule == BestIs::Highest) return end.score > best.score.value_or(0);
    return end.outcome == Outcome::Won && (!best.score || end.score < *best.score);
}

std::string describe(const Best& best, const ShellOptions& options) {
    return best.score ? "Best  " + options.format_score(*best.score) : "";
}

void record_result(keel::World& world, keel::ConfirmedEventReader<RoundEnded> ends,
                   const ShellOptions& options, SavedBest& best, const Ui& ui) {
    const auto write = [&]<class Widget>(const char* id, Widget widget) {
        widget.id = id;
        widget.visible = !widget.text.empty();
        world.set(ui.find(id), std::move(widget));
    };
    for (const RoundEnded& end : ends) {
        const bool is_best = beats(end, *best, options.best_is);
        if (is_best) best.set({end.score});
        const bool is_won = end.outcome == Outcome::Won;
        const bool has_score = is_won || options.best_is == BestIs::Highest;
        write("outcome", Heading{is_won ? options.won_heading : options.lost_heading});
        write("summary", Caption{end.summary});
        write("score", Heading{has_score ? options.format_score(end.score) : ""});
        write("best", Caption{is_best ? "★  A new best  ★" : describe(*best, options)});
    }
}

/// The logo and tagline stand above the title menu, and the best score under it.
void draw_title(TitleLabel& reused, const ShellOptions& options, const SavedBest& best, const Ui& ui,
                const keel::Window& window, keel::TextRenderer& text) {
    const std::optional<keel::Rect> menu = ui.rect_of(ui.find(TITLE_MENU));
    if (!menu) return;
    const float scale = options.theme.scale_on(window.canvas_size());
    const float gap = options.theme.padding * scale;
    const auto write = [&](const keel::TextLabel& style, const std::string& words, float y,
                           keel::VerticalAlign align) {
        keel::TextLabel& label = reused.label = style;
        label.text = words;
        label.size *= scale;
        label.outline *= scale;
        label.align = keel::TextAlign::Center;
        label.vertical_align = align;
        label.layer = keel::Panel{}.layer;
        text.draw(label, {menu->position.x + menu->size.x / 2, y});
    };
    const float tagline_y = menu->position.y - 2 * gap;
    write(options.logo, options.logo.text, tagline_y - 2 * options.tagline.size * scale,
          keel::VerticalAlign::Baseline);
    write(options.tagline, options.tagline.text, tagline_y, keel::VerticalAlign::Baseline);
    write(options.tagline, describe(*best, options), menu->position.y + menu->size.y + gap,
          keel::VerticalAlign::Top);
}

} // namespace

bool is_playing(const keel::State<Screen>& screen, const Round& round) {
    return screen.current() == Screen::Game && round.outcome == Outcome::Undecided;
}

void setup_shell(keel::App& app, const ShellOptions& options) {
    using keel::Phase;
    keel::setup_states(app, Screen::Title);
    keel::setup_audio(app);
    keel::setup_ui(app).set_theme(app.assets().add("shell theme", options.theme));
    spawn_menus(app, options);
    keel::setup_settings_menu(app, {.actions = options.actions});
    setup_menu_sounds(app);
    app.insert_resource(ShellOptions(options));
    app.insert_resource(Round{});
    app.insert_resource(TitleLabel{});
    app.insert_resource(ChosenMusic{});
    app.insert_resource(SavedBest(app, "best.json"));

    app.system(Phase::PreUpdate, change_screen);
    keel::on_enter(app, Screen::Title, enter_screen);
    keel::on_enter(app, Screen::Game, enter_screen);
    app.system(Phase::PreUpdate, time_round, {.run_if = keel::in_state(Screen::Game)});
    app.system(Phase::PreUpdate, [](Ui& ui) { ui.open(END_MENU); }, {.run_if = is_end_screen_due});

    app.system(Phase::PreRender, choose_music);
    app.system(Phase::PreRender, run_menus);
    app.system(Phase::PreRender, pause_when_asked, {.run_if = is_playing});
    app.system(Phase::PreRender, record_result);
    app.system(Phase::Render, draw_title, {.run_if = keel::in_state(Screen::Title)});
}

} // namespace common
