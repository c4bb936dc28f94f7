// A file that begins as a save is read as one. Any other is a save's world, and is given a sound head, since
// no mutation would get past the checksums.
#include "harness.hpp"
#include "saves/save_file.hpp"

#include <keel/keel.hpp>

#include <fstream>

void fuzz::use_file(std::string_view contents) {
    using namespace keel;
    saves::Header header{.slot = "slot", .version = 1};
    const std::string file =
        contents.starts_with("keel") ? std::string(contents) : saves::compose_file(header, "", contents);

    App app({.headless = true, .threads = 1, .settings_folder = folder(), .draw = false});
    setup_assets(app, {.folder = folder()});
    setup_physics_2d(app);
    setup_tilemaps(app);
    setup_models(app);
    setup_animation(app);
    setup_audio(app);
    SaveGames& games = setup_save_games(app, {.thumbnails = false});
    static const std::filesystem::path path = [&] {
        save(
            "cave.tmx",
            R"(<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="sheet.tsx"/>
            <layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer>
            <objectgroup><object id="1" x="1" y="2"/></objectgroup></map>)");
        save("crate.json",
             R"({"version": 2, "entities": [{"id": 1, "components": {"keel::Transform2D": {}}}]})");
        games.save("slot");
        games.finish_saving();
        return std::filesystem::directory_iterator(folder() / "saves")->path();
    }();
    std::ofstream(path, std::ios::binary) << file;
    games.slots();
    games.load("slot");
    for (int frame = 0; frame < 3; ++frame) app.frame(1.0 / TICKS_PER_SECOND);
}
