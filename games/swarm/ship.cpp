// The player's ship and its weapons.
#include "art.hpp"
#include "game.hpp"

namespace swarm {
namespace {

using keel::Key;

constexpr float SHIP_SPEED = 380;
constexpr float BULLET_SPEED = 900;
constexpr float NOVA_REACH = 460;
constexpr float NOVA_RECHARGE_SECONDS = 5;

void take_orders(Orders& orders, const Game& game, const keel::InputState& input,
                 Query<const Transform2D, const Ship> ships) {
    const auto [transform, ship] = *ships.first();
    if (game.mode == Mode::Over) {
        orders = {};
    } else if (game.mode == Mode::Demo) {
        const Vec2 waypoint = keel::direction(game.seconds * 0.45F) * ARENA * 0.4F;
        const Vec2 heading = keel::normalize_or_zero(waypoint - transform.position);
        orders = {heading * 0.7F, keel::rotated(heading, std::sin(game.seconds * 5) * 0.5F),
                  ship.hull < 0.95F};
    } else {
        const keel::GamepadState& pad = input.gamepad();
        const Vec2 keys{input.key_axis(Key::A, Key::D), input.key_axis(Key::S, Key::W)};
        orders.move = keys != Vec2{} ? keel::normalize(keys) : pad.left_stick();
        orders.aim = keel::normalize_or_zero(
            input.is_mouse_down(keel::MouseButton::Left)
                ? input.mouse_world_position() - transform.position
                : Vec2{input.key_axis(Key::Left, Key::Right), input.key_axis(Key::Down, Key::Up)} +
                      pad.right_stick());
        orders.nova = input.is_key_pressed(Key::Space) || pad.is_pressed(keel::GamepadButton::RightShoulder);
    }
}

void steer_ship(Query<Transform2D, Ship> ships, const Orders& orders, float dt) {
    for (auto [transform, ship] : ships) {
        ship.velocity = keel::mix(ship.velocity, orders.move * SHIP_SPEED, 9 * dt);
        transform.position =
            keel::clamp(transform.position + ship.velocity * dt, -ARENA + 24.0F, ARENA - 24.0F);
        const Vec2 facing = orders.aim != Vec2{} ? orders.aim : orders.move;
        if (facing != Vec2{}) transform.rotation = keel::angle_of(facing);
    }
}

void spawn_nova(keel::Commands& commands, const Art& art, Vec2 centre, Color color) {
    commands.spawn(Transform2D{.position = centre, .scale = {}},
                   Sprite{.texture = art.ring, .color = color, .size = {2, 2}, .layer = Effects}, GLOWING,
                   Nova{});
}

void fire(Query<const Transform2D, Ship> ships, const Orders& orders, const Art& art, keel::Random& random,
          keel::Commands& commands, float dt) {
    for (auto [transform, ship] : ships) {
        ship.charge = std::min(ship.charge + dt / NOVA_RECHARGE_SECONDS, 1.0F);
        if (orders.nova && ship.charge == 1) {
            ship.charge = 0;
            spawn_nova(commands, art, transform.position, SHIP_COLOR);
        }

        ship.reload_ticks = std::max(ship.reload_ticks - 1, 0);
        if (orders.aim == Vec2{} || ship.reload_ticks > 0) continue;
        ship.reload_ticks = 4;
        for (const float spread : {-0.22F, 0.0F, 0.22F}) {
            const float angle = transform.rotation + spread + random.uniform(-0.1F, 0.1F);
            commands.spawn(
                Transform2D{.position = transform.position + orders.aim * 12.0F, .rotation = angle},
                Sprite{.texture = art.glow, .color = SHIP_COLOR, .size = {52, 16}, .layer = Effects}, GLOWING,
                Fleeting{keel::direction(angle) * BULLET_SPEED, 0.6F}, Bullet{});
        }
    }
}

void grow_novas(Query<Entity, Transform2D, Sprite, Nova> novas, keel::Commands& commands, float dt) {
    for (auto [entity, transform, sprite, nova] : novas) {
        nova.radius += 900 * dt;
        transform.scale = Vec2{nova.radius};
        sprite.color.a = std::min(3 * (1 - nova.radius / NOVA_REACH), 1.0F);
        if (nova.radius >= NOVA_REACH) commands.despawn(entity);
    }
}

void check_hull(Query<const Transform2D, Sprite, Ship> ships, Game& game, const Art& art,
                keel::Commands& commands, float dt) {
    for (auto [transform, sprite, ship] : ships) {
        if (game.mode == Mode::Playing && ship.hull <= 0) {
            game.mode = Mode::Over;
            spawn_nova(commands, art, transform.position, Color::hex(0xff6a4d));
        }
        sprite.visible = game.mode != Mode::Over;
        ship.hull = keel::clamp(ship.hull + (sprite.visible ? 0.03F * dt : 0), 0.0F, 1.0F);
    }
}

void reset_ship(keel::EventReader<NewRound> rounds, Query<Transform2D, Ship> ships,
                Query<Entity, keel::With<Nova>> novas, Query<Entity, keel::With<Fleeting>> debris,
                keel::Commands& commands) {
    if (rounds.empty()) return;
    for (auto [transform, ship] : ships) {
        transform = {};
        ship = {};
    }
    for (const Entity nova : novas) commands.despawn(nova);
    for (const Entity piece : debris) commands.despawn(piece);
}

} // namespace

void setup_ship(keel::App& app) {
    const Art& art = app.world().resource<Art>();
    app.world().spawn(Transform2D{}, Sprite{.texture = art.ship, .size = {64, 64}, .layer = Ships}, Ship{});
    app.insert_resource(Orders{});
    app.system(keel::Phase::PreUpdate, reset_ship);
    app.system(keel::Phase::PreUpdate, take_orders);
    app.system(keel::Phase::Update, steer_ship);
    app.system(keel::Phase::Update, fire);
    app.system(keel::Phase::Update, grow_novas);
    app.system(keel::Phase::Update, check_hull);
}

} // namespace swarm
