#include "online/simulated_network.hpp"
#include "playthrough.hpp"

#include <asteroids/combat.hpp>
#include <asteroids/game.hpp>
#include <gtest/gtest.h>

namespace asteroids {
namespace {

using common::Outcome;
using keel::Key;

class Asteroids : public testing::Test {
public:
    const auto& progress() { return game.world().resource<asteroids::Run>(); }

    template <class Component>
    const Component& of_ship() {
        return game.world().query<const Component, With<Ship>>().template single<Component>();
    }

    /// Stands its ground: leads the nearest target, and shields against whatever is about to hit.
    void pilot() {
        if (game.world().query<const Ship>().empty()) return;
        const auto& ship = of_ship<Transform2D>();
        const Vec2 drift = of_ship<RigidBody2D>().velocity;
        std::optional<Vec2> aim;
        bool is_in_danger = false;
        for (const auto [transform, body, hull, shot] :
             game.world()
                 .query<const Transform2D, const RigidBody2D, keel::Optional<const Hull>,
                        keel::Optional<const Shot>, keel::Without<Ship, Power>>()) {
            if (shot && shot->shooter == Kind::Ship) continue;
            const Vec2 offset = transform.position - ship.position;
            const Vec2 velocity = body.velocity - drift;
            is_in_danger |= keel::length(offset + velocity * 0.06F) < 34 + (hull ? hull->radius : 8);
            const Vec2 lead = offset + velocity * keel::length(offset) / SHIP_SHOT_SPEED;
            if (hull && (!aim || keel::length(lead) < keel::length(*aim))) aim = lead;
        }
        const float error = aim ? keel::angle_of(keel::rotated(*aim, -ship.rotation)) : 0;
        game.hold(Key::Left, error > 0.075F);
        game.hold(Key::Right, error < -0.075F);
        game.hold(Key::Space, aim && std::abs(error) < 0.3F);
        game.hold(Key::Up, aim && std::abs(error) < 0.3F && keel::length(*aim) > 550);
        game.hold(Key::Down, is_in_danger);
    }

    /// Drawing in software would take most of the time.
    void draw_only_if(bool is_wanted) { game.app().window().set_drawing(is_wanted); }

    support::Playthrough game{
        "asteroids",
        setup_game,
        {.width = 160, .height = 90, .virtual_resolution = game_config().virtual_resolution}};
};

TEST_F(Asteroids, AGoodPilotClearsEveryWaveAndTheRecordingReplays) {
    game.choose("Play");
    bool has_met_saucer = false;
    game.play_to_the_end(
        [&] {
            pilot();
            draw_only_if(game.round().ticks_played % 120 < 2);
            has_met_saucer |= !game.world().query<const Saucer>().empty();
        },
        600, 2);
    EXPECT_EQ(game.round().outcome, Outcome::Won);
    EXPECT_EQ(progress().wave, LAST_WAVE);
    EXPECT_TRUE(has_met_saucer);
    EXPECT_TRUE(game.world().query<const Rock>().empty());
    EXPECT_GT(game.round().score, 10'000);
    EXPECT_EQ(keel::load_json<common::Best>(game.settings_folder() / "best.json").score, game.round().score);
    game.expect_replay_matches(8);
    game.expect_image_goes_on();
}

TEST_F(Asteroids, FlyingBlindLosesEveryShipAndTheNextRoundStartsAfresh) {
    game.choose("Play");
    game.hold(Key::Up, true);
    game.play_to_the_end([] {}, 600, 10);
    EXPECT_EQ(game.round().outcome, Outcome::Lost);
    EXPECT_TRUE(game.world().query<const Ship>().empty());
    EXPECT_FALSE(game.world().query<const Rock>().empty());

    game.choose("Play again");
    EXPECT_EQ(progress().lives, 3);
    EXPECT_EQ(game.round().score, 0);
    EXPECT_EQ(game.world().query<const RigidBody2D>().count(), 1U);
}

TEST_F(Asteroids, APadTurnsThrustsFiresAndShields) {
    draw_only_if(false);
    keel::GameTester& pad = game.player();
    pad.tap(keel::GamepadButton::South);
    pad.advance(2);
    pad.move_axis(keel::GamepadAxis::LeftX, 1);
    pad.advance(20);
    pad.move_axis(keel::GamepadAxis::LeftX, 0);
    pad.move_axis(keel::GamepadAxis::RightTrigger, 1);
    pad.advance(30);
    EXPECT_GT(of_ship<Transform2D>().position.x, 40);

    pad.move_axis(keel::GamepadAxis::RightTrigger, 0);
    pad.tap(keel::GamepadButton::South);
    EXPECT_EQ(game.world().query<const Shot>().count(), 1U);

    pad.advance_until([&] { return !of_ship<Hull>().is_shielded; });
    pad.move_axis(keel::GamepadAxis::LeftTrigger, 1);
    pad.advance(30);
    EXPECT_TRUE(of_ship<Hull>().is_shielded);
    EXPECT_NEAR(of_ship<Ship>().energy, 0.8, 0.01);
}

TEST_F(Asteroids, FriendsJoinOnOneScreenAndEachBringsAShip) {
    draw_only_if(false);
    game.choose("Play");
    game.player().tap(Key::H);
    game.player().tap(keel::GamepadButton::South, 3);
    game.player().press(Key::I);
    game.player().advance(30);
    std::map<int, float> heights;
    for (const auto [ship, transform] : game.world().query<const Ship, const Transform2D>())
        heights[ship.player] = transform.position.y;
    ASSERT_EQ(heights.size(), 3U);
    EXPECT_EQ(heights[0], 0);
    EXPECT_GT(heights[1], 30);
    EXPECT_EQ(heights[3], -90);
    EXPECT_EQ(progress().lives, 5);

    game.player().release(Key::I);
    game.player().tap(Key::Escape);
    game.choose("Main menu");
    game.choose("Play");
    EXPECT_EQ(game.world().query<const Ship>().count(), 1U);
    game.expect_replay_matches(4);
}

void fly_at_random(keel::App& app, keel::Random& dice) {
    if (app.world().query<const Ship>().empty()) return;
    for (const Key key : {Key::W, Key::A})
        if (dice.chance(0.2F))
            app.input().inject(
                keel::KeyEvent{key, dice.chance(0.7F) ? keel::Action::Press : keel::Action::Release});
}

TEST(AsteroidsOnline, FourJoinARoundOneByOneAndLoseItTogether) {
    simulated::Network network;
    std::list<keel::App> apps;
    keel::Random dice;
    const auto play_until = [&](const std::function<bool()>& is_done) {
        for (const double start = network.now; !is_done() && network.now < start + 300;) {
            network.advance(1.0 / 20);
            for (keel::App& app : apps) {
                fly_at_random(app, dice);
                app.frame(1.0 / 20);
            }
        }
        ASSERT_TRUE(is_done());
    };
    for (std::size_t pilots = 1; pilots <= PILOTS; ++pilots) {
        keel::App& app = apps.emplace_back(
            keel::AppConfig{.width = 160, .height = 90, .headless = true, .threads = 1, .draw = false});
        keel::setup_assets(app, {.folder = KEEL_SOURCE_DIR "/games/asteroids/assets"});
        setup_game(app);
        const auto route = std::make_shared<simulated::Route>(simulated::Route{simulated::BAD_LINK});
        app.insert_resource(
            keel::net::Dialer{[&, route](const std::string&) { return network.dial(route); }});
        auto& online = app.world().resource<keel::Online>();
        online.join({.address = "relay", .code = apps.front().world().resource<keel::Online>().code()});
        play_until(
            [&] { return online.status() == keel::OnlineStatus::Playing && app.world().tick_count() > 5; });
        if (pilots == 1) app.input().inject(keel::KeyEvent{Key::Enter});
        play_until([&] { return app.world().resource<asteroids::Run>().pilots.at(pilots - 1).has_flown; });
    }
    play_until([&] {
        return std::ranges::all_of(
            apps, [](keel::App& app) { return app.world().resource<keel::Ui>().is_open(common::END_MENU); });
    });
    for (keel::App& app : apps) {
        EXPECT_EQ(app.world().resource<common::Round>().score,
                  apps.front().world().resource<common::Round>().score);
        EXPECT_EQ(app.world().resource<keel::Players>().count(), PILOTS);
        EXPECT_EQ(app.world().resource<keel::NetworkStats>().desyncs, 0U);
    }
}

} // namespace
} // namespace asteroids
