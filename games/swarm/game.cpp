// The rules: hold each beacon until it is lit, and do not lose the hull.
#include "game.hpp"

namespace swarm {
namespace {

constexpr float BEACON_SECONDS = 6;
constexpr float BEACON_REPAIR = 0.25F;
constexpr int BEACON_POINTS = 2500;
constexpr float HULL_POINTS = 20'000;

/// Roughly across the arena from the last one.
Vec2 place_beacon(Vec2 last, keel::Random& random) {
    const float angle = keel::angle_of(-last / ARENA) + random.uniform(-1.2F, 1.2F);
    return keel::direction(angle) * ARENA * random.uniform(0.4F, 0.6F);
}

void begin(Game& game, const keel::State<Screen>& screen, keel::Random& random) {
    game = {
        .drone_count = game.drone_count, .scope = {screen.current()}, .beacon = random.direction() * 520.0F};
}

void charge_beacon(Game& game, Round& round, Query<const Transform2D, Ship> ships, const Art& art,
                   keel::Random& random, keel::Commands& commands, keel::EventWriter<Happening> happenings,
                   float dt) {
    auto [transform, ship] = ships.single();
    if (keel::distance(transform.position, game.beacon) > BEACON_RADIUS) return;
    constexpr float PULSES = 16;
    const float before = std::exchange(game.beacon_charge, game.beacon_charge + dt / BEACON_SECONDS);
    if (std::floor(before * PULSES) < std::floor(game.beacon_charge * PULSES))
        happenings.emit({Cue::Charging, game.beacon, before});
    if (game.beacon_charge < 1) return;

    happenings.emit({Cue::Beacon, game.beacon});
    spawn_nova(commands, game, art, game.beacon, 560, BEACON_COLOR);
    ship.hull += BEACON_REPAIR;
    round.score += BEACON_POINTS;
    game.beacons_lit = game.is_demo() ? 0 : game.beacons_lit + 1;
    game.beacon = place_beacon(game.beacon, random);
    game.beacon_charge = 0;
}

void judge(const Game& game, Round& round, Query<const Transform2D, Sprite, const Ship> ships, const Art& art,
           keel::Commands& commands, keel::EventWriter<Happening> happenings) {
    auto [transform, sprite, ship] = ships.single();
    const bool has_won = game.beacons_lit == BEACONS;
    if (!has_won && ship.hull > 0) return;

    sprite.visible = false;
    round.outcome = has_won ? Outcome::Won : Outcome::Lost;
    round.summary = std::to_string(game.beacons_lit) + " of " + std::to_string(BEACONS) + " beacons lit in " +
                    common::clock_time(round.ticks_played / keel::TICKS_PER_SECOND);
    if (has_won) round.score += static_cast<int>(std::max(ship.hull, 0.0F) * HULL_POINTS);
    happenings.emit({has_won ? Cue::Jump : Cue::Wreck, transform.position});
    spawn_nova(commands, game, art, transform.position, has_won ? 2 * keel::length(ARENA) : 420,
               has_won ? SHIP_COLOR : DANGER_COLOR);
}

common::ShellOptions shell_options(keel::Assets& assets, int drone_count) {
    return {.logo = {.text = "SWARM",
                     .size = 92,
                     .color = SHIP_COLOR,
                     .outline = 2.5F,
                     .outline_color = SHIP_COLOR},
            .tagline = {.text = common::grouped(drone_count) + " drones. Six beacons. One ship.",
                        .size = 18,
                        .color = Color::hex(0xb6bfe8)},
            .title_x = 0.09F,
            .theme = {.panel = Color::hex(0x0b0d22, 0.96F),
                      .border = Color::hex(0x39428c),
                      .control = Color::hex(0x1b2048),
                      .accent = SHIP_COLOR,
                      .text_on_accent = Color::hex(0x04121a),
                      .corner_radius = 4,
                      .screen_height = 720},
            .title_music = assets.load<keel::Music>("adrift.ogg"),
            .game_music = assets.load<keel::Music>("pursuit.ogg"),
            .won_sound = assets.load<keel::Sound>("won.ogg"),
            .lost_sound = assets.load<keel::Sound>("lost.ogg"),
            .won_heading = "You got away",
            .lost_heading = "Overrun",
            .end_delay = 2};
}

} // namespace

void setup_game(keel::App& app, int drone_count) {
    common::ShellOptions shell = shell_options(app.assets(), drone_count);
    shell.actions = setup_controls(app);
    common::setup_shell(app, shell);
    app.insert_resource(make_art(app.assets()));
    app.insert_resource(Game{.drone_count = drone_count});

    on_any_screen(app, begin);
    setup_arena(app);
    setup_ship(app);
    setup_drones(app);
    app.system(Phase::PostUpdate, charge_beacon, {.run_if = is_ship_flying});
    app.system(Phase::PostUpdate, judge, {.run_if = common::is_playing});
    setup_feedback(app);
    setup_hud(app);
}

} // namespace swarm
