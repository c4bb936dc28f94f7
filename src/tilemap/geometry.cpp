#include "geometry.hpp"

#include "physics2d/convex.hpp"

#include <keel/core/error.hpp>

namespace keel::tilemap {

void Extent::add(const Affine2D& unit_square) {
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) add(unit_square.point(corner));
}

std::vector<Vec2> corners_of(Vec2 low, Vec2 high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

std::optional<Extent> as_rectangle(std::span<const Vec2> points) {
    if (points.size() != 4) return std::nullopt;
    Extent extent;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = points[(i + 1) % 4] - points[i];
        const Vec2 diagonal = points[(i + 2) % 4] - points[i];
        if ((side.x != 0 && side.y != 0) || diagonal.x == 0 || diagonal.y == 0) return std::nullopt;
        extent.add(points[i]);
    }
    return extent;
}

Affine2D inverse_of(const Affine2D& affine) {
    const float area = affine.x.x * affine.y.y - affine.x.y * affine.y.x;
    Affine2D inverse{Vec2{affine.y.y, -affine.x.y} / area, Vec2{-affine.y.x, affine.x.x} / area};
    inverse.origin = -inverse.vector(affine.origin);
    return inverse;
}

Affine2D grid_of(TileOrientation orientation, Vec2 cell_size) {
    if (orientation == TileOrientation::Orthogonal) return Affine2D::of(Rect{{}, cell_size});
    return {Vec2{cell_size.x, -cell_size.y} / 2.0F, cell_size / 2.0F};
}

Affine2D grid_of(Entity entity, const TileLayer& layer) {
    const Vec2 size = layer.cell_size;
    if (!(size.x > 0 && size.y > 0 && std::isfinite(size.x + size.y)))
        throw Error("the TileLayer of " + to_string(entity) + " needs a finite cell_size above zero");
    return grid_of(layer.orientation, size);
}

IVec2 cell_holding(Vec2 point) {
    // In this order of comparisons NaN becomes the lower limit.
    const auto index = [](float at) {
        return std::min<float>(MAX_CELL, std::max<float>(-MAX_CELL, std::floor(at)));
    };
    return {index(point.x), index(point.y)};
}

Affine2D picture_in_box(const TileType& type, Tile tile, Vec2 box) {
    Vec2 scale = box / type.region.size;
    if (type.keeps_aspect) scale = Vec2(std::min(scale.x, scale.y));
    const Vec2 size = type.keeps_aspect ? type.region.size * scale : box;

    Affine2D picture{{size.x, 0}, {0, -size.y}};
    if (tile.flip_diagonal) {
        picture = {{0, -size.x}, {size.y, 0}};
        std::swap(box.x, box.y);
    }
    const Vec2 mirror{tile.flip_x ? -1 : 1, tile.flip_y ? -1 : 1};
    picture.x *= mirror;
    picture.y *= mirror;
    picture.origin = (box - picture.x - picture.y) / 2.0F + type.offset * scale;
    return picture;
}

Affine2D picture_in_cell(const TileType& type, Tile tile, const TileLayer& layer) {
    Affine2D picture = picture_in_box(type, tile, type.fills_cell ? layer.cell_size : type.region.size);
    if (layer.orientation == TileOrientation::Isometric) picture.origin.y -= layer.cell_size.y / 2;
    return picture;
}

std::vector<Vec2> placed_points(const TileShape& shape, const TileType& type, const Affine2D& picture) {
    const Vec2 size = type.region.size;
    const Affine2D from_texels{picture.x / size.x, -picture.y / size.y, picture.origin + picture.y};
    std::vector<Vec2> points = shape.points;
    for (Vec2& point : points) point = from_texels.point(point);
    return points;
}

Collider2D collider_along(std::vector<Vec2> points, bool closed, Collider2D surface) {
    constexpr std::size_t MOST_POLYGON_POINTS = 256;
    surface.offset = {};
    surface.rotation = 0;
    const auto box = closed ? as_rectangle(points) : std::nullopt;
    if (box && std::min(box->high.x - box->low.x, box->high.y - box->low.y) >= THINNEST_SOLID) {
        surface.shape = Box2{box->high - box->low};
        surface.offset = box->center();
    } else if (closed && points.size() <= MOST_POLYGON_POINTS && physics::is_convex_polygon(points)) {
        surface.shape = Polygon{std::move(points)};
    } else {
        surface.shape = Chain{std::move(points), closed};
    }
    return surface;
}

} // namespace keel::tilemap
