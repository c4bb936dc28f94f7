// A game in miniature: it loads a scene, prints how many entities that had, adds one, and saves.
#include <keel/assets/assets.hpp>
#include <keel/scene/scene.hpp>

#include <iostream>

int main() try {
    keel::World world;
    keel::setup_assets(world);
    std::cout << keel::load_scene(world, "scenes/level.json").size() << '\n';
    world.spawn();
    world.flush();
    keel::save_scene(world, "scenes/level.json");
} catch (const keel::Error&) {
    std::cout << "none\n";
}
