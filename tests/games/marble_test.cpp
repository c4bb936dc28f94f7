#include "playthrough.hpp"

#include <gtest/gtest.h>
#include <marble/game.hpp>

namespace marble {
namespace {

using common::Outcome;
using keel::GamepadAxis;
using keel::Key;

constexpr Vec3 AHEAD{0, 0, -1};
constexpr Vec3 RIGHT{1, 0, 0};

/// Drawing in software would take most of the time.
void setup_seldom_drawn_game(keel::App& app) {
    setup_game(app);
    keel::setup_renderer_3d(app, {.shadow_resolution = 64});
    app.system(Phase::PreRender,
               [&app](const Round& round) { app.window().set_drawing(round.ticks_played % 600 == 300); });
}

class MarbleGame : public testing::Test {
public:
    const auto& progress() { return world.resource<marble::Run>(); }

    template <class Component>
    const Component& of_marble() {
        return world.query<const Component, With<Marble>>().template single<Component>();
    }
    Vec3 position() { return of_marble<Transform3D>().position; }

    /// Of the first node of that name.
    Entity node(std::string_view name) {
        for (const auto [entity, given] : world.query<Entity, const keel::Name>())
            if (given.text == name) return entity;
        throw keel::Error("the course has no " + std::string(name));
    }
    Vec3 place_of(std::string_view name) { return world.get<Transform3D>(node(name))->position; }
    bool is_open(std::string_view door) { return world.get<Door>(node(door))->openness == 1; }

    Vec3 next_checkpoint() {
        for (const auto [transform, checkpoint] : world.query<const Transform3D, const Checkpoint>())
            if (!checkpoint.is_reached) return transform.position;
        throw keel::Error("there are no more checkpoints");
    }

    /// Leans the stick so as to come to rest at `goal`, and returns how far that still is.
    float steer_for(Vec3 goal, float top_speed) {
        const Vec3 gap = (goal - position()) * Vec3{1, 0, 1};
        const Vec3 wanted = keel::normalize_or_zero(gap) * std::min(2 * keel::length(gap), top_speed);
        const Vec3 lean = 1.2F * wanted - of_marble<RigidBody3D>().velocity;
        const Vec2 stick = Vec2{lean.x, -lean.z} / std::max(std::hypot(lean.x, lean.z), 1.0F);
        player.move_axis(GamepadAxis::LeftX, stick.x);
        player.move_axis(GamepadAxis::LeftY, stick.y);
        return keel::length(gap);
    }

    void roll_to(Vec3 goal, float top_speed = 4) {
        player.advance_until([&] { return steer_for(goal, top_speed) < 0.4F; }, 20 * keel::TICKS_PER_SECOND);
    }

    void wait_at(Vec3 spot, const std::function<bool()>& is_done) {
        player.advance_until([&] { return steer_for(spot, 3) < 0.4F && is_done(); },
                             20 * keel::TICKS_PER_SECOND);
    }

    void roll_down_the_slide() {
        for (int gem = 0; gem < 4; ++gem) roll_to(place_of("gem"));
        roll_to(next_checkpoint() - 2.0F * AHEAD);
        roll_to(next_checkpoint());
    }

    void push_the_crate_onto_the_plate() {
        const Vec3 plate = place_of("plate bridge");
        roll_to(place_of("crate") + 2.5F * RIGHT);
        roll_to(plate + 1.2F * RIGHT, 2);
        wait_at(plate + 4.4F * RIGHT, [&] { return is_open("door bridge"); });
        roll_to(next_checkpoint());
    }

    void cross_the_seesaw() {
        const Vec3 pivot = place_of("seesaw");
        roll_to(pivot - 2.0F * AHEAD);
        roll_to(pivot + 5.5F * AHEAD, 2);
    }

    void skirt_the_sweeper() {
        for (int step = 1; step <= 8; ++step) {
            const Vec2 way = keel::direction(keel::PI * static_cast<float>(step) / 8);
            roll_to(place_of("sweeper") + 6.5F * Vec3{way.y, 0, way.x});
        }
        roll_to(next_checkpoint());
    }

    void take_the_ferry() {
        const Vec3 quay = progress().start + 5.5F * AHEAD;
        const Vec3 landing = next_checkpoint();
        wait_at(quay, [&] { return place_of("ferry").x < quay.x - 1; });
        wait_at(quay, [&] { return place_of("ferry").x > quay.x - 0.1F; });
        player.advance_until([&] {
            steer_for(place_of("ferry"), 3);
            return place_of("ferry").x < landing.x + 0.1F;
        });
        roll_to(landing);
    }

    void topple_the_dominoes() {
        const Vec3 middle = progress().start;
        roll_to(middle - 3.0F * RIGHT + 2.0F * AHEAD);
        roll_to(middle - 3.0F * RIGHT + 4.2F * AHEAD, 2);
        wait_at(middle + 4.0F * AHEAD, [&] { return is_open("door gate"); });
        roll_to(next_checkpoint());
    }

    void push_the_wall_over() {
        const Vec3 foot = place_of("wall");
        const auto uprightness = [&] { return (world.get<Transform3D>(node("wall"))->rotation * UP).y; };
        player.advance_until([&] {
            steer_for(foot + 5.0F * AHEAD, 4);
            return uprightness() < 0.95F;
        });
        wait_at(foot - AHEAD, [&] { return uprightness() < 0.05F; });
        roll_to(next_checkpoint());
    }

    support::Playthrough game{
        "marble",
        setup_seldom_drawn_game,
        {.width = 160, .height = 90, .virtual_resolution = game_config().virtual_resolution}};
    World& world = game.world();
    keel::GameTester& player = game.player();
};

TEST_F(MarbleGame, APadSolvesEveryPuzzleAndTheRecordingReplays) {
    player.tap(keel::GamepadButton::South);
    player.advance(2);
    roll_down_the_slide();
    push_the_crate_onto_the_plate();
    cross_the_seesaw();
    skirt_the_sweeper();
    take_the_ferry();
    topple_the_dominoes();
    push_the_wall_over();
    roll_to(place_of("spring"));
    game.play_to_the_end([&] { steer_for(place_of("goal"), 4); }, 20);

    EXPECT_EQ(game.round().outcome, Outcome::Won);
    EXPECT_EQ(progress().marbles, MARBLES);
    EXPECT_GE(progress().gems, 8);
    EXPECT_GT(game.round().score, 3000);
    EXPECT_EQ(keel::load_json<common::Best>(game.settings_folder() / "best.json").score, game.round().score);
    game.expect_replay_matches(8);
    game.expect_image_goes_on();
}

TEST_F(MarbleGame, RollingOffLosesEveryMarbleAndTheNextRoundStartsAfresh) {
    game.choose("Play");
    const std::size_t entities = world.entity_count();
    const std::size_t bodies = world.resource<Physics3D>().stats().bodies;
    roll_to(place_of("gem"));
    player.move_axis(GamepadAxis::LeftX, 0);
    player.move_axis(GamepadAxis::LeftY, 0);
    game.hold(Key::S, true);
    game.play_to_the_end([] {}, 60, 5);
    EXPECT_EQ(game.round().outcome, Outcome::Lost);
    EXPECT_EQ(progress().marbles, 0);
    EXPECT_EQ(progress().gems, 1);

    game.choose("Play again");
    EXPECT_EQ(progress().marbles, MARBLES);
    EXPECT_EQ(progress().gems, 0);
    EXPECT_EQ(world.entity_count(), entities);
    EXPECT_EQ(world.resource<Physics3D>().stats().bodies, bodies);
}

TEST_F(MarbleGame, TheBridgeNeedsTheCrateAndWhatFallsComesBack) {
    game.choose("Play");
    roll_down_the_slide();
    const Vec3 checkpoint = progress().start;
    const Vec3 home = place_of("crate");

    wait_at(place_of("plate bridge"), [&] { return is_open("door bridge"); });
    roll_to(home - 2.5F * RIGHT);
    player.advance_until([&] {
        steer_for(home + 20.0F * RIGHT, 3);
        return progress().marbles < MARBLES;
    });
    EXPECT_EQ(world.get<Door>(node("door bridge"))->openness, 0);
    EXPECT_LT(keel::distance(position(), checkpoint), 2.5F);
    wait_at(checkpoint, [&] { return keel::distance(place_of("crate"), home) < 0.1F; });
}

TEST_F(MarbleGame, KeysRollAwayFromTheCameraAndTheBrakeStops) {
    game.choose("Play");
    game.hold(Key::E, true);
    player.advance_until([&] { return world.query_one<keel::OrbitControls>()->yaw < -keel::PI / 2; });
    game.hold(Key::E, false);
    game.hold(Key::W, true);
    player.advance(30);
    const Vec3 velocity = of_marble<RigidBody3D>().velocity;
    EXPECT_GT(velocity.x, 2);
    EXPECT_NEAR(velocity.z, 0, 0.2);

    game.hold(Key::W, false);
    game.hold(Key::Space, true);
    player.advance(45);
    EXPECT_LT(keel::length(of_marble<RigidBody3D>().velocity), 0.2F);
}

} // namespace
} // namespace marble
