#include "rules.hpp"

#include "rocks.hpp"
#include "saucer.hpp"
#include "ship.hpp"

namespace asteroids {
namespace {

using common::Outcome;
using common::Round;
using common::Screen;

constexpr int POINTS_FOR_A_NEW_SHIP = 8000;
constexpr int BONUS_FOR_A_SPARE_SHIP = 1000;

/// A pilot's first ship comes at once. Later ones take a moment, and need one to spare.
void launch_ships(Run& run, const keel::Players& players, Query<Entity, const Ship> ships, Commands& commands,
                  const Sounds& sounds, float dt) {
    std::array<bool, PILOTS> is_flying{};
    for (const auto [entity, ship] : ships) {
        if (players.has(ship.player))
            is_flying.at(static_cast<std::size_t>(ship.player)) = true;
        else
            commands.despawn(entity);
    }
    for (std::size_t seat = 0; seat < PILOTS; ++seat) {
        const auto player = static_cast<int>(seat);
        Pilot& pilot = run.pilots[seat];
        if (!players.has(player) || is_flying[seat]) continue;
        if (!std::exchange(pilot.has_flown, true))
            ++run.lives;
        else if (run.lives <= std::ranges::count(is_flying, true) || pilot.next_ship.advance(dt) == 0)
            continue;
        pilot.next_ship.restart();
        is_flying[seat] = true;
        spawn_ship(commands, sounds, player);
    }
}

void begin_round(const keel::World& world, Run& run, keel::Random& random) {
    run = {};
    // Rounds differ by when they begin, and the same input still gives the same game.
    random = {world.tick_count()};
}

/// Those who share the screen join each game anew, by pressing anything.
void dismiss_guests(keel::Players& players) {
    for (int player = 1; player < PILOTS; ++player) players.dismiss(player);
}

void fill_title_screen(Commands& commands, keel::Random& random) {
    for (const int wave : {1, 2}) spawn_wave(commands, random, wave);
}

void clear_field(Query<Entity, With<RigidBody2D>> bodies, Commands& commands) {
    for (const Entity body : bodies) commands.despawn(body);
}

void send_waves(Run& run, Round& round, Query<const Rock> rocks, Commands& commands, keel::Random& random,
                const Sounds& sounds, keel::Audio& audio, float dt) {
    if (!rocks.empty()) {
        if (run.next_saucer.advance(dt) > 0) spawn_saucer(commands, random, sounds);
    } else if (run.wave == LAST_WAVE) {
        const int bonus = run.lives * BONUS_FOR_A_SPARE_SHIP;
        round.score += bonus;
        round.summary = "Bonus for ships brought home: " + common::grouped(bonus);
        round.outcome = Outcome::Won;
    } else if (run.next_wave.advance(dt) > 0) {
        run.next_wave.restart();
        spawn_wave(commands, random, ++run.wave);
        audio.play(sounds.alert);
    }
}

void count_wrecks(EventReader<Destroyed> wrecks, Run& run, Round& round, EventWriter<Rewarded> rewards) {
    for (const Destroyed& wreck : wrecks) {
        const int ships_earned = round.score / POINTS_FOR_A_NEW_SHIP;
        round.score += wreck.points;
        if (round.score / POINTS_FOR_A_NEW_SHIP > ships_earned) {
            ++run.lives;
            rewards.emit({"EXTRA SHIP", wreck.position + Vec2{0, 30}});
        }
        if (wreck.hull.kind == Kind::Ship) --run.lives;
    }
    if (run.lives > 0) return;
    round.summary = "Lost in wave " + std::to_string(run.wave) + " of " + std::to_string(LAST_WAVE);
    round.outcome = Outcome::Lost;
}

void wrap_round_edges(Query<Entity, const Transform2D, const Wraps> things, keel::Physics2D& physics) {
    things.each([&](Entity entity, const Transform2D& transform, const Wraps& wraps) {
        const Vec2 span = FIELD + 2 * wraps.margin;
        const Vec2 laps = glm::round(transform.position / span);
        if (laps != Vec2{}) physics.set_position(entity, transform.position - laps * span);
    });
}

} // namespace

void setup_rules(keel::World& world) {
    world.insert_resource(Run{});
    keel::on_enter(world, Screen::Title, fill_title_screen);
    keel::on_enter(world, Screen::Title, dismiss_guests);
    keel::on_enter(world, Screen::Game, begin_round);
    keel::on_exit(world, Screen::Title, clear_field);
    keel::on_exit(world, Screen::Game, clear_field);

    world.system(keel::Phase::Update, wrap_round_edges);
    world.system(keel::Phase::Update, send_waves, {.run_if = common::is_playing});
    world.system(keel::Phase::Update, launch_ships, {.run_if = common::is_playing});
    world.system(keel::Phase::PostUpdate, count_wrecks, {.run_if = common::is_playing});
}

} // namespace asteroids
