#pragma once

#include <keel/core/math.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace keel {

/// A cell is at most this far from (0, 0), along either axis.
inline constexpr int MAX_CELL = 1 << 20;
inline constexpr std::uint32_t MAX_TILE_ID = 1U << 18;
/// The most cells that one `fill` gives a tile. Any number can be cleared.
inline constexpr std::int64_t MAX_FILL_CELLS = std::int64_t{1} << 30;

/// Which of a tileset's tiles is shown, and which way round.
struct Tile {
    /// Zero is no tile. In a Tiled map, this is the tile's global id.
    std::uint32_t id = 0;
    bool flip_x = false;
    bool flip_y = false;
    /// Swaps the picture's rows and columns, before the other flips. With `flip_x`, a quarter turn clockwise.
    bool flip_diagonal = false;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Tile&) const = default;
};
KEEL_REFLECT(keel::Tile, id, flip_x, flip_y, flip_diagonal)

/// The cells from `first` to `last`, both included. By default, every cell.
struct CellRange {
    IVec2 first{-MAX_CELL};
    IVec2 last{MAX_CELL};

    bool operator==(const CellRange&) const = default;
};

/// Tiles by cell, with no fixed size: only chunks that hold a tile take memory. Copies share their chunks
/// until one is edited, so a copy of any grid is cheap.
class TileGrid {
public:
    static constexpr int CHUNK_SIDE = 32;

    Tile get(IVec2 cell) const;

    // These throw, and change nothing, past MAX_CELL, MAX_TILE_ID or MAX_FILL_CELLS.

    void set(IVec2 cell, Tile tile) { set_row(cell, {&tile, 1}); }
    /// From `first`, along +x.
    void set_row(IVec2 first, std::span<const Tile> tiles);
    /// With no tile it clears, which costs only as much as there are tiles.
    void fill(IVec2 first, IVec2 last, Tile tile);

    /// How many cells hold a tile.
    std::size_t count() const;

    /// Visits the cells that hold a tile, chunk by chunk, as they were when it was called: `visit` may edit.
    void each(const std::function<void(IVec2 cell, Tile tile)>& visit, const CellRange& range = {}) const;

    /// The chunks in which the two differ. It is instant for a copy that neither side has edited.
    std::vector<CellRange> differences(const TileGrid& other) const;

    bool operator==(const TileGrid& other) const { return differences(other).empty(); }

private:
    friend struct Reflect<TileGrid>;
    struct Chunks;

    const Chunks& chunks() const;
    void clear(const CellRange& range);

    std::shared_ptr<Chunks> chunks_;
};

/// A map from a chunk's first cell to its tiles, row by row, each a number with Tiled's flip bits.
template <>
struct Reflect<TileGrid> {
    static Schema schema();
};

} // namespace keel
