// Whole frames at 1280x720, offscreen, including the wait for the GPU.
#include "sprite_peers.hpp"

#include <keel/app/app.hpp>
#include <keel/core/random.hpp>
#include <keel/render2d/renderer2d.hpp>

#include <cstring>

namespace {

using bench::SpriteScene;

constexpr std::size_t SPRITES = 100'000;

SpriteScene scene_of(std::size_t count) {
    keel::Random random;
    SpriteScene scene;
    for (std::size_t i = 0; i < count; ++i) {
        scene.corners.push_back(
            {static_cast<float>(random.integer(0, SpriteScene::WIDTH - 100)),
             static_cast<float>(random.integer(0, SpriteScene::HEIGHT - SpriteScene::SIDE))});
    }
    return scene;
}

class KeelSprites {
public:
    explicit KeelSprites(const SpriteScene& scene, std::size_t textures = 1) {
        keel::setup_renderer_2d(app);
        std::vector<keel::Handle<keel::Texture>> skins(textures);
        for (int number = 0; auto& skin : skins)
            skin = app.assets().add(std::to_string(number++), keel::Texture{{4, 4, std::vector(16, ORANGE)}});
        for (std::size_t i = 0; const auto [x, y] : scene.corners) {
            app.world().spawn(keel::Transform2D{.position = {x, y}},
                              keel::Sprite{.texture = skins[i++ % textures],
                                           .size = keel::Vec2(SpriteScene::SIDE),
                                           .anchor = {}});
        }
        app.system(keel::Phase::Update, [](keel::Query<keel::Transform2D> all) {
            all.each([](keel::Transform2D& transform) { transform.position.x += 1; });
        });
    }

    bench::Contender frames() {
        const auto covered = [this] { return std::ranges::count(app.screenshot().pixels, ORANGE); };
        return {.run = [this] { app.frame(1.0 / 60); }, .checksum = covered};
    }

    keel::App app{{.width = SpriteScene::WIDTH, .height = SpriteScene::HEIGHT, .headless = true}};

private:
    static constexpr keel::Pixel ORANGE{255, 128, 0, 255};
};

/// Ours is what keeps the poses for interpolation, and what turns the components into the quads that go to
/// the driver.
void compare_own_work_with_memcpy(const std::string& work, KeelSprites& ours, std::optional<double> target) {
    bench::Clock::duration total{};
    bench::Clock::time_point since;
    const auto start = [&] { since = bench::Clock::now(); };
    const auto stop = [&] { total += bench::Clock::now() - since; };
    const keel::Place& poses = keel::places::POSES_2D_BEFORE;
    ours.app.system(keel::Place{"start", poses.phase, poses.rank - 1}, start);
    ours.app.system(keel::Place{"stop", poses.phase, poses.rank + 1}, stop);
    auto& renderer = ours.app.world().resource<keel::Renderer2D>();
    renderer.add_source(keel::Space::World, -1, [&](keel::Painter&) { start(); });
    renderer.add_source(keel::Space::World, 1, [&](keel::Painter&) { stop(); });

    const std::vector from(SPRITES * (sizeof(keel::Transform2D) + sizeof(keel::Sprite)), std::byte{1});
    std::vector<std::byte> to(from.size());
    // A frame before each copy leaves the caches as it leaves them for us.
    const auto frame = [&] { ours.app.frame(1.0 / 60); };
    bench::compare(
        {work,
         1,
         {.run = frame, .prepare = [&] { total = {}; }, .timed_part = [&] { return total; }},
         bench::Contender{"memcpy", [&] { std::memcpy(to.data(), from.data(), to.size()); }, frame},
         target});
}

void run_sprites_suite() {
    const SpriteScene scene = scene_of(SPRITES);
    const std::string work = "Frame of 100,000 moving 4 px sprites";
    {
        KeelSprites ours(scene);
        bench::compare({work, 1, ours.frames(), bench::sprites_in_sdl(scene), 1 / 1.5});
    }
    {
        KeelSprites ours(scene);
        if (const auto raylib = bench::sprites_in_raylib(scene))
            bench::compare({work, 1, ours.frames(), raylib, 1 / 1.5});
    }
    {
        KeelSprites ours(scene, 8);
        bench::compare({.work = work + ", 8 textures", .ours = ours.frames()});
        keel::Random random;
        ours.app.world().query<keel::Sprite>().each(
            [&](keel::Sprite& sprite) { sprite.color.g = random.uniform(); });
        compare_own_work_with_memcpy("Before the driver, no two neighbours alike", ours, {});
    }
    {
        KeelSprites ours(scene);
        compare_own_work_with_memcpy("100,000 sprites, before the driver", ours, 4);
    }
    bench::report("Sprites that hold 60 frames a second", bench::most_at_60_fps([](std::size_t count) {
                      const auto ours = std::make_shared<KeelSprites>(scene_of(count));
                      return [ours] { ours->app.frame(1.0 / 60); };
                  }));
}

const bench::Suite SPRITES_SUITE("sprites", run_sprites_suite);

} // namespace
