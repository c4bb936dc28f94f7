#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/actions/actions.hpp>
#include <keel/audio/audio.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/settings/settings_menu.hpp>
#include <keel/testing/game_tester.hpp>
#include <keel/translation/translations.hpp>

namespace {

using keel::Key;
using namespace support;

struct Game {
    explicit Game(const ScratchFolder& folder) : app({.headless = true, .settings_folder = folder.path()}) {
        // Before the modules that it drives, since the order must not matter.
        keel::setup_settings_menu(app, {.actions = {{"jump", "Jump"}}});
        keel::setup_audio(app);
        keel::setup_actions(app, {.players = {{{"jump", {Key::Space, keel::GamepadButton::South}}}}});
        ui().open(keel::SETTINGS_MENU);
        player.advance();
    }

    keel::Ui& ui() { return app.world().resource<keel::Ui>(); }
    const keel::AudioVolumes& volumes() { return app.world().resource<keel::AudioVolumes>(); }
    std::string shown_for_jump() {
        return keel::source_text(app.world().get<keel::Button>(ui().find("keel rebind 0 jump"))->value);
    }
    void click(std::string_view id) { player.click_widget(id); }

    keel::App app;
    keel::GameTester player{app};
};

TEST(SettingsMenu, VolumesAndFullScreenTakeEffectAndOutlastTheRun) {
    const ScratchFolder folder;
    {
        Game game(folder);
        for (const Key key : {Key::Down, Key::Left, Key::Left}) game.player.tap(key);
        game.click("keel full screen");
        EXPECT_FLOAT_EQ(game.volumes().music, 0.9F);
        EXPECT_TRUE(game.app.window().is_fullscreen());
    }
    Game game(folder);
    EXPECT_FLOAT_EQ(game.volumes().music, 0.9F);
    EXPECT_EQ(game.volumes().master, 1);
    EXPECT_FLOAT_EQ(game.app.world().get<keel::Slider>(game.ui().find("keel music"))->value, 0.9F);
    EXPECT_TRUE(game.app.window().is_fullscreen());
    game.click("keel back");
    EXPECT_FALSE(game.ui().is_open(keel::SETTINGS_MENU));
}

TEST(SettingsMenu, TheControlsPageRebindsCancelsAndResets) {
    const ScratchFolder folder;
    Game game(folder);
    game.click("keel open controls");
    EXPECT_EQ(game.shown_for_jump(), "Space  ·  Gamepad South");
    game.click("keel rebind 0 jump");
    EXPECT_THAT(game.shown_for_jump(), mentions("Press a key"));
    game.player.tap(Key::Escape);
    game.click("keel rebind 0 jump");
    game.player.tap(Key::Enter);
    EXPECT_EQ(game.shown_for_jump(), "Enter  ·  Gamepad South");
    game.click("keel reset");
    EXPECT_EQ(game.shown_for_jump(), "Space  ·  Gamepad South");
}

TEST(SettingsMenu, AStickThatIsChosenAtASlantDoesNotMoveTheFocus) {
    const ScratchFolder folder;
    Game game(folder);
    game.click("keel open controls");
    game.click("keel rebind 0 jump");
    for (const keel::Vec2 tilt : {keel::Vec2{0.55F, -0.8F}, {0.3F, -0.9F}, {0, -0.7F}, {0, 0}}) {
        game.player.move_axis(keel::GamepadAxis::LeftX, tilt.x);
        game.player.move_axis(keel::GamepadAxis::LeftY, tilt.y);
        game.player.advance();
    }
    EXPECT_THAT(game.shown_for_jump(), mentions("Left Stick"));
    EXPECT_EQ(game.ui().focused(), game.ui().find("keel rebind 0 jump"));
    EXPECT_FALSE(game.app.input().is_text_wanted());
}

TEST(SettingsMenu, ClosingTheControlsPageEndsItsWait) {
    const ScratchFolder folder;
    Game game(folder);
    game.click("keel open controls");
    game.click("keel rebind 0 jump");
    game.ui().close_all();
    game.player.advance();
    EXPECT_FALSE(game.app.world().resource<keel::Rebinder>().is_listening());
}

TEST(SettingsMenu, TwoPressesOfBackInOneFrameCloseOnePage) {
    const ScratchFolder folder;
    Game game(folder);
    game.click("keel open controls");
    for (const Key key : {Key::Tab, Key::Tab}) game.player.tap(key);
    game.player.press(Key::Space);
    game.player.tap(Key::Enter);
    EXPECT_FALSE(game.ui().is_open("keel controls"));
    EXPECT_TRUE(game.ui().is_open(keel::SETTINGS_MENU));
}

struct Progress {
    int level = 1;
    std::string name{};
};
KEEL_REFLECT(Progress, level, name)

TEST(Saved, AFileGivesWhatItHasAndTheDefaultsTheRest) {
    const ScratchFolder folder;
    const keel::App app({.headless = true, .settings_folder = folder.path()});
    write_file(folder / "save.json", "\xEF\xBB\xBF{\"level\": 4}\r\n");
    keel::Saved<Progress> saved(app.world(), "save.json", {.name = "Nobody"});
    EXPECT_EQ(saved->level, 4);
    EXPECT_EQ(saved->name, "Nobody");
    saved.set({5, "Zoë"});
    EXPECT_EQ(keel::Saved<Progress>(app.world(), "save.json")->name, "Zoë");
}

TEST(Saved, ABrokenFileGivesAWarningAndNoneOfItsValuesAndIsSetAside) {
    const ScratchFolder folder;
    const keel::App app({.headless = true, .settings_folder = folder.path()});
    const std::string broken = R"({"level": 4, "name": )";
    write_file(folder / "save.json", broken);
    std::optional<keel::Saved<Progress>> saved;
    EXPECT_THAT(log_of([&] { saved.emplace(app.world(), "save.json"); }), mentions("save.json:1:"));
    EXPECT_EQ((*saved)->level, 1);
    saved->set({2});
    EXPECT_EQ(read_file(folder / "save.json.old"), broken);
}

TEST(SettingsMenu, TheControlsPageTakesACombination) {
    const ScratchFolder folder;
    Game game(folder);
    game.click("keel open controls");
    game.click("keel rebind 0 jump");
    game.player.press(Key::LeftControl);
    game.player.tap(Key::J);
    EXPECT_EQ(game.shown_for_jump(), "Ctrl+J  ·  Gamepad South");
}

/// Opens the drop-down, and goes that many choices down.
void choose(keel::GameTester& player, std::string_view id, int steps) {
    player.click_widget(id);
    for (int step = 0; step < steps; ++step) player.tap(Key::Down);
    player.tap(Key::Enter);
}

TEST(SettingsMenu, TheWindowTheScaleAndTheLanguageOutlastTheRunAndTheSimulationHearsOfNoLanguage) {
    const ScratchFolder folder;
    write_file(folder / "pl.po", "msgid \"Back\"\nmsgstr \"Wstecz, bardzo daleko wstecz\"\n");
    const auto translate = [&](Game& game) -> keel::Translations& {
        keel::setup_assets(game.app, {.folder = folder.path()});
        return keel::setup_translations(game.app, {.files = {"pl.po"}});
    };
    {
        Game game(folder);
        EXPECT_THAT(error_of([&] { game.click("keel language"); }), mentions("not on the screen"));
        translate(game);
        int heard = 0;
        game.app.system(keel::Phase::Update, [&](keel::EventReader<keel::ChoiceChanged> choices) {
            heard += choices.empty() ? 0 : 1;
        });
        const auto width = [&] { return game.ui().rect_of(game.ui().find("keel back"))->size.x; };
        const float english = width();
        choose(game.player, "keel language", 1);
        EXPECT_GT(width(), english);
        choose(game.player, "keel window size", 1);
        choose(game.player, "keel ui scale", 2);
        EXPECT_EQ(heard, 0);
    }
    Game game(folder);
    const keel::Translations& translations = translate(game);
    game.player.advance();
    EXPECT_EQ(translations.language(), "pl");
    EXPECT_EQ(game.app.window().size(), keel::IVec2(1000, 750));
    EXPECT_EQ(game.ui().scale(), 1.5F);
}

TEST(SettingsMenu, TheGamesOwnSettingsAreSavedAndComeBackAsEvents) {
    const ScratchFolder folder;
    const auto run = [&](std::vector<std::string> levels, const auto& play) {
        keel::App app({.headless = true, .settings_folder = folder.path()});
        keel::setup_settings_menu(app,
                                  {.extras = {keel::row({keel::Toggle{keel::tr("Shake")}}),
                                              keel::Slider{.text = "Speed", .maximum = 10, .step = 1},
                                              keel::DropDown{.text = "Level", .choices = std::move(levels)},
                                              keel::TextField{"Hero"}, keel::Toggle{"Untouched"}}});
        keel::spawn_panel(app, {}, {keel::Toggle{"Shake"}});
        std::vector<std::string> heard;
        app.system(keel::Phase::Update, [&](keel::World& world) {
            for (const auto& slide : world.read_events<keel::SliderChanged>())
                heard.push_back(testing::PrintToString(slide.value));
            for (const auto& toggle : world.read_events<keel::ToggleChanged>()) heard.push_back(toggle.id);
            for (const auto& choice : world.read_events<keel::ChoiceChanged>())
                heard.push_back("level " + std::to_string(choice.selected));
            for (const auto& text : world.read_events<keel::TextChanged>()) heard.push_back(text.value);
        });
        keel::GameTester player(app);
        app.world().resource<keel::Ui>().open(keel::SETTINGS_MENU);
        player.advance(2);
        play(player);
        return heard;
    };
    run({"Easy", "Hard"}, [](keel::GameTester& player) {
        player.click_widget("Shake");
        for (const Key key : {Key::Down, Key::Right, Key::Right}) player.tap(key);
        choose(player, "Level", 1);
        player.type_into("Hero", "Zoë");
        player.tap(Key::Escape);
    });
    EXPECT_THAT(run({"Story", "Easy", "Hard"}, [](keel::GameTester&) {}),
                testing::ElementsAre("2", "Shake", "level 2", "Zoë"));
}

} // namespace
