#pragma once

#include <keel/keel.hpp>

namespace swarm {

using keel::Color;
using keel::Entity;
using keel::Query;
using keel::Sprite;
using keel::Transform2D;
using keel::Vec2;

/// Half the arena's size; its centre is the origin.
inline constexpr Vec2 ARENA{1600, 1100};
/// How many world units the window shows from top to bottom.
inline constexpr float VIEW_HEIGHT = 1000;

enum Layer { Floor, Drones, Effects, Ships };

inline constexpr Color SHIP_COLOR = Color::hex(0x7df3ff);
inline constexpr keel::SpriteEffect GLOWING{.blend = keel::Blend::Add};

enum class Mode { Demo, Playing, Over };
KEEL_REFLECT_ENUM(Mode, Demo, Playing, Over)

struct Game {
    int drone_count = 0;
    Mode mode = Mode::Demo;
    float seconds = 0;
    int score = 0;
    int best = 0;
};
KEEL_REFLECT(Game, drone_count, mode, seconds, score, best)

/// What the player, or the demo, asks of the ship this tick.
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
    float radius = 0;
};
KEEL_REFLECT(Nova, radius)

/// Emitted when a round begins.
struct NewRound {};

void setup_ship(keel::App& app);
void setup_drones(keel::App& app);
void setup_hud(keel::App& app);
void setup_game(keel::App& app, int drone_count);

} // namespace swarm
