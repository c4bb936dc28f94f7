#pragma once

#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/assets/assets.hpp>
#include <keel/tilemap/tilemap.hpp>

namespace maps {

using namespace keel;
using namespace support;

inline const std::filesystem::path OUR_MAPS = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/tilemap/maps";

/// A map of 4x4 cells of 8 pixels, with the eight tiles of sheet.tsx.
inline std::string tmx(const std::string& body, const std::string& attributes = "") {
    return R"(<map width="4" height="4" tilewidth="8" tileheight="8" )" + attributes + ">\n" +
           R"(<tileset firstgid="1" source="sheet.tsx"/>)" + "\n" + body + "\n</map>\n";
}

/// A layer for `tmx` that is empty but for its bottom row.
inline std::string layer_xml(const std::string& name, const std::string& row, const std::string& more = "") {
    return R"(<layer width="4" height="4" name=")" + name + "\">" + more +
           R"(<data encoding="csv">0,0,0,0, 0,0,0,0, 0,0,0,0, )" + row + "</data></layer>";
}

inline std::string flag_xml(const std::string& name, const std::string& value = "true") {
    return R"(<properties><property type="bool" name=")" + name + R"(" value=")" + value +
           "\"/></properties>";
}

inline std::string objects_xml(const std::string& objects) {
    return R"(<objectgroup name="Things">)" + objects + "</objectgroup>";
}

/// A world with no window, whose assets are a copy of our maps.
class MapFolder : public testing::Test {
protected:
    MapFolder() { std::filesystem::copy(OUR_MAPS, folder.path()); }

    /// Each text is a file of its own, since an asset is read only once.
    std::string file_of(const std::string& text, const std::string& extension = ".tmx") {
        std::string name = "map" + std::to_string(++files) + extension;
        write_file(folder / name, text);
        return name;
    }
    const TiledMap& open(const std::filesystem::path& name) {
        return *assets.get(assets.load_or_throw<TiledMap>(name));
    }
    const TiledMap& read(const std::string& text, const std::string& extension = ".tmx") {
        return open(file_of(text, extension));
    }
    std::string error_in(const std::string& text, const std::string& extension = ".tmx") {
        return error_of([&] { read(text, extension); });
    }
    Entity spawn(const std::string& text, const TilemapOptions& options = {}) {
        return load_tilemap(world, file_of(text), options);
    }

    ScratchFolder folder;
    World world;
    Assets& assets = setup_assets(world, {.folder = folder.path()});
    int files = 0;
};

} // namespace maps
