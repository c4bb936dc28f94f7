#include "support/errors.hpp"

#include <keel/assets/json.hpp>
#include <keel/core/random.hpp>
#include <keel/tilemap/tileset.hpp>

#include <map>

namespace {

using namespace keel;
using namespace support;

TEST(TileGrid, ClearingCostsNothingWhereThereAreNoTiles) {
    TileGrid grid;
    for (const IVec2 cell : {IVec2(-MAX_CELL), IVec2(4, 5), IVec2(5, 5), IVec2(MAX_CELL)})
        grid.set(cell, {1});
    const TileGrid copy = grid;
    grid.fill({5, -MAX_CELL}, IVec2(MAX_CELL), {});
    EXPECT_EQ(grid.count(), 2U);
    grid.fill(IVec2(MAX_CELL), IVec2(-MAX_CELL), {});
    EXPECT_EQ(grid, TileGrid{});
    EXPECT_EQ(copy.count(), 4U);
}

TEST(TileGrid, ALargeFillCanBeEditedAndAnEndlessOneIsRefused) {
    TileGrid grid;
    grid.fill({-40, -40}, {99, 99}, {7});
    grid.set({1, 1}, {});
    EXPECT_EQ(grid.count(), 19'599U);
    EXPECT_EQ(grid.get({33, 33}), Tile{7});
    EXPECT_THAT(error_of([&] { grid.fill(IVec2(-MAX_CELL), IVec2(MAX_CELL), {1}); }), mentions("limit"));
    EXPECT_EQ(grid.count(), 19'599U);
}

TEST(TileGrid, AgreesWithAPlainMapAfterRandomEdits) {
    Random random;
    const auto any_cell = [&] { return IVec2{random.integer(-70, 70), random.integer(-70, 70)}; };
    TileGrid grid;
    std::map<std::pair<int, int>, Tile> model;
    for (std::uint32_t edit = 1; edit < 300; ++edit) {
        const Tile tile = edit % 3 == 0 ? Tile{} : Tile{edit, edit % 2 == 0, edit % 5 == 0, edit % 7 == 0};
        const IVec2 first = any_cell();
        const IVec2 last = first + abs(any_cell()) / 4;
        grid.fill(first, last, tile);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) model[{x, y}] = tile;
        }
    }
    for (const auto& [cell, tile] : model) ASSERT_EQ(grid.get({cell.first, cell.second}), tile);
    std::erase_if(model, [](const auto& entry) { return !entry.second; });
    EXPECT_EQ(grid.count(), model.size());

    std::erase_if(model, [](const auto& entry) {
        const auto [x, y] = entry.first;
        return x < -33 || x > 5 || y < -1 || y > 40;
    });
    decltype(model) visited;
    grid.each([&](IVec2 cell, Tile tile) { visited[{cell.x, cell.y}] = tile; }, {{-33, -1}, {5, 40}});
    EXPECT_EQ(visited, model);
}

TEST(TileGrid, AnEditNeverReachesACopyAndOnlyItsChunkDiffers) {
    TileGrid grid;
    grid.fill({0, 0}, {99, 99}, {1});
    const TileGrid copy = grid;
    grid.set({40, 70}, {2});
    EXPECT_EQ(copy.get({40, 70}), Tile{1});
    EXPECT_THAT(grid.differences(copy), testing::ElementsAre(CellRange{{32, 64}, {63, 95}}));
    grid.set({40, 70}, {1});
    EXPECT_EQ(grid, copy);
}

TEST(TileGrid, AVisitMayEditTheGrid) {
    TileGrid grid;
    grid.fill({0, 0}, {40, 0}, {1});
    grid.each([&](IVec2 cell, Tile tile) {
        grid.set(cell, {});
        grid.set(cell + IVec2{0, 50}, tile);
    });
    TileGrid moved;
    moved.fill({0, 50}, {40, 50}, {1});
    EXPECT_EQ(to_json(grid), to_json(moved));
}

TEST(TileGrid, ACellOrAnIdPastTheLimitIsRefusedAndChangesNothing) {
    TileGrid grid;
    EXPECT_THAT(error_of([&] { grid.fill({0, 0}, {MAX_CELL + 1, 0}, {1}); }), mentions("1048577", "limit"));
    EXPECT_THAT(error_of([&] { grid.set({0, 0}, {MAX_TILE_ID + 1}); }), mentions("262145", "limit"));
    EXPECT_EQ(grid.count(), 0U);
    grid.set({-MAX_CELL, MAX_CELL}, {MAX_TILE_ID});
    EXPECT_EQ(parse_json<TileGrid>(to_json(grid)), grid);
}

TEST(Tileset, ASheetIsCutInReadingOrderWithinItsMarginAndSpacing) {
    Tileset tileset =
        Tileset::from_sheet({.tile_size = {8, 4}, .columns = 3, .rows = 2, .margin = 1, .spacing = 2});
    EXPECT_EQ(tileset.at(2).region, (Rect{{11, 1}, {8, 4}}));
    EXPECT_EQ(tileset.at(6).region, (Rect{{21, 7}, {8, 4}}));
    EXPECT_EQ(tileset.find(0), nullptr);
    EXPECT_THAT(error_of([&] { tileset.at(7); }), mentions("no tile 7"));
}

} // namespace
