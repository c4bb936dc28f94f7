#include "menus.hpp"

namespace ui_tests {
namespace {

TEST_F(Menus, AThemeForOneHeightOfScreenScalesToAnother) {
    const Entity menu = open({.id = "menu"}, {Button{"Play"}});
    const Vec2 usual = ui.rect_of(menu)->size;
    const auto height = static_cast<float>(app.window().size().y);
    ui.set_theme(app.assets().add("theme", keel::UiTheme{.screen_height = 2 * height}));
    frame();
    EXPECT_EQ(ui.rect_of(menu)->size, usual / 2.0F);
}

TEST_F(Menus, ColumnsStretchRowsShareAndHiddenWidgetsTakeNoRoom) {
    open({.id = "m"}, {Button{"A"}, Button{.text = "gone", .visible = false},
                       keel::row({Button{"B", "left"}, Button{"B", "right"}})});
    EXPECT_EQ(rect("m"), (Rect{{90, 125}, {320, 150}}));
    EXPECT_EQ(rect("A"), (Rect{{114, 149}, {272, 46}}));
    EXPECT_EQ(rect("left"), (Rect{{114, 205}, {131, 46}}));
    EXPECT_EQ(rect("right"), (Rect{{255, 205}, {131, 46}}));
    EXPECT_EQ(ui.rect_of(ui.find("gone")), std::nullopt);
}

TEST_F(Menus, WidgetsKeepTheirOrderWhenEntityIdsAreReused) {
    const std::array old{world.spawn(), world.spawn(), world.spawn(), world.spawn()};
    world.flush();
    for (const std::size_t index : {1U, 3U, 0U, 2U}) {
        world.despawn(old[index]);
        world.flush();
    }
    open({.id = "m"}, {Button{"A"}, Button{"B"}, Button{"C"}, Button{"D"}});
    EXPECT_LT(rect("A").position.y, rect("B").position.y);
    EXPECT_LT(rect("B").position.y, rect("C").position.y);
    EXPECT_LT(rect("C").position.y, rect("D").position.y);
}

TEST_F(Menus, APanelStaysAnchoredAndTakesOnlyTheMouse) {
    keel::spawn_panel(world, {.anchor = {1, 1}, .offset = {-10, -20}, .has_background = false},
                      {Button{"Map"}});
    app.window().set_size({300, 200});
    frame();
    EXPECT_EQ(rect("Map").position + rect("Map").size, Vec2(290, 180));
    tap(Key::Enter);
    EXPECT_FALSE(ui.has_mouse());
    click("Map");
    EXPECT_TRUE(ui.has_mouse());

    keel::spawn_menu(world, {.id = "m"}, {Button{"A"}}, {.anchor = {0, 0}});
    ui.open("m");
    click("Map");
    EXPECT_THAT(rendered, ElementsAre("Map"));
}

TEST_F(Menus, AMenuShrinksToFitASmallScreenAndStillTakesClicks) {
    app.window().set_virtual_resolution({.size = {160, 90}});
    open({.id = "m"}, {keel::Heading{"Title"}, Button{"A"}, Button{"B"}, Button{"C"}});
    EXPECT_FLOAT_EQ(rect("m").size.y, 90);
    click("B");
    EXPECT_THAT(rendered, ElementsAre("B"));
}

TEST_F(Menus, AGridLinesUpItsColumnsAndRows) {
    open({.id = "m"}, {keel::grid(3, {Button{"A"}, Button{"Wide one"}, Button{"C"},
                                      with(Button{"D"}, Sizing{.height = 80}), Button{"E"}})});
    EXPECT_EQ(rect("E").position.x, rect("Wide one").position.x);
    EXPECT_EQ(rect("E").size.x, rect("Wide one").size.x);
    EXPECT_GT(rect("E").size.x, rect("D").size.x);
    EXPECT_EQ(rect("D").position, rect("A").position + Vec2(0, 56));
    EXPECT_EQ(rect("E").center().y, rect("D").center().y);
}

TEST_F(Menus, AWrapGoesOnInTheNextLineWhenItIsFull) {
    const auto tile = [](const char* id) { return with(Button{id}, Sizing{.width = 100}); };
    open({.id = "m"}, {keel::wrapped({tile("A"), tile("B"), tile("C")})});
    EXPECT_EQ(rect("C").position, rect("A").position + Vec2(220, 0));
    world.add_component(ui.find("m"), Sizing{.width = 300});
    frame();
    EXPECT_EQ(rect("B").position, rect("A").position + Vec2(110, 0));
    EXPECT_EQ(rect("C").position, rect("A").position + Vec2(0, 56));
    EXPECT_EQ(rect("m").size.y, 150);
}

TEST_F(Menus, GrowthSharesWhatFixedSizesLeaveAndAlignmentPlacesTheRest) {
    using keel::Alignment;
    const keel::Panel ends{
        .flow = keel::Flow::Row, .has_background = false, .align = Alignment::End, .justify = Alignment::End};
    keel::spawn_panel(
        world, {.anchor = {}, .min_width = 500, .has_background = false},
        {keel::row({with(Button{"A"}, Sizing{.width = 80}), with(Button{"B", "1"}, Sizing{.grow = 1}),
                    with(Button{"B", "3"}, Sizing{.grow = 3}), Button{"B", "0"}}),
         {ends, {with(Button{"Tall"}, Sizing{.height = 90}), Button{"Last"}}},
         with(Button{"Start"}, Sizing{.align = Alignment::Start}),
         with(Button{"Most"}, Sizing{.max_width = 200})});
    frame();
    EXPECT_EQ(rect("A").size.x, 80);
    EXPECT_FLOAT_EQ(rect("3").size.x - rect("0").size.x, 3 * (rect("1").size.x - rect("0").size.x));
    EXPECT_FLOAT_EQ(end_of(rect("0")).x, 500);
    EXPECT_EQ(end_of(rect("Last")), Vec2(500, 146));
    EXPECT_EQ(rect("Start").position.x, 0);
    EXPECT_LT(rect("Start").size.x, 100);
    EXPECT_EQ(rect("Most").position.x, 150);
}

TEST_F(Menus, ALongCaptionWrapsToTheScreenAndStaysLegible) {
    std::string text;
    for (int word = 0; word < 60; ++word) text += "word ";
    open({.id = "m"}, {Caption{text, "text"}, Button{"A"}});
    EXPECT_LE(rect("m").size.x, 500.01F);
    EXPECT_GT(rect("text").size.y, 60);
    EXPECT_GE(rect("A").size.y, 46 * 0.75F);
    EXPECT_GE(rect("A").position.y, end_of(rect("text")).y);
}

TEST_F(Menus, ARightToLeftLanguageMirrorsTheLayoutTheAnchorAndTheControls) {
    keel::spawn_panel(world, {.anchor = {0, 0}, .offset = {10, 0}, .id = "hud"}, {Caption{"1"}});
    keel::spawn_panel(world, {.anchor = {0, 1}, .id = "map", .mirrors = false}, {Caption{"2"}});
    open({.id = "m"}, {Slider{.text = "S", .value = 5, .maximum = 10, .step = 1},
                       keel::row({Button{"A"}, Button{"Longer"}})});
    const Rect before = rect("A");
    speak("ar");
    EXPECT_NEAR(end_of(rect("A")).x, 500 - before.position.x, 1);
    EXPECT_EQ(end_of(rect("hud")).x, 490);
    EXPECT_EQ(rect("map").position.x, 0);
    tap(Key::Left);
    click("S", {0.15F, 0.5F});
    EXPECT_THAT(rendered, ElementsAre("S 6", "S 10"));
    for (const Key key : {Key::Down, Key::Left}) tap(key);
    EXPECT_TRUE(is_focused("Longer"));
}

TEST_F(Menus, APhraseIsTranslatedAndKeepsItsIdButPlainTextIsNot) {
    open({.id = "m"}, {keel::row({Button{tr("Play")}, Button{"Play", "name"}})});
    speak("pl", "msgid \"Play\"\nmsgstr \"Zacznij zabawę\"\n");
    EXPECT_GT(rect("Play").size.x, rect("name").size.x + 50);
    click("Play");
    frame();
    EXPECT_THAT(simulated, ElementsAre("Play"));
}

TEST_F(Menus, BadSizesAndStylesAreNamed) {
    EXPECT_THAT(error_of([&] { open({.id = "a"}, {with(Button{"Buy"}, Sizing{.width = NAN})}); }),
                mentions("Buy", "Sizing"));
    EXPECT_THAT(
        error_of([&] { open({.id = "b"}, {with(Button{"Sell"}, keel::WidgetStyle{.text_size = -1})}); }),
        mentions("Sell", "WidgetStyle", "text_size"));
    EXPECT_THAT(error_of([&] { open({.id = "c"}, {keel::grid(0, buttons(2))}); }), mentions("column"));
}

TEST_F(Menus, LongValuesAndCaptionsGiveWayInsteadOfShrinkingOrScrollingTheMenu) {
    const std::string long_text(200, 'm');
    open({.id = "m"},
         {keel::DropDown{.text = "D", .choices = {long_text}}, Button{.text = "B", .value = long_text},
          with({keel::Panel{.id = "card"}, {Caption{"A card with some words", "words"}}},
               Sizing{.width = 110})});
    EXPECT_EQ(rect("B").size.y, 46 * 0.75F);
    EXPECT_LT(end_of(rect("words")).x, end_of(rect("card")).x);
}

} // namespace
} // namespace ui_tests
