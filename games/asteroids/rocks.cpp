#include "rocks.hpp"

namespace asteroids {
namespace {

struct RockSize {
    float radius = 0;
    std::size_t corners = 0;
    int strength = 0;
    int points = 0;
};

/// Each breaks into two of the next.
constexpr std::array ROCK_SIZES{RockSize{64, 10, 3, 20}, RockSize{38, 8, 2, 50}, RockSize{21, 6, 1, 100}};

constexpr std::array<Color, LAST_WAVE> WAVE_COLORS{Color::hex(0xa678ff), Color::hex(0x3df0a8),
                                                   Color::hex(0xff9a3d), Color::hex(0x8fb4ff),
                                                   Color::hex(0xff5cd6)};

/// Corners at uneven steps round an ellipse, which always makes a convex shape.
keel::Polygon rough_outline(const RockSize& size, keel::Random& random) {
    const Vec2 reach = Vec2{1, random.uniform(0.72F, 0.95F)} * size.radius;
    const float step = 2 * keel::PI / static_cast<float>(size.corners);
    std::vector<Vec2> points(size.corners);
    for (std::size_t i = 0; i < size.corners; ++i)
        points[i] = keel::direction((static_cast<float>(i) + random.uniform(-0.3F, 0.3F)) * step) * reach;
    return {points};
}

void spawn_rock(Commands& commands, keel::Random& random, const RockSize& size, Color color, Vec2 position,
                Vec2 velocity) {
    // One after another, since compilers evaluate a call's arguments in different orders.
    const keel::Polygon outline = rough_outline(size, random);
    const float spin = random.uniform(-50, 50) / size.radius;
    const float angle = random.uniform(0, 2 * keel::PI);
    commands.spawn(
        Rock{}, Transform2D{position, angle}, Wraps{size.radius},
        Hull{Kind::Rock, size.radius, color, size.strength, size.points},
        RigidBody2D{.mass = size.radius * size.radius / 200,
                    .velocity = velocity,
                    .angular_velocity = spin,
                    .can_sleep = false},
        keel::Collider2D{.shape = outline, .friction = 0.2F, .elasticity = 0.95F, .category_bits = Rocks});
}

void split_rocks(EventReader<Destroyed> wrecks, Commands& commands, keel::Random& random) {
    for (const Destroyed& wreck : wrecks) {
        const auto* size = std::ranges::find_if(
            ROCK_SIZES, [&](const RockSize& smaller) { return smaller.radius < wreck.hull.radius; });
        if (wreck.hull.kind != Kind::Rock || size == ROCK_SIZES.end()) continue;
        const Vec2 apart = random.direction();
        for (const Vec2 side : {apart, -apart}) {
            spawn_rock(commands, random, *size, wreck.hull.color, wreck.position + side * size->radius,
                       wreck.velocity + side * random.uniform(35, 70));
        }
    }
}

/// Blasts keep adding speed, and a rock at rest could hide beyond an edge for ever.
void govern_speed(Query<RigidBody2D, With<Rock>> rocks, float dt) {
    rocks.each([dt](RigidBody2D& body) {
        const float speed = keel::length(body.velocity);
        const float wanted = keel::clamp(speed, 35.0F, 190.0F);
        body.velocity += keel::normalize_or_zero(body.velocity) * (wanted - speed) * dt;
    });
}

} // namespace

void spawn_wave(Commands& commands, keel::Random& random, int wave) {
    const RockSize& size = ROCK_SIZES.front();
    const int count = 2 + wave;
    const float first_angle = random.uniform(0, 2 * keel::PI);
    for (int i = 0; i < count; ++i) {
        const Vec2 way =
            keel::direction(first_angle + 2 * keel::PI * static_cast<float>(i) / static_cast<float>(count));
        const Vec2 edge = way / std::max(std::abs(way.x), std::abs(way.y)) * (FIELD / 2.0F + size.radius);
        const float speed = random.uniform(45, 70) + 8 * static_cast<float>(wave);
        spawn_rock(commands, random, size, WAVE_COLORS.at(static_cast<std::size_t>(wave - 1)), edge,
                   keel::rotated(-way, random.uniform(-0.6F, 0.6F)) * speed);
    }
}

void setup_rocks(keel::World& world) {
    world.system(keel::Phase::Update, govern_speed);
    world.system(keel::Phase::PostUpdate, split_rocks);
}

} // namespace asteroids
