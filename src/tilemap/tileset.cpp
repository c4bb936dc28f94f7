#include <keel/core/error.hpp>
#include <keel/tilemap/tileset.hpp>

#include <fmt/core.h>

namespace keel {

Tileset Tileset::from_sheet(const TileSheet& sheet) {
    if (sheet.tile_size.x <= 0 || sheet.tile_size.y <= 0 || sheet.columns < 0 || sheet.rows < 0)
        throw Error("a TileSheet needs a tile_size above zero, and columns and rows that are not negative");
    if (std::int64_t{sheet.columns} * sheet.rows > MAX_TILE_ID) {
        throw Error(fmt::format("a sheet of {}x{} tiles is over the limit of {}", sheet.columns, sheet.rows,
                                MAX_TILE_ID));
    }
    const Vec2 size = sheet.tile_size;
    Tileset tileset;
    for (int row = 0; row < sheet.rows; ++row) {
        for (int column = 0; column < sheet.columns; ++column) {
            const Vec2 corner =
                Vec2(IVec2(sheet.margin)) + Vec2(column, row) * (size + Vec2(IVec2(sheet.spacing)));
            tileset.types.push_back({.texture = sheet.texture, .region = {corner, size}});
        }
    }
    return tileset;
}

TileType& Tileset::at(std::uint32_t id) {
    if (!find(id)) throw Error(fmt::format("there is no tile {} in a tileset of {}", id, types.size()));
    return types[id - 1];
}

} // namespace keel
