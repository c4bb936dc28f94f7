#include "tile_painter.hpp"

#include <keel/tilemap/tilemap.hpp>
#include <keel/transform/hierarchy.hpp>

#include <algorithm>
#include <set>

namespace keel::tilemap {
namespace {

/// Stands in for a tile that its tileset lacks.
const TileType UNKNOWN_TILE{.region = {{}, {1, 1}}};

const TileType& type_in(const Tileset& tileset, Tile tile) {
    const TileType* type = tileset.find(tile.id);
    return type ? *type : UNKNOWN_TILE;
}

std::uint32_t frame_at(std::span<const TileFrame> frames, std::int64_t milliseconds) {
    std::int64_t period = 0;
    for (const TileFrame& frame : frames) {
        if (frame.milliseconds <= 0) return frame.id;
        period += frame.milliseconds;
        if (milliseconds < period) return frame.id;
    }
    return frame_at(frames, milliseconds % period);
}

/// Ascending, from the back to the front.
std::pair<int, int> depth_of(IVec2 cell, const TileLayer& layer) {
    if (layer.orientation == TileOrientation::Isometric) return {cell.x - cell.y, cell.x};
    const bool goes_up = layer.order == TileOrder::RightUp || layer.order == TileOrder::LeftUp;
    const bool goes_left = layer.order == TileOrder::LeftDown || layer.order == TileOrder::LeftUp;
    return {goes_up ? cell.y : -cell.y, goes_left ? -cell.x : cell.x};
}

/// What is in view, in the space that `pose` takes to the world's. Empty if a scale of zero flattens it.
Extent view_in(const Painter& painter, const Affine2D& pose) {
    const Affine2D view = inverse_of(pose) * Affine2D::of(painter.bounds());
    const Vec2 corner = view.point({1, 1});
    Extent extent;
    if (std::isfinite(corner.x + corner.y)) extent.add(view);
    return extent;
}

} // namespace

void TilePainter::operator()(Painter& painter) {
    std::erase_if(reaches_, [&](const auto& reach) { return assets_.version(reach.first) == 0; });
    paint_backgrounds(painter);
    for (const auto [entity, image] : world_->query<Entity, const ImageLayer>()) {
        if (image.visible) paint(painter, entity, image);
    }
    for (const auto [entity, layer] : world_->query<Entity, const TileLayer>()) {
        if (layer.visible) paint(painter, entity, layer);
    }
    sprites_.clear();
    for (const auto [entity, sprite] : world_->query<Entity, const TileSprite>()) {
        if (sprite.visible && sprite.tile) sprites_.emplace_back(sprite.order, entity, &sprite);
    }
    std::ranges::sort(sprites_);
    for (const auto& [order, entity, sprite] : sprites_) paint(painter, entity, *sprite);
}

void TilePainter::paint_backgrounds(Painter& painter) const {
    for (const auto [entity, source] : world_->query<Entity, const Tilemap>()) {
        const TiledMap* map = source.show_background ? assets_.get(source.map) : nullptr;
        if (!map || !map->background) continue;
        painter.set_clip(painter.clip_of(entity));
        painter.draw(Quad2D{.shape = Affine2D::of(painter.view().bounds()), .color = *map->background},
                     {std::numeric_limits<int>::min(), std::numeric_limits<float>::max()});
    }
}

void TilePainter::paint(Painter& painter, Entity entity, const ImageLayer& image) const {
    painter.set_clip(painter.clip_of(entity));
    const Texture* texture = assets_.get(image.texture);
    const Affine2D pose = pose_with_parallax(painter, entity);
    const Extent view = view_in(painter, pose);
    if (!texture || view.is_empty()) return;
    const glm::bvec2 repeats{image.repeat_x, image.repeat_y};
    if (any(repeats) && texture->options.wrap != Wrap::Repeat &&
        assets_.state(image.texture) == AssetState::Ready)
        throw Error("the ImageLayer of " + to_string(entity) + " repeats, so its texture needs Wrap::Repeat");

    // One quad of as many whole repeats as cover the view.
    const Vec2 size(texture->image.width, texture->image.height);
    const Vec2 low = mix(Vec2(0), glm::floor(view.low / size), repeats) * size;
    const Vec2 high = mix(Vec2(1), glm::ceil(view.high / size), repeats) * size;
    const Affine2D shape = pose * Affine2D::of(Rect{{low.x, high.y}, {high.x - low.x, low.y - high.y}});
    painter.draw(Quad2D{shape, image.texture, {{}, high - low}, image.color}, {image.layer, pose.origin.y});
}

void TilePainter::paint(Painter& painter, Entity entity, const TileLayer& layer) {
    painter.set_clip(painter.clip_of(entity));
    const Affine2D grid = grid_of(entity, layer);
    const Tileset* tileset = assets_.get(layer.tileset);
    const Affine2D pose = pose_with_parallax(painter, entity);
    const Extent view = view_in(painter, pose);
    if (!tileset || view.is_empty()) return;

    const Extent reach = reach_of(layer, *tileset);
    Extent cells;
    cells.add(inverse_of(grid) *
              Affine2D::of(Rect{view.low - reach.high, view.high - view.low + reach.high - reach.low}));
    in_view_.clear();
    layer.tiles.each([&](IVec2 cell, Tile tile) { in_view_.push_back({cell, tile}); },
                     {cell_holding(cells.low), cell_holding(cells.high) + 1});
    if (reach.low != Vec2(0) || reach.high != layer.cell_size)
        std::ranges::sort(in_view_, {},
                          [&](const PlacedTile& placed) { return depth_of(placed.cell, layer); });

    for (const auto& [cell, tile] : in_view_) {
        const TileType& type = type_in(*tileset, tile);
        const Affine2D at_cell{pose.x, pose.y, pose.point(grid.point(cell))};
        painter.draw(quad_of(*tileset, type, at_cell * picture_in_cell(type, tile, layer), layer.color),
                     {layer.layer, at_cell.origin.y});
    }
}

void TilePainter::paint(Painter& painter, Entity entity, const TileSprite& sprite) const {
    const Tileset* tileset = assets_.get(sprite.tileset);
    if (!tileset) return;
    painter.set_clip(painter.clip_of(entity));
    const TileType& type = type_in(*tileset, sprite.tile);
    const Affine2D pose = pose_with_parallax(painter, entity);
    Affine2D picture = picture_in_box(type, sprite.tile, sprite.size);
    picture.origin -= sprite.size / 2.0F;
    painter.draw(quad_of(*tileset, type, pose * picture, sprite.color),
                 {sprite.layer, pose.point({0, -sprite.size.y / 2}).y});
}

Affine2D TilePainter::pose_with_parallax(const Painter& painter, Entity entity) const {
    Affine2D pose = painter.pose_of(entity);
    if (const auto* parallax = world_->get<Parallax>(entity)) {
        const auto* parent = world_->get<Parent>(entity);
        const Vec2 origin = painter.pose_of(parent ? parent->entity : NULL_ENTITY).point(parallax->origin);
        pose.origin += (1.0F - parallax->factor) * (painter.view().center() - origin);
    }
    return pose;
}

Extent TilePainter::reach_of(const TileLayer& layer, const Tileset& tileset) {
    Reach& known = reaches_[layer.tileset];
    if (const std::uint64_t version = assets_.version(layer.tileset); known.version != version) {
        known = {version, {UNKNOWN_TILE}};
        std::set<std::tuple<float, float, float, float, bool, bool>> seen;
        for (std::uint32_t id = 1; id <= tileset.types.size(); ++id) {
            const TileType& type = type_in(tileset, {id});
            const Vec2 size = type.region.size;
            if (seen.emplace(size.x, size.y, type.offset.x, type.offset.y, type.fills_cell, type.keeps_aspect)
                    .second)
                known.examples.push_back(type);
        }
    }
    Extent reach;
    for (const TileType& type : known.examples) {
        reach.add(picture_in_cell(type, {}, layer));
        reach.add(picture_in_cell(type, {.flip_diagonal = true}, layer));
    }
    return reach;
}

Quad2D TilePainter::quad_of(const Tileset& tileset, const TileType& type, const Affine2D& shape,
                            Color color) const {
    // Game time, so that a pause stops the tiles and a replay shows the same frames.
    const auto now = static_cast<std::int64_t>(world_->tick_count()) * 1000 / TICKS_PER_SECOND;
    const TileType& shown = type.frames.empty() ? type : type_in(tileset, {frame_at(type.frames, now)});
    return {shape, shown.texture, shown.region, &shown == &UNKNOWN_TILE ? Color{1, 0, 1} : color};
}

} // namespace keel::tilemap
