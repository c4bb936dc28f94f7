// A camp fire under fireworks. Click to set off another.
#include <keel/keel.hpp>

using keel::Color;

const keel::ParticleEmitter2D FLAMES{
    .rate = 520,
    .style = {.lifetime = {0.3F, 1.1F},
              .speed = {20, 110},
              .start_size = 50,
              .end_size = 16,
              .start_color = Color::hex(0xff7a24, 0.3F),
              .end_color = Color::hex(0xff2808, 0.02F),
              .blend = keel::Blend::Add,
              .fade_in = 0.15F},
    .spread = 0.6F,
    .area = {52, 8},
    .gravity = {10, 230},
};

const keel::ParticleEmitter2D SMOKE{
    .rate = 26,
    .style = {.lifetime = {3, 5},
              .speed = {55, 80},
              .start_size = 50,
              .end_size = 190,
              .start_color = Color::hex(0x6b5550, 0.3F),
              .end_color = Color::hex(0x3a4058, 0),
              .fade_in = 0.3F},
    .spread = 0.5F,
    .gravity = {16, 0},
    .layer = -1,
};

const keel::ParticleEmitter2D EMBERS{
    .rate = 35,
    .style = {.lifetime = {1, 2.5F},
              .speed = {70, 190},
              .start_size = 6,
              .end_size = 3,
              .start_color = Color::hex(0xffe08a),
              .end_color = Color::hex(0xff4010, 0),
              .blend = keel::Blend::Add,
              .drag = 0.6F},
    .spread = 1,
    .area = {50, 0},
    .gravity = {25, 10},
};

keel::ParticleBurst2D firework(keel::Vec2 position, keel::Random& random) {
    constexpr std::array COLORS{Color::hex(0xff5c8a), Color::hex(0x5cc8ff), Color::hex(0x9dff70),
                                Color::hex(0xffc94d)};
    const Color color = COLORS.at(random.bits() % COLORS.size());
    return {.position = position,
            .count = 700,
            .emitter = {.style = {.lifetime = {1, 2.2F},
                                  .speed = {110, 300},
                                  .start_size = 8,
                                  .end_size = 3,
                                  .start_color = color,
                                  .end_color = color.with_alpha(0),
                                  .blend = keel::Blend::Add,
                                  .drag = 2.4F},
                        .gravity = {0, -50}}};
}

void launch(keel::EventReader<keel::TimerFinished> fuses, const keel::InputState& input, keel::Random& random,
            keel::EventWriter<keel::ParticleBurst2D> bursts) {
    if (input.is_mouse_pressed(keel::MouseButton::Left))
        bursts.emit(firework(input.mouse_world_position(), random));
    if (!fuses.empty()) bursts.emit(firework({random.uniform(-400, 400), random.uniform(30, 190)}, random));
}

void draw_camp(keel::Shapes& shapes) {
    shapes.circle({0, -2190}, 2000, {.color = Color::hex(0x161d24), .layer = -2});
    shapes.line({-52, -196}, {40, -176}, {.color = Color::hex(0x4a2a1c), .thickness = 15, .layer = -1});
    shapes.line({52, -196}, {-40, -176}, {.color = Color::hex(0x5e3522), .thickness = 15, .layer = -1});
}

int main(int argc, char** argv) {
    keel::App app({.title = "Particles: click for a firework", .width = 960, .height = 540}, argc, argv);
    keel::setup_particles_2d(app);
    keel::setup_animation(app);
    app.system(keel::Phase::Update, launch);
    app.system(keel::Phase::Render, draw_camp);

    app.world().spawn(keel::Camera2D{}, keel::Timer{.seconds = 0.45F, .repeats = true});
    for (const keel::ParticleEmitter2D& emitter : {FLAMES, SMOKE, EMBERS})
        app.world().spawn(keel::Transform2D{.position = {0, -180}}, emitter);
    return app.run();
}
