#include "game.hpp"

using namespace keel;

namespace {

// Where the balloon can fly. The origin is the bottom-left corner, and y is up.
constexpr Vec2 SKY_LOW{50, 130};
constexpr Vec2 SKY_HIGH{910, 480};
constexpr float REACH = 56;

constexpr Color GOLD = Color::hex(0xffd45e);
const ParticleEmitter2D SPARKS{.style = {.speed = {60, 320},
                                         .start_size = 16,
                                         .end_size = 4,
                                         .start_color = GOLD,
                                         .end_color = GOLD.with_alpha(0),
                                         .blend = Blend::Add,
                                         .drag = 3},
                               .gravity = {0, -160}};

// A system is a function whose parameters say what it needs.

void fly(Query<Transform2D, Balloon> balloons, const Actions& actions, float dt) {
    for (auto [transform, balloon] : balloons) {
        const Vec2 push = actions.vector("across", "aloft", balloon.player);
        balloon.velocity += (push * balloon.thrust - balloon.velocity * balloon.drag) * dt;
        transform.position = clamp(transform.position + balloon.velocity * dt, SKY_LOW, SKY_HIGH);
        transform.rotation = -balloon.velocity.x / 1500;
    }
}

void spin(Query<Transform2D, const Star> stars, float dt) {
    for (auto [transform, star] : stars) transform.rotation += star.spin * dt;
}

void collect(Query<const Transform2D, With<Balloon>> balloons, Query<Transform2D, const Star> stars,
             Score& score, Random& random, EventWriter<ParticleBurst2D> bursts, Audio& audio,
             Assets& assets) {
    for (auto [balloon] : balloons) {
        for (auto [transform, star] : stars) {
            if (distance(balloon.position, transform.position) > REACH) continue;
            ++score.stars;
            bursts.emit({.position = transform.position, .count = 40, .emitter = SPARKS});
            audio.play(assets.load<Sound>("chime.wav"), {.pitch = random.uniform(0.9F, 1.1F)});
            transform.position = {random.uniform(SKY_LOW.x, SKY_HIGH.x),
                                  random.uniform(SKY_LOW.y, SKY_HIGH.y)};
        }
    }
}

void draw_score(const Score& score, TextRenderer& text) {
    text.draw({.text = "★ " + std::to_string(score.stars), .size = 32, .color = GOLD}, {24, 18});
}

} // namespace

void setup_game(App& app) {
    setup_renderer_2d(app);
    setup_particles_2d(app);
    setup_text(app);
    setup_audio(app);
    const Bindings bindings{{"left", {Key::A, Key::Left, GamepadTilt::LeftStickLeft}},
                            {"right", {Key::D, Key::Right, GamepadTilt::LeftStickRight}},
                            {"down", {Key::S, Key::Down, GamepadTilt::LeftStickDown}},
                            {"up", {Key::W, Key::Up, GamepadTilt::LeftStickUp}}};
    setup_actions(
        app, {.players = {bindings}, .axes = {{"across", {"left", "right"}}, {"aloft", {"down", "up"}}}});

    app.insert_resource(Score{});
    app.system(Phase::Update, fly);
    app.system(Phase::Update, spin);
    app.system(Phase::Update, collect);
    app.system(Phase::Render, draw_score);

    app.world().register_component<Balloon>();
    app.world().register_component<Star>();
    load_scene(app, "scenes/level.json");
}
