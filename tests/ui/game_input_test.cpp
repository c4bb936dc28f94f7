#include "menus.hpp"

#include <keel/actions/actions.hpp>

namespace ui_tests {
namespace {

/// What reaches the game, and what the on-screen controls give it.
class GameInput : public Menus {
public:
    GameInput() {
        keel::setup_actions(
            app, {.players = {{{"fire", {keel::MouseButton::Left, Key::Space, GamepadButton::South, Key::F}},
                               {"zoom", {keel::MouseWheel::Up}},
                               {"left", {keel::GamepadTilt::LeftStickLeft}},
                               {"right", {Key::Right}}}},
                  .axes = {{"run", {"left", "right"}}}});
        app.system(Phase::Update, [this](const keel::Actions& actions) {
            shots += actions.is_pressed("fire") || actions.is_pressed("zoom") ? 1 : 0;
            is_firing = actions.is_down("fire");
            run = actions.axis("run");
        });
        // Camera controls are render systems.
        app.system(Phase::Render, [this](const keel::InputState& input) {
            orbit += input.mouse_drag(keel::MouseButton::Left).x + input.scroll().y;
        });
    }

    int shots = 0;
    bool is_firing = false;
    float run = 0;
    float orbit = 0;
};

TEST_F(GameInput, AClickATapAndTheWheelOnAWidgetReachNeitherTheGameNorTheCamera) {
    keel::spawn_panel(world, {}, {Button{"Map"}});
    frame();
    click("Map");
    player.tap_screen(rect("Map").center());
    send(keel::MouseScrollEvent{{0, 1}});
    send({DOWN, keel::MouseMoveEvent{{5, 5}, {9, 9}}, UP});
    tap(Key::Space);
    EXPECT_THAT(rendered, ElementsAre("Map", "Map"));
    EXPECT_EQ(shots, 1);
    EXPECT_EQ(orbit, 0);

    send({DOWN, keel::MouseMoveEvent{rect("Map").center(), {9, 9}}});
    EXPECT_TRUE(is_firing);
    EXPECT_EQ(orbit, 9);
    send(UP);
    EXPECT_FALSE(is_firing);
    EXPECT_EQ(rendered.size(), 2);
}

TEST_F(GameInput, AMenuTakesItsOwnKeysAndLeavesTheRestAndNothingSticks) {
    send(keel::KeyEvent{Key::Right});
    open({.id = "m"}, {Button{"A"}});
    send(keel::KeyEvent{Key::Right, Action::Release});
    EXPECT_EQ(run, 0);
    tap(Key::Space);
    tap(GamepadButton::South);
    send({keel::MouseMoveEvent{{1, 1}}, DOWN, UP});
    EXPECT_EQ(shots, 0);
    tap(Key::F);
    EXPECT_EQ(shots, 1);

    send(keel::KeyEvent{Key::Space});
    ui.close();
    send(keel::KeyEvent{Key::Space, Action::Repeat});
    EXPECT_FALSE(is_firing);
    send(stick(-1, 0));
    EXPECT_EQ(run, -1);
    ui.open("m");
    frame();
    send(stick(-0.9F, 0));
    EXPECT_EQ(run, 0);
}

TEST_F(GameInput, TypingFiresNothingButAMenuWithNoControlsLeavesTheGameItsInput) {
    open({.id = "m"}, {keel::TextField{.id = "F"}});
    tap(Key::F);
    EXPECT_EQ(shots, 0);
    open({.id = "over"}, {keel::Heading{"Press Space"}});
    tap(Key::Space);
    click("Press Space");
    EXPECT_EQ(shots, 2);
}

class OnScreenControls : public GameInput {
public:
    OnScreenControls() {
        keel::spawn_panel(world, {.anchor = {0, 1}, .has_background = false},
                          {keel::TouchStick{.x_axis = "run", .id = "stick"}});
        keel::spawn_panel(world, {.anchor = {1, 1}, .has_background = false},
                          {keel::TouchButton{"fire", "A"}});
        frame();
        EXPECT_EQ(ui.rect_of(ui.find("stick")), std::nullopt);
        player.tap_screen({250, 10});
        shots = 0;
    }
};

TEST_F(OnScreenControls, TwoThumbsDriveActionsInTheNextTickAndAThirdFingerIsTheMouse) {
    keel::spawn_panel(world, {}, {Button{"Map"}});
    speak("ar");
    EXPECT_EQ(rect("stick").position.x, 0);
    player.touch(to("stick", {0.67F, 0.5F}).position, 1);
    player.touch(rect("A").center(), 2);
    frame();
    EXPECT_NEAR(run, 0.5F, 0.01F);
    EXPECT_TRUE(is_firing);
    player.touch({-100, rect("stick").center().y}, 1);
    player.lift(2);
    player.tap_screen(rect("Map").center(), 3);
    EXPECT_EQ(run, -1);
    EXPECT_EQ(shots, 1);
    EXPECT_FALSE(is_firing);
    EXPECT_THAT(rendered, ElementsAre("Map"));
}

TEST_F(OnScreenControls, ALossOfFocusAMenuOrADespawnLetsGo) {
    keel::spawn_menu(world, {.id = "m"}, {Button{"X"}});
    const std::array<std::function<void()>, 3> endings{
        [&] { send({keel::WindowFocusEvent{false}, keel::WindowFocusEvent{true}}); }, [&] { ui.open("m"); },
        [&] { world.despawn(ui.find("A")); }};
    for (const auto& ending : endings) {
        player.touch(rect("A").center());
        frame();
        EXPECT_TRUE(is_firing);
        ending();
        wait(3);
        EXPECT_FALSE(is_firing);
        player.lift();
        ui.close();
        frame();
    }
}

TEST_F(GameInput, APanelBesideAMenuFiresNothingAndWorksIfTheMenuIsNotExclusive) {
    keel::spawn_panel(world, {.anchor = {0, 1}}, {with(Button{"hotbar"}, keel::DropTarget{})});
    open({.id = "m", .dims = false}, {with(Button{"gem"}, keel::Draggable{})});
    click("hotbar");
    player.drag_widget("gem", "hotbar");
    EXPECT_THAT(rendered, IsEmpty());
    world.get<keel::Menu>(ui.find("m"))->is_exclusive = false;
    click("hotbar");
    player.drag_widget("gem", "hotbar");
    EXPECT_THAT(rendered, ElementsAre("hotbar", "gem onto hotbar"));
    EXPECT_EQ(shots, 0);
    send({keel::MouseMoveEvent{{490, 5}}, DOWN, UP});
    EXPECT_EQ(shots, 1);
}

TEST_F(GameInput, AStickThatIsStillHeldWhenTheMenuClosesIsTheGamesAgain) {
    open({.id = "m"}, {Button{"A"}});
    send(stick(-1, 0));
    EXPECT_EQ(run, 0);
    tap(GamepadButton::East);
    EXPECT_EQ(run, -1);
}

} // namespace
} // namespace ui_tests
