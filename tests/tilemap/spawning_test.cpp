#include "tilemap/map_folder.hpp"

#include <keel/physics2d/physics2d.hpp>
#include <keel/scene/scene.hpp>

#include <thread>

namespace {

struct Coin {
    int worth = 1;
};
KEEL_REFLECT(Coin, worth)

using namespace maps;

std::string coin_xml(int id, int x) {
    return R"(<object type="Coin" y="8" id=")" + std::to_string(id) + R"(" x=")" + std::to_string(x) +
           R"("><properties><property name="worth" type="int" value="5"/></properties><point/></object>)";
}

class MapEntities : public MapFolder {
protected:
    static void make_coins(World& target) {
        on_map_object(target, "Coin", [](World& at, Entity entity, const MapObject& object) {
            at.add_component(entity, object.properties.as<Coin>());
        });
    }

    /// Gives up only after far longer than any machine needs.
    template <class Condition>
    [[nodiscard]] bool tick_until(Condition is_done) {
        for (int ticks = 0; ticks < 20'000 && !is_done(); ++ticks) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            world.tick();
        }
        return is_done();
    }

    TileGrid& tiles_of(Entity map, std::string_view layer) {
        return world.get<TileLayer>(find_map_layer(world, map, layer))->tiles;
    }
};

TEST_F(MapEntities, LayersAndObjectsAreChildrenThatMoveAndGoWithTheMap) {
    const Entity map =
        spawn(tmx(layer_xml("Floor", "1,1,1,1") + objects_xml(R"(<object id="3" name="door" x="8" y="8"/>)")),
              {.position = {100, 200}});
    const Entity door = find_map_object(world, map, "door");
    EXPECT_EQ(find_map_object(world, map, 3), door);
    EXPECT_EQ(find_map_object(world, map, "window"), NULL_ENTITY);
    EXPECT_EQ(Vec2(world_matrix(world, door)[3]), Vec2(108, 224));

    const Entity floor = find_map_layer(world, map, "Floor");
    EXPECT_EQ(cell_at(world, floor, {116, 199.5F}), IVec2(2, -1));
    EXPECT_EQ(cell_center(world, floor, {2, -1}), Vec2(120, 196));
    EXPECT_THAT(error_of([&] { cell_at(world, door, {}); }), mentions("no TileLayer"));
    EXPECT_EQ(tile_type_at(world, floor, {3, 0})->region, (Rect{{0, 0}, {8, 8}}));
    EXPECT_EQ(tile_type_at(world, floor, {3, 1}), nullptr);
    EXPECT_EQ(tiled_map_of(world, map).size, IVec2(4, 4));
    EXPECT_THAT(error_of([&] { tiled_map_of(world, floor); }), mentions("no Tilemap"));

    world.despawn(map);
    world.flush();
    EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(MapEntities, AnIsometricObjectLiesInTheCellThatTiledShows) {
    // Tiled's column 2 and row 1.
    const Entity map =
        spawn(tmx(layer_xml("Floor", "1,1,1,1") + objects_xml(R"(<object id="1" x="20" y="12"/>)"),
                  R"(orientation="isometric")"));
    const Entity floor = find_map_layer(world, map, "Floor");
    const Vec2 position = world.get<Transform2D>(find_map_object(world, map, 1))->position;
    EXPECT_EQ(cell_at(world, floor, position), IVec2(2, 2));
    EXPECT_EQ(cell_center(world, floor, {2, 2}), position);
}

TEST_F(MapEntities, SpritesGoInFrontOfTheChosenLayer) {
    const std::string text =
        tmx(layer_xml("A", "1,1,1,1") + layer_xml("B", "1,1,1,1") + layer_xml("C", "1,1,1,1"));
    const auto layer_of = [&](Entity map, const char* name) {
        return world.get<TileLayer>(find_map_layer(world, map, name))->layer;
    };
    EXPECT_EQ(layer_of(spawn(text), "C"), 0);
    const Entity map = spawn(text, {.sprites_on = "B", .layer = 10});
    EXPECT_THAT((std::array{layer_of(map, "A"), layer_of(map, "B"), layer_of(map, "C")}),
                testing::ElementsAre(9, 10, 11));

    const std::size_t before = world.entity_count();
    EXPECT_THAT(error_of([&] { spawn(text, {.sprites_on = "D"}); }), mentions("\"D\"", "no layer"));
    world.tick();
    EXPECT_EQ(world.entity_count(), before);
}

TEST_F(MapEntities, AHandlerMeetsEachObjectOfItsClassOnceWheneverItWasAdded) {
    const std::string text =
        tmx(objects_xml(coin_xml(1, 0) + coin_xml(2, 8) + R"(<object id="3" type="Door"/>)"));
    spawn(text);
    int met = 0;
    on_map_object(world, "", [&](World&, Entity, const MapObject&) { ++met; });
    make_coins(world);
    spawn(text);
    world.tick();
    EXPECT_EQ(met, 6);
    EXPECT_EQ(world.query<Coin>().count(), 4U);
    EXPECT_EQ(world.query_one<Coin>()->worth, 5);
}

TEST_F(MapEntities, AnErrorInAHandlerNamesTheObject) {
    make_coins(world);
    const std::string text =
        tmx(objects_xml(R"(<object id="4" name="odd" type="Coin">)" + flag_xml("worth") + "</object>"));
    EXPECT_THAT(error_of([&] { spawn(text); }), mentions("object 4 \"odd\"", "\"worth\""));
}

TEST_F(MapEntities, AMapLoadedInTheBackgroundAppearsAndAnotherReplacesIt) {
    setup_tilemaps(world);
    const Entity map = world.spawn(Transform2D{}, Tilemap{assets.load_async<TiledMap>("groups.tmx")});
    ASSERT_TRUE(tick_until([&] { return world.query<TileLayer>().count() == 3; }));
    EXPECT_EQ(world.get<MapLayer>(find_map_layer(world, map, "Tinted"))->group, "Outer/Inner");

    world.get<Tilemap>(map)->map = assets.load<TiledMap>("flips.tmx");
    world.tick();
    EXPECT_EQ(world.entity_count(), 2U);
    EXPECT_EQ(tiles_of(map, "All eight").count(), 8U);
}

TEST_F(MapEntities, AReloadChangesOnlyWhatTheFileChanged) {
    setup_assets(world, {.hot_reload = true});
    make_coins(world);
    const std::string walls = layer_xml("Walls", "1,1,1,1");
    const std::string kept = coin_xml(1, 0) + coin_xml(2, 8);
    const Entity map = spawn(
        tmx(walls + layer_xml("Floor", "1,1,1,1") + objects_xml(kept + coin_xml(3, 16) + coin_xml(4, 24))));
    const Entity floor = find_map_layer(world, map, "Floor");
    world.despawn(find_map_object(world, map, 1));
    world.get<Coin>(find_map_object(world, map, 2))->worth = 99;
    tiles_of(map, "Walls").set({0, 0}, {});

    write_file(folder / "map1.tmx",
               tmx(walls + layer_xml("Floor", "2,0,0,0") + objects_xml(kept + coin_xml(3, 20))));
    ASSERT_TRUE(tick_until([&] { return tiles_of(map, "Floor").count() == 1; }));
    EXPECT_EQ(find_map_layer(world, map, "Floor"), floor);
    EXPECT_EQ(tiles_of(map, "Walls").count(), 3U);
    EXPECT_EQ(world.query<Coin>().count(), 2U);
    EXPECT_EQ(world.get<Coin>(find_map_object(world, map, 2))->worth, 99);
    EXPECT_EQ(world.get<Transform2D>(find_map_object(world, map, 3))->position.x, 20);
}

TEST_F(MapEntities, ABrokenSaveKeepsTheMapAndAChangedTilesetReloadsIt) {
    setup_assets(world, {.hot_reload = true});
    setup_physics_2d(world);
    const Entity map = spawn(tmx(layer_xml("Floor", "1,1,1,1")));
    const Handle<TiledMap> handle = world.get<Tilemap>(map)->map;
    std::string sheet = read_file(folder / "sheet.tsx");

    const std::string log = log_of([&] {
        write_file(folder / "sheet.tsx", "<tileset");
        EXPECT_TRUE(tick_until([&] { return !assets.error(handle).empty(); }));
    });
    EXPECT_THAT(log, mentions("sheet.tsx"));
    EXPECT_EQ(tiles_of(map, "Floor").count(), 4U);

    write_file(folder / "sheet.tsx",
               sheet.insert(sheet.find("</tileset>"), R"(<tile id="0">)" + flag_xml("solid") + "</tile>"));
    EXPECT_TRUE(tick_until([&] { return world.query<Collider2D>().count() == 1; }));
}

TEST_F(MapEntities, RestoringASnapshotUndoesDiggingInTheTilesAndTheColliders) {
    const Physics2D& physics = setup_physics_2d(world);
    const Entity map = spawn(tmx(layer_xml("Floor", "1,1,1,1", flag_xml("solid"))));
    EXPECT_EQ(world.query<Collider2D>().count(), 1U);
    const Snapshot whole = world.snapshot();
    const auto dig = [&] {
        tiles_of(map, "Floor").set({1, 0}, {});
        world.tick();
        EXPECT_THAT(physics.overlap_point({12, 4}), testing::IsEmpty());
        return world.state_hash();
    };
    const std::uint64_t dug = dig();

    world.restore(whole);
    EXPECT_EQ(tiles_of(map, "Floor").count(), 4U);
    EXPECT_EQ(physics.overlap_point({12, 4}).size(), 1U);
    EXPECT_EQ(dig(), dug);
}

TEST_F(MapEntities, ASceneKeepsAPlayedMapAndSpawnsNothingTwice) {
    setup_physics_2d(world);
    make_coins(world);
    const Entity map =
        spawn(tmx(layer_xml("Floor", "1,1,1,1", flag_xml("solid")) +
                  objects_xml(coin_xml(1, 0) + coin_xml(2, 8) + R"(<object id="3" gid="2"/>)")));
    tiles_of(map, "Floor").set({1, 0}, {});
    world.despawn(find_map_object(world, map, 1));
    world.tick();
    EXPECT_THAT(save_scene(world, folder / "first.json").left_out, testing::IsEmpty());

    World other;
    setup_assets(other, {.folder = folder.path()});
    setup_tilemaps(other);
    setup_physics_2d(other);
    other.register_component<Coin>();
    make_coins(other);
    load_scene(other, folder / "first.json");
    other.tick();
    EXPECT_EQ(other.entity_count(), world.entity_count());
    EXPECT_EQ(other.query<Coin>().count(), 1U);
    EXPECT_EQ(other.query<Collider2D>().count(), 2U);
    EXPECT_EQ(other.query_one<TileLayer>()->tiles, tiles_of(map, "Floor"));
    EXPECT_NE(other.resource<Assets>().get(other.query_one<TileLayer>()->tileset)->find(8), nullptr);

    save_scene(other, folder / "second.json");
    World third;
    setup_assets(third, {.folder = folder.path()});
    setup_tilemaps(third);
    setup_physics_2d(third);
    third.register_component<Coin>();
    load_scene(third, folder / "second.json");
    third.tick();
    EXPECT_EQ(third.state_hash(), other.state_hash());
    third.query_one<TileLayer>()->tiles.set({0, 0}, {2});
    EXPECT_NE(third.state_hash(), other.state_hash());
}

} // namespace
