#include "support/allocation_failures.hpp"
#include "tilemap/map_folder.hpp"

#include <keel/physics2d/physics2d.hpp>

namespace {

using namespace maps;

TEST_F(MapFolder, CollidersAreRightAfterMemoryRanOut) {
    const auto prepare = [](World& target) {
        setup_physics_2d(target);
        setup_tilemaps(target);
        TileLayer layer;
        for (const int x : {0, 2, 100}) layer.tiles.set({x, 0}, {1});
        target.spawn(Transform2D{}, layer, TileCollision{.every_tile = true});
        target.flush();
    };
    fail_each_allocation(prepare, [](World& target) { return target.query<SolidTiles>().count() == 3; });
}

TEST_F(MapFolder, ObjectsAreSpawnedOnceAfterMemoryRanOut) {
    const std::string name = file_of(tmx(objects_xml(R"(<object id="1"/><object id="2"/>)")));
    const auto prepare = [&](World& target) {
        setup_tilemaps(target);
        target.spawn(Transform2D{},
                     Tilemap{setup_assets(target, {.folder = folder.path()}).load<TiledMap>(name)});
        target.flush();
    };
    fail_each_allocation(prepare, [](World& target) { return target.query<MapObject>().count() == 2; });
}

TEST_F(MapFolder, FindingAnObjectDoesNotListTheOthers) {
    const Entity map = spawn(tmx(objects_xml(R"(<object id="1" name="gate"/><object id="2"/>)")));
    const std::size_t before = allocations_so_far();
    EXPECT_EQ(find_map_object(world, map, "gate"), find_map_object(world, map, 1));
    EXPECT_TRUE(find_map_layer(world, map, "Things"));
    EXPECT_EQ(allocations_so_far(), before);
}

} // namespace
