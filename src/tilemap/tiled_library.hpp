#pragma once

#include "tiled_shapes.hpp"

#include <keel/tilemap/tiled_map.hpp>

#include <map>

namespace keel::tiled {

struct Picture {
    Handle<Texture> texture{};
    IVec2 size{};
};

/// All that a map draws on from outside its layers: tilesets, images and templates. Each is read once.
class Library {
public:
    Library(LoadContext& context, TiledMap& map) : context_(context), map_(map) {}

    Tileset tileset;

    /// One of the map's tilesets, or a reference to one.
    void add_tileset(Node entry);
    /// The image of a tileset, a tile or an image layer, if it has one.
    std::optional<Picture> picture_of(Node owner, Wrap wrap = Wrap::Clamp);
    Instance instance_of(Node object);
    /// The object's tile, if it has one, by the map's ids even where it is a template's.
    Tile tile_of(const Instance& object);
    /// The point of a tile object that Tiled gives the position of: (0, 0) is the bottom-left.
    Vec2 alignment_of(Tile tile) const;

    /// One of the properties that decide collisions.
    bool flag(const MapProperties& properties, std::string_view name, bool fallback = false);
    /// Counts a layer's, an object's or a tile shape's own copy of its details against the map's limit.
    void count_details(Node cause, const MapProperties& properties, std::size_t other_bytes = 0);
    /// Logs and notes it, once.
    void warn(std::string message);

private:
    const File& open(const std::filesystem::path& path, std::string_view kind);
    void read_tileset(Node node, std::uint32_t first_id);
    void read_sheet(Node node, const Picture& sheet, std::uint32_t first_id);
    void read_tile(Node tile, Node owner, std::uint32_t first_id, TileType& type);
    TileType& make_room_for(std::uint32_t id, Node cause);

    LoadContext& context_;
    TiledMap& map_;
    std::map<std::pair<std::filesystem::path, std::string_view>, File> files_;
    std::map<std::string, Picture> pictures_;
    std::map<std::filesystem::path, std::uint32_t> first_ids_;
    /// By the first id of each tileset.
    std::map<std::uint32_t, Vec2, std::greater<>> alignments_;
    std::size_t detail_bytes_ = 0;
};

} // namespace keel::tiled
