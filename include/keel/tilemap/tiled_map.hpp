#pragma once

#include <keel/text/text_label.hpp>
#include <keel/tilemap/components.hpp>
#include <keel/transform/transform.hpp>

#include <optional>

namespace keel {

/// The most cells in all of a map's tile layers. A larger map is refused before any layer is decoded.
inline constexpr std::int64_t MAX_MAP_CELLS = std::int64_t{1} << 26;
/// The most memory in a map's properties, outlines and texts, counting each copy that is inherited from a
/// group, a template or a tile.
inline constexpr std::size_t MAX_MAP_DETAIL_BYTES = std::size_t{1} << 27;
/// Of groups, and of properties within properties.
inline constexpr int MAX_MAP_DEPTH = 32;

/// An asset, from a .tmx, .tmj or .json file: the components that the map spawns as. Reading one needs no
/// window. Positions are y up, from the map's bottom-left corner.
struct TiledMap {
    /// For the map's textures. Only the filter is used.
    using LoadOptions = TextureOptions;

    struct Object {
        MapObject info{};
        Transform2D transform{};
        std::optional<TileSprite> sprite{};
        /// It goes on a child, at the point of the object's box that it is aligned to.
        std::optional<TextLabel> label{};
        std::vector<Collider2D> colliders{};
    };

    /// One with neither tiles nor an image is a layer of objects.
    struct Layer {
        MapLayer info{};
        Transform2D transform{};
        std::optional<Parallax> parallax{};
        std::optional<TileLayer> tiles{};
        std::optional<TileCollision> collision{};
        std::optional<ImageLayer> image{};
        std::vector<Object> objects{};
    };

    TileOrientation orientation = TileOrientation::Orthogonal;
    /// In cells. An infinite map's tiles may be anywhere.
    IVec2 size{};
    IVec2 cell_size{};
    bool infinite = false;
    /// Of the grid or, in an infinite map, of the part that is in use.
    Rect bounds{};
    /// What Tiled exports as the map's picture: `bounds`, and room for the layers' offsets.
    Rect export_bounds{};
    std::optional<Color> background{};
    std::string class_name{};
    MapProperties properties{};
    Handle<Tileset> tileset{};
    /// From the back to the front, with what their groups do to them already applied.
    std::vector<Layer> layers{};
    /// What will not look as it does in Tiled. Each was also logged.
    std::vector<std::string> warnings{};

    /// Over all layers. Empty cells do not count.
    std::size_t tile_count() const;
    std::size_t object_count() const;

    static void keel_on_register(Assets& assets);
};

} // namespace keel
