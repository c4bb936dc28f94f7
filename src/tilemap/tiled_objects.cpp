#include "tiled_objects.hpp"

#include "tiled_properties.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace keel::tiled {
namespace {

Outline outline_of_tile(const Instance& object, const Affine2D& projection, Vec2 natural_size,
                        Vec2 alignment) {
    Outline outline{
        MapShape::Tile, anchor_of(object, projection), {object.real("width"), object.real("height")}};
    outline.size = mix(outline.size, natural_size, glm::equal(outline.size, Vec2(0)));
    outline.points = tilemap::corners_of(-outline.size / 2.0F, outline.size / 2.0F);
    outline.transform.position += rotated((0.5F - alignment) * outline.size, outline.transform.rotation);
    return outline;
}

/// Of all but its properties, with the colliders that its tile may give it.
std::size_t bytes_in(const MapObject& object, const TileType* type) {
    std::size_t bytes = object.name.size() + object.class_name.size() + object.layer_name.size() +
                        object.text.size() + std::span(object.points).size_bytes();
    if (!type) return bytes;
    for (const TileShape& shape : type->shapes)
        bytes += sizeof(Collider2D) + std::span(shape.points).size_bytes();
    return bytes;
}

struct ObjectReader {
    const MapLayer& layer_info;
    const LayerLook& look;
    const TiledMap& map;
    const Affine2D& projection;
    Library& library;

    TiledMap::Object read(Node node) const {
        const Instance instance = library.instance_of(node);
        const Tile tile = library.tile_of(instance);
        const TileType* type = library.tileset.find(tile.id);
        Outline outline =
            tile ? outline_of_tile(instance, projection, type ? type->region.size : Vec2(map.cell_size),
                                   library.alignment_of(tile))
                 : outline_of(instance, projection);
        outline.transform.position += look.offset;

        TiledMap::Object object{.transform = outline.transform};
        object.info = {
            .id = node.integer("id", 0, std::numeric_limits<int>::max(), 0),
            .name = instance.with("name").text("name"),
            .class_name = class_of(node, class_of(instance.base, type ? type->class_name : "")),
            .shape = outline.shape,
            .size = outline.size,
            .points = std::move(outline.points),
            .properties =
                properties_of(node, properties_of(instance.base, type ? type->properties : MapProperties{})),
            .layer_name = layer_info.name,
            .visible = look.visible && instance.with("visible").flag("visible", true),
        };
        const Color color = look.color.with_alpha(look.color.a * instance.real("opacity", 1));
        if (tile) {
            object.sprite = {
                .tile = tile, .size = outline.size, .color = color, .visible = object.info.visible};
        } else if (outline.shape == MapShape::Text) {
            add_label((node.child("text") ? node : instance.base).child("text"), color.a, object);
        }
        library.count_details(node, object.info.properties, bytes_in(object.info, type));
        add_colliders(type, object);

        if (tile && !type)
            library.warn(fmt::format("object {} is tile {}, which no tileset has", object.info.id, tile.id));
        return object;
    }

    /// As in Tiled, a layer's opacity applies to text and its tint does not.
    void add_label(Node text, float opacity, TiledMap::Object& object) const {
        constexpr std::array ACROSS{TextAlign::Left, TextAlign::Center, TextAlign::Right, TextAlign::Left};
        constexpr std::array DOWN{VerticalAlign::Top, VerticalAlign::Middle, VerticalAlign::Bottom};
        TextLabel& label = object.label.emplace();
        label.text = text.text("text", text.xml().child_value());
        if (label.text.size() > MAX_TEXT_BYTES)
            text.fail(fmt::format("it is longer than the limit of {} bytes", MAX_TEXT_BYTES));
        label.size = static_cast<float>(text.integer("pixelsize", 1, MAX_IMAGE_SIDE, 16));
        label.color = text.color("color").value_or(Color{0, 0, 0});
        label.color.a *= opacity;
        label.space = Space::World;
        label.align = ACROSS.at(text.choice("halign", {"left", "center", "right", "justify"}));
        label.vertical_align = DOWN.at(text.choice("valign", {"top", "center", "bottom"}));
        label.wrap_width = text.flag("wrap") ? std::abs(object.info.size.x) : 0;
        label.visible = object.info.visible;
        object.info.text = label.text;

        const auto warn_if = [&](bool is_lost, std::string_view what) {
            if (is_lost && label.visible)
                library.warn(
                    fmt::format("text on layer \"{}\" is drawn without its {}", layer_info.name, what));
        };
        for (const char* style : {"bold", "italic", "underline", "strikeout"})
            warn_if(text.flag(style), style);
        warn_if(text.find("fontfamily").has_value(), "font family");
        warn_if(text.find("halign") == "justify", "justification");
        warn_if(look.parallax != Vec2(1), "parallax");
    }

    void add_colliders(const TileType* type, TiledMap::Object& object) const {
        const MapObject& info = object.info;
        const auto flag = [&](std::string_view name, bool fallback) {
            return library.flag(info.properties, name, library.flag(layer_info.properties, name, fallback));
        };
        const Collider2D surface{.sensor = flag("sensor", false), .one_way = flag("one_way", false)};
        const bool has_tile_shapes = type && !type->shapes.empty();
        const bool is_in_world = look.parallax == Vec2(1);
        if (!flag("solid", surface.sensor || surface.one_way || (has_tile_shapes && is_in_world))) return;

        if (has_tile_shapes) {
            Affine2D picture = tilemap::picture_in_box(*type, object.sprite->tile, info.size);
            picture.origin -= info.size / 2.0F;
            for (const TileShape& shape : type->shapes) {
                object.colliders.push_back(tilemap::collider_along(
                    tilemap::placed_points(shape, *type, picture), shape.closed, surface));
                object.colliders.back().one_way |= shape.one_way;
            }
        } else if (info.points.size() > 1) {
            object.colliders.push_back(
                tilemap::collider_along(info.points, info.shape != MapShape::Polyline, surface));
            const bool is_circle = info.shape == MapShape::Ellipse && info.size.x == info.size.y &&
                                   info.size.x >= tilemap::THINNEST_SOLID;
            if (is_circle && map.orientation == TileOrientation::Orthogonal)
                object.colliders.back().shape = Circle{info.size.x / 2};
        }
    }
};

} // namespace

std::vector<TiledMap::Object> read_objects(Node layer, const MapLayer& info, const LayerLook& look,
                                           const TiledMap& map, Library& library) {
    const bool is_top_down = layer.choice("draworder", {"topdown", "index"}) == 0;
    const Affine2D projection = projection_of(map.orientation, map.size, map.cell_size);
    std::vector<TiledMap::Object> objects;
    std::vector<std::pair<float, std::size_t>> depths;
    for (const Node& node : layer.children("object", "objects")) {
        objects.push_back(ObjectReader{info, look, map, projection, library}.read(node));
        // By height in the picture, as in Tiled's editor. On an isometric map that is not the object's y.
        const float depth = is_top_down ? -projection.vector(node.pair("x", "y")).y : 0;
        if (objects.back().sprite) depths.emplace_back(depth, objects.size() - 1);
    }
    std::ranges::sort(depths);
    int order = 0;
    for (const auto& [depth, index] : depths) objects[index].sprite->order = order++;
    return objects;
}

} // namespace keel::tiled
