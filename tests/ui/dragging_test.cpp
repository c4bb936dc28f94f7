#include "menus.hpp"

namespace ui_tests {
namespace {

class Dragging : public Menus {
public:
    Dragging() {
        open({.id = "m"},
             {keel::row({with(Button{"gem"}, keel::Draggable{"gem"}),
                         with(Button{"sheath"}, keel::DropTarget{"sword"}),
                         with({keel::Panel{.id = "bag"}, {Caption{"inside"}}}, keel::DropTarget{})})});
    }
};

TEST_F(Dragging, OnlyATargetOfItsKindTakesItAndAClickIsStillAClick) {
    player.drag_widget("gem", "sheath");
    player.drag_widget("gem", "inside");
    send({to("gem"), DOWN, keel::MouseMoveEvent{rect("gem").center() + 3.0F}, UP});
    player.touch(rect("gem").center());
    player.touch(rect("bag").center());
    player.lift();
    wait(2);
    EXPECT_THAT(rendered, ElementsAre("gem onto bag", "gem", "gem onto bag"));
    EXPECT_EQ(simulated, rendered);
}

TEST_F(Dragging, ItIsDrawnAtTheCursorUntilEscapeOrALossOfFocusPutsItBack) {
    const keel::Pixel bare = app.screenshot().at(15, 60);
    const std::vector<keel::DeviceEvent> lift{to("gem"), DOWN, keel::MouseMoveEvent{{40, 60}}};
    send(lift);
    EXPECT_NE(app.screenshot().at(15, 60), bare);
    tap(Key::Escape);
    EXPECT_EQ(app.screenshot().at(15, 60), bare);
    send({to("bag"), UP});
    send(lift);
    send({keel::WindowFocusEvent{false}, keel::WindowFocusEvent{true}, to("bag"), UP});
    EXPECT_THAT(rendered, IsEmpty());
}

TEST_F(Dragging, APadCarriesPastWhatWouldNotTakeItAndDropsOrPutsBack) {
    using enum GamepadButton;
    for (const auto button : {South, DpadRight, South}) tap(button);
    for (const auto button : {South, DpadRight, East, South, South}) tap(button);
    EXPECT_THAT(rendered, ElementsAre("gem onto bag", "gem"));
    EXPECT_TRUE(ui.is_open("m"));
}

} // namespace
} // namespace ui_tests
