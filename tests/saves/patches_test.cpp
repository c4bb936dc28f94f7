// A game is saved, its files are changed as by a patch, and a new run loads the save.
#include "player.hpp"

namespace saving {
namespace {

struct Chest {
    int gold = 0;
    bool is_open = false;
};
KEEL_REFLECT(Chest, gold, is_open)

class Patches : public Player {
protected:
    Patches() { save_png({16, 8, std::vector<Pixel>(128, {9, 9, 9, 255})}, assets / "tiles.png"); }

    void write_map(IVec2 size, const std::string& cells, const std::string& objects = "",
                   const std::string& more = "") const {
        const std::string sides =
            "width=\"" + std::to_string(size.x) + "\" height=\"" + std::to_string(size.y) + '"';
        write_file(assets / "cave.tmx",
                   "<map " + sides +
                       R"( tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"
            tilecount="2" columns="2"><image source="tiles.png" width="16" height="8"/><tile id="0"><properties>
            <property name="solid" type="bool" value="true"/></properties></tile></tileset>)" +
                       more + R"(<layer name="Walls" )" + sides + R"(><data encoding="csv">)" + cells +
                       R"(</data></layer><objectgroup name="Things">)" + objects + "</objectgroup></map>");
    }
    static std::string object(int id, const std::string& kind, int x, int gold = 0) {
        return "<object id=\"" + std::to_string(id) + "\" type=\"" + kind + "\" x=\"" + std::to_string(x) +
               R"(" y="0"><properties><property name="gold" type="int" value=")" + std::to_string(gold) +
               "\"/></properties><point/></object>";
    }

    /// It loads no map by itself.
    void start_with_maps() {
        handled.clear();
        start([this](World& game) {
            setup_physics_2d(game);
            setup_tilemaps(game);
            on_map_object(game, "Chest", [this](World& level, Entity entity, const MapObject& chest) {
                handled.push_back(chest.id);
                level.add_component(entity, chest.properties.as<Chest>());
            });
        });
    }
    Entity thing(int id) { return find_map_object(world(), map, id); }
    float x_of(Entity entity) { return world().get<Transform2D>(entity)->position.x; }
    TileGrid& walls() { return world().get<TileLayer>(find_map_layer(world(), map, "Walls"))->tiles; }
    bool is_solid(int x) {
        const auto middle = static_cast<float>(8 * x + 4);
        return world().resource<Physics2D>().raycast_closest({middle, 20}, {middle, 4}).has_value();
    }

    std::vector<Entity> spawn_prefab(const std::string& name, Entity parent = {}) {
        Assets& files = app->assets();
        return spawn_scene(world(), *files.get(files.load<Scene>(name)), {.parent = parent});
    }
    void write_model(const std::string& nodes) const {
        write_file(assets / "door.gltf",
                   R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + "]}");
    }

    Entity map;
    std::vector<int> handled;
};

TEST_F(Patches, WhatThePlayerDidToAMapStaysAndWhatThePatchDidArrives) {
    write_map({4, 1}, "1,1,0,2",
              object(1, "Coin", 1) + object(2, "Crate", 2) + object(3, "Chest", 3, 5) + object(4, "Coin", 4) +
                  object(5, "Chest", 5, 5) + object(6, "Coin", 6) + object(8, "Coin", 8));
    start_with_maps();
    map = load_tilemap(world(), "cave.tmx");
    world().despawn(thing(1));
    world().get<Transform2D>(thing(2))->position.x = 50;
    world().get<Chest>(thing(3))->is_open = true;
    world().get<Transform2D>(thing(5))->position.x = 55;
    const Entity glow = world().spawn(Parent{thing(5)});
    walls().set({0, 0}, {});
    const Entity chest = thing(3);
    play();
    save();

    // With a new layer, which changes the sprite layer of all else.
    write_map({4, 1}, "1,1,1,2",
              object(1, "Coin", 11) + object(2, "Crate", 12) + object(3, "Chest", 13, 5) +
                  object(4, "Coin", 14) + object(5, "Chest", 5, 50) + object(7, "Chest", 17, 9) +
                  object(8, "Chest", 8, 1),
              R"(<objectgroup name="Behind"/>)");
    for (int run = 0; run < 2; ++run) {
        start_with_maps();
        EXPECT_EQ(log_of([&] { load(); }), "");
        play(2);
        EXPECT_EQ(thing(1), NULL_ENTITY);
        EXPECT_EQ(x_of(thing(2)), 50);
        EXPECT_EQ(thing(3), chest);
        EXPECT_EQ(x_of(chest), 13);
        EXPECT_TRUE(world().get<Chest>(chest)->is_open);
        EXPECT_EQ(x_of(thing(4)), 14);
        EXPECT_EQ(world().get<Chest>(thing(5))->gold, 50);
        EXPECT_EQ(x_of(thing(5)), 55);
        EXPECT_FALSE(world().is_alive(glow));
        EXPECT_EQ(thing(6), NULL_ENTITY);
        EXPECT_EQ(world().get<Chest>(thing(7))->gold, 9);
        EXPECT_EQ(world().get<Chest>(thing(8))->gold, 1);
        EXPECT_EQ(world().query<MapObject>().count(), 6U);
        EXPECT_TRUE(find_map_layer(world(), map, "Behind"));
        EXPECT_EQ(handled, run == 0 ? std::vector({5, 7, 8}) : std::vector<int>());
        EXPECT_EQ(std::vector({is_solid(0), is_solid(1), is_solid(2), is_solid(3)}),
                  std::vector({false, true, true, false}));
        save();
    }
}

TEST_F(Patches, AMapThatIsGoneIsNamedAndNothingIsLoaded) {
    write_map({1, 1}, "1");
    start_with_maps();
    load_tilemap(world(), "cave.tmx");
    save();
    std::filesystem::remove(assets / "cave.tmx");
    start_with_maps();
    EXPECT_THAT(refusal(SaveProblem::Unfit), mentions("cave.tmx"));
}

TEST_F(Patches, AMapThatTheGameRemovedDoesNotComeBack) {
    write_map({1, 1}, "1");
    start_with_maps();
    map = load_tilemap(world(), "cave.tmx");
    world().remove_component<Tilemap>(map);
    play();
    save();
    write_map({1, 1}, "1", object(1, "Chest", 1));
    start_with_maps();
    load();
    EXPECT_EQ(world().entity_count(), 1U);
}

TEST_F(Patches, ALargeMapTakesLittleRoomAndLoadsExactlyAlsoJustAfterAnEdit) {
    Random dice{1};
    std::string cells;
    std::string objects;
    for (int cell = 0; cell < 1024 * 1024; ++cell)
        cells += dice.integer(0, 50) == 0 ? "1," : dice.integer(0, 2) == 0 ? "0," : "2,";
    for (int id = 1; id <= 200; ++id) objects += object(id, "Chest", dice.integer(0, 8000), 5);
    cells.pop_back();
    write_map({1024, 1024}, cells, objects);
    start_with_maps();
    map = load_tilemap(world(), "cave.tmx");
    ASSERT_GT(world().query<SolidTiles>().count(), 10'000U);
    save();
    saves->finish_saving();
    EXPECT_LT(std::filesystem::file_size(files().back()), 10'000U);

    walls().fill({3, 3}, {9, 9}, {1});
    play();
    walls().fill({5, 5}, {40, 6}, {});
    save();
    const std::uint64_t saved = world().state_hash();
    play();
    const std::uint64_t next = world().state_hash();
    start_with_maps();
    load();
    EXPECT_EQ(world().state_hash(), saved);
    play();
    EXPECT_EQ(world().state_hash(), next);
}

TEST_F(Patches, EachInstanceOfAPrefabKeepsItsOwnChangesAndGetsTheRest) {
    write_file(assets / "lid.json",
               R"({"version": 2, "entities": [{"id": 1, "components": {"keel::Name": {"text": "oak"}}}]})");
    const auto write_chest = [this](const std::string& entities) {
        write_file(assets / "chest.json", R"({"version": 3, "entities": [)" + entities + "]}");
    };
    write_chest(
        R"({"id": 1, "components": {"Chest": {"gold": 5}, "keel::Timer": {}, "keel::Transform2D": {}}},
                   {"id": 2, "components": {"keel::Parent": {"entity": 1}}},
                   {"id": 3, "prefab": "lid.json"})");
    const auto with_chests = [](World& game) {
        setup_animation(game);
        game.register_component<Name>();
    };
    start(with_chests);
    world().register_component<Chest>();
    const Entity room = world().spawn();
    const std::vector<Entity> plain = spawn_prefab("chest.json", room);
    const std::vector<Entity> used = spawn_prefab("chest.json");
    const std::vector<Entity> gone = spawn_prefab("chest.json");
    world().flush();
    *world().get<Chest>(used[0]) = {0, true};
    world().remove_component<Transform2D>(used[0]);
    world().despawn(used[2]);
    for (const Entity entity : gone) world().despawn(entity);
    save();

    write_file(assets / "lid.json",
               R"({"version": 2, "entities": [{"id": 1, "components": {"keel::Name": {"text": "elm"}}}]})");
    write_chest(R"({"id": 4, "components": {"saving::Purse": {"coins": 2}}}, {"id": 3, "prefab": "lid.json"},
                   {"id": 1, "components": {"Chest": {"gold": 6}, "keel::Name": {}, "keel::Transform2D": {"rotation": 1}}})");
    start(with_chests);
    world().register_component<Purse>();
    EXPECT_EQ(log_of([&] { load(); }), "");
    EXPECT_EQ(world().get<Chest>(plain[0])->gold, 6);
    EXPECT_EQ(world().get<Transform2D>(plain[0])->rotation, 1);
    EXPECT_EQ(world().get<Name>(plain[2])->text, "elm");
    EXPECT_EQ(world().get<Chest>(used[0])->gold, 0);
    EXPECT_FALSE(world().has_component<Transform2D>(used[0]));
    EXPECT_TRUE(world().has_component<Name>(used[0]));
    EXPECT_FALSE(world().is_alive(used[2]) || world().is_alive(plain[1]));
    EXPECT_EQ(world().query<Timer>().count(), 0U);
    EXPECT_EQ(world().query<Purse>().count(), 2U);
    EXPECT_EQ(children_of(world(), room).size(), 3U);
}

TEST_F(Patches, ALevelThatWasLoadedByARelativePathFollowsItsFile) {
    const auto write_level = [this](int gold) {
        write_file(assets / "level.json",
                   R"({"version": 2, "entities": [{"components": {"Chest": {"gold": )" +
                       std::to_string(gold) + "}}}]}");
    };
    write_level(1);
    start([](World& game) { game.register_component<Chest>(); });
    const Entity of_game = load_scene(world(), "level.json").at(0);
    const Entity of_user = load_scene(world(), assets / "level.json").at(0);
    save();
    write_level(2);
    start();
    load();
    EXPECT_EQ(world().get<Chest>(of_game)->gold, 2);
    EXPECT_EQ(world().get<Chest>(of_user)->gold, 1);
}

TEST_F(Patches, EntitiesWithNoIdsAreKnownByTheirTextAndADetachedLevelGainsNothing) {
    const auto write_level = [this](const std::vector<int>& golds) {
        std::string text = R"({"version": 2, "entities": [)";
        for (const int gold : golds)
            text += R"({"components": {"Chest": {"gold": )" + std::to_string(gold) + "}}},";
        write_file(assets / "level.json", text + "]}");
    };
    const auto golds_after_loading = [this](const std::string& slot) {
        start();
        load(slot);
        std::vector<int> golds;
        for (const auto [chest] : world().query<const Chest>())
            golds.push_back(chest.is_open ? -chest.gold : chest.gold);
        std::ranges::sort(golds);
        return golds;
    };
    write_level({1, 2, 3, 4});
    start([](World& game) { game.register_component<Chest>(); });
    const std::vector<Entity> chests = load_scene(world(), "level.json");
    world().despawn(chests[1]);
    for (const Entity chest : {chests[2], chests[3]}) world().get<Chest>(chest)->is_open = true;
    save();
    detach_scene(world(), chests[0]);
    save("detached");
    write_level({2, 3, 9, 40, 8});
    EXPECT_EQ(golds_after_loading("slot"), std::vector({-40, -3, 8, 9}));
    EXPECT_EQ(golds_after_loading("detached"), std::vector({-4, -3, 1}));
}

TEST_F(Patches, ASpawnThatWasRolledBackIsNoInstance) {
    write_file(assets / "chest.json",
               R"({"version": 2, "entities": [{"components": {"Chest": {"gold": 1}}}]})");
    start([](World& game) { game.register_component<Chest>(); });
    const Snapshot empty = world().snapshot();
    spawn_prefab("chest.json");
    world().restore(empty);
    const Entity own = world().spawn(Chest{1});
    save();
    std::filesystem::remove(assets / "chest.json");
    start();
    load();
    EXPECT_EQ(world().get<Chest>(own)->gold, 1);
}

TEST_F(Patches, AModelKeepsItsPosedNodesAndWhatWasAttached) {
    write_model(
        R"({"name": "frame", "children": [1, 2, 3]}, {"name": "door"}, {"name": "hook"}, {"name": "sign"})");
    start(setup_models);
    const Entity house = world().spawn(Transform3D{}, ModelInstance{app->assets().load<Model>("door.gltf")});
    world().flush();
    const auto node = [&](const char* name) { return find_node(world(), house, name); };
    world().get<Transform3D>(node("door"))->scale.x = 3;
    const Entity coat = world().spawn(Parent{node("hook")});
    world().despawn(node("sign"));
    save();
    const std::uint64_t saved = world().state_hash();
    start(setup_models);
    load();
    EXPECT_EQ(world().state_hash(), saved);

    write_model(R"({"name": "frame", "children": [1, 2, 3]}, {"name": "bell"}, {"name": "sign"},
                   {"name": "door", "translation": [0, 2, 0]})");
    start(setup_models);
    load();
    play(2);
    EXPECT_EQ(*world().get<Transform3D>(node("door")),
              (Transform3D{.position = {0, 2, 0}, .scale = {3, 1, 1}}));
    EXPECT_EQ(world().get<Parent>(node("bell"))->entity, node("frame"));
    EXPECT_FALSE(node("hook") || node("sign"));
    EXPECT_EQ(world().get<Parent>(coat)->entity, house);
}

} // namespace
} // namespace saving
