// Shots, collisions and blasts: how hulls come to be destroyed.
#include "combat.hpp"

namespace asteroids {
namespace {

keel::ParticleEmitter2D tracer(Color color) {
    return {.rate = 260,
            .style = {.lifetime = {0.12F, 0.16F},
                      .speed = {0, 12},
                      .start_size = 11,
                      .end_size = 3,
                      .start_color = color.with_alpha(0.6F),
                      .end_color = color.with_alpha(0),
                      .blend = keel::Blend::Add},
            .layer = Trails};
}

void launch_shots(EventReader<Fired> guns, Commands& commands) {
    for (const auto& [shot, position, velocity] : guns) {
        const bool is_ours = shot.shooter == Kind::Ship;
        commands.spawn(shot, Transform2D{position, keel::angle_of(velocity)}, Wraps{},
                       RigidBody2D{.mass = 0.12F, .velocity = velocity, .continuous = true},
                       keel::Collider2D{.shape = keel::Circle{4},
                                        .category_bits = is_ours ? ShipShots : SaucerShots,
                                        .mask_bits = Rocks | (is_ours ? Saucers : Ships)},
                       keel::Timer{.seconds = 700 / keel::length(velocity), .despawns = true},
                       tracer(shot.color));
    }
}

void resolve_hits(EventReader<keel::CollisionEvent2D> collisions, Query<const Shot> shots,
                  Query<Hull, const Transform2D, const RigidBody2D> hulls, Query<const Ship> ships,
                  Commands& commands, EventWriter<Dented> dents, EventWriter<Destroyed> wrecks) {
    const auto hit = [&](Entity target, Vec2 point, bool is_by_player) {
        auto [hull, transform, body] = hulls.at(target);
        // Two hits in one tick must not destroy it twice.
        if (hull.strength == 0) return;
        hull.flash = 1;
        if (hull.is_shielded || --hull.strength > 0) return dents.emit({hull, point});
        wrecks.emit({hull, transform.position, body.velocity, is_by_player ? hull.points : 0});
        commands.despawn(target);
    };
    for (const keel::CollisionEvent2D& collision : collisions) {
        if (const auto shot = keel::match_collision(collision, shots, hulls)) {
            commands.despawn(shot->first);
            hit(shot->second, collision.point, shots.at<Shot>(shot->first).shooter == Kind::Ship);
        } else if (const auto crash = keel::match_collision(collision, ships, hulls)) {
            hit(crash->first, collision.point, false);
            hit(crash->second, collision.point, true);
        }
    }
}

void push_rocks_from_blasts(EventReader<Destroyed> wrecks, Query<const Transform2D> transforms,
                            keel::Physics2D& physics) {
    for (const Destroyed& wreck : wrecks) {
        const float reach = 90 + 2 * wreck.hull.radius;
        for (const Entity rock : physics.overlap(keel::Circle{reach}, wreck.position, {.mask_bits = Rocks})) {
            const Vec2 away = transforms.at<Transform2D>(rock).position - wreck.position;
            physics.apply_impulse(rock, keel::normalize_or_zero(away) * wreck.hull.radius * 3.0F);
        }
    }
}

void fade_flashes(Query<Hull> hulls, float dt) {
    hulls.each([dt](Hull& hull) { hull.flash = std::max(hull.flash - 6 * dt, 0.0F); });
}

} // namespace

void setup_combat(keel::World& world) {
    world.system(keel::Phase::Update, fade_flashes);
    world.system(keel::Phase::PostUpdate, launch_shots);
    world.system(keel::Phase::PostUpdate, resolve_hits);
    world.system(keel::Phase::PostUpdate, push_rocks_from_blasts);
}

} // namespace asteroids
