// A file that begins as a save is read as one. Any other is a save's world, since no mutation of that would
// get past the checksums.
#include "harness.hpp"
#include "saves/save_file.hpp"
#include "scene/saved_world.hpp"

#include <keel/keel.hpp>

using namespace keel;

namespace {

/// With no window, which would take most of the time.
World new_world() {
    [[maybe_unused]] static const std::array files_that_seeds_name{
        fuzz::save("cave.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="sheet.tsx"/>
            <layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer>
            <objectgroup><object id="1" x="1" y="2"/></objectgroup></map>)"),
        fuzz::save("crate.json",
                   R"({"version": 2, "entities": [{"id": 1, "components": {"keel::Transform2D": {}}}]})")};
    World world;
    world.set_threads(1);
    setup_assets(world, {.folder = fuzz::folder()});
    setup_physics_2d(world);
    setup_tilemaps(world);
    setup_models(world);
    setup_animation(world);
    setup_audio(world, {.output = AudioOutput::Silent});
    return world;
}

} // namespace

void fuzz::use_file(std::string_view contents) {
    std::string text(contents);
    if (contents.starts_with("keel")) text = saves::SaveFile(contents).unpack_world();
    World world = new_world();
    const auto start = GameStart::of(world, LoadKind::SavedGame);
    const std::uint64_t before = world.state_hash();
    try {
        load_saved_world(world, std::move(text), "the save", {*start});
    } catch (const Error&) {
        if (world.state_hash() != before) report("a save that was refused changed the world");
        throw;
    }
    for (int tick = 0; tick < 3; ++tick) world.tick();
    std::vector<std::string> lost_events;
    CapturedWorld(world, start).write(lost_events);
}
