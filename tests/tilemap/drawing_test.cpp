#include "render2d/stage.hpp"
#include "tilemap/map_folder.hpp"

namespace {

using namespace maps;
using testing::ElementsAre;

class TileDrawing : public stage::Stage {
protected:
    TileDrawing() { setup_tilemaps(app); }

    /// Tiles 1 to 4 are red, green, blue and white.
    Tileset plain_tiles() { return Tileset::from_sheet({four_colours(), {1, 1}, 2, 2}); }

    Entity spawn_layer(const Tileset& tileset, Vec2 cell_size) {
        const auto handle = app.assets().add("tileset " + std::to_string(++textures), tileset);
        const Entity layer = world.spawn(Transform2D{}, TileLayer{handle, cell_size});
        world.flush();
        return layer;
    }
    TileGrid& tiles_of(Entity layer) { return world.get<TileLayer>(layer)->tiles; }

    Entity load(const std::string& text) {
        std::filesystem::copy(OUR_MAPS, folder.path());
        write_file(folder / "map.tmx", text);
        return load_tilemap(app, folder / "map.tmx");
    }
    Image draw_from(const Camera2D& camera) {
        if (!world.query_one<Camera2D>()) world.spawn(camera);
        world.flush();
        *world.query_one<Camera2D>() = camera;
        return draw();
    }

    ScratchFolder folder;
};

TEST_F(TileDrawing, ALayerMadeInCodeShowsAnEditInTheNextFrame) {
    const Entity layer = spawn_layer(plain_tiles(), {32, 32});
    tiles_of(layer).set({0, 0}, {1});
    tiles_of(layer).set({1, 1}, {2});
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, GREEN, RED, BLACK));
    tiles_of(layer).set({0, 0}, {});
    tiles_of(layer).set({1, 0}, {3});
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, GREEN, BLACK, BLUE));
}

TEST_F(TileDrawing, ATileThatTheTilesetLacksIsMagenta) {
    tiles_of(spawn_layer(plain_tiles(), {64, 64})).set({0, 0}, {5});
    EXPECT_EQ(draw().at(9, 9), (Pixel{255, 0, 255, 255}));
}

TEST_F(TileDrawing, NoNeighbourInTheSheetAndNoSeamShowsAtAnyPan) {
    Image sheet = filled(24, 24, RED);
    for (int y = 8; y < 16; ++y) std::fill_n(&sheet.at(8, y), 8, GREEN);
    for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
        const Entity layer =
            spawn_layer(Tileset::from_sheet({texture(sheet, {filter}), {8, 8}, 3, 3}), {8, 8});
        for (const int center : {0, 4000}) {
            tiles_of(layer).fill(IVec2(center - 10), IVec2(center + 10), {5});
            for (int step = 0; step < 100; ++step) {
                const Vec2 position =
                    Vec2(IVec2(center * 8)) + Vec2{0.0137F, 0.0291F} * static_cast<float>(step);
                ASSERT_EQ(count_of(draw_from({position, 1.37F}), GREEN), 64 * 64) << position.x;
            }
        }
        world.despawn(layer);
    }
}

TEST_F(TileDrawing, AFourColourTileTakesAllEightFlips) {
    const Entity layer = spawn_layer(Tileset::from_sheet({four_colours(), {2, 2}}), {64, 64});
    const auto flipped = [&](bool x, bool y, bool diagonal) {
        tiles_of(layer).set({0, 0}, {1, x, y, diagonal});
        return quadrants(draw());
    };
    EXPECT_THAT(flipped(false, false, false), ElementsAre(RED, GREEN, BLUE, WHITE));
    EXPECT_THAT(flipped(true, false, false), ElementsAre(GREEN, RED, WHITE, BLUE));
    EXPECT_THAT(flipped(false, true, false), ElementsAre(BLUE, WHITE, RED, GREEN));
    EXPECT_THAT(flipped(true, true, false), ElementsAre(WHITE, BLUE, GREEN, RED));
    EXPECT_THAT(flipped(false, false, true), ElementsAre(RED, BLUE, GREEN, WHITE));
    EXPECT_THAT(flipped(true, false, true), ElementsAre(BLUE, RED, WHITE, GREEN));
    EXPECT_THAT(flipped(false, true, true), ElementsAre(GREEN, WHITE, RED, BLUE));
    EXPECT_THAT(flipped(true, true, true), ElementsAre(WHITE, GREEN, BLUE, RED));
}

TEST_F(TileDrawing, OnlyTheCellsNearTheViewAreVisited) {
    tiles_of(spawn_layer(plain_tiles(), {8, 8})).fill({-500, -500}, {500, 500}, {2});
    EXPECT_EQ(count_of(draw_from({.position = {1004, -2004}}), GREEN), 64 * 64);
    EXPECT_EQ(renderer.stats().drawn, 81U);
    EXPECT_LT(renderer.stats().culled, 60U);
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(TileDrawing, ATurnedAndScaledLayerStillFillsATurnedView) {
    const Entity layer = spawn_layer(plain_tiles(), {8, 8});
    tiles_of(layer).fill({-50, -50}, {50, 50}, {2});
    world.set(layer, Transform2D{{5, 9}, 0.7F, {0.5F, -2}});
    for (int step = 0; step < 100; ++step)
        ASSERT_EQ(count_of(draw_from({.rotation = 0.063F * static_cast<float>(step)}), GREEN), 64 * 64)
            << step;
}

TEST_F(TileDrawing, ALargeTileReachesIntoTheViewFromACellOutsideIt) {
    Tileset tileset = Tileset::from_sheet({texture(filled(100, 100, GREEN)), {100, 100}});
    tileset.at(1).fills_cell = false;
    tiles_of(spawn_layer(tileset, {8, 8})).set({-10, -10}, {1});
    EXPECT_EQ(count_of(draw(), GREEN), 20 * 20);
}

TEST_F(TileDrawing, SpritesCoverTheTilesOfTheirLayerAndSortWithThemByHeight) {
    spawn(Sprite{.color = {0, 0, 1}});
    const Entity layer = spawn_layer(plain_tiles(), {32, 32});
    tiles_of(layer).fill({0, 0}, {1, 1}, {1});
    EXPECT_THAT(quadrants(draw()), testing::Each(BLUE));
    renderer.set_y_sorted(0);
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLUE, BLUE, RED, RED));
    world.get<TileLayer>(layer)->layer = 1;
    EXPECT_THAT(quadrants(draw()), testing::Each(RED));
}

TEST_F(TileDrawing, AnimationsRunOnGameTimeAndStopInAPause) {
    Tileset tileset = plain_tiles();
    tileset.at(1).frames = {{2, 100}, {3, 50}};
    tiles_of(spawn_layer(tileset, {64, 64})).set({0, 0}, {1});
    for (int tick = 1; tick < 20; ++tick)
        ASSERT_EQ(draw(1.0 / 60).at(9, 9), tick % 9 < 6 ? GREEN : BLUE) << tick;
    app.pace().paused = true;
    for (int frame = 0; frame < 9; ++frame) ASSERT_EQ(draw(1.0 / 60).at(9, 9), GREEN);
}

TEST_F(TileDrawing, ParallaxFactorsMultiplyThroughGroupsAndAreZeroedAtTheOrigin) {
    load(tmx(
        R"(<group parallaxx="0.5" parallaxy="0"><imagelayer parallaxx="0.5"><image source="four.png"/></imagelayer></group>)"));
    const auto corner_from = [&](Vec2 position) {
        const Image image = draw_from({position});
        const auto index = std::ranges::find(image.pixels, RED) - image.pixels.begin();
        return IVec2(index % 64, index / 64);
    };
    EXPECT_EQ(corner_from({0, 32}), IVec2(32, 32));
    EXPECT_EQ(corner_from({40, 500}), IVec2(22, 32));
}

TEST_F(TileDrawing, AMapsBackgroundFillsTheViewBehindEverySpriteUnlessItIsTurnedOff) {
    const Entity map = load(tmx("", R"(backgroundcolor="#00ff00")"));
    spawn(Sprite{.color = {0, 0, 1}, .size = {32, 32}, .layer = -1000}, {48, 48});
    EXPECT_THAT(quadrants(draw(1.0 / 60)), ElementsAre(GREEN, BLUE, GREEN, GREEN));
    world.get<Tilemap>(map)->show_background = false;
    EXPECT_THAT(quadrants(draw()), ElementsAre(BLACK, BLUE, BLACK, BLACK));
}

TEST_F(TileDrawing, AClipCutsAMapAndItsLayersAndCellsOutsideItAreNotVisited) {
    const Entity map = load(tmx("", R"(backgroundcolor="#00ff00")"));
    world.add_component(map, Clip2D{{{0, 0}, {29, 64}}});
    const Entity layer = spawn_layer(plain_tiles(), {4, 4});
    tiles_of(layer).fill({-50, -50}, {50, 50}, {1});
    world.add_component(layer, Parent{map});
    world.add_component(layer, Clip2D{{{0, 0}, {64, 10}}});
    const Image image = draw(1.0 / 60);
    EXPECT_EQ(count_of(image, RED), 29 * 10);
    EXPECT_EQ(count_of(image, GREEN), 29 * 54);
    // The clip meets 8 by 3 of the 16 by 16 cells in view. Their neighbours are visited too.
    EXPECT_LE(renderer.stats().drawn + renderer.stats().culled, 10U * 5 + 1);

    world.set(map, Clip2D{});
    EXPECT_EQ(count_of(draw(), BLACK), 64 * 64);
}

TEST_F(TileDrawing, ATextObjectIsAlignedInItsBox) {
    load(tmx(objects_xml(
        R"(<object x="0" y="-32" width="64" height="64"><text color="#ff0000" pixelsize="24">█</text></object>
        <object x="0" y="-32" width="60" height="60"><text color="#00ff00" halign="right" valign="bottom">█</text></object>)")));
    const Image image = draw();
    EXPECT_THAT((std::array{image.at(3, 3), image.at(15, 24), image.at(22, 3)}),
                ElementsAre(RED, RED, BLACK));
    EXPECT_THAT((std::array{image.at(57, 57), image.at(62, 62), image.at(44, 57)}),
                ElementsAre(GREEN, BLACK, BLACK));
}

// Debian's Tiled is older than these three features.
TEST_F(TileDrawing, PartOfAnImageIsFittedToItsCell) {
    load(tmx(R"(<tileset firstgid="9" tilerendersize="grid" fillmode="preserve-aspect-fit">
                <tile id="0" x="4" y="0" width="4" height="2"><image source="four.png"/></tile></tileset>)" +
             layer_xml("Floor", "9,0,0,0")));
    const Image image = draw();
    EXPECT_EQ(count_of(image, GREEN), 8 * 4);
    EXPECT_THAT((std::array{image.at(0, 58), image.at(7, 61)}), testing::Each(GREEN));
}

} // namespace
