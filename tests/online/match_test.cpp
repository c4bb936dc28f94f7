// Coming, going and keeping time.
#include "party.hpp"

namespace online_test {
namespace {

using Match = Party;
using keel::Key;

TEST_F(Match, FourPlayersOnABadLinkEndOnOneHashAndLoseNoPress) {
    constexpr std::uint64_t LAST = 2400;
    const PeerOptions options{.config = {.ticks = LAST}, .route = {simulated::BAD_LINK}};
    start(options);
    for (int guest = 0; guest < 3; ++guest) join(options);
    play(1);
    for (std::uint64_t seed = 0; Peer & peer : peers) peer.bot.emplace(seed++);
    play(30);
    std::vector<int> presses;
    for (Peer& peer : peers) presses.push_back(std::exchange(peer.bot, std::nullopt)->presses);
    expect_one_hash_at(LAST);
    expect_no_desync();
    for (std::size_t player = 0; Peer & peer : peers) {
        EXPECT_GT(presses[player], 50);
        EXPECT_EQ(peers.front().tally().seen[player].presses, presses[player]);
        EXPECT_GT(peer.stats().rollbacks, 500U);
        EXPECT_LT(peer.stats().stalled_frames * 100, peer.stats().frames);
        ++player;
    }
}

TEST_F(Match, TheFirstTickWaitsAndHasEveryPlayer) {
    Peer& host = start({}, 3);
    Peer& second = add();
    second.online().join({.address = "relay", .code = code});
    play(15);
    EXPECT_EQ(second.online().status(), OnlineStatus::Waiting);
    EXPECT_EQ(host.online().missing_players(), 1);
    EXPECT_EQ(host.app.world().tick_count(), 0U);
    host.app.system(keel::Phase::PostUpdate,
                    [](const keel::Players& players) { EXPECT_EQ(players.count(), 3); });
    join();
    play(1);
    EXPECT_EQ(second.tally().comings, "+0+1+2");
    expect_no_desync();
}

TEST_F(Match, APlayerJoinsAHeapInMotionFromAnotherWorld) {
    Peer& host = start({.config = {.ticks = 400}, .balls = 60});
    host.bot.emplace(1);
    play(1);
    Peer& guest = add({.config = {.seed = 5, .ticks = 400}, .balls = 3});
    play(0.5);
    EXPECT_EQ(guest.tally().comings, "+0");
    guest.online().join({.address = "relay", .code = code, .name = "Ada"});
    expect_one_hash_at(400);
    expect_no_desync();
    EXPECT_EQ(guest.app.world().query<const keel::RigidBody2D>().count(), 62U);
    for (const auto [transform] :
         guest.app.world().query<const keel::Transform2D, keel::With<keel::RigidBody2D>>())
        EXPECT_GT(transform.position.y, 0);
    EXPECT_EQ(guest.online().local_player(), 1);
    EXPECT_EQ(host.app.world().resource<keel::Players>().name_of(1), "Ada");
    EXPECT_EQ(guest.events, "joined as 1\n");
}

TEST_F(Match, A3DHeapGoesOnAlikeAfterALateJoin) {
    const PeerOptions options{.config = {.ticks = 200}, .balls = 0, .prepare = [](keel::App& app) {
                                  keel::setup_physics_3d(app);
                                  app.world().spawn(keel::Transform3D{{0, -1, 0}},
                                                    keel::Collider3D{.shape = keel::Box3{{20, 1, 20}}});
                                  for (float level = 0; level < 8; ++level)
                                      app.world().spawn(
                                          keel::Transform3D{{0.2F * level, 1 + 1.1F * level, 0}},
                                          keel::RigidBody3D{}, keel::Collider3D{});
                              }};
    start(options);
    play(0.7);
    join(options).bot.emplace(1);
    play(0.5);
    join(options);
    expect_one_hash_at(200);
    expect_no_desync();
}

TEST_F(Match, AnEventThatNoImageCanCarryDelaysAJoinAndAComponentRefusesIt) {
    struct Unlisted {
        int secret = 0;
    };
    std::uint64_t quiet_from = 1000;
    const PeerOptions options{.prepare = [&](keel::App& app) {
        app.system(keel::Phase::PreUpdate, [](keel::EventReader<Unlisted>) {});
        app.system(keel::Phase::PostUpdate, [&](keel::World& world) {
            if (world.tick_count() > 1 && world.tick_count() < quiet_from) world.emit(Unlisted{});
            if (world.tick_count() == 100) world.spawn(Unlisted{});
        });
    }};
    Peer& host = start(options);
    play(0.5);
    quiet_from = host.app.world().tick_count() + 12;
    EXPECT_THAT(support::log_of([&] { EXPECT_TRUE(join(options).is_playing()); }), mentions("unread event"));
    play(2);
    EXPECT_THAT(join(options).events,
                mentions("failed: the match's world cannot be sent", "Unlisted", "KEEL_REFLECT"));
    EXPECT_TRUE(host.is_playing());
    expect_no_desync();
}

TEST_F(Match, EightPlayAndASpectatorWatches) {
    const PeerOptions options{
        .config = {.ticks = 300}, .balls = 0, .online = {.players = 8, .spectators = 1}};
    start(options);
    for (std::uint64_t seed = 1; seed < 8; ++seed) join(options).bot.emplace(seed);
    EXPECT_THAT(join(options).events, mentions("failed: the match is full"));
    Peer& spectator = join(options, {.is_spectator = true});
    spectator.bot.emplace(9);
    arena::place_order(spectator.app, {});
    EXPECT_THAT(join(options, {.is_spectator = true}).events, mentions("no room for another spectator"));
    expect_one_hash_at(300);
    EXPECT_EQ(spectator.online().local_player(), keel::SPECTATOR);
    EXPECT_EQ(spectator.tally().comings, "+0+1+2+3+4+5+6+7");
    EXPECT_TRUE(spectator.tally().orders.empty());
}

TEST_F(Match, WhoeverLeavesGoesOnAloneAndFreesTheSeat) {
    Peer& host = start();
    Peer& guest = join();
    guest.press(Key::D);
    play(0.5);
    guest.online().leave();
    play(0.5);
    EXPECT_EQ(host.tally().comings, "+0+1-1");
    EXPECT_EQ(guest.tally().comings, "+0+1-1");
    EXPECT_EQ(guest.events, "joined as 1\nleft: \n");
    // The key that it has held all along now steers player 0.
    EXPECT_EQ(guest.tally().seen[0].run, 1);
    EXPECT_FALSE(guest.app.pace().is_online);
    EXPECT_EQ(join().online().local_player(), 1);
}

TEST_F(Match, AMatchThatFollowsAnotherAtOnceStartsFromRest) {
    Peer& host = start();
    join();
    host.app.input().inject(keel::ViewEvent{.origin = {70, 30}});
    host.press(Key::D);
    play(0.5);
    host.release(Key::D);
    host.online().join({.address = "relay", .wait_for = 2});
    play(0.2);
    code = host.online().code();
    join();
    play(0.5);
    EXPECT_EQ(host.tally().comings, "+0+1-1+1");
    EXPECT_EQ(host.tally().seen[0].run, 0);
    EXPECT_EQ(host.tally().seen[0].cursor, keel::Vec2(70, 30));
    expect_no_desync();
}

TEST_F(Match, SpectatorsDoNotKeepARoomOpen) {
    Peer& host = start();
    Peer& spectator = join({}, {.is_spectator = true});
    remove(host);
    play(0.5);
    EXPECT_THAT(spectator.events, mentions("left: every player has left"));
}

TEST_F(Match, ItGoesOnWithoutThePlayerWhoStartedIt) {
    Peer& founder = start();
    join({.config = {.ticks = 200}});
    play(0.5);
    remove(founder);
    play(0.5);
    EXPECT_EQ(join({.config = {.ticks = 200}}).tally().comings, "+0+1-0+0");
    expect_one_hash_at(200);
    peers.clear();
    play(0.5);
    EXPECT_EQ(network.relay->rooms(), 0U);
}

TEST_F(Match, ASilentPeerHoldsUpNobodyAndCatchesUp) {
    const PeerOptions options{.config = {.ticks = 600}};
    Peer& sleeper = start(options);
    Peer& other = join(options);
    other.bot.emplace(1);
    play(1);
    const keel::NetworkStats before = other.stats();
    sleeper.is_stopped = true;
    // The sleeper is asked for the world first.
    join(options);
    play(2);
    EXPECT_EQ(other.stats().stalled_frames, before.stalled_frames);
    EXPECT_GT(other.stats().confirmed_tick, before.confirmed_tick + 120);
    sleeper.is_stopped = false;
    expect_one_hash_at(600);
    EXPECT_EQ(sleeper.tally().comings, "+0+1+2");
    expect_no_desync();
}

TEST_F(Match, ADroppedPlayerComesBackToASeatThatNobodyElseGets) {
    const PeerOptions options{.config = {.ticks = 1200}, .online = {.players = 2}};
    Peer& host = start(options);
    Peer& guest = join(options);
    guest.press(Key::D);
    play(1);
    guest.route->is_cut = true;
    play(11);
    EXPECT_EQ(host.tally().comings, "+0+1~1");
    EXPECT_EQ(guest.online().status(), OnlineStatus::Reconnecting);
    EXPECT_THAT(join(options).events, mentions("kept for a player who dropped"));
    guest.route->is_cut = false;
    expect_one_hash_at(1200);
    EXPECT_EQ(host.tally().comings, "+0+1~1*1");
    EXPECT_EQ(host.tally().seen[1].run, 1);
    EXPECT_THAT(guest.events, testing::MatchesRegex("joined as 1\nlost: .*\njoined as 1\n"));
    expect_no_desync();
}

TEST_F(Match, AGameThatCrashedGetsItsSeatBackButASecondWindowDoesNotTakeIt) {
    const PeerOptions options{.config = {.settings_folder = folder.path()}};
    Peer& host = start();
    Peer& first = join(options);
    Peer& second = join(options);
    EXPECT_EQ(second.online().local_player(), 2);
    kill(first);
    EXPECT_EQ(join(options).online().local_player(), 1);
    play(0.5);
    EXPECT_EQ(host.tally().comings, "+0+1+2~1*1");
}

TEST_F(Match, WhenAllDropTheFirstToComeBackBringsTheWorld) {
    const PeerOptions options{.config = {.ticks = 1000}};
    Peer& host = start(options);
    Peer& guest = join(options);
    arena::place_order(guest.app, {.note = "kept"});
    play(1);
    host.route->is_cut = guest.route->is_cut = true;
    play(12);
    guest.route->is_cut = false;
    play(1);
    host.route->is_cut = false;
    expect_one_hash_at(1000);
    ASSERT_EQ(host.tally().orders.size(), 1U);
    EXPECT_EQ(host.app.world().resource<keel::Players>().count(), 2);
}

TEST_F(Match, ARelayThatWasStoppedGoesOnAndOneThatIsGoneEndsTheMatch) {
    Peer& host = start();
    Peer& guest = join();
    guest.bot.emplace(1);
    play(1);
    network.is_relay_stopped = true;
    play(4);
    EXPECT_EQ(host.stats().predicted_ticks, 40);
    host.press(Key::Space);
    play(0.1);
    network.is_relay_stopped = false;
    play(1);
    EXPECT_EQ(guest.tally().seen[0].presses, 1);
    play(2);
    EXPECT_LT(host.stats().predicted_ticks, 5);
    EXPECT_EQ(host.tally().comings, "+0+1");
    expect_no_desync();

    network.is_relay_stopped = true;
    play_until([&] { return host.is_offline(); });
    EXPECT_THAT(host.events, mentions("lost: ", "left: the connection to the relay was lost"));
    const std::uint64_t ticks = host.app.world().tick_count();
    play(0.5);
    EXPECT_GT(host.app.world().tick_count(), ticks + 25);
}

TEST_F(Match, ARelayThatClosesLetsAllPlayUpToOneTick) {
    Peer& host = start({.route = {simulated::BAD_LINK}});
    Peer& guest = join();
    play(1);
    network.relay->close("good night");
    play_until([&] { return host.is_offline() && guest.is_offline(); });
    EXPECT_EQ(host.stats().confirmed_tick, guest.stats().confirmed_tick);
    EXPECT_THAT(host.events, mentions("left: good night"));
}

TEST_F(Match, InputDelayFollowsTheLinkAndClocksStayTogether) {
    Peer& host = start();
    Peer& guest = join();
    play(2);
    EXPECT_EQ(guest.stats().input_delay, 0);
    guest.app.world().resource<keel::AddedLag>() = {.round_trip = 0.2F, .loss = 0.1F};
    play(15);
    EXPECT_NEAR(guest.stats().ping, 0.22, 0.03);
    EXPECT_NEAR(guest.stats().loss, 0.1, 0.06);
    EXPECT_THAT(guest.stats().input_delay, testing::AnyOf(3, 4));
    EXPECT_EQ(host.stats().input_delay, 0);

    // A clock that runs 2% fast would be 24 ticks ahead by the end.
    guest.app.world().resource<keel::AddedLag>() = {};
    each_frame = [&] { guest.framed_at -= 0.02 / 60; };
    play(20);
    EXPECT_EQ(guest.stats().input_delay, 0);
    EXPECT_NEAR(static_cast<double>(guest.app.world().tick_count()),
                static_cast<double>(host.app.world().tick_count()), 2);
}

TEST_F(Match, ACorrectionIsSmoothedOnTheScreen) {
    const PeerOptions options{.config = {.width = 32, .height = 32},
                              .balls = 0,
                              .route = {{0.05}},
                              .prepare = [](keel::App& app) { keel::setup_renderer_2d(app); }};
    Peer& watcher = start(options);
    Peer& runner = join(options);
    play(3);
    keel::Entity hero;
    for (const auto [entity, who] : watcher.app.world().query<keel::Entity, const arena::Hero>())
        if (who.player == 1) hero = entity;
    const auto places = [&] {
        return keel::Vec2{watcher.app.world().get<keel::Transform2D>(hero)->position.x,
                          watcher.app.world().resource<keel::Renderer2D>().drawn_position(hero).x};
    };
    keel::Vec2 last = places();
    keel::Vec2 longest_steps{};
    each_frame = [&] {
        longest_steps = glm::max(longest_steps, glm::abs(places() - std::exchange(last, places())));
    };
    runner.press(Key::D);
    play(0.5);
    runner.release(Key::D);
    play(1);
    // It runs four units a tick.
    EXPECT_GT(longest_steps[0], 20);
    EXPECT_LT(longest_steps[1], longest_steps[0] / 2);
    EXPECT_NEAR(last[1], last[0], 1);
}

TEST_F(Match, ARecordingOfAnyPeerReplaysAlone) {
    constexpr std::uint64_t LAST = 300;
    const auto recording_to = [&](const char* name) {
        return PeerOptions{.config = {.ticks = LAST, .record = folder / name},
                           .route = {simulated::BAD_LINK}};
    };
    Peer& host = add(recording_to("host.replay"));
    host.bot.emplace(0);
    play(0.5);
    host.online().join({.address = "relay"});
    play_until([&] { return host.is_playing(); });
    code = host.online().code();
    join(recording_to("guest.replay")).bot.emplace(1);
    arena::place_order(peers.back().app, {.note = "tea"});
    expect_one_hash_at(LAST);
    const std::uint64_t hash = host.app.world().state_hash();
    EXPECT_EQ(host.tally().comings, "+0+1");
    peers.clear();

    for (const char* name : {"host.replay", "guest.replay"}) {
        Peer alone(network, {.config = {.replay = folder / name, .sync_test = 2}});
        EXPECT_THAT(support::log_of([&] { EXPECT_EQ(alone.app.run(), 0); }), mentions("the hashes match"));
        EXPECT_EQ(alone.app.world().state_hash(), hash) << name;
    }
}

TEST_F(Match, AVersion5RecordingPlays) {
    Peer alone(network, {.config = {.replay = KEEL_SOURCE_DIR "/tests/online/version5.replay"}, .balls = 2});
    EXPECT_THAT(support::log_of([&] { EXPECT_EQ(alone.app.run(), 0); }), mentions("the hashes match"));
    EXPECT_EQ(alone.tally().comings, "+0+1+2");
    EXPECT_EQ(alone.tally().orders.at(0).note, "tea");
}

TEST_F(Match, OfflineTheFirstPlayerJoinsAtOnceAndTheSecondByPressing) {
    Peer& couch = add({.prepare = [](keel::App& app) {
        keel::setup_actions(app, {.players = {arena::bindings(), {{"jump", {Key::Enter}}}},
                                  .axes = {{"run", {"left", "right"}}}});
    }});
    play(0.1);
    EXPECT_EQ(couch.tally().comings, "+0");
    EXPECT_EQ(couch.online().local_player(), 0);
    EXPECT_FALSE(couch.app.world().resource<keel::Actions>().is_down("jump", 3));
    couch.press(Key::Enter);
    play(0.1);
    EXPECT_EQ(couch.tally().comings, "+0+1");
    couch.app.world().resource<keel::Players>().dismiss(1);
    play(0.1);
    EXPECT_EQ(couch.tally().comings, "+0+1-1");
}

} // namespace
} // namespace online_test
