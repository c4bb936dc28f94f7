#include "harness.hpp"

#include <keel/assets/assets.hpp>
#include <keel/physics2d/physics2d.hpp>
#include <keel/tilemap/tilemap.hpp>

using namespace keel;

void fuzz::use_file(std::string_view contents) {
    // The reader tells XML from JSON by the contents.
    save("input.tmx", contents);
    World world;
    setup_assets(world, {.folder = folder()});
    setup_physics_2d(world);
    load_tilemap(world, "input.tmx");
    world.tick();
}
