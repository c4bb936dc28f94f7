#include "tilemap/map_folder.hpp"

#include <keel/physics2d/physics2d.hpp>
#include <keel/scene/scene.hpp>

#include <algorithm>
#include <cstring>
#include <map>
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

    /// With every component, as an editor would copy it.
    Entity clone(Entity original) {
        std::vector<BoxedValue> copies;
        std::vector<ComponentValue> values;
        for (const ComponentType* type : world.location_of(original)->archetype->types()) {
            const BoxedValue& copy = copies.emplace_back(type->schema().make());
            const void* value = world.get_value(original, *type);
            if (type->destroy) type->destroy(copy.get(), 1);
            if (type->copy)
                type->copy(copy.get(), value, 1);
            else
                std::memcpy(copy.get(), value, type->size);
            values.push_back({type, copy.get()});
        }
        const Entity entity = world.commands().spawn_values(values);
        world.flush();
        return entity;
    }

    /// Saves the first map, and gives what is logged until it has reloaded and some ticks have passed.
    std::string log_of_edit(const std::string& text) {
        const auto handle = assets.load<TiledMap>("map1.tmx");
        const auto before = std::pair(assets.version(handle), assets.error(handle));
        return log_of([&] {
            write_file(folder / "map1.tmx", text);
            EXPECT_TRUE(tick_until(
                [&] { return std::pair(assets.version(handle), assets.error(handle)) != before; }));
            for (int tick = 0; tick < 3; ++tick) world.tick();
        });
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

TEST_F(MapEntities, AnEditThatTheGameCannotUseIsLoggedOnceAndCanBeMended) {
    setup_assets(world, {.hot_reload = true});
    setup_physics_2d(world);
    make_coins(world);
    on_map_object(world, "Ghost", [](World& at, Entity entity, const MapObject& object) {
        at.add_component(entity, object.properties.as(RigidBody2D{.mass = 0}));
    });
    const std::string floor = layer_xml("Floor", "1,1,1,1");
    const std::string good = tmx(floor + objects_xml(coin_xml(1, 0)));
    const Entity map = spawn(good, {.sprites_on = "Floor"});
    const std::map<std::string, std::string> edits{
        {"mass", floor + objects_xml(R"(<object id="1" type="Ghost"/>)")},
        {"sprites_on", layer_xml("Ground", "1,1,1,1")},
        {"\"worth\"",
         floor + objects_xml(R"(<object id="1" type="Coin">)" + flag_xml("worth") + "</object>")},
        {"\"width\"",
         floor + objects_xml(R"(<object width="1e30" height="1">)" + flag_xml("solid") + "</object>")}};
    for (const auto& [cause, body] : edits) {
        const std::string log = log_of_edit(tmx(body));
        EXPECT_THAT(log, mentions("map1.tmx", cause));
        EXPECT_EQ(std::ranges::count(log, '\n'), 1) << log;
        EXPECT_EQ(log_of_edit(good), "");
        EXPECT_EQ(world.query<Coin>().count(), 1U);
        EXPECT_EQ(world.get<TileLayer>(find_map_layer(world, map, "Floor"))->layer, 0);
    }
}

TEST_F(MapEntities, AnObjectThatAHandlerRefusedIsTriedAgainAtTheNextEdit) {
    setup_assets(world, {.hot_reload = true});
    const Entity map = spawn(tmx(""));
    on_map_object(world, "Coin", [map](World& at, Entity entity, const MapObject&) {
        if (!find_map_object(at, map, "purse")) throw std::runtime_error("no purse");
        at.add_component(entity, Coin{});
    });
    EXPECT_THAT(log_of_edit(tmx(objects_xml(coin_xml(1, 0)))), mentions("no purse"));
    EXPECT_EQ(log_of_edit(tmx(objects_xml(coin_xml(1, 0) + R"(<object id="2" name="purse"/>)"))), "");
    EXPECT_EQ(world.query<Coin>().count(), 1U);
}

TEST_F(MapEntities, NoShapeThatTiledCanSaveIsRefusedByPhysics) {
    setup_physics_2d(world);
    for (const std::string shape :
         {R"(width="8">)", R"(width="1e-7" height="8">)", R"(width="-8" height="8"><ellipse/>)",
          R"(width="1e-7" height="1e-7"><ellipse/>)", R"(height="8"><capsule/>)",
          R"(><polygon points="0,0 0,0 0,0"/>)", R"(><polygon points="0,0 8,8 8,0 0,8"/>)",
          R"(><polyline points="0,0"/>)", R"(gid="99" width="1e-7">)"}) {
        log_of([&] { spawn(tmx(objects_xml("<object " + shape + flag_xml("solid") + "</object>"))); });
        EXPECT_NO_THROW(world.tick()) << shape;
    }
}

TEST_F(MapEntities, AnEditThatCouldNotBeSpawnedLeavesAPrefabAsItWas) {
    setup_assets(world, {.hot_reload = true});
    setup_physics_2d(world);
    world.register_component<Coin>();
    const auto save = [&](const std::string& worth) {
        write_file(folder / "coin.json",
                   R"({"version": 2, "entities": [{"components": {"Coin": {"worth": )" + worth + "}}}]}");
    };
    save("3");
    const auto prefab = assets.load_or_throw<Scene>("coin.json");
    const auto worth_of_new_coin = [&] {
        const Entity coin = spawn_scene(world, *assets.get(prefab)).at(0);
        world.flush();
        return world.get<Coin>(coin)->worth;
    };
    save("\"lots\"");
    EXPECT_THAT(log_of([&] { EXPECT_TRUE(tick_until([&] { return !assets.error(prefab).empty(); })); }),
                mentions("coin.json", "worth", "last good"));
    EXPECT_EQ(worth_of_new_coin(), 3);
    save(R"(3}, "keel::RigidBody2D": {"mass": 0)");
    log_of([&] {
        EXPECT_TRUE(tick_until([&] { return assets.error(prefab).find("mass") != std::string::npos; }));
    });
    save("4");
    EXPECT_TRUE(tick_until([&] { return worth_of_new_coin() == 4; }));
}

TEST_F(MapEntities, ACopyOfAMapHasEntitiesOfItsOwn) {
    setup_physics_2d(world);
    const Entity map =
        spawn(tmx(layer_xml("Floor", "1,1,1,1", flag_xml("solid")) + objects_xml(coin_xml(1, 0))));
    const std::size_t alone = world.entity_count();
    const Entity copy = clone(map);
    world.tick();
    EXPECT_EQ(world.entity_count(), 2 * alone);
    const Entity emptied = clone(map);
    world.get<Tilemap>(emptied)->map = {};
    const Entity stripped = clone(map);
    world.remove_component<Tilemap>(stripped);
    world.flush();
    world.tick();
    for (const Entity entity : {copy, emptied, stripped}) world.despawn(entity);
    world.tick();
    EXPECT_EQ(world.entity_count(), alone);
}

TEST_F(MapEntities, RemovingATilemapDespawnsWhatItSpawned) {
    const Entity map = spawn(tmx(layer_xml("Floor", "1,1,1,1") + objects_xml(coin_xml(1, 0))));
    const Tilemap source = *world.get<Tilemap>(map);
    world.remove_component<Tilemap>(map);
    world.flush();
    world.tick();
    EXPECT_EQ(world.entity_count(), 1U);
    world.add_component(map, source);
    world.flush();
    world.tick();
    EXPECT_EQ(world.query<MapObject>().count(), 1U);
}

TEST_F(MapEntities, AskingOfAPendingMapOrLayerIsAnErrorThatSaysSo) {
    const Entity pending = world.spawn(Tilemap{}, TileLayer{});
    EXPECT_THAT(error_of([&] { find_map_layer(world, pending, "Floor"); }), mentions("pending"));
    EXPECT_THAT(error_of([&] { tiled_map_of(world, pending); }), mentions("pending"));
    EXPECT_THAT(error_of([&] { cell_at(world, pending, {}); }), mentions("pending"));
}

TEST_F(MapEntities, RestoringASnapshotUndoesDiggingInTheTilesAndTheColliders) {
    Physics2D& physics = setup_physics_2d(world);
    const Entity map = spawn(tmx(layer_xml("Floor", "1,1,1,1", flag_xml("solid"))));
    EXPECT_EQ(world.query<Collider2D>().count(), 1U);
    physics.sync();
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

TEST_F(MapEntities, AHandlerThatLoadsItsOwnMapIsAnError) {
    const std::string name = file_of(tmx(objects_xml(coin_xml(1, 0) + coin_xml(2, 8))));
    on_map_object(world, "Coin", [&](World& at, Entity, const MapObject&) { load_tilemap(at, name); });
    const std::string error = error_of([&] { load_tilemap(world, name); });
    EXPECT_THAT(error, mentions(name, "object 1", "on_map_object", "inside each other"));
    EXPECT_LT(error.size(), 300U);
    EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(MapEntities, ObjectsAreFoundAsTheyAreNow) {
    const Entity map = spawn(tmx(objects_xml(R"(<object id="1" name="key"/><object id="2" name="key"/>)")));
    const Entity first = find_map_object(world, map, 1);
    const Entity second = find_map_object(world, map, 2);
    EXPECT_EQ(find_map_object(world, map, "key"), first);
    world.remove_component<Parent>(first);
    world.flush();
    EXPECT_EQ(find_map_object(world, map, "key"), second);
    world.get<MapObject>(second)->name = "used key";
    EXPECT_EQ(find_map_object(world, map, "used key"), second);
    EXPECT_FALSE(find_map_object(world, map, "key"));
}

} // namespace
