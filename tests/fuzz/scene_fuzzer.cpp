#include "harness.hpp"

#include <keel/assets/assets.hpp>
#include <keel/assets/files.hpp>
#include <keel/physics2d/physics2d.hpp>
#include <keel/render2d/sprite.hpp>
#include <keel/scene/scene.hpp>
#include <keel/tilemap/tilemap.hpp>

#include <fmt/core.h>

using namespace keel;

namespace {

/// Between them, these modules' components have every shape of field.
World new_world() {
    World world;
    setup_assets(world, {.folder = fuzz::folder()});
    setup_tilemaps(world);
    setup_physics_2d(world);
    world.register_component<Sprite>();
    return world;
}

std::string text_of(const World& world) {
    const std::filesystem::path path = fuzz::folder() / "saved.json";
    save_scene(world, path);
    return read_whole_file(path);
}

} // namespace

void fuzz::use_file(std::string_view contents) {
    World world = new_world();
    try {
        load_scene(world, save("input.json", contents));
    } catch (const Error& error) {
        world.flush();
        if (world.entity_count() > 0) report(fmt::format("entities were loaded, despite: {}", error.what()));
        throw;
    }
    try {
        const std::string saved = text_of(world);
        World again = new_world();
        load_scene(again, save("again.json", saved));
        if (text_of(again) != saved) report(fmt::format("loading and saving changes this:\n{}", saved));
    } catch (const Error& error) {
        report(fmt::format("what was loaded cannot be saved and loaded again: {}", error.what()));
    }
}
