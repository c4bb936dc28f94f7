#pragma once

#include <keel/assets/texture.hpp>
#include <keel/tilemap/properties.hpp>
#include <keel/tilemap/tile_grid.hpp>

#include <vector>

namespace keel {

struct TileFrame {
    /// The tile whose picture is shown.
    std::uint32_t id = 0;
    /// With none, the animation ends on this frame.
    int milliseconds = 100;
};
KEEL_REFLECT(keel::TileFrame, id, milliseconds)

struct TileShape {
    /// In the tile's texels, from its bottom-left corner, y up.
    std::vector<Vec2> points{};
    /// If not, it is a line.
    bool closed = true;
    bool one_way = false;
};
KEEL_REFLECT(keel::TileShape, points, closed, one_way)

/// What a tile looks like, and what it means to the game.
struct TileType {
    /// None is plain white.
    Handle<Texture> texture{};
    /// In texels from the texture's top-left. With no size, there is no such tile.
    Rect region{};
    /// If not, a texel is one unit, and the picture stands on its cell's bottom-left corner.
    bool fills_cell = true;
    /// Where it would be stretched, it is fitted and centred instead.
    bool keeps_aspect = false;
    /// Moves the picture and the shapes. In texels, y up.
    Vec2 offset{};
    std::vector<TileFrame> frames{};
    /// Whether its whole cell is solid, where it has no shapes.
    bool solid = false;
    bool one_way = false;
    std::vector<TileShape> shapes{};
    std::string class_name{};
    MapProperties properties{};
};
KEEL_REFLECT(keel::TileType, texture, region, fills_cell, keeps_aspect, offset, frames, solid, one_way,
             shapes, class_name, properties)

/// A picture cut into equal tiles. Lengths are in texels.
struct TileSheet {
    Handle<Texture> texture{};
    IVec2 tile_size{16, 16};
    int columns = 1;
    int rows = 1;
    /// Around all of the tiles, and between each two.
    int margin = 0;
    int spacing = 0;
};

/// An asset. A Tiled map has one, made of all its tilesets.
struct Tileset {
    /// The tile with id 1 comes first.
    std::vector<TileType> types{};

    /// The ids count from 1, in reading order.
    static Tileset from_sheet(const TileSheet& sheet);

    /// Throws if there is no such tile.
    TileType& at(std::uint32_t id);
    /// Null if there is no such tile.
    const TileType* find(std::uint32_t id) const {
        if (id == 0 || id > types.size()) return nullptr;
        const TileType& type = types[id - 1];
        return type.region.size.x > 0 && type.region.size.y > 0 ? &type : nullptr;
    }
};
KEEL_REFLECT(keel::Tileset, types)

} // namespace keel
