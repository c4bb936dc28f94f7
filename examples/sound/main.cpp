// A sound that moves, sounds at a place, and two tracks that crossfade. Best with headphones.
#include <keel/keel.hpp>

#include <numbers>

using keel::Color;
using keel::Key;
using keel::Transform2D;
using keel::Vec2;

constexpr double TAU = 2 * std::numbers::pi;
constexpr float BEE_RANGE = 320;
constexpr Color YELLOW = Color::hex(0xffd24a);
constexpr Color BLUE = Color::hex(0x7dd3fc);
constexpr Color INK = Color::hex(0x1c1917);

struct Bee {
    float angle = 0;
};

struct Sounds {
    keel::Handle<keel::Sound> chime;
    std::array<keel::Handle<keel::Music>, 2> tracks;
    std::size_t track = 0;
};

/// A whole number of waves in its second, so that it loops with no click.
double buzz(double time) {
    const double phase = TAU * 140 * time + 1.5 * std::sin(TAU * 6 * time);
    return 0.3 * std::sin(phase + 2 * std::sin(phase));
}

void fly(keel::Query<Transform2D, Bee> bees, float dt) {
    for (auto [transform, bee] : bees) {
        bee.angle += dt;
        transform.position = {400 + 280 * std::sin(bee.angle), 215 + 70 * std::sin(2 * bee.angle)};
    }
}

void walk(keel::Query<Transform2D, keel::With<keel::AudioListener>> listeners, const keel::InputState& input,
          float dt) {
    const Vec2 heading{input.key_axis(Key::A, Key::D), input.key_axis(Key::S, Key::W)};
    for (auto [transform] : listeners) transform.position += heading * 240.0F * dt;
}

void play(keel::Audio& audio, keel::AudioVolumes& volumes, Sounds& sounds, const keel::InputState& input,
          keel::Random& random, float dt) {
    if (input.is_mouse_pressed(keel::MouseButton::Left))
        audio.play_at(sounds.chime, input.mouse_world_position(), {.pitch = random.uniform(0.8F, 1.25F)});
    if (input.is_key_pressed(Key::M)) {
        sounds.track = 1 - sounds.track;
        audio.play_music(sounds.tracks.at(sounds.track), {.fade = 2});
    }
    volumes.music = std::clamp(volumes.music + input.key_axis(Key::Down, Key::Up) * dt, 0.0F, 1.0F);
}

void draw_bees(keel::Query<keel::Entity, const Bee> bees, const keel::Renderer2D& renderer,
               keel::Shapes& shapes) {
    for (auto [entity, bee] : bees) {
        const Vec2 body = renderer.drawn_position(entity);
        for (const float ring : {0.0F, 0.2F, 0.4F, 0.6F, 0.8F}) {
            const float share = std::fmod(ring + bee.angle / 4, 1.0F);
            shapes.circle(body, share * BEE_RANGE,
                          {.color = YELLOW.with_alpha(0.7F * (1 - share)), .thickness = 2});
        }
        for (const float x : {-6.0F, 6.0F})
            shapes.circle(body + Vec2{x, 14}, 8, {.color = Color::hex(0xe0f2fe)});
        shapes.rect({body - Vec2{17, 11}, {34, 22}}, {.color = YELLOW, .corner_radius = 11});
        for (const float x : {-7.0F, 3.0F}) shapes.rect({body + Vec2{x, -11}, {4, 22}}, {.color = INK});
    }
}

void draw_listeners(keel::Query<keel::Entity, keel::With<keel::AudioListener>> listeners,
                    const keel::Renderer2D& renderer, keel::Shapes& shapes) {
    for (const keel::Entity listener : listeners) {
        const Vec2 head = renderer.drawn_position(listener);
        shapes.rect({head - Vec2{32, 11}, {64, 22}}, {.corner_radius = 8});
        shapes.circle(head, 24, {.color = BLUE});
        for (const float x : {-8.0F, 8.0F}) shapes.circle(head + Vec2{x, 3}, 3, {.color = INK});
    }
}

void draw_volume(const keel::AudioVolumes& volumes, keel::Shapes& shapes) {
    shapes.rect({{240, 30}, {160, 8}}, {.color = BLUE.with_alpha(0.2F), .corner_radius = 4});
    shapes.rect({{240, 30}, {160 * volumes.music, 8}}, {.color = BLUE, .corner_radius = 4});
}

int main(int argc, char** argv) {
    keel::App app({.title = "Sound", .width = 800, .height = 450}, argc, argv);
    keel::Audio& audio = keel::setup_audio(app);
    keel::setup_text(app);
    keel::Assets& assets = app.assets();
    keel::World& world = app.world();

    const Sounds& sounds = app.insert_resource(Sounds{
        .chime = assets.load<keel::Sound>("chime.wav"),
        .tracks = {assets.load<keel::Music>("day.ogg"), assets.load<keel::Music>("night.ogg")},
    });
    audio.play_music(sounds.tracks[0], {.fade = 1});
    world.resource<keel::AudioVolumes>().music = 0.6F;

    world.spawn(Transform2D{{400, 215}}, keel::AudioListener{});
    world.spawn(Transform2D{}, Bee{},
                keel::AudioSource{.sound = assets.add("buzz", keel::Sound::generate(1, buzz)),
                                  .loop = true,
                                  .range = BEE_RANGE});
    world.spawn(
        Transform2D{{24, 20}},
        keel::TextLabel{.text = "WASD: walk\nClick: ring a chime there\nM: change the music", .size = 16});
    world.spawn(Transform2D{{24, 406}}, keel::TextLabel{.text = "Up, Down: music volume", .size = 16});

    app.system(keel::Phase::Update, fly);
    app.system(keel::Phase::Update, walk);
    app.system(keel::Phase::Update, play);
    app.system(keel::Phase::Render, draw_bees);
    app.system(keel::Phase::Render, draw_listeners);
    app.system(keel::Phase::Render, draw_volume);
    return app.run();
}
