#include "harness.hpp"

#include <keel/animation/animation.hpp>
#include <keel/assets/assets.hpp>
#include <keel/render2d/sprite.hpp>

using namespace keel;

void fuzz::use_file(std::string_view contents) {
    save("input.json", contents);
    World world;
    Assets& assets = setup_assets(world, {.folder = folder()});
    setup_animation(world);
    const auto sheet = assets.load_or_throw<SpriteSheet>("input.json");
    world.spawn(Sprite{}, SpriteAnimation{.sheet = sheet});
    for (const SpriteClip& clip : assets.get(sheet)->clips)
        world.spawn(Sprite{}, SpriteAnimation{.sheet = sheet, .clip = clip.name, .speed = 10});
    world.flush();
    for (int tick = 0; tick < 5; ++tick) world.scheduler().tick_simulation(world, FIXED_DT);
}
