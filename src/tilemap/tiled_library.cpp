#include "tiled_library.hpp"

#include "tile_bits.hpp"
#include "tiled_properties.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>

namespace keel::tiled {
namespace {

std::uint32_t id_in(Node node, const char* field, int least) {
    return static_cast<std::uint32_t>(node.integer(field, least, MAX_TILE_ID));
}

Vec2 alignment_in(Node tileset, TileOrientation orientation) {
    const std::size_t choice =
        tileset.choice("objectalignment", {"unspecified", "bottomleft", "bottom", "bottomright", "left",
                                           "center", "right", "topleft", "top", "topright"});
    if (choice == 0) return {orientation == TileOrientation::Isometric ? 0.5F : 0, 0};
    return Vec2((choice - 1) % 3, (choice - 1) / 3) / 2.0F;
}

/// How the tile collision editor's coordinates lie on a tile of this height.
Affine2D editor_projection(Node tileset, float tile_height) {
    const Node grid = tileset.child("grid");
    if (grid.text("orientation") != "isometric")
        return projection_of(TileOrientation::Orthogonal, {1, 1}, {0, tile_height});
    return projection_of(
        TileOrientation::Isometric, {1, 1},
        {grid.integer("width", 1, MAX_IMAGE_SIDE), grid.integer("height", 1, MAX_IMAGE_SIDE)});
}

Image without_color(Image image, Color key) {
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part * 255)); };
    std::ranges::replace(image.pixels, Pixel{byte(key.r), byte(key.g), byte(key.b), 255}, Pixel{});
    return image;
}

} // namespace

void Library::warn(std::string message) {
    constexpr std::size_t MOST_WARNINGS = 100;
    if (map_.warnings.size() > MOST_WARNINGS || std::ranges::count(map_.warnings, message) > 0) return;
    if (map_.warnings.size() == MOST_WARNINGS) message = "it has more faults than are listed";
    context_.warn(message);
    map_.warnings.push_back(std::move(message));
}

void Library::count_details(Node cause, const MapProperties& properties, std::size_t other_bytes) {
    detail_bytes_ += other_bytes;
    for (const auto& property : properties.values) {
        const auto* text = std::get_if<std::string>(&property.second);
        detail_bytes_ += sizeof(property) + property.first.size() + (text ? text->size() : 0);
    }
    if (detail_bytes_ > MAX_MAP_DETAIL_BYTES)
        cause.fail(fmt::format("the map's properties, outlines and texts go beyond the limit of {} MiB",
                               MAX_MAP_DETAIL_BYTES >> 20));
}

bool Library::flag(const MapProperties& properties, std::string_view name, bool fallback) {
    const auto found = properties.values.find(name);
    if (found == properties.values.end()) return fallback;
    using Value = MapProperties::Value;
    const auto is_among = [&](std::initializer_list<Value> spellings) {
        return std::ranges::count(spellings, found->second) > 0;
    };
    // A new property is text until its type is chosen.
    if (is_among({true, 1, "1", "true", "True", "TRUE"})) return true;
    if (is_among({false, 0, "0", "false", "False", "FALSE"})) return false;
    warn(fmt::format("a property \"{}\" is not a bool, so it has no effect on collisions", name));
    return fallback;
}

const File& Library::open(const std::filesystem::path& path, std::string_view kind) {
    if (const auto known = files_.find({path, kind}); known != files_.end()) return known->second;
    return files_.try_emplace({path, kind}, context_, path, context_.read(path), kind).first->second;
}

std::optional<Picture> Library::picture_of(Node owner, Wrap wrap) {
    const Node image = owner.within("image");
    if (image.xml().child("data")) image.fail("an embedded image is not supported: save it as a file");
    const std::filesystem::path path = image.path(image.xml() ? "source" : "image");
    if (path.empty()) return std::nullopt;
    const char* const key_field = image.xml() ? "trans" : "transparentcolor";
    const std::string label = fmt::format("{} without {}{}", path.generic_string(), image.text(key_field),
                                          wrap == Wrap::Repeat ? ", repeated" : "");
    if (const auto known = pictures_.find(label); known != pictures_.end()) return known->second;

    // Like Tiled, this trusts the image over the size that was noted of it.
    const std::string bytes = context_.read(path);
    Picture picture;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &picture.size.x, &picture.size.y, nullptr) == 0)
        image.fail(fmt::format("{} is not a PNG, JPEG, BMP or TGA image", path.generic_string()));
    const TextureOptions options{context_.options<TextureOptions>().filter, wrap};
    if (const auto key = image.color(key_field))
        picture.texture = context_.add(
            label, Texture{without_color(decode_image(std::as_bytes(std::span(bytes))), *key), options});
    else
        picture.texture = context_.load<Texture>(path, options);
    return pictures_[label] = picture;
}

void Library::add_tileset(Node entry) {
    const std::uint32_t first_id = id_in(entry, "firstgid", 1);
    const std::filesystem::path path = entry.path("source");
    if (!alignments_.empty() && first_id < alignments_.begin()->first)
        entry.fail("its firstgid is below that of the tileset before it");
    // A sheet that has grown since the map was saved does not take the ids of the next.
    tileset.types.resize(first_id - 1);
    if (path.empty()) return read_tileset(entry, first_id);
    first_ids_.emplace(path, first_id);
    read_tileset(open(path, "tileset").root(), first_id);
}

TileType& Library::make_room_for(std::uint32_t id, Node cause) {
    if (id > MAX_TILE_ID)
        cause.fail(fmt::format("the map's tiles go beyond the limit of {} tile ids", MAX_TILE_ID));
    if (id > tileset.types.size()) tileset.types.resize(id);
    return tileset.types[id - 1];
}

void Library::read_tileset(Node node, std::uint32_t first_id) {
    alignments_[first_id] = alignment_in(node, map_.orientation);
    if (node.json().find("tiles").is(json::Kind::Object) || node.json().find("tileproperties"))
        node.fail("this tileset is in the JSON of Tiled 1.1 or older: save it again with a newer Tiled");
    if (const auto sheet = picture_of(node)) read_sheet(node, *sheet, first_id);
    for (const Node& tile : node.children("tile", "tiles"))
        read_tile(tile, node, first_id, make_room_for(first_id + id_in(tile, "id", 0), tile));

    const bool fills_cell = node.choice("tilerendersize", {"tile", "grid"}) == 1;
    const bool keeps_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    const Vec2 offset = node.child("tileoffset").pair("x", "y") * Vec2{1, -1};
    for (TileType& type : std::span(tileset.types).subspan(first_id - 1)) {
        type.fills_cell = fills_cell;
        type.keeps_aspect = keeps_aspect;
        type.offset = offset;
        for (const TileFrame& frame : type.frames) {
            if (!tileset.find(frame.id))
                warn(fmt::format("tileset \"{}\" has an animation with a tile that it lacks",
                                 node.text("name")));
        }
    }
}

void Library::read_sheet(Node node, const Picture& sheet, std::uint32_t first_id) {
    const IVec2 tile_size{node.integer("tilewidth", 1, MAX_IMAGE_SIDE),
                          node.integer("tileheight", 1, MAX_IMAGE_SIDE)};
    const int margin = node.integer("margin", 0, MAX_IMAGE_SIDE, 0);
    const int spacing = node.integer("spacing", 0, MAX_IMAGE_SIDE, 0);
    const IVec2 count =
        glm::max((glm::min(sheet.size, MAX_IMAGE_SIDE) - margin + spacing) / (tile_size + spacing), 0);
    if (const int noted = node.integer("columns", 0, MAX_IMAGE_SIDE, 0); noted != 0 && noted != count.x) {
        warn(fmt::format(
            "tileset \"{}\" was saved with {} columns, but its image now has {}: open the map in Tiled",
            node.text("name"), noted, count.x));
    }
    if (count.x * count.y == 0) return;
    make_room_for(first_id - 1 + static_cast<std::uint32_t>(count.x * count.y), node);
    std::ranges::move(
        Tileset::from_sheet({sheet.texture, tile_size, count.x, count.y, margin, spacing}).types,
        &tileset.types[first_id - 1]);
}

void Library::read_tile(Node tile, Node owner, std::uint32_t first_id, TileType& type) {
    if (const auto picture = picture_of(tile)) {
        type.texture = picture->texture;
        type.region = {tile.pair("x", "y"), Vec2(tile.integer("width", 0, MAX_IMAGE_SIDE, picture->size.x),
                                                 tile.integer("height", 0, MAX_IMAGE_SIDE, picture->size.y))};
    }
    for (const Node& frame : tile.within("animation").children("frame", "animation"))
        type.frames.push_back({first_id + id_in(frame, "tileid", 0),
                               frame.integer("duration", 0, std::numeric_limits<int>::max())});
    type.class_name = class_of(tile);
    type.properties = properties_of(tile);
    type.one_way = flag(type.properties, "one_way");
    type.solid = flag(type.properties, "solid", type.one_way);
    if (!flag(type.properties, "solid", true)) return;

    for (const Node& object : tile.child("objectgroup").children("object", "objects")) {
        const Instance instance = instance_of(object);
        Outline outline = outline_of(instance, editor_projection(owner, type.region.size.y));
        const MapProperties properties = properties_of(object, properties_of(instance.base));
        count_details(object, properties, std::span(outline.points).size_bytes());
        if (outline.points.size() < 2 || !flag(properties, "solid", true)) continue;
        for (Vec2& point : outline.points) point = Affine2D::of(outline.transform).point(point);
        type.shapes.push_back(
            {std::move(outline.points), outline.shape != MapShape::Polyline, flag(properties, "one_way")});
    }
}

Instance Library::instance_of(Node object) {
    const std::filesystem::path path = object.path("template");
    if (path.empty()) return {object};
    const Node root = open(path, "template").root();
    if (!root.child("object")) root.fail("it has no object");
    return {object, root.child("object")};
}

Tile Library::tile_of(const Instance& object) {
    const Node source = object.with("gid");
    Tile tile = tilemap::tile_of(static_cast<std::uint32_t>(source.whole("gid", 0, 0xFFFF'FFFF, 0)));
    if (!tile || object.own.find("gid")) return tile;

    const Node entry = source.file().root().child("tileset");
    if (!entry || entry.path("source").empty())
        source.fail("it is a tile, but the template names no tileset file");
    const std::uint32_t first_in_template = id_in(entry, "firstgid", 1);
    if (tile.id < first_in_template) source.fail("its gid is below the firstgid of the template's tileset");
    const auto [known, is_new] = first_ids_.try_emplace(entry.path("source"), tileset.types.size() + 1);
    if (is_new) read_tileset(open(known->first, "tileset").root(), known->second);
    tile.id += known->second - first_in_template;
    return tile;
}

Vec2 Library::alignment_of(Tile tile) const {
    const auto found = alignments_.lower_bound(tile.id);
    return found == alignments_.end() ? Vec2(0) : found->second;
}

} // namespace keel::tiled
