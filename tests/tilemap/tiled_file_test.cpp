#include "tilemap/map_folder.hpp"

#include <keel/assets/json.hpp>

#include <regex>

namespace {

/// As in the samples' expected.json.
struct ExpectedLayer {
    std::string name{};
    std::string type{};
    std::size_t count = 0;

    bool operator==(const ExpectedLayer&) const = default;
};
KEEL_REFLECT(ExpectedLayer, name, type, count)

struct ExpectedMap {
    std::string orientation{};
    int width = 0;
    int height = 0;
    int tilewidth = 0;
    int tileheight = 0;
    bool infinite = false;
    std::size_t nonempty_tiles = 0;
    std::size_t objects = 0;
    int flipped_tiles = 0;
    std::uint32_t gid_sum = 0;
    int animated_tiles_placed = 0;
    int flipped_tile_objects = 0;
    std::vector<ExpectedLayer> layers{};
};
KEEL_REFLECT(ExpectedMap, orientation, width, height, tilewidth, tileheight, infinite, nonempty_tiles,
             objects, flipped_tiles, gid_sum, animated_tiles_placed, flipped_tile_objects, layers)

struct ExpectedMaps {
    std::map<std::string, ExpectedMap> tiled{};
};
KEEL_REFLECT(ExpectedMaps, tiled)

enum class Mood { Calm, Angry };
KEEL_REFLECT_ENUM(Mood, Calm, Angry)

struct Stats {
    int health = 1;
    float speed = 1;
};
KEEL_REFLECT(Stats, health, speed)

struct Guard {
    Stats stats{};
    Mood mood = Mood::Calm;
    std::vector<int> stops{};
};
KEEL_REFLECT(Guard, stats, mood, stops)

using namespace maps;
using testing::ElementsAre;
using TiledFile = MapFolder;

bool is_flipped(Tile tile) {
    return tile != Tile{tile.id};
}

ExpectedMap summary_of(const TiledMap& map, const Tileset& tileset) {
    ExpectedMap found{map.orientation == TileOrientation::Isometric ? "isometric" : "orthogonal",
                      map.size.x,
                      map.size.y,
                      map.cell_size.x,
                      map.cell_size.y,
                      map.infinite,
                      map.tile_count(),
                      map.object_count()};
    for (const TiledMap::Layer& layer : map.layers) {
        for (const TiledMap::Object& object : layer.objects)
            found.flipped_tile_objects += object.sprite && is_flipped(object.sprite->tile);
        found.layers.push_back({layer.info.name, layer.image ? "image" : "object", layer.objects.size()});
        if (!layer.tiles) continue;
        found.layers.back() = {layer.info.name, "tile", layer.tiles->tiles.count()};
        layer.tiles->tiles.each([&](IVec2, Tile tile) {
            found.gid_sum += tile.id;
            found.flipped_tiles += is_flipped(tile);
            found.animated_tiles_placed += !tileset.find(tile.id)->frames.empty();
        });
    }
    return found;
}

TEST_F(TiledFile, EverySampleAgreesWithItsExpectedFigures) {
    SKIP_WITHOUT_SAMPLES();
    ExpectedMaps expected;
    log_of([&] { expected = load_json<ExpectedMaps>(samples() / "assets/expected.json"); });
    ASSERT_GE(expected.tiled.size(), 8U);
    for (const auto& [name, figures] : expected.tiled) {
        const TiledMap& map = open(samples() / "assets" / name);
        ASSERT_THAT(map.warnings, testing::IsEmpty()) << name;
        EXPECT_EQ(to_json(summary_of(map, *assets.get(map.tileset))), to_json(figures)) << name;
    }
}

TEST_F(TiledFile, RowsCountFromTheBottomAndAnInfiniteMapMayLieAnywhere) {
    const TileGrid& tiles = read(tmx(layer_xml("Floor", "1,0,2147483650,536870915"))).layers[0].tiles->tiles;
    EXPECT_EQ(tiles.count(), 3U);
    EXPECT_EQ(tiles.get({2, 0}), (Tile{.id = 2, .flip_x = true}));
    EXPECT_EQ(tiles.get({3, 0}), (Tile{.id = 3, .flip_diagonal = true}));
    EXPECT_EQ(open("infinite.tmx").layers[1].tiles->tiles.get({-16, 4}), Tile{5});
}

TEST_F(TiledFile, ALayersOffsetWidensTheExportedPictureButNotTheBounds) {
    const TiledMap& map = read(tmx(R"(<objectgroup offsetx="-3" offsety="4.5"/>)"));
    EXPECT_EQ(map.bounds, (Rect{{0, 0}, {32, 32}}));
    EXPECT_EQ(map.export_bounds, (Rect{{-3, -5}, {35, 37}}));
}

TEST_F(TiledFile, AFileAsWindowsSavesItReadsTheSame) {
    std::filesystem::create_directories(folder / "Łódź maps");
    std::string text = std::regex_replace(read_file(folder / "encodings.tmx"), std::regex("\n"), "\r\n");
    text.replace(text.find("sheet.tsx"), 0, "..\\");
    write_file(folder / "Łódź maps/LEVEL 1.TMX", "\xEF\xBB\xBF" + text);
    const TiledMap& plain = open("encodings.tmx");
    const TiledMap& saved = open("Łódź maps/LEVEL 1.TMX");
    ASSERT_EQ(saved.layers.size(), 6U);
    for (std::size_t i = 0; i < 6; ++i) EXPECT_EQ(saved.layers[i].tiles->tiles, plain.layers[i].tiles->tiles);
}

TEST_F(TiledFile, PropertiesKeepTheirTypesInBothForms) {
    const TiledMap& xml = read(tmx(R"(<properties>
        <property name="mood" value="Angry"/><property name="note">two
lines</property>
        <property name="dark" type="bool" value="true"/><property name="wind" type="float" value="-0.5"/>
        <property name="fog" type="color" value="#00ff0000"/><property name="next" type="file" value="a/../b.tmx"/>
        <property name="stats" type="class"><properties><property name="health" type="int" value="7"/></properties></property>
        <property name="stops" type="list"><item type="int" value="4"/><item type="object" value="9"/></property>
        </properties>)"));
    const TiledMap& json = read(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [
        {"name": "mood", "type": "string", "value": "Angry"}, {"name": "note", "value": "two\nlines"},
        {"name": "dark", "type": "bool", "value": true}, {"name": "wind", "type": "float", "value": -0.5},
        {"name": "fog", "type": "color", "value": "#00ff0000"}, {"name": "next", "type": "file", "value": "b.tmx"},
        {"name": "stats", "type": "class", "value": {"health": 7}},
        {"name": "stops", "type": "list", "value": [{"type": "int", "value": 4}, {"type": "object", "value": 9}]}]})",
                                ".tmj");
    const MapProperties& properties = xml.properties;
    EXPECT_EQ(to_json(json.properties), to_json(properties));
    EXPECT_EQ(properties.get("note", ""), "two\nlines");
    EXPECT_EQ(properties.get("next", ""), "b.tmx");
    EXPECT_TRUE(properties.get<bool>("dark"));
    EXPECT_EQ(properties.get<Color>("fog"), (Color{1, 0, 0, 0}));
    EXPECT_EQ(properties.get<float>("stats.health"), 7);
    EXPECT_EQ(properties.get("absent", 3), 3);
    EXPECT_EQ(to_json(properties.as<Guard>()), to_json(Guard{{7, 1}, Mood::Angry, {4, 9}}));
    EXPECT_THAT(error_of([&] { properties.get<int>("wind"); }), mentions("\"wind\"", "-0.5"));
}

TEST_F(TiledFile, AColourInAClassIsOneInJsonToo) {
    const MapProperties& xml = read(tmx(R"(<properties><property name="sky" type="class"><properties>
        <property name="top" type="color" value="#80ff0000"/></properties></property></properties>)"))
                                   .properties;
    const auto json = [&](const std::string& top) {
        return read(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [
            {"name": "sky", "type": "class", "value": {"top": ")" +
                        top + R"("}}]})",
                    ".tmj")
            .properties;
    };
    EXPECT_EQ(json("#80ff0000"), xml);
    EXPECT_EQ(json("#80ff0000").get("sky.top", ""), "#80ff0000");
    EXPECT_EQ(json("#00FF00").get<Color>("sky.top"), (Color{0, 1, 0}));
    EXPECT_EQ(json("").get<Color>("sky.top").a, 0);
    EXPECT_THAT(error_of([&] { json("teal").get<Color>("sky.top"); }), mentions("\"teal\""));
}

TEST_F(TiledFile, EachFileFindsWhatItNamesBesideItselfAndUnloadingFreesTheImages) {
    write_file(folder / "Sets/rock.png", read_file(folder / "sheet.png"));
    write_file(folder / "Sets/rock.tsx",
               R"(<tileset tilewidth="8" tileheight="8"><image source="/Users/ida/ROCK.png"/></tileset>)");
    write_file(folder / "Sets/rock.tx",
               R"(<template><tileset firstgid="1" source="D:/tiles/Rock.tsx"/><object gid="2"/></template>)");
    const auto handle = assets.load_or_throw<TiledMap>(file_of(tmx(
        R"(<tileset firstgid="9" source="..\..\game\sets\rock.tsx"/>
           <properties><property name="next" type="file" value="D:/maps/FLIPS.tmx"/></properties>)" +
        objects_xml(R"(<object template="sets/ROCK.tx"/>)"))));
    const TiledMap& map = *assets.get(handle);
    EXPECT_EQ(map.layers.at(0).objects.at(0).sprite->tile.id, 10U);
    EXPECT_EQ(map.properties.get("next", ""), "flips.tmx");
    const Handle<Texture> texture = assets.get(map.tileset)->find(10)->texture;
    EXPECT_EQ(assets.name_of(texture), "Sets/rock.png");
    assets.unload(handle);
    EXPECT_EQ(assets.get(texture), nullptr);
}

TEST_F(TiledFile, AnObjectOverridesItsTemplateWhichOverridesItsTile) {
    write_file(folder / "parts/chests.tsj",
               R"({"tilewidth": 8, "tileheight": 8, "image": "../sheet.png", "tiles": [
        {"id": 2, "type": "Chest", "properties": [{"name": "a", "value": "tile"}, {"name": "b", "value": "tile"},
                                                  {"name": "c", "value": "tile"}]}]})");
    write_file(folder / "parts/chest.tj",
               R"({"type": "template", "tileset": {"firstgid": 1, "source": "chests.tsj"},
        "object": {"gid": 3, "name": "chest", "width": 16, "height": 16,
                   "properties": [{"name": "b", "value": "template"}, {"name": "c", "value": "template"}]}})");
    const TiledMap& map =
        read(tmx(objects_xml(R"(<object id="1" template="parts/chest.tj" x="8" y="32" width="4">
        <properties><property name="c" value="own"/></properties></object>)")));
    const TiledMap::Object& chest = map.layers[0].objects.at(0);
    EXPECT_EQ(chest.info.name + chest.info.class_name, "chestChest");
    EXPECT_EQ(chest.info.size, Vec2(4, 16));
    EXPECT_EQ(chest.transform.position, Vec2(10, 8));
    EXPECT_EQ(assets.get(map.tileset)->find(chest.sprite->tile.id)->region.position, Vec2(16, 0));
    const auto get = [&](const char* name) { return chest.info.properties.get(name, ""); };
    EXPECT_THAT((std::array{get("a"), get("b"), get("c")}), ElementsAre("tile", "template", "own"));
}

TEST_F(TiledFile, ShapesAreCentredWithYUpAndTurnAboutTiledsCorner) {
    const auto& objects = read(tmx(objects_xml(R"(
        <object x="8" y="4" width="10" height="2"/>
        <object x="8" y="4" width="10" height="2" rotation="90"/>
        <object x="8" y="4"><point/></object>
        <object x="8" y="4"><polyline points="0,0 2.5,-3"/></object>)")))
                              .layers[0]
                              .objects;
    EXPECT_EQ(objects[0].transform.position, Vec2(13, 27));
    EXPECT_LT(distance(objects[1].transform.position, Vec2(7, 23)), 1e-4);
    EXPECT_FLOAT_EQ(objects[1].transform.rotation, -PI / 2);
    EXPECT_EQ(objects[2].info.shape, MapShape::Point);
    EXPECT_EQ(objects[2].transform.position, Vec2(8, 28));
    EXPECT_THAT(objects[3].info.points, ElementsAre(Vec2(0, 0), Vec2(2.5, 3)));
}

TEST_F(TiledFile, IsometricTileObjectsAreOrderedByTheirHeightInThePicture) {
    const std::string pair = objects_xml(R"(<object gid="1" x="20" y="4"/><object gid="1" x="0" y="8"/>)");
    const auto first_is_in_front = [](const TiledMap& map) {
        return map.layers[0].objects[0].sprite->order > map.layers[0].objects[1].sprite->order;
    };
    EXPECT_FALSE(first_is_in_front(read(tmx(pair))));
    EXPECT_TRUE(first_is_in_front(read(tmx(pair, R"(orientation="isometric")"))));
}

TEST_F(TiledFile, WhatWouldLookWrongIsNamedInAWarning) {
    const std::string log = log_of([&] {
        read(tmx(
            R"(<tileset firstgid="9" name="Resized" tilewidth="8" tileheight="8" columns="9"><image source="sheet.png"/></tileset>
                    <group name="Glow" mode="add"/><hologram name="Future"/>
                    <objectgroup name="Signs"><object><text bold="1">Exit</text></object></objectgroup>)" +
            layer_xml("Floor", "99,0,0,0")));
    });
    EXPECT_THAT(log, mentions("map1.tmx", "\"Resized\" was saved with 9 columns",
                              "\"Glow\" is drawn without its blend mode", "\"hologram\"",
                              "\"Signs\" is drawn without its bold", "\"Floor\" has tile 99"));
}

TEST_F(TiledFile, WhatCannotBeReadIsAnErrorThatNamesTheFileAndTheCause) {
    const auto data = [](const std::string& attributes, const std::string& text) {
        return tmx(R"(<layer name="L" width="4" height="4"><data )" + attributes + ">" + text +
                   "</data></layer>");
    };
    EXPECT_THAT(error_in(tmx("", R"(orientation="hexagonal")")),
                mentions("map1.tmx:1", "\"hexagonal\" is not supported"));
    EXPECT_THAT(error_in(tmx("", R"(orientation="staggered")")), mentions("\"staggered\" is not supported"));
    EXPECT_THAT(error_in(tmx(layer_xml("L", "1,2,3"))), mentions("map3.tmx:3", "fewer than the 4x4"));
    EXPECT_THAT(error_in(tmx(layer_xml("L", "1,2,3,4,5"))), mentions("more than the 4x4"));
    EXPECT_THAT(error_in(tmx(layer_xml("L", "1,2,-3,4"))), mentions("\"-3\""));
    EXPECT_THAT(error_in(data(R"(encoding="base64")", "AA!A")), mentions("not base64"));
    EXPECT_THAT(error_in(data(R"(encoding="base64" compression="lzma")", "AAAA")), mentions("\"lzma\""));
    EXPECT_THAT(error_in(data(R"(encoding="base64" compression="zlib")", "eJxjYA==")), mentions("damaged"));
    EXPECT_THAT(error_in(data(R"(encoding="base64" compression="zstd")", "KLUv/QRY")), mentions("damaged"));
    EXPECT_THAT(error_in(tmx(R"(<tileset firstgid="9" source="gone.tsx"/>)")), mentions("gone.tsx"));
    EXPECT_THAT(error_in(tmx(R"(<imagelayer><image source="gone.png"/></imagelayer>)")),
                mentions("gone.png"));
    EXPECT_THAT(error_in(tmx(R"(<imagelayer><image source="post.tx"/></imagelayer>)")),
                mentions("post.tx is not a PNG"));
    EXPECT_THAT(error_in(tmx(objects_xml(R"(<object x="1,5"/>)"))),
                mentions("\"x\" must be a number", "1,5"));
    EXPECT_THAT(error_in(read_file(folder / "sheet.tsx")), mentions("expected a Tiled map", "tileset"));
    EXPECT_THAT(error_in("", ".tmx"), mentions("neither XML nor JSON"));
    EXPECT_THAT(error_in(R"({"speed": 1})", ".json"), mentions(".json:1", "\"width\" is missing"));
}

TEST_F(TiledFile, NoTruncationOfAMapLoads) {
    const std::string whole = read_file(folder / "encodings.tmx");
    for (std::size_t size = 0; size + 2 < whole.size(); size += 37)
        EXPECT_NE(error_in(whole.substr(0, size)), "");
}

TEST_F(TiledFile, AMapPastTheLimitsIsRefusedBeforeAnyLayerIsDecoded) {
    // Decoding would report the data instead.
    const std::string layer = R"(<layer width="4096" height="4096"><data encoding="csv">junk</data></layer>)";
    EXPECT_THAT(error_in(tmx(layer + layer + layer + layer + layer)), mentions("limit of 67108864 cells"));
    EXPECT_THAT(error_in(tmx(R"(<layer width="2000000000" height="2000000000"><data/></layer>)")),
                mentions("\"width\""));
    EXPECT_THAT(error_in(tmx(R"(<tileset firstgid="2000000000" source="sheet.tsx"/>)")),
                mentions("\"firstgid\""));

    std::string opened;
    std::string closed;
    for (int depth = 0; depth < 100'000; ++depth) {
        opened += "<group>";
        closed += "</group>";
    }
    EXPECT_THAT(error_in(tmx(opened + closed)), mentions("limit of 32 levels"));
}

TEST_F(TiledFile, InheritanceCannotMultiplyASmallFilePastTheLimit) {
    const std::string essay =
        R"(<properties><property name="essay" value=")" + std::string(1 << 20, 'x') + R"("/></properties>)";
    write_file(folder / "wordy.tx", "<template><object>" + essay + "</object></template>");
    std::string objects;
    std::string layers;
    for (int i = 0; i < 10'000; ++i) {
        objects += R"(<object template="wordy.tx"/>)";
        layers += "<objectgroup/>";
    }
    EXPECT_THAT(error_in(tmx(objects_xml(objects))), mentions("limit of 128 MiB"));
    EXPECT_THAT(error_in(tmx("<group>" + essay + layers + "</group>")), mentions("limit of 128 MiB"));
}

TEST_F(TiledFile, CompressedDataIsNotExpandedPastItsLayer) {
    // The layers of this map are 6x6.
    const std::string whole = read_file(folder / "encodings.tmx");
    for (const std::string name : {"zlib", "gzip", "zstd"}) {
        std::string text = whole;
        text[text.find(name + R"(" width="6")") + name.size() + 9] = '1';
        EXPECT_THAT(error_in(text), mentions("more than", "1x6 tiles")) << name;
    }
}

} // namespace
