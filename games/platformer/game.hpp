// What the parts of the game share. A unit is one pixel of the art, and a tile is 16.
#pragma once

#include <common/shell.hpp>

namespace platformer {

using common::Round;
using common::Screen;
using keel::Color;
using keel::Entity;
using keel::EventReader;
using keel::EventWriter;
using keel::MapObject;
using keel::Phase;
using keel::Query;
using keel::Transform2D;
using keel::Vec2;
using keel::World;

inline constexpr std::array LEVELS{"meadow.tmx", "woods.tmx", "peaks.tmx"};
inline constexpr keel::IVec2 SCREEN_SIZE{1280, 720};
inline constexpr float ZOOM = 3;
inline constexpr int MAX_HEARTS = 3;
inline constexpr Color INK = Color::hex(0x2b1f33);
inline constexpr Color CREAM = Color::hex(0xfff1d6);

/// Bits for colliders. The fox and the creatures bump into the ground, but pass through each other.
inline constexpr std::uint32_t GROUND = 1;
inline constexpr std::uint32_t ALIVE = 2;

/// How far the fox has come: all that a round needs to begin at a lantern.
struct Progress {
    std::size_t level = 0;
    /// Ids of objects in the level's map: the lantern to start at, if any, and what has been eaten or beaten.
    int lantern = 0;
    std::vector<int> gone{};
    int berries = 0;
    int score = 0;
};
KEEL_REFLECT(Progress, level, lantern, gone, berries, score)

/// A resource.
struct Journey {
    Progress now{};
    /// Where the next round begins.
    Progress checkpoint{};
};
KEEL_REFLECT(Journey, now, checkpoint)

/// On the entity of the map.
struct Level {
    std::string title{};
    /// Where the fox comes back after a fall.
    Vec2 start{};
    float seconds = 0;
    /// Once the fox has reached the gate.
    std::optional<float> seconds_left{};
};
KEEL_REFLECT(Level, title, start, seconds, seconds_left)

/// Its entity is at its feet. The times are in seconds, and count down to zero.
struct Fox {
    int hearts = MAX_HEARTS;
    /// A jump still works just after running off a ledge, and when pressed just before landing.
    float may_jump = 0;
    float wants_jump = 0;
    float stunned = 0;
    float unhurtable = 0;
    /// Letting go of the button cuts a jump short, but not a bounce.
    bool is_jumping = false;
    /// Before the last step of physics, which stops it on landing.
    float fall_speed = 0;
};
KEEL_REFLECT(Fox, hearts, may_jump, wants_jump, stunned, unhurtable, is_jumping, fall_speed)

/// It hurts the fox, which can beat it by landing on it unless it is spiky.
struct Hazard {
    bool is_spiky = false;
};
KEEL_REFLECT(Hazard, is_spiky)

struct Lantern {
    bool is_lit = false;
};
KEEL_REFLECT(Lantern, is_lit)

// Events.

/// In each tick in which the fox overlaps a collider.
struct Touched {
    Entity entity{};
};
KEEL_REFLECT(Touched, entity)

/// Throws the fox upwards.
struct Bounce {
    float speed = 0;
};
KEEL_REFLECT(Bounce, speed)

struct Hurt {
    Vec2 from{};
};
KEEL_REFLECT(Hurt, from)

/// The journey's checkpoint has changed, and should be saved.
struct CheckpointChanged {};

enum class Cue { Jump, Land, Berry, Stomp, Spring, Hurt, Splash, Lantern, Gate };

/// Something to be seen, heard and felt. The rules never depend on it.
struct Effect {
    Cue cue{};
    Vec2 position{};
};
KEEL_REFLECT(Effect, cue, position)

/// Replaces the level, if there is one, and puts a fox in it, as far on as `progress` says.
void load_level(World& world, const char* file, const Progress& progress);
Entity spawn_fox(World& world, Entity level, Vec2 position);
void light_lantern(World& world, Entity lantern);

void setup_creatures(World& world);
void setup_effects(World& world);
void setup_fox(World& world);
void setup_hud(World& world);
void setup_journey(World& world);
void setup_levels(World& world);
void setup_props(World& world);
void setup_slots(keel::App& app);
void setup_game(keel::App& app);

} // namespace platformer
