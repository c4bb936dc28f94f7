#include "tiled_cells.hpp"
#include "tiled_objects.hpp"
#include "tiled_properties.hpp"

#include <keel/assets/assets.hpp>

#include <fmt/core.h>

namespace keel {
namespace tiled {
namespace {

/// A layer that is not a group, before its contents are read.
struct FlatLayer {
    Node node{};
    MapLayer info{};
    LayerLook look{};
    std::vector<Block> blocks{};
};

bool is_tile_layer(Node node) {
    return node.kind() == (node.xml() ? "layer" : "tilelayer");
}

LayerLook look_of(Node layer, const LayerLook& group) {
    const Color tint = layer.color("tintcolor").value_or(Color{});
    const Color& outer = group.color;
    return {
        .offset = group.offset + layer.pair("offsetx", "offsety") * Vec2{1, -1},
        .color = {outer.r * tint.r, outer.g * tint.g, outer.b * tint.b,
                  outer.a * tint.a * layer.real("opacity", 1)},
        .parallax = group.parallax * layer.pair("parallaxx", "parallaxy", {1, 1}),
        .visible = group.visible && layer.flag("visible", true),
    };
}

class MapReader {
public:
    explicit MapReader(LoadContext& context)
        : context_(context), file_(context, context.path().filename(), std::string(context.text()), "map") {}

    TiledMap read() {
        read_header();
        flatten({root_}, "", 0);
        for (const Node& entry : root_.children("tileset", "tilesets")) library_.add_tileset(entry);
        for (const FlatLayer& flat : flat_layers_) map_.layers.push_back(read_layer(flat));
        find_bounds();

        // Last, since templates may have added to it.
        map_.tileset = context_.add("tileset", std::move(library_.tileset));
        for (TiledMap::Layer& layer : map_.layers) {
            if (layer.tiles) layer.tiles->tileset = map_.tileset;
            for (TiledMap::Object& object : layer.objects) {
                if (object.sprite) object.sprite->tileset = map_.tileset;
            }
        }
        return std::move(map_);
    }

private:
    void read_header() {
        map_.orientation =
            static_cast<TileOrientation>(root_.choice("orientation", {"orthogonal", "isometric"}));
        map_.size = {root_.integer("width", 0, MAX_CELL / 4), root_.integer("height", 0, MAX_CELL / 4)};
        map_.cell_size = {root_.integer("tilewidth", 1, MAX_IMAGE_SIDE),
                          root_.integer("tileheight", 1, MAX_IMAGE_SIDE)};
        map_.infinite = root_.flag("infinite");
        map_.background = root_.color("backgroundcolor");
        map_.class_name = root_.text("class");
        map_.properties = properties_of(root_);

        const Vec2 size = map_.size;
        const bool is_isometric = map_.orientation == TileOrientation::Isometric;
        grid_ = tilemap::grid_of(map_.orientation, map_.cell_size);
        grid_.origin.y = is_isometric ? size.x * grid_.y.y : 0;
        top_left_ = {0, is_isometric ? (size.x + size.y) * grid_.y.y : size.y * grid_.y.y};
    }

    void flatten(const FlatLayer& group, const std::string& path, int depth) {
        if (depth > MAX_MAP_DEPTH)
            group.node.fail(fmt::format("groups are nested beyond the limit of {} levels", MAX_MAP_DEPTH));
        for (const Node& node : group.node.children(nullptr, "layers")) {
            const std::string_view kind = node.kind();
            if (kind == "tileset" || kind == "properties" || kind == "editorsettings") continue;
            FlatLayer layer;
            layer.node = node;
            layer.look = look_of(node, group.look);
            layer.info = {node.text("name"), node.text("class"), path,
                          properties_of(node, group.info.properties)};
            library_.count_details(node, layer.info.properties, path.size());
            if (const std::string mode = node.text("mode", "normal"); mode != "normal")
                library_.warn(fmt::format(R"(layer "{}" is drawn without its blend mode, "{}")",
                                          layer.info.name, mode));
            if (node.pair("x", "y") != Vec2(0))
                library_.warn(fmt::format("layer \"{}\" is drawn without its x and y: give it an offset",
                                          layer.info.name));

            if (kind == "group")
                flatten(layer, path + (path.empty() ? "" : "/") + layer.info.name, depth + 1);
            else if (is_tile_layer(node) || kind == "objectgroup" || kind == "imagelayer")
                add_flat_layer(std::move(layer));
            else
                library_.warn(fmt::format(R"(layer "{}" is left out: "{}" is not a known kind)",
                                          layer.info.name, kind));
        }
    }

    void add_flat_layer(FlatLayer layer) {
        if (is_tile_layer(layer.node)) layer.blocks = blocks_of(layer.node);
        for (const Block& block : layer.blocks) {
            cells_ += block.cost();
            if (cells_ > MAX_MAP_CELLS)
                layer.node.fail(
                    fmt::format("the map's layers go beyond the limit of {} cells in all", MAX_MAP_CELLS));
        }
        flat_layers_.push_back(std::move(layer));
    }

    TiledMap::Layer read_layer(const FlatLayer& flat) {
        TiledMap::Layer layer{flat.info, {flat.look.offset}};
        if (flat.look.parallax != Vec2(1)) {
            // Tiled's editor negates the origin, though its manual does not say so.
            const Vec2 origin = root_.pair("parallaxoriginx", "parallaxoriginy") * Vec2{-1, 1};
            layer.parallax = {flat.look.parallax, top_left_ + origin};
        }
        if (is_tile_layer(flat.node))
            read_tiles(flat, layer);
        else if (flat.node.kind() == "imagelayer")
            read_image(flat, layer);
        else
            layer.objects = read_objects(flat.node, flat.info, flat.look, map_, library_);
        return layer;
    }

    void read_tiles(const FlatLayer& flat, TiledMap::Layer& layer) {
        const std::size_t order =
            root_.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
        layer.transform.position += grid_.origin;
        layer.tiles = {.cell_size = map_.cell_size,
                       .color = flat.look.color,
                       .visible = flat.look.visible,
                       .orientation = map_.orientation,
                       .order = static_cast<TileOrder>(order)};
        for (const Block& block : flat.blocks) read_block(flat.node, block, map_.size.y, layer.tiles->tiles);

        std::uint32_t unknown = 0;
        layer.tiles->tiles.each([&](IVec2 cell, Tile tile) {
            if (!library_.tileset.find(tile.id)) unknown = tile.id;
            used_cells_.add(Vec2(cell.x, map_.size.y - 1 - cell.y));
        });
        if (unknown != 0)
            library_.warn(
                fmt::format("layer \"{}\" has tile {}, which no tileset has", flat.info.name, unknown));

        const auto flag = [&](std::string_view name, bool fallback) {
            return library_.flag(flat.info.properties, name, fallback);
        };
        const Collider2D surface{.sensor = flag("sensor", false), .one_way = flag("one_way", false)};
        const bool every_tile = flag("solid", surface.sensor || surface.one_way);
        if (flag("solid", every_tile || !layer.parallax)) layer.collision = {every_tile, surface};
    }

    void read_image(const FlatLayer& flat, TiledMap::Layer& layer) {
        ImageLayer& image = layer.image.emplace(ImageLayer{.repeat_x = flat.node.flag("repeatx"),
                                                           .repeat_y = flat.node.flag("repeaty"),
                                                           .color = flat.look.color,
                                                           .visible = flat.look.visible});
        const Wrap wrap = image.repeat_x || image.repeat_y ? Wrap::Repeat : Wrap::Clamp;
        const Picture picture = library_.picture_of(flat.node, wrap).value_or(Picture{});
        image.texture = picture.texture;
        layer.transform.position += top_left_ - Vec2(0, picture.size.y);
    }

    void find_bounds() {
        Rect cells{{}, map_.size};
        if (map_.infinite && !used_cells_.is_empty()) {
            constexpr float TILED_CHUNK = 16;
            const Vec2 low = glm::floor(used_cells_.low / TILED_CHUNK) * TILED_CHUNK;
            const Vec2 high = (glm::floor(used_cells_.high / TILED_CHUNK) + 1.0F) * TILED_CHUNK;
            cells = {{low.x, cells.size.y - high.y}, high - low};
        }
        tilemap::Extent grid;
        grid.add(grid_ * Affine2D::of(cells));
        tilemap::Extent all = grid;
        for (const FlatLayer& layer : flat_layers_) {
            all.add(grid.low + glm::floor(layer.look.offset));
            all.add(grid.high + glm::ceil(layer.look.offset));
        }
        map_.bounds = grid.rect();
        map_.export_bounds = all.rect();
    }

    LoadContext& context_;
    File file_;
    Node root_ = file_.root();
    TiledMap map_;
    Library library_{context_, map_};
    /// From cells to the map's space, and where in that space Tiled has its origin.
    Affine2D grid_;
    Vec2 top_left_{};
    std::vector<FlatLayer> flat_layers_;
    std::int64_t cells_ = 0;
    /// In Tiled's cells.
    tilemap::Extent used_cells_;
};

} // namespace
} // namespace tiled

std::size_t TiledMap::tile_count() const {
    std::size_t count = 0;
    for (const Layer& layer : layers) count += layer.tiles ? layer.tiles->tiles.count() : 0;
    return count;
}

std::size_t TiledMap::object_count() const {
    std::size_t count = 0;
    for (const Layer& layer : layers) count += layer.objects.size();
    return count;
}

void TiledMap::keel_on_register(Assets& assets) {
    assets.add_loader<TiledMap, Tileset, Texture>(
        {".tmx", ".tmj", ".json"}, [](LoadContext& file) { return tiled::MapReader(file).read(); });
}

} // namespace keel
