// What a tilemap is made of. All of it is y up, and all of it can be made in code.
#pragma once

#include <keel/ecs/type_info.hpp>
#include <keel/physics2d/components.hpp>
#include <keel/tilemap/tileset.hpp>

namespace keel {

enum class TileOrientation {
    /// Cell (0, 0) has its bottom-left corner at the entity; x runs right and y runs up.
    Orthogonal,
    /// Cell (0, 0) is a diamond with its left corner at the entity; x runs right and down, y right and up.
    Isometric,
};
KEEL_REFLECT_ENUM(keel::TileOrientation, Orthogonal, Isometric)

/// Which of two overlapping orthogonal tiles is in front: rows are drawn one after another, in this way.
enum class TileOrder { RightDown, RightUp, LeftDown, LeftUp };
KEEL_REFLECT_ENUM(keel::TileOrder, RightDown, RightUp, LeftDown, LeftUp)

/// A grid of tiles at the entity's Transform2D, drawn behind the sprites of the same layer. Edit `tiles` at
/// any time.
struct TileLayer {
    Handle<Tileset> tileset{};
    Vec2 cell_size{16, 16};
    TileGrid tiles{};
    int layer = 0;
    Color color{};
    bool visible = true;
    TileOrientation orientation = TileOrientation::Orthogonal;
    TileOrder order = TileOrder::RightDown;
};
KEEL_REFLECT(keel::TileLayer, tileset, cell_size, tiles, layer, color, visible, orientation, order)
KEEL_NEEDS(TileLayer, keel::setup_tilemaps)

/// Beside a TileLayer, in a world with 2D physics: its solid tiles become merged colliders, on child
/// entities.
struct TileCollision {
    /// Makes every tile solid, and not only those that the tileset says are.
    bool every_tile = false;
    /// What each collider starts as. Its shape, offset and rotation are not used.
    Collider2D surface{};

    bool operator==(const TileCollision&) const = default;
};
KEEL_REFLECT(keel::TileCollision, every_tile, surface)
KEEL_NEEDS(TileCollision, keel::setup_tilemaps, TileLayer)

/// Marks the colliders that a TileCollision makes. Their Parent is the layer.
struct SolidTiles {};
KEEL_REFLECT(keel::SolidTiles)

/// One tile, off the grid and centred on the entity: a Tiled tile object.
struct TileSprite {
    Handle<Tileset> tileset{};
    Tile tile{};
    Vec2 size{16, 16};
    int layer = 0;
    Color color{};
    bool visible = true;
    /// Within a layer, higher is in front.
    int order = 0;
};
KEEL_REFLECT(keel::TileSprite, tileset, tile, size, layer, color, visible, order)
KEEL_NEEDS(TileSprite, keel::setup_tilemaps)

/// A picture with its bottom-left corner at the entity, at one unit a texel.
struct ImageLayer {
    /// To repeat, it must have Wrap::Repeat.
    Handle<Texture> texture{};
    bool repeat_x = false;
    bool repeat_y = false;
    int layer = 0;
    Color color{};
    bool visible = true;
};
KEEL_REFLECT(keel::ImageLayer, texture, repeat_x, repeat_y, layer, color, visible)
KEEL_NEEDS(ImageLayer, keel::setup_tilemaps)

/// Changes how fast the entity's TileLayer, TileSprite or ImageLayer scrolls. Only the picture moves.
struct Parallax {
    /// At 1 it is part of the world, and at 0 it is fixed to the view.
    Vec2 factor{1, 1};
    /// In the parent's space. With the view centred here, the picture is where its transform says.
    Vec2 origin{};
};
KEEL_REFLECT(keel::Parallax, factor, origin)
KEEL_NEEDS(Parallax, keel::setup_tilemaps, TileLayer)

/// On the entity of each layer of a Tiled map.
struct MapLayer {
    std::string name{};
    std::string class_name{};
    /// The groups that it is in, as in "Castle/Cellar".
    std::string group{};
    /// Over those of its groups.
    MapProperties properties{};
    /// The sprite layer that it was given.
    int layer = 0;
};
KEEL_REFLECT(keel::MapLayer, name, class_name, group, properties, layer)

enum class MapShape { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text, Tile };
KEEL_REFLECT_ENUM(keel::MapShape, Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text, Tile)

/// On the entity of each object of a Tiled map. The entity is at the centre of a shape that has a size, and
/// otherwise where Tiled says.
struct MapObject {
    int id = 0;
    std::string name{};
    std::string class_name{};
    MapShape shape = MapShape::Rectangle;
    Vec2 size{};
    /// The outline, in the entity's own space. A point has none.
    std::vector<Vec2> points{};
    std::string text{};
    /// Over those of its template, which are over those of its tile.
    MapProperties properties{};
    /// The name of its layer, and the sprite layer that that was given.
    std::string layer_name{};
    int layer = 0;
    bool visible = true;
};
KEEL_REFLECT(keel::MapObject, id, name, class_name, shape, size, points, text, properties, layer_name, layer,
             visible)

} // namespace keel
