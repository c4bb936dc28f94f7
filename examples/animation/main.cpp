// A walk in the woods. W, A, S and D move, and Space stomps.
#include <keel/keel.hpp>

struct Hero {};

void control(keel::Query<keel::Transform2D, keel::Sprite, keel::SpriteAnimation, keel::With<Hero>> heroes,
             const keel::InputState& input, float dt) {
    using keel::Key;
    const keel::Vec2 heading{input.key_axis(Key::A, Key::D), input.key_axis(Key::S, Key::W)};
    for (auto [transform, sprite, animation] : heroes) {
        if (animation.clip == "stomp" && !animation.finished) continue;
        transform.position += keel::normalize_or_zero(heading) * 70.0F * dt;
        if (heading.x != 0) sprite.flip_x = heading.x < 0;
        animation.play(heading == keel::Vec2{} ? "idle" : "walk");
        if (input.is_key_pressed(Key::Space)) animation.play("stomp");
    }
}

void shake_on_landing(keel::EventReader<keel::SpriteAnimationFinished> finished,
                      keel::Query<keel::CameraShake2D> cameras) {
    for (const keel::SpriteAnimationFinished& event : finished) {
        for (auto [shake] : cameras) shake.trauma += event.clip == "stomp" ? 0.8F : 0;
    }
}

void plant_woods(keel::World& world, keel::Assets& assets, keel::Rect woods) {
    const auto grass = assets.load<keel::Texture>("grass.png", {.wrap = keel::Wrap::Repeat});
    const keel::Vec2 lawn = woods.size + 32.0F;
    world.spawn(keel::Transform2D{},
                keel::Sprite{.texture = grass, .size = lawn, .layer = -1, .region = {.size = lawn}});

    const auto tree = assets.load<keel::Texture>("tree.png");
    keel::Random random{7};
    for (int i = 0; i < 110; ++i) {
        const keel::Vec2 place = woods.position + woods.size * keel::Vec2{random.uniform(), random.uniform()};
        if (keel::length(place + keel::Vec2{0, 20}) < 85) continue;
        world.spawn(keel::Transform2D{place},
                    keel::Sprite{.texture = tree, .size = {48, 56}, .anchor = {0.5F, 0.1F}});
    }

    const auto coins =
        assets.add("coin", keel::SpriteSheet::from_grid(assets.load<keel::Texture>("coin.png"),
                                                        {.frame_size = {12, 12}, .columns = 6}));
    for (int i = 0; i < 10; ++i) {
        const keel::Vec2 place = keel::direction(static_cast<float>(i) * keel::PI / 5) * keel::Vec2{52, 34};
        const keel::Entity coin = world.spawn(keel::Transform2D{place}, keel::Sprite{.size = {12, 12}},
                                              keel::SpriteAnimation{.sheet = coins, .step = i});
        world.spawn(
            keel::tween(coin, &keel::Transform2D::position, place + keel::Vec2{0, 6},
                        {.seconds = 0.5F, .delay = static_cast<float>(i) / 10, .passes = 0, .yoyo = true}));
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Animation: W, A, S and D walk, Space stomps",
                   .width = 960,
                   .height = 540,
                   .virtual_resolution = {.size = {320, 180}, .pixel_perfect = true}},
                  argc, argv);
    keel::setup_renderer_2d(app).set_y_sorted(0);
    keel::setup_animation(app);
    app.system(keel::Phase::Update, control);
    app.system(keel::Phase::Update, shake_on_landing);

    const keel::Rect woods{{-320, -200}, {640, 400}};
    plant_woods(app, app.assets(), woods);
    const keel::Entity hero = app.world().spawn(
        Hero{}, keel::Transform2D{}, keel::Sprite{.size = {24, 28}, .anchor = {0.5F, 0}},
        keel::SpriteAnimation{.sheet = app.assets().load<keel::SpriteSheet>("mushroom.json"),
                              .clip = "idle"});
    app.world().spawn(keel::Camera2D{},
                      keel::CameraFollow2D{.target = hero, .bounds = woods, .dead_zone = {32, 24}},
                      keel::CameraShake2D{.amplitude = 6});
    return app.run();
}
