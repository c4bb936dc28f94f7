// A character on steps, a slope, a moving platform and one-way ledges. A and D walk, Space jumps, S drops.
#include <keel/keel.hpp>

using keel::Color;
using keel::Entity;
using keel::Vec2;

constexpr Color GROUND = Color::hex(0x3b4263);
constexpr std::array<Vec2, 3> SLOPE{{{440, 40}, {660, 40}, {660, 170}}};

struct Ferry {};
KEEL_REFLECT(Ferry)
struct Coin {};
KEEL_REFLECT(Coin)

void steer(keel::Query<keel::CharacterController2D> heroes, const keel::InputState& input) {
    using keel::Key;
    for (auto [hero] : heroes) {
        hero.velocity.x = 240 * input.key_axis(Key::A, Key::D);
        if (hero.on_ground && input.is_key_pressed(Key::Space)) hero.velocity.y = 500;
        hero.drop_through = input.is_key_down(Key::S);
    }
}

void turn_ferries(keel::Query<const keel::Transform2D, keel::RigidBody2D, keel::With<Ferry>> ferries) {
    for (auto [transform, body] : ferries) {
        if (transform.position.x > 600) body.velocity.x = -90;
        if (transform.position.x < 300) body.velocity.x = 90;
    }
}

void collect(keel::EventReader<keel::CollisionEvent2D> hits,
             keel::Query<const keel::CharacterController2D> heroes, keel::Query<const Coin> coins,
             keel::Commands& commands) {
    for (const keel::CollisionEvent2D& hit : hits)
        if (const auto pair = keel::match_collision(hit, heroes, coins)) commands.despawn(pair->second);
}

void draw(keel::Query<Entity, const keel::CharacterController2D> heroes,
          keel::Query<Entity, keel::With<Coin>> coins, const keel::Renderer2D& renderer,
          keel::Shapes& shapes) {
    shapes.polygon(SLOPE, {.color = GROUND});
    for (const Entity coin : coins)
        shapes.circle(renderer.drawn_position(coin), 9, {.color = Color::hex(0xffd75e)});
    for (auto [entity, hero] : heroes) {
        shapes.rect({renderer.drawn_position(entity) - Vec2(14, 26), {28, 52}},
                    {.color = Color::hex(hero.on_ground ? 0xff5d73 : 0xffa3af), .corner_radius = 14});
    }
}

void build_level(keel::World& world) {
    const auto block = [&](Vec2 corner, Vec2 size, Color color, bool one_way = false) {
        return world.spawn(keel::Transform2D{.position = corner + size / 2.0F},
                           keel::Collider2D{.shape = keel::Box2{size}, .one_way = one_way},
                           keel::Sprite{.color = color, .size = size});
    };
    block({0, 0}, {800, 40}, GROUND);
    block({0, 0}, {16, 600}, GROUND);
    block({784, 0}, {16, 600}, GROUND);
    block({660, 40}, {124, 130}, GROUND);
    for (int step = 0; step < 4; ++step)
        block({130 + 20 * step, 40 + 12 * step}, {180 - 40 * step, 12}, GROUND);
    world.spawn(keel::Transform2D{},
                keel::Collider2D{.shape = keel::Polygon{{SLOPE[0], SLOPE[1], SLOPE[2]}}});

    for (const Vec2 corner : {Vec2(680, 270), Vec2(100, 330), Vec2(40, 430)}) {
        block(corner, {104, 8}, Color::hex(0x7bd88f), true);
        world.spawn(keel::Transform2D{.position = corner + Vec2(52, 36)},
                    keel::Collider2D{.shape = keel::Circle{9}, .sensor = true}, Coin{});
    }

    const Entity ferry = block({400, 290}, {110, 14}, Color::hex(0x6cb6ff));
    world.add_component(ferry, keel::RigidBody2D{.type = keel::BodyType::Kinematic, .velocity = {90, 0}},
                        Ferry{});
    world.add_component(block({360, 40}, {32, 32}, Color::hex(0xb5835a)), keel::RigidBody2D{});
}

int main(int argc, char** argv) {
    keel::App app({.title = "Character", .width = 800, .height = 600, .virtual_resolution = {{800, 600}}},
                  argc, argv);
    keel::setup_renderer_2d(app);
    keel::setup_physics_2d(app);
    build_level(app.world());
    app.world().spawn(keel::Transform2D{.position = {70, 70}}, keel::CharacterController2D{.step_height = 14},
                      keel::Collider2D{.shape = keel::Capsule2{.radius = 14, .height = 52}});
    app.system(keel::Phase::Update, steer);
    app.system(keel::Phase::Update, turn_ferries);
    app.system(keel::Phase::Update, collect);
    app.system(keel::Phase::PreRender, draw);
    return app.run();
}
