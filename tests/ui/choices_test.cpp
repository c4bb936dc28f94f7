#include "menus.hpp"

namespace ui_tests {
namespace {

TEST_F(Menus, ADropDownChoosesByMouseTouchKeysAndPad) {
    open({.id = "m"}, {keel::DropDown{.text = "D", .choices = {"a", "b", "c"}}, Button{"Under"}});
    click("D");
    EXPECT_GE(rect("keel choices").position.y, end_of(rect("D")).y);
    click("keel choices", {0.5F, 0.5F});
    player.tap_screen(rect("D").center());
    player.tap_screen(to("keel choices", {0.5F, 0.1F}).position);
    for (const Key key : {Key::Enter, Key::End, Key::Enter}) tap(key);
    for (const auto button : {GamepadButton::South, GamepadButton::DpadUp, GamepadButton::South}) tap(button);
    EXPECT_THAT(rendered, ElementsAre("D 1", "D 0", "D 2", "D 1"));
    EXPECT_EQ(simulated, rendered);
    EXPECT_EQ(widget<keel::DropDown>("D").selected, 1);
}

TEST_F(Menus, ADropDownsListClosesAloneOnEscapeOrAClickOutsideAndWithItsMenu) {
    open({.id = "m"}, {Button{"Over"}, keel::DropDown{.text = "D", .choices = {"a", "b"}}});
    const std::size_t entities = world.entity_count();
    click("D");
    tap(Key::Escape);
    click("D");
    click("Over", {0.1F, 0.5F});
    EXPECT_TRUE(ui.is_open("m"));
    click("D");
    ui.close();
    wait(2);
    EXPECT_THAT(rendered, IsEmpty());
    EXPECT_EQ(world.entity_count(), entities);
}

TEST_F(Menus, TabsShowOnePageAndKeepTheirSize) {
    open({.id = "m"},
         {keel::tabs({"tabs", {"One", "Two"}}, {keel::column({Button{"A"}}), keel::column(buttons(3))})});
    const Rect whole = rect("m");
    EXPECT_EQ(ui.rect_of(ui.find("0")), std::nullopt);
    click("tabs", {0.8F, 0.5F});
    EXPECT_EQ(ui.rect_of(ui.find("A")), std::nullopt);
    EXPECT_EQ(rect("m"), whole);
    for (const Key key : {Key::Down, Key::Enter}) tap(key);
    tap(GamepadButton::LeftShoulder);
    for (const Key key : {Key::Enter, Key::Up, Key::Right}) tap(key);
    EXPECT_THAT(rendered, ElementsAre("tabs 1", "0", "tabs 0", "A", "tabs 1"));
}

TEST_F(Menus, AQuestionTakesAllInputAndIsAnsweredOnceWithNoAsTheDefault) {
    open({.id = "m"}, {Button{"A"}});
    const auto ask = [&] {
        ui.confirm({"quit", "Really?"});
        frame();
    };
    ask();
    EXPECT_THAT(error_of([&] { player.click_widget("A"); }), mentions("'A'", "covered"));
    tap(Key::Enter);
    ask();
    player.click_widget("keel yes");
    ask();
    tap(GamepadButton::East);
    EXPECT_TRUE(ui.is_open("m"));
    ui.confirm({"quit", "Really?"});
    ui.close();
    wait(2);
    tap(Key::Escape);
    EXPECT_FALSE(ui.is_menu_requested());
    frame();
    EXPECT_THAT(rendered, ElementsAre("quit no", "quit yes", "quit no", "quit no"));
    EXPECT_EQ(simulated, rendered);
}

} // namespace
} // namespace ui_tests
