// One ball for each material, dropped from the same height. Space throws them up again.
#include <keel/keel.hpp>

using keel::Color;
using keel::PhysicsMaterial;

constexpr float RADIUS = 26;

struct Ball {
    Color color{};
    /// From 1 at a hit, back to 0.
    float flash = 0;
};
KEEL_REFLECT(Ball, color, flash)

void throw_up(keel::Query<keel::Entity, keel::With<Ball>> balls, const keel::InputState& input,
              keel::Physics2D& physics) {
    if (!input.is_key_pressed(keel::Key::Space)) return;
    for (const keel::Entity ball : balls) physics.set_velocity(ball, {0, 850});
}

void flash(keel::EventReader<keel::CollisionEvent2D> hits, keel::Query<Ball> balls, float dt) {
    for (auto [ball] : balls) ball.flash = std::max(ball.flash - 4 * dt, 0.0F);
    for (const keel::CollisionEvent2D& hit : hits) {
        // The floor was spawned first, so the ball is always entity_b.
        balls.at<Ball>(hit.entity_b).flash = std::min(hit.impulse / 1000, 1.0F);
    }
}

void draw(keel::Query<keel::Entity, const Ball> balls, const keel::Renderer2D& renderer,
          keel::Shapes& shapes) {
    for (auto [entity, ball] : balls)
        shapes.circle(renderer.drawn_position(entity), RADIUS,
                      {.color = mix(ball.color, Color{}, ball.flash)});
}

int main(int argc, char** argv) {
    keel::App app({.title = "Bouncing ball", .width = 800, .height = 600, .virtual_resolution = {{800, 600}}},
                  argc, argv);
    keel::setup_text(app);
    keel::setup_physics_2d(app);
    keel::World& world = app.world();

    // With no body, a collider is static. Elasticities multiply, so 1 leaves the bounce to the ball.
    world.spawn(keel::Transform2D{.position = {400, 40}},
                keel::Collider2D{.shape = keel::Box2{{800, 80}}, .elasticity = 1},
                keel::Sprite{.color = Color::hex(0x2b3048), .size = {800, 80}});

    float x = 100;
    const auto drop = [&](const char* name, PhysicsMaterial material, Color color) {
        world.spawn(keel::Transform2D{.position = {x, 540}}, keel::RigidBody2D{},
                    keel::Collider2D{.shape = keel::Circle{RADIUS}}.made_of(material), Ball{color});
        world.spawn(keel::Transform2D{.position = {x, 548}},
                    keel::TextLabel{.text = name, .size = 20, .align = keel::TextAlign::Center});
        x += 120;
    };
    drop("bouncy", PhysicsMaterial::BOUNCY, Color::hex(0xff5d73));
    drop("rubber", PhysicsMaterial::RUBBER, Color::hex(0xffb347));
    drop("default", PhysicsMaterial::DEFAULT, Color::hex(0x7bd88f));
    drop("wood", PhysicsMaterial::WOOD, Color::hex(0xb5835a));
    drop("metal", PhysicsMaterial::METAL, Color::hex(0x9aa5b8));
    drop("ice", PhysicsMaterial::ICE, Color::hex(0x9be7ff));

    app.system(keel::Phase::Update, throw_up);
    app.system(keel::Phase::Update, flash);
    app.system(keel::Phase::PreRender, draw);
    return app.run();
}
