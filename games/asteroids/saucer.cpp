#include "saucer.hpp"

namespace asteroids {
namespace {

constexpr float SAUCER_RADIUS = 32;
constexpr float SAUCER_SPEED = 130;
constexpr float SAUCER_SHOT_SPEED = 290;
constexpr float SAUCER_EDGE = FIELD.x / 2 + SAUCER_RADIUS;

void steer_saucers(Query<Entity, Saucer, const Transform2D, RigidBody2D> saucers, keel::Random& random,
                   Commands& commands, float dt) {
    for (auto [entity, saucer, transform, body] : saucers) {
        if (std::abs(transform.position.x) > SAUCER_EDGE) commands.despawn(entity);
        // The pull towards the middle keeps it in view.
        if (saucer.swerve.advance(dt) > 0)
            body.velocity.y = random.uniform(-90, 90) - 0.3F * transform.position.y;
    }
}

/// Their aim gets better with each wave.
void snipe(Query<Saucer, const Transform2D> saucers, Query<const Transform2D, With<Ship>> ships,
           const Run& run, keel::Random& random, EventWriter<Fired> guns, float dt) {
    for (auto [saucer, transform] : saucers) {
        if (saucer.reload.advance(dt) == 0) continue;
        for (const auto [ship] : ships) {
            const float error = random.uniform(-0.45F, 0.45F) / static_cast<float>(std::max(run.wave, 1));
            const Vec2 aim = keel::direction(keel::angle_of(ship.position - transform.position) + error);
            guns.emit({{Kind::Saucer, SAUCER_COLOR},
                       transform.position + aim * SAUCER_RADIUS,
                       aim * SAUCER_SHOT_SPEED});
        }
    }
}

void drop_powers(EventReader<Destroyed> wrecks, Commands& commands) {
    for (const Destroyed& wreck : wrecks) {
        if (wreck.hull.kind != Kind::Saucer) continue;
        commands.spawn(
            Power{}, Transform2D{wreck.position}, Wraps{16}, keel::Timer{.seconds = 12, .despawns = true},
            RigidBody2D{.velocity = keel::normalize_or_zero(-wreck.position) * 50.0F, .angular_velocity = 2},
            keel::Collider2D{
                .shape = keel::Circle{22}, .sensor = true, .category_bits = Powers, .mask_bits = Ships});
    }
}

} // namespace

void spawn_saucer(Commands& commands, keel::Random& random, const Sounds& sounds) {
    const float side = random.chance(0.5F) ? 1 : -1;
    // Kinematic, so it ploughs through the rocks.
    commands.spawn(Saucer{}, Transform2D{{side * SAUCER_EDGE, random.uniform(-0.35F, 0.35F) * FIELD.y}},
                   Hull{Kind::Saucer, SAUCER_RADIUS, SAUCER_COLOR, 3, 500},
                   RigidBody2D{.type = keel::BodyType::Kinematic, .velocity = {-side * SAUCER_SPEED, 0}},
                   keel::Collider2D{.shape = keel::Capsule2{15, 2 * SAUCER_RADIUS},
                                    .category_bits = Saucers,
                                    .rotation = keel::PI / 2},
                   keel::AudioSource{.sound = sounds.siren, .loop = true, .range = 2500});
}

void setup_saucers(keel::World& world) {
    world.system(keel::Phase::Update, steer_saucers);
    world.system(keel::Phase::Update, snipe);
    world.system(keel::Phase::PostUpdate, drop_powers);
}

} // namespace asteroids
