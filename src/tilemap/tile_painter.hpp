#pragma once

#include "geometry.hpp"

#include <keel/assets/assets.hpp>
#include <keel/render2d/painter.hpp>

#include <map>
#include <tuple>

namespace keel::tilemap {

/// The renderer's source for backgrounds, image layers, tile layers and tile sprites, in that order.
class TilePainter {
public:
    explicit TilePainter(const World& world) : world_(world), assets_(world.resource<Assets>()) {}

    void operator()(Painter& painter);

private:
    /// How far a tileset's pictures can reach, which decides how far outside the view cells still matter.
    struct Reach {
        std::uint64_t version = 0;
        /// One tile for each way of being placed.
        std::vector<TileType> examples;
    };

    struct PlacedTile {
        IVec2 cell{};
        Tile tile{};
    };

    void paint_backgrounds(Painter& painter) const;
    void paint(Painter& painter, Entity entity, const ImageLayer& image) const;
    void paint(Painter& painter, Entity entity, const TileLayer& layer);
    void paint(Painter& painter, Entity entity, const TileSprite& sprite) const;

    Affine2D pose_with_parallax(const Painter& painter, Entity entity) const;
    /// Around the point that `grid_of` gives for a cell.
    Extent reach_of(const TileLayer& layer, const Tileset& tileset);
    Quad2D quad_of(const Tileset& tileset, const TileType& type, const Affine2D& shape, Color color) const;

    ConstWorldRef world_;
    const Assets& assets_;
    std::map<Handle<Tileset>, Reach> reaches_;
    // These two are kept for their memory.
    std::vector<PlacedTile> in_view_;
    std::vector<std::tuple<int, Entity, const TileSprite*>> sprites_;
};

} // namespace keel::tilemap
