#pragma once

#include "art.hpp"

#include <common/shell.hpp>

namespace swarm {

using common::Outcome;
using common::Round;
using common::Screen;
using keel::Color;
using keel::Entity;
using keel::Phase;
using keel::Query;
using keel::Sprite;
using keel::Transform2D;
using keel::Vec2;
using keel::With;

/// Half the arena's size; its centre is the origin.
inline constexpr Vec2 ARENA{1600, 1100};
inline constexpr int BEACONS = 6;
inline constexpr float BEACON_RADIUS = 170;

enum Layer { Floor, Markings, Drones, Effects, Ships };

inline constexpr Color SHIP_COLOR = Color::hex(0x7df3ff);
inline constexpr Color BEACON_COLOR = Color::hex(0x6dffa8);
inline constexpr Color DANGER_COLOR = Color::hex(0xff5a4d);
inline constexpr keel::SpriteEffect GLOWING{.blend = keel::Blend::Add};

/// The title screen has a game going on behind it too, flown by an autopilot that cannot lose.
struct Game {
    int drone_count = 0;
    /// For all that is spawned on the current screen.
    keel::StateScoped<Screen> scope{};
    int beacons_lit = 0;
    /// The next one, and how far it is from dark to lit.
    Vec2 beacon{};
    float beacon_charge = 0;

    bool is_demo() const { return scope.state == Screen::Title; }
};
KEEL_REFLECT(Game, drone_count, scope, beacons_lit, beacon, beacon_charge)

/// What the player, or the autopilot, asks of the ship this tick.
struct Orders {
    Vec2 move{};
    /// Zero holds fire.
    Vec2 aim{};
    bool nova = false;
};

struct Ship {
    Vec2 velocity{};
    /// Both from 0 to 1.
    float hull = 1;
    float charge = 1;
    int reload_ticks = 0;
};
KEEL_REFLECT(Ship, velocity, hull, charge, reload_ticks)

/// There is always one.
using ShipPlace = Query<const Transform2D, With<Ship>>;
inline Vec2 position_of(const ShipPlace& ship) {
    return ship.single<Transform2D>().position;
}

enum class Fate : std::uint8_t { Alive, Shot, Rammed };

struct Drone {
    Vec2 velocity{};
    float speed = 0;
    /// How much it circles the ship rather than diving at it.
    float swirl = 0;
    Fate fate = Fate::Alive;
};
KEEL_REFLECT(Drone, velocity, speed, swirl, fate)

/// Flies straight and fades out.
struct Fleeting {
    Vec2 velocity{};
    float seconds_left = 0;
};
KEEL_REFLECT(Fleeting, velocity, seconds_left)

struct Bullet {};
KEEL_REFLECT(Bullet)

/// A ring that grows, and destroys the drones inside it.
struct Nova {
    float reach = 0;
    float radius = 0;
};
KEEL_REFLECT(Nova, reach, radius)

enum class Cue { Shot, Kill, Hurt, Nova, Charging, Beacon, Wreck, Jump };

/// An event for what the player should hear and feel.
struct Happening {
    Cue cue = Cue::Shot;
    Vec2 position{};
    /// From 0 to 1.
    float strength = 1;
};

/// For `run_if`. Unlike `common::is_playing`, it holds on the title screen too.
inline bool is_ship_flying(const Round& round) {
    return round.outcome == Outcome::Undecided;
}

void spawn_nova(keel::Commands& commands, const Game& game, const Art& art, Vec2 centre, float reach,
                Color color);

/// Adds a system that runs as either screen begins.
template <class System>
void on_any_screen(keel::App& app, System system) {
    for (const Screen screen : {Screen::Title, Screen::Game}) keel::on_enter(app, screen, system);
}

/// Returns the actions that the settings should list.
std::vector<keel::RebindableAction> setup_controls(keel::App& app);
void setup_arena(keel::App& app);
void setup_ship(keel::App& app);
void setup_drones(keel::App& app);
void setup_feedback(keel::App& app);
void setup_hud(keel::App& app);
void setup_game(keel::App& app, int drone_count);

} // namespace swarm
