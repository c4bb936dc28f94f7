// What the parts of the game share. The rules and the puzzles speak in events, and effects.cpp turns those
// into light and noise.
#pragma once

#include <common/shell.hpp>

namespace marble {

using common::Round;
using common::Screen;
using keel::Color;
using keel::Commands;
using keel::Entity;
using keel::EventReader;
using keel::EventWriter;
using keel::Phase;
using keel::Physics3D;
using keel::Query;
using keel::RigidBody3D;
using keel::Transform3D;
using keel::Vec2;
using keel::Vec3;
using keel::With;
using keel::World;

inline constexpr keel::IVec2 SCREEN_SIZE{1280, 720};
inline constexpr Vec3 UP{0, 1, 0};
/// What falls below this height is lost.
inline constexpr float ABYSS = -16;
inline constexpr int MARBLES = 5;

inline constexpr Color INK = Color::hex(0x1b2350);
inline constexpr Color GOLD = Color::hex(0xffc857);
inline constexpr Color GEM_COLOR = Color::hex(0xff4f8b);
inline constexpr Color MAGIC_COLOR = Color::hex(0x59d8ff);

struct Marble {
    /// Not in the air.
    bool is_rolling = false;
};
KEEL_REFLECT(Marble, is_rolling)

struct Gem {};
KEEL_REFLECT(Gem)

struct Spring {};
KEEL_REFLECT(Spring)

struct Goal {};
KEEL_REFLECT(Goal)

struct Checkpoint {
    std::string hint{};
    bool is_reached = false;
};
KEEL_REFLECT(Checkpoint, hint, is_reached)

struct Plate {
    bool is_pressed = false;
};
KEEL_REFLECT(Plate, is_pressed)

/// A gate or a drawbridge, which is open while its plate is pressed.
struct Door {
    Entity plate{};
    Transform3D shut{};
    Transform3D open{};
    /// From 0 to 1.
    float openness = 0;
};
KEEL_REFLECT(Door, plate, shut, open, openness)

/// It comes back if it falls off, because a puzzle needs it.
struct Needed {
    Transform3D home{};
};
KEEL_REFLECT(Needed, home)

/// A resource: how far the round has come.
struct Run {
    /// With the one that is rolling.
    int marbles = MARBLES;
    int gems = 0;
    int all_gems = 0;
    /// The last checkpoint's place and hint.
    Vec3 start{};
    std::string hint{};
    /// Since the marble reached it, or came back to it.
    float hint_seconds = 0;
};
KEEL_REFLECT(Run, marbles, gems, all_gems, start, hint, hint_seconds)

/// An event: the marble has met something.
struct Touched {
    Entity marble{};
    Entity thing{};
    /// The thing's.
    Transform3D transform{};
};

enum class Moment { Gem, Checkpoint, Click, Launch, Fall, Return, Goal };

/// An event, for the player to see and hear.
struct Happened {
    Moment moment{};
    Vec3 position{};
};

keel::AppConfig game_config();
void setup_game(keel::App& app);

/// With no marble on it yet. It resets the `Run`.
void spawn_course(World& world);
Entity spawn_marble(World& world);
void spawn_camera(World& world, Entity marble);

void setup_marble(World& world);
void setup_puzzles(World& world);
void setup_rules(World& world);
void setup_effects(World& world);
void setup_view(World& world);
void setup_hud(World& world);

/// For what lasts until the screen changes.
inline keel::StateScoped<Screen> on_this_screen(const World& world) {
    return {world.resource<keel::State<Screen>>().current()};
}

} // namespace marble
