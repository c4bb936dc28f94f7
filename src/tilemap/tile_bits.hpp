// A tile as one number, in the way of Tiled's files. Grids and scenes hold the same numbers.
#pragma once

#include <keel/tilemap/tile_grid.hpp>

namespace keel::tilemap {

inline constexpr std::uint32_t FLIP_X = 1U << 31;
inline constexpr std::uint32_t FLIP_Y = 1U << 30;
inline constexpr std::uint32_t FLIP_DIAGONAL = 1U << 29;
/// The bit in between turns hexagons. It can linger in a map whose orientation was changed.
inline constexpr std::uint32_t ID_BITS = (1U << 28) - 1;

inline Tile tile_of(std::uint32_t bits) {
    return {bits & ID_BITS, (bits & FLIP_X) != 0, (bits & FLIP_Y) != 0, (bits & FLIP_DIAGONAL) != 0};
}

inline std::uint32_t bits_of(Tile tile) {
    if (!tile) return 0;
    return tile.id | (tile.flip_x ? FLIP_X : 0) | (tile.flip_y ? FLIP_Y : 0) |
           (tile.flip_diagonal ? FLIP_DIAGONAL : 0);
}

} // namespace keel::tilemap
