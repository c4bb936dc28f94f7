// Whole frames at 1280x720, including the wait for the GPU.
#include "harness.hpp"

#include <keel/keel.hpp>

namespace {

void time_sprites(std::size_t count, int textures) {
    keel::App app({.width = 1280, .height = 720, .headless = true});
    keel::setup_renderer_2d(app);
    std::vector<keel::Handle<keel::Texture>> skins;
    for (int i = 0; i < textures; ++i) {
        skins.push_back(
            app.assets().add("skin " + std::to_string(i),
                             keel::Texture{{4, 4, std::vector(16, keel::Pixel{255, 128, 0, 200})}}));
    }
    keel::Random random;
    for (std::size_t i = 0; i < count; ++i) {
        app.world().spawn(keel::Transform2D{.position = {random.uniform(0, 1200), random.uniform(0, 720)}},
                          keel::Sprite{.texture = skins[i % skins.size()], .size = {4, 4}});
    }
    app.system(keel::Phase::Update, [](keel::Query<keel::Transform2D> all) {
        all.each([](keel::Transform2D& transform) { transform.position.x += 0.5F; });
    });
    const std::string work = "Frame of " + std::to_string(count) + " moving 4 px sprites, " +
                             std::to_string(textures) + (textures == 1 ? " texture" : " textures");
    bench::compare({.work = work, .ours = {.run = [&] { app.frame(1.0 / 60); }}});
}

void run_sprites_suite() {
    time_sprites(100'000, 1);
    time_sprites(100'000, 8);
}

const bench::Suite SPRITES_SUITE("sprites", run_sprites_suite);

} // namespace
