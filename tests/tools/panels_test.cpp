#include "support/errors.hpp"
#include "swarm/game.hpp"
#include "tools/desk.hpp"

#include <imgui.h>

namespace {

using keel::Action;
using keel::Key;
using keel::MouseButton;
using keel::Phase;
using keel::Vec2;
using support::Desk;
using testing::ElementsAre;

constexpr std::array PANEL_KEYS{Key::F1, Key::F2, Key::F3, Key::F4};

struct Heard {
    std::vector<Key> keys;
    std::vector<Action> clicks;
    std::string text;
    float scroll = 0;
    Vec2 mouse{};
};

const Heard& listen_to(keel::App& app) {
    app.system(Phase::Update,
               [](Heard& heard, const keel::InputState& input, keel::EventReader<keel::KeyEvent> keys,
                  keel::EventReader<keel::MouseButtonEvent> clicks) {
                   for (const keel::KeyEvent& key : keys) heard.keys.push_back(key.key);
                   for (const keel::MouseButtonEvent& click : clicks) heard.clicks.push_back(click.action);
                   heard.text += input.text();
                   heard.scroll += input.scroll().y;
                   heard.mouse = input.mouse_position();
               });
    return app.insert_resource(Heard{});
}

TEST(Panels, LeaveEveryTicksHashUnchanged) {
    constexpr int TICKS = 60;
    const keel::AppConfig config{.width = 800, .height = 450, .headless = true};
    std::vector<std::uint64_t> expected;
    {
        keel::App plain(config);
        keel::setup_assets(plain, {.folder = SWARM_ASSETS});
        swarm::setup_game(plain, 200);
        for (int tick = 0; tick < TICKS; ++tick) {
            plain.frame(1.0 / 60);
            expected.push_back(plain.world().state_hash());
        }
    }
    Desk desk({}, config);
    keel::setup_assets(desk.app, {.folder = SWARM_ASSETS});
    swarm::setup_game(desk.app, 200);
    for (std::size_t tick = 0; tick < TICKS; ++tick) {
        // They open one by one, and then close.
        if (tick % 7 == 6) desk.app.input().inject(keel::KeyEvent{PANEL_KEYS[tick / 7 % 4]});
        desk.tools.select(
            desk.world.query<keel::Entity, keel::With<swarm::Ship>>().first().value_or(keel::Entity{}));
        desk.frames();
        ASSERT_EQ(desk.world.state_hash(), expected[tick]) << "at tick " << tick;
        if (tick != 30) continue;
        for (const char* text : {"rate", "milliseconds", "Stay on", "Step"})
            EXPECT_THAT(desk.texts(), testing::Contains(testing::HasSubstr(text)));
    }
}

TEST(Panels, CoverThePictureOnlyWhileOpen) {
    Desk desk;
    keel::setup_renderer_2d(desk.app);
    desk.frames();
    const keel::Image plain = desk.app.screenshot();
    for (const Key key : PANEL_KEYS) {
        desk.tap(key);
        EXPECT_FALSE(desk.app.screenshot() == plain);
        desk.tap(key);
        EXPECT_TRUE(desk.app.screenshot() == plain);
    }
}

TEST(Panels, KeepTheirInputFromTheGame) {
    Desk desk;
    const Heard& heard = listen_to(desk.app);
    desk.tap(Key::F1);
    desk.click("Search 0 entities by name, component or id");
    desk.tap(Key::W);
    desk.type("w");
    desk.app.input().inject(keel::MouseScrollEvent{{0, 1}});
    desk.tap(Key::Escape);
    desk.click({800, 400});
    EXPECT_THAT(heard.keys, ElementsAre());
    EXPECT_THAT(heard.clicks, ElementsAre());
    EXPECT_EQ(heard.text, "");
    EXPECT_EQ(heard.scroll, 0);

    desk.click("Pick");
    EXPECT_EQ(heard.mouse, Vec2(800, 400));
    desk.tap(Key::W);
    desk.click({800, 400});
    EXPECT_THAT(heard.keys, ElementsAre(Key::W, Key::W));
    EXPECT_THAT(heard.clicks, ElementsAre(Action::Press, Action::Release));
}

TEST(Panels, AreWorkedByTheFirstFingerAndKeepEveryFingerOnThemFromTheGame) {
    Desk desk;
    const Heard& heard = listen_to(desk.app);
    std::vector<int> touches;
    desk.app.system(Phase::Update, [&](keel::EventReader<keel::TouchEvent> events) {
        for (const keel::TouchEvent& touch : events) touches.push_back(touch.finger);
    });
    keel::GameTester tester(desk.app);
    desk.tap(Key::F1);
    const Vec2 field = desk.find("Search 0 entities by name, component or id");
    tester.touch(field, 1);
    tester.tap_screen(field, 2);
    tester.tap_screen({800, 400}, 3);
    tester.lift(1);
    desk.frames(3);
    desk.type("typed");
    EXPECT_TRUE(desk.shows("typed"));
    EXPECT_THAT(touches, ElementsAre(3, 3));
    EXPECT_THAT(heard.clicks, ElementsAre());
}

TEST(Panels, LetTheGameHearTheReleaseOfWhatItHeardPressed) {
    Desk desk;
    const Heard& heard = listen_to(desk.app);
    keel::Input& input = desk.app.input();
    input.inject(keel::KeyEvent{Key::D, Action::Press});
    input.inject(keel::MouseButtonEvent{MouseButton::Right, Action::Press});
    desk.tap(Key::F1);
    desk.click("Search 0 entities by name, component or id");
    input.inject(keel::KeyEvent{Key::D, Action::Release});
    input.inject(keel::MouseButtonEvent{MouseButton::Right, Action::Release});
    desk.frames();
    EXPECT_THAT(heard.keys, ElementsAre(Key::D, Key::D));
    EXPECT_THAT(heard.clicks, ElementsAre(Action::Press, Action::Release));
}

TEST(Panels, TellTheGameWhereTheCursorWentWhenTheyClose) {
    Desk desk;
    const Heard& heard = listen_to(desk.app);
    desk.tap(Key::F1);
    desk.move_to({100, 300});
    desk.tap(Key::F1);
    EXPECT_EQ(heard.mouse, Vec2(100, 300));
}

TEST(Panels, TakeTextAfterAClickOnAFieldWhereverTheCursorWentAndShareTheClipboard) {
    Desk desk;
    desk.tap(Key::F1);
    keel::Input& input = desk.app.input();
    EXPECT_FALSE(input.is_text_wanted());
    desk.move_to(desk.find("Search 0 entities by name, component or id"));
    for (const Action action : {Action::Press, Action::Release})
        input.inject(keel::MouseButtonEvent{MouseButton::Left, action});
    desk.move_to({800, 400});
    input.inject(keel::TextEvent{"crate"});
    desk.frames(8);
    EXPECT_TRUE(input.is_text_wanted());

    for (const Key key : {Key::A, Key::X}) desk.tap_with_control(key);
    EXPECT_EQ(desk.app.window().clipboard(), "crate");
    desk.app.window().set_clipboard("Größe");
    desk.tap_with_control(Key::V);
    EXPECT_TRUE(desk.shows("Größe"));
    desk.tap(Key::Escape);
    EXPECT_FALSE(input.is_text_wanted());
}

TEST(Panels, SpanTheWindowWhateverTheVirtualResolution) {
    Desk desk({}, {.width = 1000, .height = 600, .virtual_resolution = {.size = {200, 150}}});
    keel::setup_renderer_2d(desk.app);
    const keel::Entity box =
        desk.world.spawn(keel::Transform2D{.position = {150, 75}}, keel::Sprite{.size = {8, 8}});
    desk.tap(Key::F1);
    // Input is in the game's coordinates: four window pixels each, after a bar of 100.
    desk.click({153, 78});
    EXPECT_EQ(desk.tools.selected(), box);
    desk.click((desk.find("Despawn") - Vec2{100, 0}) / 4.0F);
    EXPECT_FALSE(desk.world.is_alive(box));
}

TEST(Panels, TakeAGamesOwnAndOtherKeys) {
    Desk desk;
    desk.tools.add_panel(
        "Cheats",
        [](keel::World& world) {
            if (ImGui::Button("More")) world.spawn(keel::Name{});
        },
        Key::F5);
    desk.tools.set_key(keel::panels::INSPECTOR, Key::Grave);
    desk.tap(Key::F1);
    desk.tap(Key::F5);
    EXPECT_FALSE(desk.tools.is_open(keel::panels::INSPECTOR));
    desk.click("More");
    EXPECT_EQ(desk.world.entity_count(), 1U);
    desk.click("Grave  Inspector");
    EXPECT_TRUE(desk.tools.is_open(keel::panels::INSPECTOR));

    EXPECT_EQ(&keel::dev_tools(desk.app), &desk.tools);
    EXPECT_THAT(support::error_of([&] { desk.tools.set_open("Cheat"); }),
                support::mentions("'Cheat'", "Profiler", "Cheats"));
    EXPECT_THAT(support::error_of([&] { desk.tools.add_panel("Cheats", [](keel::World&) {}); }),
                support::mentions("already", "Cheats"));
}

TEST(Panels, OutliveOneThatThrowsHalfWayThrough) {
    Desk desk;
    desk.tools.add_panel("Broken", [](keel::World&) {
        ImGui::BeginTable("table", 1);
        ImGui::TableNextColumn();
        ImGui::TreePush("branch");
        ImGui::BeginChild("inner");
        ImGui::PushID(1);
        throw keel::Error("out of order");
    });
    desk.tools.set_open("Broken");
    EXPECT_EQ(support::log_of([&] { desk.frames(5); }),
              support::log_of([] { keel::log_error("out of order"); }));
    EXPECT_TRUE(desk.shows("out of order"));
}

TEST(Panels, TurnASystemsErrorIntoAPauseOnlyWhileOneIsOpen) {
    Desk desk;
    desk.app.system(Phase::Update, [] { throw keel::Error("no fuel"); }, {.name = "burn"});
    EXPECT_THAT(support::error_of([&] { desk.frames(); }), support::mentions("no fuel"));
    EXPECT_THAT(support::log_of([&] { desk.tap(Key::F1); }), support::mentions("burn", "no fuel"));
    EXPECT_TRUE(desk.app.pace().paused);
    EXPECT_TRUE(desk.shows("no fuel"));
}

TEST(Panels, ComeBackAfterAWindowWithNoArea) {
    Desk desk;
    for (const Key key : PANEL_KEYS) desk.tap(key);
    for (const keel::IVec2 size : {keel::IVec2{0, 0}, {30, 20}, {1100, 900}}) {
        desk.app.window().set_size(size);
        desk.frames(3);
    }
    EXPECT_TRUE(desk.shows("Save scene"));
}

TEST(Panels, BelongEachToItsOwnApp) {
    Desk first;
    first.world.spawn(keel::Name{"only in the first"});
    first.tap(Key::F1);
    const keel::Image before = first.app.screenshot();
    {
        Desk second;
        second.tap(Key::F1);
        EXPECT_FALSE(second.shows("only in the first"));
    }
    first.app.window().make_current();
    EXPECT_TRUE(first.app.screenshot() == before);
}

TEST(Panels, LookTheSameInANewContext) {
    Desk desk;
    // The menu bar counts ticks.
    desk.app.pace().paused = true;
    const keel::Image bare = desk.app.screenshot();
    desk.tap(Key::F1);
    desk.frames(3);
    const keel::Image before = desk.app.screenshot();
    EXPECT_FALSE(before == bare);
    desk.app.window().note_context_lost();
    desk.frames();
    desk.app.window().replace_context();
    desk.frames();
    EXPECT_TRUE(desk.app.screenshot() == before);
    EXPECT_EQ(keel::gfx::take_error(desk.app.window()), 0U);
}

TEST(ProfilerPanel, ListsSystemsAndCountsAndTimesOnlyWhileOpen) {
    Desk desk;
    keel::setup_renderer_2d(desk.app);
    desk.world.spawn(keel::Transform2D{}, keel::Sprite{});
    desk.app.system(Phase::Update, [] {}, {.name = "think %s"});
    desk.tap(Key::F2);
    EXPECT_GT(desk.find("think %s").y, desk.find("Update").y);
    EXPECT_LT(desk.find("think %s").y, desk.find("PostUpdate").y);
    EXPECT_TRUE(desk.shows("1 draw calls") && desk.shows("1 entities"));

    const auto& profiler = desk.world.resource<keel::Profiler>();
    desk.click("Hold");
    const std::size_t held = profiler.frames().size();
    desk.frames(3);
    EXPECT_EQ(profiler.frames().size(), held);
    desk.click("Hold");
    EXPECT_GT(profiler.frames().size(), held);
    desk.tap(Key::F2);
    EXPECT_FALSE(profiler.is_enabled());

    keel::setup_profiler(desk.world);
    desk.tap(Key::F2);
    desk.tap(Key::F2);
    EXPECT_TRUE(profiler.is_enabled());
}

} // namespace
