// The geometry of Tiled's objects, both in maps and in the tile collision editor.
#pragma once

#include "geometry.hpp"
#include "tiled_node.hpp"

namespace keel::tiled {

/// An object, and the one in its template, whose fields it has unless it gives its own.
struct Instance {
    Node own;
    Node base{};

    Node with(const char* field) const { return !base || own.find(field) ? own : base; }
    float real(const char* field, float fallback = 0) const { return with(field).real(field, fallback); }
};

/// From the coordinates of the objects on a grid of `size` cells to ours, from the grid's bottom-left.
Affine2D projection_of(TileOrientation orientation, Vec2 size, Vec2 cell_size);

struct Outline {
    MapShape shape = MapShape::Rectangle;
    Transform2D transform{};
    Vec2 size{};
    std::vector<Vec2> points{};
};

/// Where Tiled has the object, and how it is turned.
Transform2D anchor_of(const Instance& object, const Affine2D& projection);
/// Of an object that is not a tile.
Outline outline_of(const Instance& object, const Affine2D& projection);

} // namespace keel::tiled
