#include "game.hpp"

using namespace keel;

namespace {

// In metres, with y up. The camera looks along -z.
constexpr Vec3 ABOVE_THE_ISLAND{0, 4, 2};
constexpr Vec3 CAMERA{0, 5.5F, 14};
constexpr float ABYSS = -12;
constexpr float REACH = 1;

// A system is a function whose parameters say what it needs.

void roll(Query<Entity, const Transform3D, const Marble> marbles, const InputState& input,
          Physics3D& physics) {
    const Vec2 keys{input.key_axis(Key::A, Key::D) + input.key_axis(Key::Left, Key::Right),
                    input.key_axis(Key::S, Key::W) + input.key_axis(Key::Down, Key::Up)};
    const Vec2 push = clamp(keys + input.gamepad().left_stick(), -1.0F, 1.0F);
    for (auto [entity, transform, marble] : marbles) {
        physics.apply_force(entity, Vec3{push.x, 0, -push.y} * marble.push);
        if (transform.position.y < ABYSS) {
            physics.set_position(entity, ABOVE_THE_ISLAND);
            physics.set_velocity(entity, {});
        }
    }
}

void spin(Query<Transform3D, const Gem> gems, float dt) {
    for (auto [transform, gem] : gems)
        transform.rotation = normalize(glm::angleAxis(gem.spin * dt, Vec3{0, 1, 0}) * transform.rotation);
}

void collect(Query<const Transform3D, With<Marble>> marbles, Query<Entity, Transform3D, With<Gem>> gems,
             Score& score, Random& random, EventWriter<Teleported> jumps, Audio& audio, Assets& assets) {
    for (auto [marble] : marbles) {
        for (auto [gem, transform] : gems) {
            if (distance(marble.position, transform.position) > REACH) continue;
            ++score.gems;
            audio.play(assets.load<Sound>("chime.wav"), {.pitch = random.uniform(0.9F, 1.1F)});
            // One draw a statement, since compilers evaluate operands in different orders.
            const float radius = random.uniform(1, 5);
            const Vec2 spot = random.direction() * radius;
            transform.position = {spot.x, transform.position.y, spot.y};
            jumps.emit({gem});
        }
    }
}

void draw_score(const Score& score, TextRenderer& text) {
    text.draw(
        {.text = "◆ " + std::to_string(score.gems), .size = 32, .color = Color::hex(0xffd45e), .outline = 2},
        {24, 18});
}

} // namespace

void setup_game(App& app) {
    setup_renderer_3d(app);
    setup_physics_3d(app);
    setup_text(app);
    setup_audio(app);

    app.insert_resource(Score{});
    app.system(Phase::Update, roll);
    app.system(Phase::Update, spin);
    app.system(Phase::Update, collect);
    app.system(Phase::Render, draw_score);

    app.world().register_component<Marble>();
    app.world().register_component<Gem>();
    load_scene(app, "scenes/level.json");
    app.world().spawn(Camera3D{.fov = radians(42.0F)}, look_at(CAMERA, {0, 0, 0}));
}
