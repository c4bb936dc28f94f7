#pragma once

#include "tiled_node.hpp"

#include <keel/tilemap/tile_grid.hpp>

namespace keel::tiled {

/// A rectangle of a tile layer that is stored as one: the whole layer, or a chunk of an infinite map.
struct Block {
    Node node;
    /// In Tiled's cells, whose rows count from the top.
    IVec2 corner{};
    IVec2 size{};

    /// What it counts for against MAX_MAP_CELLS: the whole chunks that it would fill.
    std::int64_t cost() const;
};

std::vector<Block> blocks_of(Node layer);

/// Decodes a block of `layer` into a grid whose row 0 is Tiled's row `rows - 1`.
void read_block(Node layer, const Block& block, int rows, TileGrid& grid);

} // namespace keel::tiled
