#include "playthrough.hpp"
#include "support/allocation_counter.hpp"

#include <swarm/game.hpp>

namespace swarm {
namespace {

using keel::GamepadAxis;
using keel::Key;
using support::Playthrough;

Playthrough::Setup with_drones(int count) {
    return [count](keel::App& app) { setup_game(app, count); };
}

Vec2 ship_in(keel::World& world) {
    return position_of(world.query<const Transform2D, With<Ship>>());
}

/// With a pad: flies to the beacon, fires at the nearest drone, and sets off the nova when hurt.
void play_well(keel::World& world, keel::GameTester& player) {
    const Vec2 ship = ship_in(world);
    Vec2 nearest = 4.0F * ARENA;
    world.query<const Transform2D, With<Drone>>().each([&](const Transform2D& drone) {
        if (keel::distance(drone.position, ship) < keel::length(nearest)) nearest = drone.position - ship;
    });
    const Vec2 to_beacon = world.resource<Game>().beacon - ship;
    const Vec2 move = keel::normalize_or_zero(to_beacon / 100.0F - keel::normalize_or_zero(nearest));
    const Vec2 aim = keel::normalize_or_zero(nearest);
    const bool is_pressed = keel::length(nearest) < 50 && world.query_one<Ship>()->charge == 1;
    for (const auto& [axis, value] : {std::pair{GamepadAxis::LeftX, move.x},
                                      {GamepadAxis::LeftY, move.y},
                                      {GamepadAxis::RightX, aim.x},
                                      {GamepadAxis::RightY, aim.y},
                                      {GamepadAxis::RightTrigger, is_pressed ? 1.0F : 0.0F}})
        player.move_axis(axis, value);
}

TEST(Swarm, APadPlayerLightsEveryBeaconAndTheRunReplays) {
    Playthrough game("swarm", with_drones(10'000), {.width = 160, .height = 90, .hash_interval = 30});
    game.choose("Play");
    game.play_to_the_end([&] { play_well(game.world(), game.player()); }, 120, 10);
    EXPECT_EQ(game.round().outcome, Outcome::Won) << game.round().summary;
    EXPECT_EQ(game.world().resource<common::SavedBest>()->score, game.round().score);
    game.expect_replay_matches(8);
    game.expect_image_goes_on();
}

TEST(Swarm, YouSteerShootDieAndRestart) {
    Playthrough game("swarm", with_drones(2000));
    game.choose("Play");
    game.player().press(Key::D);
    game.player().advance(60);
    game.player().release(Key::D);
    EXPECT_GT(ship_in(game.world()).x, 200);
    EXPECT_EQ(game.round().score, 0);

    game.player().press(Key::Right);
    game.player().advance(120);
    game.player().release(Key::Right);
    EXPECT_GT(game.round().score, 20);

    game.play_to_the_end([] {}, 60, 10);
    EXPECT_EQ(game.round().outcome, Outcome::Lost);
    game.choose("Play again");
    EXPECT_EQ(game.round().score, 0);
    EXPECT_EQ(ship_in(game.world()), Vec2(0, 0));
    EXPECT_EQ(game.world().query<Drone>().count(), 2000U);
}

/// Not recorded.
struct PlainSwarm {
    explicit PlainSwarm(int threads)
        : app({.width = 160, .height = 90, .headless = true, .threads = threads}) {
        keel::setup_assets(app, {.folder = SWARM_ASSETS});
        setup_game(app, 10'000);
        keel::dev_tools(app, {.history_while_closed = false});
    }

    void run(int frames, int ticks_a_frame) {
        for (int frame = 0; frame < frames; ++frame) app.frame(ticks_a_frame / 60.0);
    }

    keel::App app;
};

TEST(Swarm, TheDemoHashesAlikeOnAnyNumberOfThreadsAndAtAnyFrameRate) {
    const auto hash_after_demo = [](int threads, int ticks_a_frame) {
        PlainSwarm game(threads);
        game.run(210 / ticks_a_frame, ticks_a_frame);
        EXPECT_GT(game.app.world().resource<Round>().score, 100);
        return game.app.world().state_hash();
    };
    const std::uint64_t serial = hash_after_demo(1, 10);
    EXPECT_EQ(hash_after_demo(2, 7), serial);
    EXPECT_EQ(hash_after_demo(8, 5), serial);
}

/// A frame is not steady if it has more sparks or sounds than any before it, since a buffer must then grow.
/// After a warm-up such frames are rare, whereas anything allocated for each frame, sound or label is not.
TEST(Swarm, ASteadyFrameAllocatesNothing) {
    constexpr int MOST_RECORD_FRAMES = 5;
    PlainSwarm game(2);
    keel::GameTester player(game.app);
    const auto allocating_among = [&](int frames, int ticks_a_frame) {
        int count = 0;
        for (int frame = 0; frame < frames; ++frame) {
            const std::size_t before = support::allocations_so_far();
            play_well(game.app, player);
            game.run(1, ticks_a_frame);
            count += support::allocations_so_far() > before ? 1 : 0;
        }
        return count;
    };
    game.run(1, 1);
    player.tap(Key::Enter);
    EXPECT_GT(allocating_among(260, 6), MOST_RECORD_FRAMES) << "the counter does not work";
    const int score = game.app.world().resource<Round>().score;
    EXPECT_LE(allocating_among(100, 4), MOST_RECORD_FRAMES) << "in play";
    EXPECT_GT(game.app.world().resource<Round>().score, score + 1000);

    game.app.input().inject(keel::ChangeState{Screen::Title});
    game.run(40, 1);
    EXPECT_LE(allocating_among(100, 1), MOST_RECORD_FRAMES) << "on the title screen";
}

} // namespace
} // namespace swarm
