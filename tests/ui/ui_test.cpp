#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <keel/app/app.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/scene/scene.hpp>
#include <keel/transform/hierarchy.hpp>
#include <keel/ui/ui.hpp>

#include <thread>

namespace {

using keel::Action;
using keel::Button;
using keel::Entity;
using keel::GamepadButton;
using keel::Key;
using keel::Phase;
using keel::Rect;
using keel::Slider;
using keel::Toggle;
using keel::Vec2;
using testing::ElementsAre;
using testing::IsEmpty;
using namespace support;

constexpr keel::Pixel ACCENT{0xff, 0xc8, 0x57, 255};

constexpr keel::MouseButtonEvent DOWN{.action = Action::Press};
constexpr keel::MouseButtonEvent UP{.action = Action::Release};

std::vector<keel::DeviceEvent> stick(float x, float y) {
    return {keel::GamepadAxisEvent{1, keel::GamepadAxis::LeftX, x},
            keel::GamepadAxisEvent{1, keel::GamepadAxis::LeftY, y}};
}

class Menus : public testing::Test {
public:
    Menus() {
        app.insert_resource(keel::ClearColor{keel::Color{0, 0, 1}});
        listen(Phase::Update, simulated);
        listen(Phase::PreRender, rendered);
    }

    void listen(Phase phase, std::vector<std::string>& heard) {
        app.system(phase, [&heard](keel::EventReader<keel::ButtonPressed> presses,
                                   keel::EventReader<keel::SliderChanged> slides,
                                   keel::EventReader<keel::ToggleChanged> toggles,
                                   keel::EventReader<keel::MenuDismissed> dismissals) {
            for (const auto& press : presses) heard.push_back(press.id);
            for (const auto& slide : slides)
                heard.push_back(slide.id + " " + testing::PrintToString(slide.value));
            for (const auto& toggle : toggles) heard.push_back(toggle.id + (toggle.is_on ? " on" : " off"));
            for (const auto& dismissal : dismissals) heard.push_back("left " + dismissal.id);
        });
    }

    void frame(double seconds = 1.0 / 60) { app.frame(seconds); }
    Entity open(const keel::Menu& menu, std::vector<keel::WidgetTree> children) {
        const Entity entity = keel::spawn_menu(world, menu, std::move(children));
        ui.open(menu.id);
        frame();
        return entity;
    }

    void send(const keel::DeviceEvent& event) {
        app.input().inject(event);
        frame();
    }
    /// All in one frame.
    void send(const std::vector<keel::DeviceEvent>& events) {
        for (const keel::DeviceEvent& event : events) app.input().inject(event);
        frame();
    }
    keel::MouseMoveEvent to(std::string_view id, Vec2 share = {0.5F, 0.5F}) const {
        return {rect(id).position + rect(id).size * share};
    }
    void tap(Key key) {
        app.input().inject(keel::KeyEvent{key, Action::Press});
        send(keel::KeyEvent{key, Action::Release});
    }
    void tap(GamepadButton button) {
        send(keel::GamepadButtonEvent{1, button, Action::Press});
        send(keel::GamepadButtonEvent{1, button, Action::Release});
    }
    void mouse(Action action) { send(keel::MouseButtonEvent{.action = action}); }
    void point_at(std::string_view id, Vec2 share = {0.5F, 0.5F}) { send(to(id, share)); }
    void click(std::string_view id, Vec2 share = {0.5F, 0.5F}) {
        point_at(id, share);
        mouse(Action::Press);
        mouse(Action::Release);
    }

    Rect rect(std::string_view id) const { return ui.rect_of(ui.find(id)).value(); }
    bool is_focused(std::string_view id) const { return ui.focused() == ui.find(id); }
    /// Inside the top edge, clear of the text.
    keel::Pixel fill_of(std::string_view id) {
        const keel::IVec2 at = rect(id).position + Vec2{20, 5};
        return app.screenshot().at(at.x, at.y);
    }

    keel::App app{{.width = 500, .height = 400, .headless = true}};
    keel::World& world = app.world();
    keel::Ui& ui = keel::setup_ui(app);
    std::vector<std::string> simulated;
    std::vector<std::string> rendered;
};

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
    const auto wait = [&] {
        send(keel::KeyEvent{Key::Down, Action::Repeat});
        frame(1);
    };
    wait();
    EXPECT_TRUE(is_focused("A"));
    send({keel::KeyEvent{Key::Down}, keel::GamepadButtonEvent{1, GamepadButton::DpadDown}});
    EXPECT_TRUE(is_focused("C"));
    wait();
    EXPECT_TRUE(is_focused("E"));

    ui.open("next");
    frame();
    wait();
    EXPECT_TRUE(is_focused("X"));
    ui.close();
    frame();
    wait();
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

TEST_F(Menus, ACopyOfAnOpenMenuNeitherTakesItsPlaceNorItsWidgets) {
    const Entity spare = world.spawn();
    const Entity menu = open({.id = "m"}, {Button{"A"}});
    world.despawn(spare);
    frame();
    const Entity copy = world.spawn(*world.get<keel::Panel>(menu), *world.get<keel::Menu>(menu));
    tap(Key::Enter);
    world.despawn(copy);
    tap(Key::Enter);
    EXPECT_THAT(rendered, ElementsAre("A", "A"));
}

TEST_F(Menus, AWidgetThatIsStillPendingCanBeGivenTheFocus) {
    const Entity menu = open({.id = "m"}, {Button{"A"}});
    ui.focus(world.spawn(Button{"B"}, keel::Parent{menu}, keel::WidgetOrder{1}));
    world.tick();
    frame();
    EXPECT_TRUE(is_focused("B"));
}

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

TEST_F(Menus, BothSidesHearEachEventOnceAtAnyFrameRate) {
    open({.id = "m"}, {Button{"A"}});
    for (const double rate : {20.0, 60.0, 240.0}) {
        for (int press = 0; press < 5; ++press) {
            app.input().inject(keel::KeyEvent{Key::Space, Action::Press});
            app.input().inject(keel::KeyEvent{Key::Space, Action::Release});
            frame(1 / rate);
        }
    }
    frame(0.1);
    EXPECT_EQ(rendered.size(), 15);
    EXPECT_EQ(simulated, rendered);
}

TEST_F(Menus, APauseMenuOpensWorksAndClosesWithNoTick) {
    keel::spawn_menu(world, {.id = "pause", .pauses = true}, {Button{"Resume"}, Button{"More"}});
    keel::spawn_menu(world, {.id = "more"}, {Toggle{"Hard"}});
    app.system(Phase::PreRender, [](keel::Ui& menus, keel::EventReader<keel::ButtonPressed> presses) {
        if (menus.is_menu_requested()) menus.open("pause");
        if (!presses.empty()) menus.open("more");
    });
    tap(Key::Escape);
    const auto ticks = world.tick_count();
    const auto hash = world.state_hash();
    for (const Key key : {Key::Down, Key::Enter, Key::Enter, Key::Escape}) tap(key);
    EXPECT_TRUE(is_focused("More"));
    tap(Key::Escape);
    EXPECT_FALSE(ui.is_open("pause"));
    EXPECT_EQ(world.tick_count(), ticks);
    EXPECT_EQ(world.state_hash(), hash);
    EXPECT_THAT(simulated, IsEmpty());

    frame();
    EXPECT_THAT(rendered, ElementsAre("More", "Hard on", "left more", "left pause"));
    EXPECT_EQ(simulated, rendered);
}

TEST_F(Menus, AMenuThatCannotBeDismissedStaysUntilItIsDespawned) {
    const Entity menu = open({.id = "m", .pauses = true, .can_dismiss = false}, {Button{"A"}});
    tap(Key::Escape);
    EXPECT_TRUE(app.pace().paused);
    EXPECT_FALSE(ui.is_menu_requested());
    world.despawn(menu);
    tap(Key::Enter);
    EXPECT_FALSE(ui.is_open("m"));
    EXPECT_FALSE(app.pace().paused);
    EXPECT_THAT(rendered, IsEmpty());
}

TEST_F(Menus, AMenuMayComeAndGoWithinTheTicksOfOneFrame) {
    app.system(Phase::Update, [this] {
        if (world.tick_count() == 2) world.despawn(ui.find("m"));
        if (world.tick_count() != 1) return;
        keel::spawn_menu(world, {.id = "m"}, {Button{"A"}});
        ui.open("m");
    });
    frame(3.0 / 60);
    EXPECT_FALSE(ui.is_open("m"));
}

TEST_F(Menus, ARestoreLeavesThePlayersMenuAndItsFocusAlone) {
    world.flush();
    const keel::Snapshot saved = world.snapshot();
    open({.id = "m"}, {Button{"A"}, Button{"B"}});
    tap(Key::Down);
    world.restore(saved);
    frame();
    tap(Key::Enter);
    EXPECT_THAT(rendered, ElementsAre("B"));
}

TEST_F(Menus, ASnapshotBringsBackAMenuThatATickSpawnedAndOpened) {
    app.system(keel::Phase::Update, [this](keel::World&) {
        if (world.tick_count() == 3) world.despawn(ui.find("m"));
        if (world.tick_count() != 1) return;
        keel::spawn_menu(world, {.id = "m"}, {Button{"A"}});
        ui.open("m");
    });
    frame();
    const keel::Snapshot saved = world.snapshot();
    frame(2.0 / 60);
    ASSERT_FALSE(ui.is_open("m"));
    world.restore(saved);
    frame(0);
    EXPECT_TRUE(ui.is_open("m"));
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

TEST_F(Menus, AMenuComesBackFromAScene) {
    const ScratchFolder folder;
    const Entity menu = open({.id = "m"}, {keel::Heading{"Größe"}, Slider{.text = "S", .value = 0.3F},
                                           keel::row({Toggle{.text = "T", .is_on = true}})});
    const keel::Image expected = app.screenshot();
    keel::save_scene(world, folder / "menu.json");
    world.despawn(menu);
    frame();
    keel::load_scene(world, folder / "menu.json");
    ui.open("m");
    frame();
    EXPECT_EQ(app.screenshot(), expected);
}

TEST_F(Menus, MistakesAreNamed) {
    ui.open("puase");
    EXPECT_THAT(error_of([&] { frame(); }), mentions("puase"));
    EXPECT_THAT(error_of([&] { ui.find("Plya"); }), mentions("Plya"));
    EXPECT_THAT(error_of([&] { open({.id = "m"}, {Slider{.text = "Gain", .minimum = 2}}); }),
                mentions("Gain", "minimum"));

    keel::WidgetTree deep = Button{"A"};
    for (int level = 0; level < 32; ++level) deep = keel::column({deep});
    EXPECT_THAT(error_of([&] { open({.id = "deep"}, {deep}); }), mentions("32 deep"));
}

TEST(MenusInAReplay, OpenAndCloseAsTheyDidWhenItWasRecorded) {
    struct Died {};
    const ScratchFolder folder;
    const auto set_up = [](keel::App& app) -> keel::Ui& {
        keel::spawn_menu(app, {.id = "over", .pauses = true}, {Button{"Again"}});
        keel::spawn_menu(app, {.id = "map"}, {Button{"Close"}});
        app.system(Phase::Update, [](keel::World& world) {
            if (world.tick_count() == 3) world.emit(Died{});
        });
        app.system(Phase::PreRender, [](keel::Ui& ui, keel::EventReader<Died> deaths,
                                        keel::EventReader<keel::ButtonPressed> presses) {
            if (!deaths.empty()) ui.open("over");
            if (!presses.empty()) ui.close();
            if (ui.is_menu_requested()) ui.open("map");
        });
        return keel::setup_ui(app);
    };
    {
        keel::App app({.width = 64, .height = 64, .headless = true, .record = folder / "run.replay"});
        const keel::Ui& ui = set_up(app);
        for (int frame = 0; frame < 20; ++frame) {
            EXPECT_EQ(ui.is_open("over"), frame >= 3 && frame <= 5);
            if (frame == 5) app.input().inject(keel::KeyEvent{Key::Enter});
            if (frame == 12) app.input().inject(keel::KeyEvent{Key::Escape});
            app.frame(1.0 / 60);
        }
    }
    for (const int ticks_a_frame : {1, 2}) {
        keel::App app({.width = 64, .height = 64, .headless = true, .replay = folder / "run.replay"});
        const keel::Ui& ui = set_up(app);
        for (const std::uint64_t tick : {6U, 14U}) {
            for (int frame = 0; frame < 20 && app.world().tick_count() < tick; ++frame)
                app.frame(ticks_a_frame / 60.0);
            EXPECT_FALSE(ui.is_open("over")) << ticks_a_frame;
            EXPECT_EQ(ui.is_open("map"), tick == 14) << ticks_a_frame;
        }
    }
}

} // namespace
