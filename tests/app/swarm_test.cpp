#include <gtest/gtest.h>
#include <swarm/game.hpp>

namespace swarm {
namespace {

using keel::Key;

class Swarm : public testing::Test {
public:
    Swarm() { setup_game(app, 2000); }

    void play(int ticks) {
        for (int i = 0; i < ticks; i += 10) app.frame(10.0 / 60);
    }
    void press(Key key, keel::Action action = keel::Action::Press) {
        app.input().inject(keel::KeyEvent{key, action});
    }
    const Game& game() { return app.world().resource<Game>(); }
    Vec2 ship_position() {
        return std::get<0>(*app.world().query<const Transform2D, keel::With<Ship>>().first()).position;
    }

    keel::App app{{.width = 160, .height = 90, .headless = true}};
};

TEST_F(Swarm, YouSteerShootDieAndRestart) {
    press(Key::Enter);
    press(Key::D);
    play(60);
    EXPECT_GT(ship_position().x, 200);
    EXPECT_EQ(game().score, 0);

    press(Key::D, keel::Action::Release);
    press(Key::Right);
    play(120);
    press(Key::Right, keel::Action::Release);
    EXPECT_GT(game().score, 20);

    for (int seconds = 0; seconds < 60 && game().mode == Mode::Playing; ++seconds) play(60);
    ASSERT_EQ(game().mode, Mode::Over);
    const int final_score = game().score;

    press(Key::Enter);
    play(10);
    EXPECT_EQ(game().mode, Mode::Playing);
    EXPECT_EQ(game().score, 0);
    EXPECT_EQ(game().best, final_score);
    EXPECT_EQ(ship_position(), Vec2(0, 0));
    EXPECT_EQ(app.world().query<Drone>().count(), 2000U);
}

TEST_F(Swarm, ThePauseMenuHoldsTheGameAndStartsANewOne) {
    play(20);
    press(Key::Escape);
    play(10);
    const float paused_at = game().seconds;
    press(Key::Down);
    play(10);
    EXPECT_EQ(game().seconds, paused_at);
    EXPECT_EQ(game().mode, Mode::Demo);
    press(Key::Enter);
    play(20);
    EXPECT_EQ(game().mode, Mode::Playing);
    EXPECT_LT(game().seconds, paused_at);
}

TEST(SwarmDemo, HashesAlikeOnAnyNumberOfThreadsAndAtAnyFrameRate) {
    const auto hash_after_demo = [](int threads, int ticks_a_frame) {
        keel::App app({.width = 160, .height = 90, .headless = true, .threads = threads});
        setup_game(app, 10'000);
        while (app.world().tick_count() < 210) app.frame(ticks_a_frame / 60.0);
        EXPECT_GT(app.world().resource<Game>().score, 100);
        return app.world().state_hash();
    };
    const std::uint64_t serial = hash_after_demo(1, 10);
    EXPECT_EQ(hash_after_demo(2, 7), serial);
    EXPECT_EQ(hash_after_demo(8, 5), serial);
}

} // namespace
} // namespace swarm
