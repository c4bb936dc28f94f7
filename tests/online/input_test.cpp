// What travels, and what a tick may not read.
#include "party.hpp"

namespace online_test {
namespace {

using OnlineInput = Party;
using keel::Key;
using keel::Vec2;

struct Cheat {
    int gold = 0;
};
KEEL_REFLECT(Cheat, gold)

TEST_F(OnlineInput, APressShowsInTheNextFrameAndIsNotRolledBack) {
    start();
    Peer& guest = join({.online = {.players = 4, .max_input_delay = 0}, .route = {{0.075}}});
    play(3);
    const std::uint64_t rollbacks = guest.stats().rollbacks;
    guest.press(Key::Space);
    frame();
    EXPECT_EQ(guest.tally().seen[1].presses, 1);
    play(1);
    EXPECT_EQ(guest.stats().rollbacks, rollbacks);
}

TEST_F(OnlineInput, EachPlayerHasTheirOwnBindingsSticksAndMouse) {
    Peer& host = start();
    Peer& guest = join();
    guest.app.world().resource<keel::Rebinder>().bind("jump", {Key::J});
    for (Peer* peer : {&host, &guest}) peer->press(Key::J);
    guest.app.input().inject(keel::GamepadAxisEvent{2, keel::GamepadAxis::LeftX, -0.4F});
    guest.app.input().inject(keel::ViewEvent{.origin = {1000, 50}, .right = {0.5F, 0}, .down = {0, -0.5F}});
    // Each is less than the step that travels.
    for (int move = 0; move < 40; ++move) {
        guest.app.input().inject(keel::MouseMoveEvent{{21, 10}, {0.05F, -3}});
        frame();
    }
    play(0.5);
    const auto& [of_host, of_guest] = std::pair(host.tally().seen[0], host.tally().seen[1]);
    EXPECT_EQ(of_host.presses, 0);
    EXPECT_EQ(of_host.look, Vec2());
    EXPECT_EQ(of_guest.presses, 1);
    EXPECT_NEAR(of_guest.run, -0.4, 0.002);
    EXPECT_EQ(of_guest.look, Vec2(2, -120));
    EXPECT_EQ(of_guest.cursor, Vec2(1010.5F, 45));

    // A render system gets this machine's player unless it names another.
    const auto& actions = guest.app.world().resource<keel::Actions>();
    EXPECT_TRUE(actions.is_down("jump"));
    EXPECT_TRUE(actions.is_down("jump", 1));
    EXPECT_FALSE(actions.is_down("jump", 0));
    expect_no_desync();
}

TEST_F(OnlineInput, PushesAndCombinationsTravelLikeAnyControl) {
    Peer& host = start();
    Peer& guest = join({.route = {{0.075}}});
    play(1);
    auto& rebinder = guest.app.world().resource<keel::Rebinder>();
    rebinder.push_axis("run", -0.4F);
    rebinder.push("jump", 1);
    rebinder.push("jump", 0);
    play(0.5);
    EXPECT_NEAR(host.tally().seen[1].run, -0.4, 0.002);
    EXPECT_EQ(host.tally().seen[1].presses, 1);
    EXPECT_EQ(host.tally().seen[1].releases, 1);

    rebinder.push_axis("run", 0);
    rebinder.bind("jump", {keel::Combination{Key::LeftShift, Key::D}});
    guest.press(Key::RightShift);
    guest.press(Key::D);
    play(0.5);
    EXPECT_EQ(host.tally().seen[1].run, 0);
    EXPECT_EQ(host.tally().seen[1].presses, 2);
    expect_no_desync();
}

TEST_F(OnlineInput, PressesThatADelayCrowdsIntoOneTickAllCount) {
    Peer& host = start();
    Peer& guest = join();
    play(1);
    guest.route->is_cut = true;
    for (int tap = 0; tap < 5; ++tap) {
        guest.press(Key::Space);
        frame();
        guest.release(Key::Space);
        frame();
    }
    play(0.3);
    guest.route->is_cut = false;
    play(1);
    EXPECT_EQ(host.tally().seen[1].presses, 5);
    EXPECT_EQ(host.tally().seen[1].releases, 5);
}

TEST_F(OnlineInput, InjectedEventsArriveOnceAndInOrderAndSayWhoseTheyAre) {
    Peer& host = start();
    Peer& guest = join({.route = {simulated::BAD_LINK}});
    // Far more than one tick can carry.
    for (int count = 1; count < 100; ++count)
        arena::place_order(guest.app, {.count = count, .note = std::string(150, 'x')});
    play(6);
    ASSERT_EQ(host.tally().orders.size(), 99U);
    for (int count = 1; const arena::Order& order : host.tally().orders) {
        EXPECT_EQ(order.count, count++);
        EXPECT_EQ(order.player, 1);
    }
    expect_no_desync();
    arena::place_order(guest.app, {.player = 2});
    EXPECT_THAT(support::error_of([&] { play(0.1); }), mentions("arena::Order", "says who sent it"));
}

TEST_F(OnlineInput, AnEventThatIsUnfitIsNamedAndNotSent) {
    Peer& host = start();
    const std::vector<std::pair<arena::Order, std::string>> unfit{
        {{.amount = NAN}, "nan"},
        {{.amount = 1e30F}, "1e+30"},
        {{.count = -5}, "1 to 99"},
        {{.note = "\x1b[2J"}, "control characters"},
        {{.note = std::string(2000, 'x')}, "the limit is 1000"},
        {{.urgency = arena::Urgency{9}}, "has no name"}};
    for (const auto& [order, cause] : unfit) {
        Peer& guest = join();
        arena::place_order(guest.app, order);
        EXPECT_THAT(support::log_of([&] { play(0.2); }), mentions("arena::Order is not sent", cause));
        EXPECT_TRUE(guest.is_playing());
        remove(guest);
    }
    host.app.input().inject(keel::MouseMoveEvent{{NAN, 1e30F}, {INFINITY, 0}});
    play(0.2);
    EXPECT_TRUE(host.tally().orders.empty());
    EXPECT_EQ(host.tally().seen[0].cursor, Vec2());
    EXPECT_LT(host.tally().seen[0].look.x, 5000);
}

TEST_F(OnlineInput, OnlyTheListedEventsMayBeSent) {
    Peer& host = start({.online = {.players = 4, .events = keel::event_types<arena::Order>()}});
    EXPECT_THAT(join().events, mentions("another set of injected events"));
    host.app.input().inject(Cheat{1000});
    EXPECT_THAT(support::error_of([&] { play(0.1); }), mentions("Cheat", "OnlineOptions::events"));
}

TEST_F(OnlineInput, APauseMenuPausesNobodyAndItsButtonsSayWhoseTheyAre) {
    const PeerOptions options{
        .config = {.width = 64, .height = 64}, .prepare = [](keel::App& app) {
            keel::setup_ui(app);
            keel::spawn_menu(app, {.id = "pause", .pauses = true}, {keel::Button{"Give up"}});
            app.system(keel::Phase::Update, [](keel::EventReader<keel::ButtonPressed> presses,
                                               const keel::Ui& ui, arena::Tally& tally) {
                for (const keel::ButtonPressed& press : presses) EXPECT_EQ(press.entity, keel::NULL_ENTITY);
                for (const keel::ButtonPressed& press : presses)
                    tally.orders.push_back({.player = press.player, .note = press.id});
                tally.luck += ui.is_open("pause") ? 1 : 0;
            });
        }};
    Peer& host = start(options);
    Peer& guest = join(options);
    guest.press(Key::D);
    host.press(Key::A);
    guest.app.world().resource<keel::Ui>().open("pause");
    play(0.2);
    const std::uint64_t ticks = guest.app.world().tick_count();
    guest.press(Key::Space);
    play(1);
    EXPECT_GT(guest.app.world().tick_count(), ticks + 55);
    EXPECT_FALSE(host.app.world().resource<keel::Ui>().is_open("pause"));
    EXPECT_EQ(guest.tally().seen[0].run, -1);
    EXPECT_EQ(host.tally().seen[1].run, 0);
    ASSERT_EQ(host.tally().orders.size(), 1U);
    EXPECT_EQ(host.tally().orders[0].player, 1);

    guest.app.world().resource<keel::Ui>().close();
    play(0.5);
    EXPECT_EQ(host.tally().seen[1].run, 1);
    EXPECT_EQ(host.tally().seen[1].presses, 0);
    expect_no_desync();
}

TEST_F(OnlineInput, EachPlayerSteersACameraOfTheirOwn) {
    const PeerOptions options{.config = {.width = 32, .height = 32}, .prepare = [](keel::App& app) {
                                  keel::setup_renderer_3d(app);
                                  app.world().spawn(keel::Local{}, keel::Transform3D{}, keel::Camera3D{},
                                                    keel::OrbitControls{});
                              }};
    Peer& host = start(options);
    Peer& guest = join(options);
    guest.app.input().inject(keel::MouseButtonEvent{});
    guest.app.input().inject(keel::MouseMoveEvent{.delta = {-100, 0}});
    play(0.5);
    EXPECT_FLOAT_EQ(guest.app.world().query_one<keel::OrbitControls>()->yaw, 0.6F);
    EXPECT_EQ(host.app.world().query_one<keel::OrbitControls>()->yaw, 0);
    expect_no_desync();
}

TEST_F(OnlineInput, ATickThatWouldDifferBetweenMachinesIsRefusedByName) {
    const auto refusal_of = [this](
                                auto system, void (*prepare)(keel::App&) = [](keel::App&) {}) {
        peers.clear();
        return support::error_of([&] {
            start({.config = {.width = 32, .height = 32}, .prepare = [&](keel::App& app) {
                       prepare(app);
                       app.system(keel::Phase::Update, system, {.name = "peek"});
                   }});
            play(0.5);
        });
    };
    using keel::World;
    EXPECT_THAT(refusal_of([](const keel::InputState&) {}), mentions("'peek'", "InputState", "Actions"));
    EXPECT_THAT(refusal_of([](keel::EventReader<keel::KeyEvent>) {}), mentions("'peek'", "KeyEvent"));
    EXPECT_THAT(refusal_of([](World& world) { world.resource<keel::InputState>().mouse_delta(); }),
                mentions("peek", "InputState"));
    EXPECT_THAT(refusal_of([](const keel::Input& input) { input.state_of(1); }),
                mentions("peek", "InputState"));
    EXPECT_THAT(refusal_of([](const keel::Online&) {}), mentions("'peek'", "Online"));
    EXPECT_THAT(refusal_of([](World& world) { world.resource<keel::Online>().local_player(); }),
                mentions("peek", "local_player"));
    EXPECT_THAT(refusal_of([](keel::Input& input) { input.inject(Cheat{}); }),
                mentions("peek", "cannot inject"));
    EXPECT_THAT(refusal_of([](World& world) { keel::camera_view(world); }), mentions("peek", "camera_view"));
    EXPECT_THAT(refusal_of([] {},
                           [](keel::App& app) {
                               keel::setup_renderer_3d(app);
                               app.world().spawn(keel::Transform3D{}, keel::OrbitControls{});
                           }),
                mentions("keel::Local"));
    struct Unlisted {
        int secret = 0;
    };
    EXPECT_THAT(refusal_of([] {}, [](keel::App& app) { app.world().spawn(Unlisted{}); }),
                mentions("Unlisted", "KEEL_REFLECT"));
}

TEST(OnlineFlags, MistakesAreNamedAndAGamesOwnFlagComesFirst) {
    const auto error_with = [](const keel::OnlineFlags& flags) {
        keel::App app({.headless = true, .online = flags});
        return support::error_of([&] { keel::setup_online(app); });
    };
    EXPECT_THAT(error_with({.host = 1, .join = "a:1"}), mentions("not both"));
    EXPECT_THAT(error_with({.join = "a:1", .open = true}), mentions("--open goes with --host"));
    EXPECT_THAT(error_with({.room = "ABC"}), mentions("--room"));

    keel::App offline({.headless = true, .online = {.join = "a:1"}});
    EXPECT_THAT(support::error_of([&] { offline.frame(0); }), mentions("setup_online"));

    int room = 0;
    const std::array arguments{"game", "--headless", "--room", "3"};
    const keel::App own({.flags = {{"--room", &room, ""}}}, arguments.size(), arguments.data());
    EXPECT_EQ(room, 3);
    EXPECT_EQ(own.config().online.room, "");
}

} // namespace
} // namespace online_test
