// The player's ship and its weapons.
#include "game.hpp"

namespace swarm {
namespace {

constexpr float SHIP_SPEED = 380;
constexpr float SHIP_RADIUS = 24;
constexpr float REPAIR_A_SECOND = 0.02F;
constexpr float BULLET_SPEED = 900;
constexpr float NOVA_SPEED = 900;
constexpr float NOVA_REACH = 420;
constexpr float NOVA_RECHARGE_SECONDS = 5;

void spawn_ship(const Game& game, const Art& art, keel::Commands& commands) {
    const keel::ParticleEmitter2D exhaust{.style = {.lifetime = {0.25F, 0.5F},
                                                    .speed = {120, 240},
                                                    .start_size = 22,
                                                    .end_size = 4,
                                                    .start_color = Color::hex(0x4fc8ff, 0.7F),
                                                    .end_color = Color::hex(0x3040ff, 0),
                                                    .blend = keel::Blend::Add},
                                          .direction = keel::PI,
                                          .spread = 0.35F,
                                          .layer = Effects};
    commands.spawn(Transform2D{}, Sprite{.texture = art.ship, .size = {92, 92}, .layer = Ships}, Ship{},
                   exhaust, game.scope);
}

void fly(Query<Transform2D, Ship> ships, const Orders& orders, float dt) {
    auto [transform, ship] = ships.single();
    ship.hull = std::min(ship.hull + REPAIR_A_SECOND * dt, 1.0F);
    ship.velocity = keel::mix(ship.velocity, orders.move * SHIP_SPEED, 9 * dt);
    transform.position =
        keel::clamp(transform.position + ship.velocity * dt, -ARENA + SHIP_RADIUS, ARENA - SHIP_RADIUS);
    const Vec2 facing = orders.aim != Vec2{} ? orders.aim : orders.move;
    if (facing != Vec2{}) transform.rotation = keel::angle_of(facing);
}

void fire_guns(Query<const Transform2D, Ship> ships, const Orders& orders, const Game& game, const Art& art,
               keel::Random& random, keel::Commands& commands, keel::EventWriter<Happening> happenings) {
    auto [transform, ship] = ships.single();
    ship.reload_ticks = std::max(ship.reload_ticks - 1, 0);
    if (orders.aim == Vec2{} || ship.reload_ticks > 0) return;
    ship.reload_ticks = 5;
    happenings.emit({Cue::Shot, transform.position});
    // Every second beacon adds a gun.
    const int guns = 3 + game.beacons_lit / 2;
    for (int gun = 0; gun < guns; ++gun) {
        const float spread = 0.11F * static_cast<float>(2 * gun + 1 - guns);
        const float angle = transform.rotation + spread + random.uniform(-0.1F, 0.1F);
        commands.spawn(Transform2D{.position = transform.position + orders.aim * 12.0F, .rotation = angle},
                       Sprite{.texture = art.bolt, .color = SHIP_COLOR, .size = {64, 22}, .layer = Effects},
                       GLOWING, Fleeting{keel::direction(angle) * BULLET_SPEED, 0.55F}, Bullet{}, game.scope);
    }
}

void fire_nova(Query<const Transform2D, Ship> ships, const Orders& orders, const Game& game, const Art& art,
               keel::Commands& commands, keel::EventWriter<Happening> happenings, float dt) {
    auto [transform, ship] = ships.single();
    ship.charge = std::min(ship.charge + dt / NOVA_RECHARGE_SECONDS, 1.0F);
    if (!orders.nova || ship.charge < 1) return;
    ship.charge = 0;
    happenings.emit({Cue::Nova, transform.position});
    spawn_nova(commands, game, art, transform.position, NOVA_REACH, SHIP_COLOR);
}

void grow_novas(Query<Entity, Transform2D, Sprite, Nova> novas, keel::Commands& commands, float dt) {
    novas.each([&](Entity entity, Transform2D& transform, Sprite& sprite, Nova& nova) {
        nova.radius += NOVA_SPEED * dt;
        transform.scale = Vec2{nova.radius};
        sprite.color.a = keel::clamp(3 * (1 - nova.radius / nova.reach), 0.0F, 1.0F);
        if (nova.radius >= nova.reach) commands.despawn(entity);
    });
}

void fly_and_fade(Query<Entity, Transform2D, Sprite, Fleeting> things, keel::Commands& commands, float dt) {
    constexpr float FADE_SECONDS = 0.25F;
    things.each([&](Entity entity, Transform2D& transform, Sprite& sprite, Fleeting& thing) {
        transform.position += thing.velocity * dt;
        thing.seconds_left -= dt;
        sprite.color.a = std::min(sprite.color.a, thing.seconds_left / FADE_SECONDS);
        if (thing.seconds_left <= 0) commands.despawn(entity);
    });
}

} // namespace

void spawn_nova(keel::Commands& commands, const Game& game, const Art& art, Vec2 centre, float reach,
                Color color) {
    commands.spawn(Transform2D{.position = centre, .scale = {}},
                   Sprite{.texture = art.ring, .color = color, .size = {2, 2}, .layer = Effects}, GLOWING,
                   Nova{reach}, game.scope);
}

void setup_ship(keel::App& app) {
    const keel::SystemOptions while_flying{.run_if = is_ship_flying};
    on_any_screen(app, spawn_ship);
    app.system(Phase::Update, fly, while_flying);
    app.system(Phase::Update, fire_guns, while_flying);
    app.system(Phase::Update, fire_nova, while_flying);
    app.system(Phase::Update, grow_novas);
    app.system(Phase::Update, fly_and_fade);
}

} // namespace swarm
