#include "sky.hpp"

namespace asteroids {

void spawn_sky(keel::World& world, const Art& art) {
    // Larger than the field, so that a shake never shows its edge.
    world.spawn(Transform2D{}, keel::Sprite{.texture = art.nebula, .size = FIELD + 48.0F, .layer = Sky});

    keel::Random random{7};
    for (int i = 0; i < 320; ++i) {
        const Vec2 position = Vec2{random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F)} * FIELD;
        const Color color = keel::mix(Color::hex(0x9fc0ff), Color::hex(0xffe2c4), random.uniform());
        const float brightness = std::pow(random.uniform(), 5.0F);
        const Entity star = world.spawn(Transform2D{position},
                                        keel::Sprite{art.glow, color.with_alpha(0.55F + 0.45F * brightness),
                                                     Vec2(5 + 7 * brightness), Sky});
        if (brightness > 0.5F) {
            world.spawn(keel::tween(star, &keel::Sprite::color, color.with_alpha(0.3F),
                                    {.seconds = random.uniform(0.7F, 2), .passes = 0, .yoyo = true}));
        }
    }
    world.spawn(Transform2D{{470, -290}},
                keel::Sprite{.texture = art.planet, .size = {680, 680}, .layer = Sky});
}

} // namespace asteroids
