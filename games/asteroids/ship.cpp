#include "ship.hpp"

#include "combat.hpp"

namespace asteroids {
namespace {

constexpr float TURN_SPEED = 4.2F;
constexpr float ENGINE_FORCE = 520;
constexpr float RELOAD_SECONDS = 0.16F;
constexpr float SHIELD_SECONDS = 2.5F;
constexpr float RECHARGE_SECONDS = 12;
constexpr float TRIPLE_SHOT_SECONDS = 12;

constexpr std::array<Vec2, PILOTS> LAUNCH_PADS{{{0, 0}, {90, 0}, {-90, 0}, {0, -90}}};

const keel::Polygon BARE_HULL{{SHIP_OUTLINE[0], SHIP_OUTLINE[1], SHIP_OUTLINE[2]}};

constexpr keel::ParticleEmitter2D EXHAUST{.rate = 0,
                                          .style = {.lifetime = {0.15F, 0.45F},
                                                    .speed = {120, 260},
                                                    .start_size = 17,
                                                    .end_size = 4,
                                                    .start_color = Color::hex(0xffb45c, 0.7F),
                                                    .end_color = Color::hex(0xff2a6a, 0),
                                                    .blend = keel::Blend::Add,
                                                    .drag = 2},
                                          .direction = keel::PI,
                                          .spread = 0.45F,
                                          .layer = Trails};

void fly(Query<Entity, Ship, const Transform2D, RigidBody2D> ships, const keel::Actions& actions,
         keel::Physics2D& physics) {
    for (auto [entity, ship, transform, body] : ships) {
        ship.thrust = actions.strength("thrust", ship.player);
        body.angular_velocity = -actions.axis("turn", ship.player) * TURN_SPEED;
        physics.apply_force(entity, keel::direction(transform.rotation) * ship.thrust * ENGINE_FORCE);
    }
}

void shoot(Query<Ship, const Transform2D, const RigidBody2D> ships, const keel::Actions& actions,
           EventWriter<Fired> guns, float dt) {
    for (auto [ship, transform, body] : ships) {
        ship.reload = std::max(ship.reload - dt, 0.0F);
        ship.triple_shot = std::max(ship.triple_shot - dt, 0.0F);
        if (ship.reload > 0 ||
            !(actions.is_down("fire", ship.player) || actions.is_pressed("fire", ship.player)))
            continue;
        ship.reload = RELOAD_SECONDS;
        for (const float angle : {0.0F, -0.14F, 0.14F}) {
            const Vec2 aim = keel::direction(transform.rotation + angle);
            if (angle == 0 || ship.triple_shot > 0)
                guns.emit({{Kind::Ship, color_of(ship.player)},
                           transform.position + aim * 22.0F,
                           body.velocity + aim * SHIP_SHOT_SPEED});
        }
    }
}

/// The shield is the ship's collider, so rocks really bounce off it.
void raise_shield(Query<Ship, Hull, keel::Collider2D> ships, const keel::Actions& actions, float dt) {
    for (auto [ship, hull, collider] : ships) {
        ship.free_shield = std::max(ship.free_shield - dt, 0.0F);
        const bool is_held = ship.free_shield == 0 && actions.is_down("shield", ship.player);
        ship.energy =
            keel::clamp(ship.energy + dt / (is_held ? -SHIELD_SECONDS : RECHARGE_SECONDS), 0.0F, 1.0F);
        hull.is_shielded = ship.free_shield > 0 || (is_held && ship.energy > 0);
        collider.shape = hull.is_shielded ? keel::Shape2D(keel::Circle{SHIELD_RADIUS}) : BARE_HULL;
    }
}

void collect_powers(EventReader<keel::CollisionEvent2D> collisions, Query<Ship> ships,
                    Query<const Power> powers, Commands& commands, EventWriter<Rewarded> rewards) {
    for (const keel::CollisionEvent2D& collision : collisions) {
        if (const auto pair = keel::match_collision(collision, ships, powers)) {
            ships.at<Ship>(pair->first).triple_shot = TRIPLE_SHOT_SECONDS;
            commands.despawn(pair->second);
            rewards.emit({"TRIPLE SHOT", collision.point});
        }
    }
}

void run_engines(Query<const keel::Parent, keel::ParticleEmitter2D, keel::AudioSource> engines,
                 Query<const Ship> ships) {
    for (auto [parent, exhaust, roar] : engines) {
        const auto [ship] = ships.at(parent.entity);
        exhaust.rate = 320 * ship.thrust;
        roar.volume = keel::mix(roar.volume, ship.thrust, 0.2F);
    }
}

} // namespace

void spawn_ship(Commands& commands, const Sounds& sounds, int player) {
    const Entity ship = commands.spawn(
        Ship{player}, Transform2D{LAUNCH_PADS.at(static_cast<std::size_t>(player)), keel::PI / 2}, Wraps{16},
        Hull{.kind = Kind::Ship, .radius = 22, .color = color_of(player), .is_shielded = true},
        RigidBody2D{.damping = 0.9F, .can_sleep = false},
        keel::Collider2D{.shape = BARE_HULL,
                         .friction = 0,
                         .elasticity = 0.8F,
                         .category_bits = Ships,
                         .mask_bits = ~std::uint32_t{Ships}});
    commands.spawn(keel::Parent{ship}, Transform2D{.position = {-13, 0}}, EXHAUST,
                   keel::AudioSource{.sound = sounds.engine, .volume = 0, .loop = true});
}

void setup_ship(keel::World& world) {
    world.system(keel::Phase::Update, fly);
    world.system(keel::Phase::Update, shoot, {.run_if = common::is_playing});
    world.system(keel::Phase::Update, raise_shield);
    world.system(keel::Phase::Update, run_engines);
    world.system(keel::Phase::PostUpdate, collect_powers);
}

} // namespace asteroids
