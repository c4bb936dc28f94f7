#include "menus.hpp"

namespace ui_tests {
namespace {

class Scrolling : public Menus {
public:
    bool is_in_view(std::string_view id) const { return ui.control_at(rect(id).center()) == ui.find(id); }
    float top() const { return rect("0").position.y; }
    void turn_wheel(float notches) { send(keel::MouseScrollEvent{{0, notches}}); }
    void open_list(int count) {
        keel::ListBox list{.id = "list", .shown_rows = 4};
        for (int index = 0; index < count; ++index)
            list.rows.push_back({.text = std::to_string(index), .enabled = index != 2});
        open({.id = "m"}, {list, Button{"Back"}});
    }
};

TEST_F(Scrolling, FortyButtonsKeepTheirSizeAndTheFocusBringsEachIntoView) {
    open({.id = "m"}, buttons(40));
    EXPECT_EQ(rect("0").size.y, 46);
    EXPECT_FALSE(is_in_view("20"));
    for (int index = 1; index <= 40; ++index) {
        tap(index % 2 == 0 ? Key::Down : Key::Tab);
        const std::string id = std::to_string(index % 40);
        ASSERT_TRUE(is_focused(id) && is_in_view(id)) << id;
    }
    tap(Key::End);
    EXPECT_TRUE(is_focused("39") && is_in_view("39"));
    tap(Key::PageUp);
    EXPECT_TRUE(is_focused("33") && is_in_view("33"));
}

TEST_F(Scrolling, TheWheelADragAndTheBarScrollAndPressNothing) {
    open({.id = "m"}, buttons(40));
    const float start = top();
    point_at("3");
    turn_wheel(-2);
    EXPECT_EQ(top(), start - 138);
    turn_wheel(100);
    EXPECT_EQ(top(), start);

    send({to("4"), DOWN, to("2"), UP});
    EXPECT_EQ(top(), start - 112);
    const Vec2 bar = end_of(rect("m")) - Vec2{7, 340};
    send({keel::MouseMoveEvent{bar}, DOWN, keel::MouseMoveEvent{bar + Vec2{0, 500}}, UP});
    EXPECT_TRUE(is_in_view("39"));
    EXPECT_THAT(rendered, IsEmpty());
}

TEST_F(Scrolling, ASwipeGlidesOnAndComesToRest) {
    open({.id = "m"}, buttons(40));
    for (int step = 0; step < 6; ++step) {
        player.touch({250, 300 - 20 * step});
        frame();
    }
    player.lift();
    frame();
    const float lifted = top();
    wait(120);
    const float rested = top();
    EXPECT_LT(rested, lifted - 100);
    wait(5);
    EXPECT_EQ(top(), rested);
    EXPECT_THAT(rendered, IsEmpty());
}

TEST_F(Scrolling, WhatIsScrolledAwayIsNeitherDrawnNorClicked) {
    std::vector<keel::WidgetTree> red = buttons(10);
    for (keel::WidgetTree& button : red)
        button.add(keel::WidgetStyle{
            .text = keel::Color{1, 0, 0}, .background = keel::Color{1, 0, 0}, .corner_radius = 0});
    keel::spawn_panel(world, {.min_width = 100, .has_background = false},
                      {with(keel::column(red), Sizing{.max_height = 80})});
    frame();
    EXPECT_EQ(count_of(app.screenshot(), RED), 100 * 70);
    click("2");
    EXPECT_THAT(rendered, IsEmpty());
    player.click_widget("7");
    EXPECT_THAT(rendered, ElementsAre("7"));
}

TEST_F(Scrolling, AGrowingPanelScrollsInPlaceOfTheMenuAndKeysLeaveItAtItsEnd) {
    open({.id = "m"}, {with(keel::column(buttons(12)), Sizing{.grow = 1}), Button{"Back"}});
    EXPECT_TRUE(is_in_view("Back"));
    for (int step = 0; step < 11; ++step) tap(GamepadButton::DpadDown);
    EXPECT_TRUE(is_focused("11") && is_in_view("11"));
    tap(GamepadButton::DpadDown);
    EXPECT_TRUE(is_focused("Back"));
    tap(GamepadButton::DpadUp);
    EXPECT_TRUE(is_focused("11"));
    ui.close();
    frame();
    ui.open("m");
    frame();
    EXPECT_TRUE(is_focused("0") && is_in_view("0"));
}

TEST_F(Scrolling, KeysLeaveAGrowingPanelUpwardsForWhatIsPinnedThereAndComeRoundToItsTop) {
    open({.id = "m"}, {with(keel::column(buttons(12)), Sizing{.grow = 1}), Button{"Back"}});
    tap(Key::Up);
    EXPECT_TRUE(is_focused("Back"));
    tap(Key::Up);
    EXPECT_TRUE(is_focused("11") && is_in_view("11"));
    tap(Key::Down);
    tap(Key::Down);
    EXPECT_TRUE(is_focused("0") && is_in_view("0"));
}

TEST_F(Scrolling, ARowScrollsSidewaysInEitherLanguage) {
    open({.id = "m"}, {with(keel::row(buttons(12)), Sizing{.width = 200})});
    for (const Key key : {Key::Right, Key::Left}) {
        for (int step = 0; step < 9; ++step) tap(key);
        EXPECT_TRUE(is_focused("9") && is_in_view("9") && !is_in_view("0"));
        ui.focus(ui.find("0"));
        speak("ar");
        frame();
    }
}

TEST_F(Scrolling, APadReadsALongTextToItsEnd) {
    open({.id = "m"}, {with(keel::column({Caption{std::string(30, '\n'), "0"}}), Sizing{.max_height = 200}),
                       Button{"Back"}});
    const float start = top();
    int presses = 0;
    for (; presses < 20 && !is_focused("Back"); ++presses) tap(GamepadButton::DpadDown);
    EXPECT_EQ(presses, 6);
    EXPECT_EQ(top(), start + 200 - rect("0").size.y);
}

TEST_F(Scrolling, AListWorksByKeysAndMouseAndShapesOnlyTheRowsInView) {
    open_list(100'000);
    for (const Key key : {Key::Down, Key::Enter, Key::Down, Key::Enter, Key::End, Key::Up, Key::Enter})
        tap(key);
    click("list", {0.5F, 0.9F});
    turn_wheel(2);
    click("list", {0.5F, 0.9F});
    EXPECT_THAT(rendered, ElementsAre("list row 1", "list row 99998", "list row 99999", "list row 99996"));
    EXPECT_LT(world.resource<keel::Fonts>().shaped_count(), 60);
    for (const Key key : {Key::End, Key::Down}) tap(key);
    EXPECT_TRUE(is_focused("Back"));
}

TEST_F(Scrolling, AListShowsTheRowThatTheGameSelectsAndIgnoresACursorAtRest) {
    send(keel::MouseMoveEvent{{250, 150}});
    open_list(50);
    widget<keel::ListBox>("list").selected = 30;
    ui.reveal(ui.find("list"));
    wait(3);
    EXPECT_EQ(widget<keel::ListBox>("list").selected, 30);
    click("list", {0.5F, 0.9F});
    EXPECT_THAT(rendered, ElementsAre("list row 30"));
}

TEST_F(Scrolling, AListThatShrinksOrEmptiesUnderThePlayerStaysUsable) {
    open_list(50);
    tap(Key::End);
    widget<keel::ListBox>("list").rows.resize(2);
    tap(Key::Enter);
    player.tap_screen(to("list", {0.5F, 0.1F}).position);
    widget<keel::ListBox>("list").rows.clear();
    click("list");
    tap(Key::Down);
    EXPECT_THAT(rendered, ElementsAre("list row 0"));
    EXPECT_TRUE(is_focused("Back"));
}

TEST_F(Scrolling, AKeyAfterTheWheelBringsTheNextControlBackIntoView) {
    open({.id = "m"}, buttons(40));
    point_at("1");
    turn_wheel(-15);
    tap(Key::Down);
    EXPECT_TRUE(is_focused("2") && is_in_view("2"));
}

TEST_F(Scrolling, ASwipeThatStartsOnASliderScrollsAndADragAlongItSlides) {
    std::vector<keel::WidgetTree> rows = buttons(20);
    rows.insert(rows.begin() + 3, Slider{.text = "S", .value = 5, .maximum = 10, .step = 5});
    open({.id = "m"}, rows);
    const float start = top();
    for (const Vec2 way : {Vec2{0, -40}, {200, 0}}) {
        player.touch(to("S", {0.4F, 0.5F}).position);
        player.touch(to("S", {0.4F, 0.5F}).position + way);
        wait(30);
        player.lift();
        frame();
    }
    EXPECT_EQ(top(), start - 40);
    EXPECT_EQ(widget<Slider>("S").value, 10);
}

TEST_F(Scrolling, ACaptionThatIsTallerThanItsRoomStaysInItAndScrolls) {
    const keel::WidgetStyle red{.text = keel::Color{1, 0, 0}};
    open({.id = "m"},
         {with(Caption{"████\n\n\n\n\n\n██", "text"}, Sizing{.height = 50}, red), Button{"Back"}});
    const auto first_line = count_of(app.screenshot(), RED);
    point_at("text");
    turn_wheel(-9);
    const auto last_line = count_of(app.screenshot(), RED);
    EXPECT_NEAR(static_cast<double>(last_line) / static_cast<double>(first_line), 0.5, 0.06);
}

TEST_F(Scrolling, ALongPageOfTabsScrollsByItself) {
    open({.id = "m"}, {keel::tabs({"tabs", {"Long", "Short"}}, {keel::column(buttons(40)), Caption{"Text"}}),
                       Button{"Back"}});
    player.click_widget("39");
    EXPECT_TRUE(is_in_view("tabs") && is_in_view("Back"));
}

TEST_F(Scrolling, ARowStaysSelectedWhileTheCursorGoesOnToAButton) {
    open_list(4);
    click("list", {0.5F, 0.4F});
    point_at("list", {0.5F, 0.9F});
    click("Back");
    EXPECT_EQ(widget<keel::ListBox>("list").selected, 1);
}

} // namespace
} // namespace ui_tests
