// Where cells and tiles are. Pictures and colliders both go through here, so they cannot disagree.
#pragma once

#include <keel/tilemap/components.hpp>
#include <keel/transform/affine.hpp>

namespace keel::tilemap {

/// A thinner box or circle collides as a line, since physics would refuse it.
inline constexpr float THINNEST_SOLID = 1e-3F;

/// The smallest rectangle that holds the points given to `add`.
struct Extent {
    Vec2 low{std::numeric_limits<float>::infinity()};
    Vec2 high = -low;

    void add(Vec2 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Affine2D& unit_square);
    bool is_empty() const { return !(low.x <= high.x && low.y <= high.y); }
    Vec2 center() const { return (low + high) / 2.0F; }
    Rect rect() const { return {low, high - low}; }
};

/// Counter-clockwise, from `low`.
std::vector<Vec2> corners_of(Vec2 low, Vec2 high);
/// Absent unless the points are the corners of an upright rectangle that has an area.
std::optional<Extent> as_rectangle(std::span<const Vec2> points);

/// Not finite if there is none.
Affine2D inverse_of(const Affine2D& affine);

/// From cells, each a unit square, to the layer's own space.
Affine2D grid_of(TileOrientation orientation, Vec2 cell_size);
/// Throws for a cell size that is not above zero.
Affine2D grid_of(Entity entity, const TileLayer& layer);
/// The cell that holds a point in units of cells, or the nearest one within the limits.
IVec2 cell_holding(Vec2 point);

/// From a tile's picture, as the unit square of a Quad2D, to a box whose bottom-left corner is at the origin.
Affine2D picture_in_box(const TileType& type, Tile tile, Vec2 box);
/// The same in a layer, from the point that `grid_of` gives for the cell.
Affine2D picture_in_cell(const TileType& type, Tile tile, const TileLayer& layer);
/// The shape's points, where `picture` puts them.
std::vector<Vec2> placed_points(const TileShape& shape, const TileType& type, const Affine2D& picture);

/// `surface` with the simplest shape that follows two or more points.
Collider2D collider_along(std::vector<Vec2> points, bool closed, Collider2D surface);

} // namespace keel::tilemap
