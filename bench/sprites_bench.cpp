// Whole frames at 1280x720, offscreen, including the wait for the GPU. Each has one tick, and is drawn
// halfway between two. With GALLIUM_NOOP=1 in the environment, Mesa takes the calls and draws nothing.
#include "sprite_peers.hpp"

#include <keel/app/app.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/transform/hierarchy.hpp>

#include <SDL_stdinc.h>
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

namespace {

using bench::SpriteScene;

constexpr std::size_t SPRITES = 100'000;

struct SpriteStep {
    keel::Vec2 move{};
    float turn = 0;
};

bool is_driver_stubbed() {
    const char* value = std::getenv("GALLIUM_NOOP");
    return value && value == std::string("1");
}

class KeelSprites {
public:
    explicit KeelSprites(const SpriteScene& scene, int threads = 0)
        : app({.width = SpriteScene::WIDTH,
               .height = SpriteScene::HEIGHT,
               .headless = true,
               .threads = threads}) {
        std::vector<keel::Handle<keel::Texture>> sheets;
        for (const auto& [width, height, pixels] : scene.sheets) {
            keel::Image image{width, height, std::vector<keel::Pixel>(pixels.size())};
            std::memcpy(static_cast<void*>(image.pixels.data()), pixels.data(), pixels.size() * 4);
            sheets.push_back(
                app.assets().add(std::to_string(sheets.size()), keel::Texture{std::move(image)}));
        }
        std::vector<keel::Entity> entities;
        for (const SpriteScene::Sprite& given : scene.sprites) {
            const keel::Vec3 tint = keel::Vec3(given.red, given.green, given.blue) / 255.0F;
            entities.push_back(app.world().spawn(
                keel::Transform2D{{given.pose.x, given.pose.y}, given.pose.angle},
                keel::Sprite{.texture = sheets[given.sheet],
                             .color = {tint.r, tint.g, tint.b},
                             .size = {given.width, given.height},
                             .layer = given.layer,
                             .region = {{given.cell_x, given.cell_y}, keel::Vec2(SpriteScene::CELL)}},
                SpriteStep{{given.step.x, given.step.y}, given.step.angle}));
            if (given.parent >= 0)
                app.world().add_component(entities.back(),
                                          keel::Parent{entities[static_cast<std::size_t>(given.parent)]});
        }
        app.system(keel::Phase::Update, [](keel::Query<keel::Transform2D, const SpriteStep> all) {
            all.each([](keel::Transform2D& transform, const SpriteStep& step) {
                transform.position += step.move;
                transform.rotation += step.turn;
            });
        });
        app.frame(0.5 / 60);
    }

    void frame() { app.frame(1.0 / 60); }

    keel::App app;
    keel::Renderer2D& renderer = keel::setup_renderer_2d(app);
};

/// Libraries round differently at the edges of sprites and texels, so this stands in for a checksum.
void expect_same_picture(KeelSprites& ours, const bench::SpritePeer& peer) {
    const std::vector<std::uint8_t> blues = peer.blues();
    const keel::Image picture = ours.app.screenshot();
    std::size_t unlike = 0;
    for (std::size_t i = 0; i < blues.size(); ++i)
        unlike += std::abs(blues[i] - picture.pixels[i].b) > 2 ? 1U : 0U;
    if (unlike * 200 > blues.size())
        throw keel::Error(fmt::format("Keel and {} drew {} pixels differently", peer.frames.name, unlike));
}

void compare_sprite_frames(KeelSprites& ours, const bench::SpritePeer& peer, std::optional<double> target) {
    const bool is_stubbed = is_driver_stubbed();
    bench::compare(
        {.work = is_stubbed ? "Frame of 100,000 sprites, driver stubbed out" : "Frame of 100,000 sprites",
         .ours = {.run = [&] { ours.frame(); }},
         .peer = peer.frames,
         .target = target,
         .rounds = is_stubbed ? 45 : 9});
    if (!is_stubbed) expect_same_picture(ours, peer);
}

/// Ours is what keeps the poses for interpolation, and what turns the components into the quads that go to
/// the driver. They are uploaded from where they lie.
void compare_own_work_with_memcpy(const std::string& work, KeelSprites ours, std::optional<double> target) {
    bench::Clock::duration total{};
    bench::Clock::time_point since;
    const auto start = [&] { since = bench::Clock::now(); };
    const auto stop = [&] { total += bench::Clock::now() - since; };
    const keel::Place& poses = keel::places::POSES_2D_BEFORE;
    ours.app.system(keel::Place{"start", poses.phase, poses.rank - 1}, start);
    ours.app.system(keel::Place{"stop", poses.phase, poses.rank + 1}, stop);
    ours.renderer.add_source(keel::Space::World, -1, [&](keel::Painter&) { start(); });
    ours.renderer.add_source(keel::Space::World, 1, [&](keel::Painter&) { stop(); });

    const std::vector from(SPRITES * (sizeof(keel::Transform2D) + sizeof(keel::Sprite)), std::byte{1});
    std::vector<std::byte> to(from.size());
    // A frame before each copy leaves the caches as it leaves them for us.
    const auto frame = [&] { ours.frame(); };
    bench::compare(
        {.work = work,
         .ours = {.run = frame, .prepare = [&] { total = {}; }, .timed_part = [&] { return total; }},
         .peer = bench::Contender{"memcpy", [&] { std::memcpy(to.data(), from.data(), to.size()); }, frame},
         .target = target,
         .rounds = is_driver_stubbed() ? 45 : 9});
}

void run_sprites_suite() {
    const SpriteScene scene(SPRITES);
    compare_own_work_with_memcpy("100,000 sprites, before the driver", KeelSprites(scene), 3);
    compare_own_work_with_memcpy("100,000 sprites, before the driver, one thread", KeelSprites(scene, 1), {});
    {
        KeelSprites ours(scene);
        compare_sprite_frames(ours, bench::sprites_in_sdl(scene), is_driver_stubbed() ? 0.5 : 1);
    }
    {
        // Mesa 22.3's stub crashes in raylib's glBufferSubData, unless the driver has no thread of its own.
        if (is_driver_stubbed()) SDL_setenv("GALLIUM_THREAD", "0", 1);
        KeelSprites ours(scene);
        if (const auto raylib = bench::sprites_in_raylib(scene)) compare_sprite_frames(ours, *raylib, 1);
    }
}

void run_sprite_limit_suite() {
    bench::report("Sprites that hold 60 frames a second", bench::most_at_60_fps([](std::size_t count) {
                      const auto ours = std::make_shared<KeelSprites>(SpriteScene(count));
                      return [ours] { ours->frame(); };
                  }));
}

const bench::Suite SPRITES_SUITE("sprites", run_sprites_suite);
const bench::Suite SPRITE_LIMIT_SUITE("sprite_limit", run_sprite_limit_suite);

} // namespace
