#include "menus.hpp"

#include <keel/scene/scene.hpp>

namespace ui_tests {
namespace {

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

TEST_F(Menus, AMenuComesBackFromAScene) {
    const ScratchFolder folder;
    const Entity menu =
        open({.id = "m"},
             {keel::Heading{"Größe"}, Slider{.text = "S", .value = 0.3F},
              keel::row({Toggle{.text = "T", .is_on = true},
                         with(keel::DropDown{.choices = {tr("One")}}, Sizing{.grow = 1})}),
              keel::tabs({.titles = {"A", "B"}, .selected = 1},
                         {keel::TextField{}, with(keel::ListBox{.rows = {{"Row", "1"}}, .shown_rows = 1},
                                                  keel::WidgetStyle{.text_size = 12})})});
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
} // namespace ui_tests
