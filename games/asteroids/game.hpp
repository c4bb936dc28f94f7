// What the parts of the game share. The rules speak in events, and effects.cpp turns those into light and
// noise, so neither knows the other.
#pragma once

#include <common/shell.hpp>

namespace asteroids {

using keel::Color;
using keel::Commands;
using keel::Entity;
using keel::EventReader;
using keel::EventWriter;
using keel::Query;
using keel::RigidBody2D;
using keel::Transform2D;
using keel::Vec2;
using keel::With;

/// The size of the field, whose centre is the origin.
inline constexpr Vec2 FIELD{1280, 720};
inline constexpr int LAST_WAVE = 5;

inline constexpr int PILOTS = 4;

inline constexpr Color SHIP_COLOR = Color::hex(0x4de8ff);
inline constexpr std::array<Color, PILOTS> PILOT_COLORS{SHIP_COLOR, Color::hex(0x7dff6a),
                                                        Color::hex(0xffa23e), Color::hex(0xff8cf0)};
inline constexpr Color SAUCER_COLOR = Color::hex(0xff4f6d);
inline constexpr Color POWER_COLOR = Color::hex(0xffd84d);

enum Layer { Sky, Trails, Faces, Halos, Lines, Sparks, Labels };

/// Collision categories.
enum Group : std::uint32_t {
    Rocks = 1,
    Ships = 2,
    Saucers = 4,
    ShipShots = 8,
    SaucerShots = 16,
    Powers = 32
};

struct Pilot {
    /// Each brings a ship to the team, but only once a round.
    bool has_flown = false;
    keel::Timer next_ship{.seconds = 2};
};
KEEL_REFLECT(Pilot, has_flown, next_ship)

/// A resource: how far the round has come.
struct Run {
    /// The team's ships, with those that are flying.
    int lives = 2;
    int wave = 0;
    keel::Timer next_wave{.seconds = 2};
    keel::Timer next_saucer{.seconds = 14, .repeats = true};
    std::array<Pilot, PILOTS> pilots{};
};
KEEL_REFLECT(Run, lives, wave, next_wave, next_saucer, pilots)

/// Leaves by one edge and comes back by the other, once it is this far out.
struct Wraps {
    float margin = 0;
};
KEEL_REFLECT(Wraps, margin)

enum class Kind { Rock, Saucer, Ship };
KEEL_REFLECT_ENUM(Kind, Rock, Saucer, Ship)

/// Whatever can be destroyed.
struct Hull {
    Kind kind = Kind::Rock;
    float radius = 0;
    Color color{};
    /// Hits left.
    int strength = 1;
    int points = 0;
    bool is_shielded = false;
    /// 1 when it is hit, and fading to 0.
    float flash = 0;
};
KEEL_REFLECT(Hull, kind, radius, color, strength, points, is_shielded, flash)

struct Ship {
    int player = 0;
    /// Both from 0 to 1.
    float thrust = 0;
    float energy = 1;
    /// Seconds left of each.
    float reload = 0;
    float free_shield = 2.5F;
    float triple_shot = 0;
};
KEEL_REFLECT(Ship, player, thrust, energy, reload, free_shield, triple_shot)

struct Rock {};
KEEL_REFLECT(Rock)

struct Saucer {
    keel::Timer reload{.seconds = 1.3F, .repeats = true};
    keel::Timer swerve{.seconds = 1.1F, .repeats = true};
};
KEEL_REFLECT(Saucer, reload, swerve)

struct Shot {
    Kind shooter = Kind::Ship;
    Color color{};
};
KEEL_REFLECT(Shot, shooter, color)

/// What a saucer drops: triple shot for a while.
struct Power {};
KEEL_REFLECT(Power)

// Events.

struct Fired {
    Shot shot{};
    Vec2 position{};
    Vec2 velocity{};
};

/// A hit that the hull survived.
struct Dented {
    Hull hull{};
    Vec2 position{};
};

struct Destroyed {
    Hull hull{};
    Vec2 position{};
    Vec2 velocity{};
    /// Zero unless a player did it.
    int points = 0;
};

struct Rewarded {
    std::string what{};
    Vec2 position{};
};

inline Color color_of(int player) {
    return PILOT_COLORS.at(static_cast<std::size_t>(player));
}

/// A window of the field's shape.
keel::AppConfig game_config();
void setup_game(keel::App& app);

} // namespace asteroids
