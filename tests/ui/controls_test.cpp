#include "menus.hpp"

namespace ui_tests {
namespace {

TEST_F(Menus, AClickMustBeginAndEndOnOneButton) {
    open({.id = "m"}, {Button{"A"}, Button{"B"}, Button{.text = "C", .enabled = false}});
    point_at("A");
    mouse(Action::Press);
    point_at("B");
    mouse(Action::Release);
    click("C");
    point_at("A");
    mouse(Action::Press);
    send(keel::WindowFocusEvent{false});
    send(keel::WindowFocusEvent{true});
    EXPECT_THAT(rendered, IsEmpty());
    click("B");
    EXPECT_THAT(rendered, ElementsAre("B"));
}

TEST_F(Menus, EachClickOfASlowFrameCountsWhereItWasMade) {
    open({.id = "m"}, {Button{"A"}, Button{"B"}, Button{"C"}, Slider{.text = "S", .maximum = 10, .step = 5}});
    send({to("B"), DOWN, UP, to("A"), DOWN, to("C"), UP, DOWN, UP, to("S", {0.6F, 0.5F}), DOWN,
          to("S", {2, 0}), UP, to("A", {0, 0.5F})});
    EXPECT_THAT(rendered, ElementsAre("B", "C", "S 5", "S 10"));
    EXPECT_TRUE(is_focused("A"));
}

TEST_F(Menus, ATapWithinOneFrameClicksButACancelledTouchOrASecondFingerDoesNot) {
    using enum keel::TouchPhase;
    open({.id = "m"}, {Button{"A"}, Button{"B"}, Button{"C"}});
    const auto touch = [&](int finger, keel::TouchPhase phase, std::string_view id) {
        return keel::TouchEvent{finger, phase, to(id).position};
    };
    send({touch(0, Began, "B"), touch(0, Ended, "B")});
    EXPECT_THAT(rendered, ElementsAre("B"));
    send({touch(1, Began, "A"), touch(1, Cancelled, "A")});
    send({touch(2, Began, "C"), touch(3, Began, "A"), touch(3, Ended, "A"), touch(2, Ended, "C")});
    EXPECT_THAT(rendered, ElementsAre("B", "C"));
}

TEST_F(Menus, KeysPadsAndTheMouseActInTheOrderInWhichTheyCame) {
    open({.id = "m"}, {Button{"A"}, Button{"B"}, Button{"C"}});
    using keel::KeyEvent;
    send({keel::GamepadButtonEvent{1, GamepadButton::DpadDown}, KeyEvent{Key::Enter},
          KeyEvent{Key::LeftShift}, KeyEvent{Key::Tab}, KeyEvent{Key::LeftShift, Action::Release},
          KeyEvent{Key::Space}, to("C"), DOWN, UP, keel::WindowFocusEvent{false},
          keel::WindowFocusEvent{true}, DOWN, keel::WindowFocusEvent{false}, keel::WindowFocusEvent{true}});
    EXPECT_THAT(rendered, ElementsAre("B", "A", "C"));
}

TEST_F(Menus, WhatWasHeldBeforeAMenuShowedDoesNotWorkIt) {
    keel::spawn_menu(world, {.id = "next"}, {Button{"X"}, Button{"Y"}, Button{"Z"}});
    send(stick(0, -1));
    open({.id = "m"}, {Button{"A"}, Button{"B"}, Button{"C"}, Button{"D"}, Button{"E"}});
    const auto hold = [&] {
        send(keel::KeyEvent{Key::Down, Action::Repeat});
        frame(1);
    };
    hold();
    EXPECT_TRUE(is_focused("A"));
    send({keel::KeyEvent{Key::Down}, keel::GamepadButtonEvent{1, GamepadButton::DpadDown}});
    EXPECT_TRUE(is_focused("C"));
    hold();
    EXPECT_TRUE(is_focused("E"));

    ui.open("next");
    frame();
    hold();
    EXPECT_TRUE(is_focused("X"));
    ui.close();
    frame();
    hold();
    EXPECT_TRUE(is_focused("E"));
}

TEST_F(Menus, AStickThatWasHeldMustComeBackOrCrossTheMiddle) {
    send(stick(-1, 0));
    open({.id = "m"}, {Slider{.text = "S", .value = 0.5F}, Button{"A"}, Button{"B"}});
    for (const Vec2 tilt : {Vec2{-0.7F, -0.7F}, {0, -1}, {0.7F, -0.7F}, {1, 0}, {0, 0}})
        send(stick(tilt.x, tilt.y));
    EXPECT_TRUE(is_focused("S"));
    send(stick(0.55F, -0.8F));
    EXPECT_TRUE(is_focused("A"));
    EXPECT_THAT(rendered, IsEmpty());

    open({.id = "next"}, {Button{"X"}, Button{"Y"}, Button{"Z"}});
    send(stick(0, 1));
    EXPECT_TRUE(is_focused("Z"));
}

TEST_F(Menus, AMouseButtonThatWasDownAndACursorAtRestDoNotWorkAMenu) {
    open({.id = "m"}, {Button{"A"}, Button{"B"}});
    send({to("B"), DOWN, keel::MouseButtonEvent{keel::MouseButton::Right}});
    open({.id = "same"}, {Button{"X"}, Button{"Y"}});
    send({to("Y"), keel::MouseButtonEvent{keel::MouseButton::Right, Action::Release}});
    EXPECT_TRUE(is_focused("X"));
    ui.close();
    frame();
    send(UP);
    EXPECT_THAT(rendered, IsEmpty());
}

TEST_F(Menus, ACapturedCursorStandsStillAndWorksNothing) {
    keel::spawn_panel(world, {}, {Button{"Map"}});
    frame();
    point_at("Map");
    app.window().set_cursor(keel::CursorMode::Captured);
    send({keel::MouseMoveEvent{{1, 1}, {3, 4}}, DOWN, UP});
    EXPECT_EQ(world.resource<keel::InputState>().mouse_position(), rect("Map").center());
    EXPECT_EQ(world.resource<keel::InputState>().mouse_delta(), Vec2(3, 4));
    EXPECT_FALSE(ui.has_mouse());
    EXPECT_THAT(rendered, IsEmpty());
    app.window().set_cursor(keel::CursorMode::Visible);
    send({DOWN, UP});
    EXPECT_THAT(rendered, ElementsAre("Map"));
}

TEST_F(Menus, AWidgetThatIsStillPendingCanBeGivenTheFocus) {
    const Entity menu = open({.id = "m"}, {Button{"A"}});
    ui.focus(world.spawn(Button{"B"}, keel::Parent{menu}, keel::WidgetOrder{1}));
    world.tick();
    frame();
    EXPECT_TRUE(is_focused("B"));
}

TEST_F(Menus, ArrowsMoveByPositionSkipTheDisabledAndComeRound) {
    open({.id = "m"}, {keel::Caption{"x"}, Button{"A"}, Button{.text = "off", .enabled = false},
                       keel::row({Button{"B"}, Button{"C"}}), keel::row({Button{"D"}, Button{"E"}})});
    EXPECT_TRUE(is_focused("A"));
    for (const auto& [key, id] : {std::pair{Key::Right, "A"},
                                  {Key::Down, "B"},
                                  {Key::Right, "C"},
                                  {Key::Down, "E"},
                                  {Key::Left, "D"},
                                  {Key::Down, "A"},
                                  {Key::Up, "D"},
                                  {Key::Tab, "E"},
                                  {Key::Tab, "A"}}) {
        tap(key);
        EXPECT_TRUE(is_focused(id)) << id;
    }
    send(keel::KeyEvent{Key::LeftShift});
    tap(Key::Tab);
    send(keel::KeyEvent{Key::Enter, Action::Press});
    send(keel::KeyEvent{Key::Enter, Action::Repeat});
    EXPECT_THAT(rendered, ElementsAre("E"));
}

TEST_F(Menus, APadNavigatesAndItsStickRepeats) {
    send(keel::GamepadConnectionEvent{.pad = 1});
    open({.id = "m"}, {Toggle{"T"}, Slider{.text = "S", .maximum = 10, .step = 1}, Button{"B"}});
    tap(GamepadButton::South);
    tap(GamepadButton::DpadDown);
    EXPECT_TRUE(is_focused("S"));
    for (const float tilt : {0.7F, 0.45F, 0.7F})
        send(keel::GamepadAxisEvent{1, keel::GamepadAxis::LeftX, tilt});
    EXPECT_THAT(rendered, ElementsAre("T on", "S 1"));
    frame(0.4);
    frame(0.11);
    send(keel::GamepadAxisEvent{1, keel::GamepadAxis::LeftX, 0});
    frame(1);
    tap(GamepadButton::East);
    EXPECT_THAT(rendered, ElementsAre("T on", "S 1", "S 2", "S 3", "left m"));
}

TEST_F(Menus, ASliderFollowsADragAnywhereAndReachesBothEnds) {
    open({.id = "m"}, {Slider{.text = "Volume", .value = 3, .maximum = 10, .step = 3}});
    click("Volume", {0.1F, 0.5F});
    EXPECT_THAT(rendered, IsEmpty());
    point_at("Volume", {0.62F, 0.5F});
    mouse(Action::Press);
    point_at("Volume", {1.2F, -2});
    point_at("Volume", {-0.1F, 3});
    mouse(Action::Release);
    point_at("Volume");
    tap(Key::Left);
    EXPECT_THAT(rendered, ElementsAre("Volume 6", "Volume 10", "Volume 0"));
    EXPECT_EQ(world.get<Slider>(ui.find("Volume"))->value, 0);
}

TEST_F(Menus, AControlThatIsDisabledKeepsTheFocusAndOneThatGoesPassesItToItsNeighbour) {
    open({.id = "m"}, {Button{"Sell everything"}, Button{"A"}, Button{"Buy"}, Button{"B"}, Button{"C"}});
    for (const Key key : {Key::Down, Key::Down, Key::Enter}) tap(key);
    widget<Button>("Buy").enabled = false;
    frame();
    for (const Key key : {Key::Enter, Key::Down}) tap(key);
    EXPECT_THAT(rendered, ElementsAre("Buy"));
    EXPECT_TRUE(is_focused("B"));
    widget<Button>("B").visible = false;
    frame();
    EXPECT_TRUE(is_focused("C"));
}

TEST_F(Menus, AMenuThatIsFilledInAFrameLateStartsOnItsFirstControl) {
    open({.id = "m"}, {Button{.text = "1", .visible = false}, Button{.text = "2", .visible = false},
                       Button{"More"}, Button{"Back"}});
    widget<Button>("1").visible = widget<Button>("2").visible = true;
    widget<Button>("More").visible = false;
    frame();
    EXPECT_TRUE(is_focused("1"));
}

} // namespace
} // namespace ui_tests
