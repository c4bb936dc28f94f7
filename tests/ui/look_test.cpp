#include "menus.hpp"

#include <thread>

namespace ui_tests {
namespace {

TEST_F(Menus, NoNumberInAThemeEndsTheGame) {
    using keel::UiTheme;
    app.window().set_size({64, 48});
    open({.id = "m"}, {keel::Heading{"H"}, keel::Caption{"C"}, Button{"A"}, Toggle{"T"}, Slider{"S"}});
    for (const auto field :
         {&UiTheme::text_size, &UiTheme::heading_size, &UiTheme::caption_size, &UiTheme::scale,
          &UiTheme::corner_radius, &UiTheme::padding, &UiTheme::gap, &UiTheme::control_height,
          &UiTheme::slider_width, &UiTheme::menu_width, &UiTheme::screen_height}) {
        for (const float value : {-3e38F, -1e5F, 0.0F, 1e-40F, 1e-5F, 1e5F, 3e38F, NAN}) {
            UiTheme theme;
            theme.*field = value;
            ui.set_theme(app.assets().add("theme", theme));
            log_of([&] {
                frame();
                click("S", {0.8F, 0.5F});
            });
        }
    }
}

TEST_F(Menus, ABadThemeIsLoggedOnceAndTheLastGoodOneStaysUntilItIsMended) {
    ui.set_theme(app.assets().add("night", keel::UiTheme{.control_height = 60}));
    open({.id = "m"}, {Button{"A"}});
    app.assets().add("night", keel::UiTheme{.text_size = -1});
    EXPECT_THAT(log_of([&] { frame(); }), mentions("night", "text_size"));
    EXPECT_EQ(log_of([&] { frame(); }), "");
    EXPECT_EQ(rect("A").size.y, 60);
    app.assets().add("night", keel::UiTheme{.control_height = 70});
    frame();
    EXPECT_EQ(rect("A").size.y, 70);
}

TEST_F(Menus, TheFocusTheStateOfControlsAndTheDimmingShow) {
    open({.id = "m"}, {Button{"A"}, Button{"B"}, Toggle{"T"}, Slider{"S"}});
    EXPECT_EQ(fill_of("A"), ACCENT);
    EXPECT_THAT(app.screenshot().at(0, 0), is_about(keel::Pixel{3, 3, 121, 255}));
    point_at("B");
    EXPECT_NE(fill_of("A"), ACCENT);
    EXPECT_EQ(fill_of("B"), ACCENT);

    const auto accent = [&] {
        frame();
        return count_of(app.screenshot(), ACCENT);
    };
    const auto plain = accent();
    world.get<Toggle>(ui.find("T"))->is_on = true;
    const auto switched_on = accent();
    EXPECT_GT(switched_on, plain + 300);
    world.get<Slider>(ui.find("S"))->value = 1;
    EXPECT_GT(accent(), switched_on + 500);
    world.get<Button>(ui.find("B"))->text = "Wide words cover it";
    EXPECT_LT(accent(), switched_on + 500);

    ui.close();
    frame();
    EXPECT_EQ(count_of(app.screenshot(), BLUE), 500 * 400);
}

TEST_F(Menus, AThemeFileRestylesAnOpenMenuWhenItIsSaved) {
    const ScratchFolder folder;
    write_file(folder / "theme.json", R"({"accent": [1, 0, 0, 1]})");
    const auto theme = keel::setup_assets(app, {.folder = folder.path(), .hot_reload = true})
                           .load<keel::UiTheme>("theme.json");
    ui.set_theme(theme);
    open({.id = "m"}, {Button{"A"}});
    EXPECT_EQ(fill_of("A"), RED);

    write_file(folder / "theme.json", R"({"accent": [0, 1, 0, 1], "control_height": 60})");
    for (int tries = 0; tries < 2000 && rect("A").size.y != 60; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        frame();
    }
    EXPECT_EQ(fill_of("A"), GREEN);
}

/// Red at its border, which is two texels thick, and green inside.
keel::Handle<keel::Texture> framed(keel::App& app) {
    keel::Image image{6, 6, std::vector(36, RED)};
    for (const keel::IVec2 at : {keel::IVec2{2, 2}, {2, 3}, {3, 2}, {3, 3}}) image.at(at.x, at.y) = GREEN;
    return app.assets().add("framed", keel::Texture{image});
}

TEST_F(Menus, ASkinKeepsItsBordersAtAnySize) {
    ui.set_theme(app.assets().add(
        "theme",
        keel::UiTheme{.control_skin = {.texture = framed(app), .borders = keel::Vec4{2}, .scale = 3}}));
    keel::spawn_panel(world, {.has_background = false},
                      {with(Button{.id = "A"}, Sizing{.width = 200, .height = 100})});
    frame();
    EXPECT_EQ(count_of(app.screenshot(), GREEN), 188 * 88);
    EXPECT_EQ(count_of(app.screenshot(), RED), 200 * 100 - 188 * 88);
}

TEST_F(Menus, PicturesAndIconsKeepTheirProportionsAndABarShowsItsShare) {
    keel::spawn_panel(
        world, {.has_background = false},
        {with(keel::Picture{{framed(app), {{2, 2}, {2, 1}}}, "picture"}, Sizing{.width = 60}),
         with(Button{.id = "icon", .icon = {framed(app), {{}, {2, 2}}}}, Sizing{.width = 200, .height = 40}),
         with(keel::ProgressBar{.id = "bar", .value = 1, .maximum = 4},
              keel::WidgetStyle{.corner_radius = 0})});
    frame();
    EXPECT_EQ(count_of(app.screenshot(), GREEN), 60 * 30);
    EXPECT_EQ(count_of(app.screenshot(), RED), 30 * 30);
    EXPECT_EQ(count_of(app.screenshot(), ACCENT), 50 * 10);
    widget<keel::ProgressBar>("bar").value = NAN;
    frame();
    EXPECT_EQ(count_of(app.screenshot(), ACCENT), 0);
}

TEST_F(Menus, AStyleChangesOneWidgetAlone) {
    open({.id = "m"},
         {Button{"A"},
          with(Button{"B"}, keel::WidgetStyle{.text_size = 60, .background = keel::Color{1, 0, 0}}),
          Button{"C"}});
    EXPECT_EQ(fill_of("B"), RED);
    EXPECT_NE(fill_of("C"), RED);
    EXPECT_GT(rect("B").size.y, 70);
    EXPECT_EQ(rect("C").size.y, 46);
}

TEST_F(Menus, ATooltipShowsAfterARestOfTheCursorTheFocusOrAFinger) {
    const keel::Tooltip tooltip{"[size=3][color=#ff0000]█[/color][/size]", true};
    open({.id = "m"},
         {Button{"A"}, with(Button{"B"}, tooltip), with(Button{.text = "Off", .enabled = false}, tooltip)});
    const auto shows_after = [&](int frames) {
        wait(frames);
        return count_of(app.screenshot(), RED) > 500;
    };
    point_at("Off");
    EXPECT_FALSE(shows_after(5));
    EXPECT_TRUE(shows_after(30));
    point_at("A");
    EXPECT_FALSE(shows_after(35));
    tap(Key::Down);
    EXPECT_TRUE(shows_after(35));
    tap(Key::Up);
    player.touch(rect("B").center());
    EXPECT_TRUE(shows_after(35));
    player.lift();
    EXPECT_FALSE(shows_after(35));
    EXPECT_THAT(rendered, IsEmpty());
}

TEST_F(Menus, ATypewriterRevealsWithoutMovingAnythingAndStartsAgainOnNewText) {
    open({.id = "m"}, {with(Caption{"████████", "line"}, keel::Typewriter{.letters_per_second = 8},
                            keel::WidgetStyle{.text = keel::Color{1, 0, 0}})});
    const Rect place = rect("line");
    EXPECT_EQ(count_of(app.screenshot(), RED), 0);
    wait(32);
    const keel::Image half = app.screenshot();
    EXPECT_FALSE(widget<keel::Typewriter>("line").is_done);
    wait(30);
    EXPECT_TRUE(widget<keel::Typewriter>("line").is_done);
    EXPECT_NEAR(static_cast<double>(count_of(half, RED)) /
                    static_cast<double>(count_of(app.screenshot(), RED)),
                0.5, 0.05);
    EXPECT_EQ(rect("line"), place);
    widget<Caption>("line").text = "███";
    frame();
    EXPECT_EQ(count_of(app.screenshot(), RED), 0);
    widget<keel::Typewriter>("line").is_done = true;
    frame();
    EXPECT_GT(count_of(app.screenshot(), RED), 300);
}

TEST_F(Menus, ACardCoversTheTextOfTheOneThatItOverlaps) {
    const auto card = [](keel::Color ink) {
        return with(Button{"█"}, Sizing{.width = 100}, keel::WidgetStyle{.text = ink});
    };
    keel::spawn_panel(world, {},
                      {with(keel::row({card({1, 0, 0}), card({0, 1, 0})}), keel::WidgetStyle{.gap = -80})});
    frame();
    EXPECT_EQ(count_of(app.screenshot(), RED), 0);
    EXPECT_GT(count_of(app.screenshot(), GREEN), 100);
}

} // namespace
} // namespace ui_tests
