#include "tilemap/map_folder.hpp"

#include <keel/core/random.hpp>
#include <keel/physics2d/physics2d.hpp>

namespace {

using namespace maps;

constexpr Tile ROCK{1};
constexpr Tile GRASS{2};
constexpr Tile LEDGE{3};
constexpr Tile SLOPE{4};
constexpr Tile SLAB{5};

class TileColliders : public MapFolder {
protected:
    TileColliders() {
        setup_tilemaps(world);
        Tileset tileset = Tileset::from_sheet({.columns = 5});
        tileset.at(ROCK.id).solid = true;
        tileset.at(LEDGE.id).solid = tileset.at(LEDGE.id).one_way = true;
        tileset.at(SLOPE.id).shapes = {{{{0, 0}, {16, 0}, {16, 16}}}};
        tileset.at(SLAB.id).shapes = {{{{0, 0}, {16, 0}, {16, 4}, {0, 4}}}};
        layer = world.spawn(Transform2D{}, TileLayer{assets.add("tiles", tileset)}, TileCollision{});
        world.flush();
    }

    TileGrid& tiles() { return world.get<TileLayer>(layer)->tiles; }
    std::size_t colliders_after_tick() {
        world.tick();
        return world.query<Collider2D>().count();
    }
    bool is_solid(Vec2 point) const { return !physics.overlap_point(point).empty(); }

    Physics2D& physics = setup_physics_2d(world);
    Entity layer;
};

TEST_F(TileColliders, ABlockOfTilesIsOneBoxThatFollowsEdits) {
    tiles().fill({0, 0}, {19, 9}, ROCK);
    tiles().fill({0, 10}, {19, 10}, GRASS);
    ASSERT_EQ(colliders_after_tick(), 1U);
    EXPECT_EQ(std::get<Box2>(world.query_one<Collider2D>()->shape).size, Vec2(320, 160));

    tiles().set({5, 5}, {});
    EXPECT_EQ(colliders_after_tick(), 4U);
    EXPECT_FALSE(is_solid({88, 88}));

    world.get<TileCollision>(layer)->every_tile = true;
    world.tick();
    EXPECT_TRUE(is_solid({8, 168}));

    world.remove_component<TileCollision>(layer);
    world.flush();
    EXPECT_EQ(colliders_after_tick(), 0U);
}

TEST_F(TileColliders, CollidersCoverExactlyTheSolidCellsOfEitherOrientation) {
    Random random;
    for (const auto orientation : {TileOrientation::Orthogonal, TileOrientation::Isometric}) {
        world.get<TileLayer>(layer)->orientation = orientation;
        for (IVec2 cell{-12}; cell.y < 12; ++cell.y) {
            for (cell.x = -12; cell.x < 12; ++cell.x)
                tiles().set(cell, random.uniform(0, 1) < 0.7F ? ROCK : GRASS);
        }
        EXPECT_LT(colliders_after_tick(), 200U);
        tiles().each([&](IVec2 cell, Tile tile) {
            EXPECT_EQ(physics.overlap_point(cell_center(world, layer, cell)).size(), tile == ROCK ? 1U : 0U);
        });
    }
}

TEST_F(TileColliders, AnEditLeavesTheOtherCollidersAloneAndAQuietTickCostsNoEdit) {
    tiles().fill({0, 0}, {9, 0}, ROCK);
    world.tick();
    const std::vector<Entity> floor = physics.overlap_point({8, 8});
    tiles().set({3, 5}, ROCK);
    EXPECT_EQ(colliders_after_tick(), 2U);
    EXPECT_EQ(physics.overlap_point({8, 8}), floor);
    const std::uint64_t edits = physics.stats().edits;
    world.tick();
    EXPECT_EQ(physics.stats().edits, edits);
}

TEST_F(TileColliders, ATilesOwnShapesFlipWithItAndRectanglesAmongThemMerge) {
    tiles().set({0, 0}, SLOPE);
    tiles().set({2, 0}, {.id = SLOPE.id, .flip_x = true});
    tiles().fill({0, 2}, {9, 2}, {.id = SLAB.id, .flip_y = true});
    EXPECT_EQ(colliders_after_tick(), 3U);
    EXPECT_TRUE(is_solid({13, 8}) && is_solid({35, 8}) && is_solid({80, 46}));
    EXPECT_FALSE(is_solid({3, 8}) || is_solid({45, 8}) || is_solid({80, 34}));
}

TEST_F(TileColliders, ABoxThenABallSlidesOverFiftyTilesWithoutAHop) {
    world.get<TileCollision>(layer)->surface = {.friction = 0, .elasticity = 0};
    tiles().fill({-25, -1}, {40, -1}, ROCK);
    for (const Shape2D& shape : {Shape2D{Box2{{12, 12}}}, Shape2D{Circle{6}}}) {
        const Entity body = world.spawn(Transform2D{{-320, 6}}, RigidBody2D{}, Collider2D{shape, 0, 0});
        for (int tick = 0; tick < 30; ++tick) world.tick();
        physics.set_velocity(body, {300, 0});
        for (int tick = 0; tick < 175; ++tick) {
            world.tick();
            ASSERT_NEAR(world.get<Transform2D>(body)->position.y, 6, 0.5);
            ASSERT_NEAR(world.get<RigidBody2D>(body)->velocity.y, 0, 1);
            ASSERT_NEAR(world.get<RigidBody2D>(body)->velocity.x, 300, 0.1);
        }
        EXPECT_GT(world.get<Transform2D>(body)->position.x, 33 * 16);
        world.despawn(body);
    }
}

TEST_F(TileColliders, ABodyJumpsThroughAOneWayTileAndLandsOnIt) {
    tiles().fill({-2, 2}, {2, 2}, LEDGE);
    const Entity body =
        world.spawn(Transform2D{{8, 0}}, RigidBody2D{.velocity = {0, 400}}, Collider2D{Circle{4}, 0.5F, 0});
    for (int tick = 0; tick < 120; ++tick) world.tick();
    EXPECT_NEAR(world.get<Transform2D>(body)->position.y, 52, 0.6);
}

TEST_F(TileColliders, ACharacterWalksFromRockOverFlippedLedgesAndTheEdgeOfAChunk) {
    tiles().fill({20, -1}, {24, -1}, ROCK);
    tiles().fill({25, -1}, {36, 1}, {.id = LEDGE.id, .flip_y = true});
    tiles().fill({37, -1}, {44, -1}, ROCK);
    const Entity hero = world.spawn(Transform2D{{340, 15}}, CharacterController2D{.velocity = {180, 0}},
                                    Collider2D{Capsule2{6, 28}});
    for (int tick = 0; tick < 100; ++tick) world.tick();
    EXPECT_LT(distance(world.get<Transform2D>(hero)->position, Vec2(640, 14)), 0.5F);
}

TEST_F(TileColliders, ACopyOfALayerHasCollidersOfItsOwn) {
    tiles().fill({0, 0}, {3, 0}, ROCK);
    world.tick();
    const Entity copy =
        world.spawn(Transform2D{{0, 100}}, *world.get<TileLayer>(layer), *world.get<TileCollision>(layer));
    world.flush();
    EXPECT_EQ(colliders_after_tick(), 2U);
    world.get<TileLayer>(copy)->tiles.set({0, 0}, {});
    world.tick();
    EXPECT_TRUE(is_solid({8, 8}) && is_solid({24, 108}) && !is_solid({8, 108}));
    world.despawn(copy);
    world.tick();
    EXPECT_EQ(colliders_after_tick(), 1U);
    EXPECT_TRUE(is_solid({8, 8}));
}

TEST_F(TileColliders, TiledsPropertiesAndCollisionEditorDecideWhatIsSolid) {
    const std::string tileset =
        R"(<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="sheet.png"/>
        <tile id="0">)" +
        flag_xml("solid") + R"(</tile>
        <tile id="1"><objectgroup><object x="0" y="0" width="8" height="2"/></objectgroup></tile></tileset>)";
    spawn(tmx(tileset + layer_xml("Mixed", "9,10,1,0")), {.position = {0, 0}});
    spawn(tmx(tileset + layer_xml("Decor", "9,10,1,0", flag_xml("solid", "false"))), {.position = {0, 100}});
    spawn(tmx(layer_xml("Water", "1,1,1,0", flag_xml("sensor"))), {.position = {0, 200}});
    EXPECT_EQ(colliders_after_tick(), 3U);
    EXPECT_TRUE(is_solid({4, 4}) && is_solid({12, 7}));
    EXPECT_FALSE(is_solid({12, 4}) || is_solid({20, 4}) || is_solid({4, 104}));
    EXPECT_TRUE(world.get<Collider2D>(physics.overlap_point({20, 204}).at(0))->sensor);
}

TEST_F(TileColliders, ObjectsThatAreSolidOrSensorsGetTheirShape) {
    const Entity map = spawn(tmx(objects_xml(flag_xml("solid") + R"(
        <object id="1" x="0" y="0" width="8" height="8"><ellipse/></object>
        <object id="2" x="16" y="32"><polygon points="0,0 16,0 16,-16"/></object>
        <object id="3" x="0" y="16"><polyline points="0,0 4,4 8,0"/></object>
        <object id="4" x="16" y="0" width="8" height="4">)" +
                                             flag_xml("sensor") + R"(</object>
        <object id="5" x="0" y="0" width="32" height="32">)" +
                                             flag_xml("solid", "false") + "</object>")));
    ASSERT_EQ(colliders_after_tick(), 4U);
    const auto collider = [&](int id) { return *world.get<Collider2D>(find_map_object(world, map, id)); };
    EXPECT_EQ(collider(1).shape, Shape2D{Circle{4}});
    EXPECT_TRUE(is_solid({30, 8}) && !is_solid({18, 8}));
    EXPECT_NEAR(physics.raycast_closest({2, 20}, {2, 0}).value().point.y, 14, 0.6);
    EXPECT_TRUE(collider(4).sensor);
    EXPECT_EQ(collider(4).shape, (Shape2D{Box2{{8, 4}}}));
}

TEST_F(TileColliders, ShapesThatAStrayClickLeavesDoNotStopTheGame) {
    const std::string strays = R"(<object x="1" y="1"/><object x="1" y="1" width="8"/>
        <object x="1" y="1" height="8"><ellipse/></object><object x="1" y="1"><point/></object>
        <object><polygon points="0,0 0,0 0,0"/></object><object><polygon points="0,0 4,0 8,0"/></object>
        <object><polygon points="0,0 8,8 8,0 0,8"/></object><object><polyline points="0,0 0,0"/></object>
        <object><polygon points="0,0 8,0 8,0 8,8 0,0"/></object><object x="2" width="0.0001" height="0.0001"/>)";
    spawn(
        tmx(R"(<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="sheet.png"/><tile id="0">)" +
            objects_xml(strays) + "</tile></tileset>" + layer_xml("Floor", "0,0,0,9") +
            objects_xml(flag_xml("solid") + strays)));
    world.tick();
    EXPECT_TRUE(is_solid({7, 30}) && is_solid({31, 6}));
}

TEST_F(TileColliders, AFlagTypedAsTextCountsAndAnyOtherValueGetsAWarning) {
    const auto text = [](const std::string& name, const std::string& value) {
        return R"(<properties><property name=")" + name + R"(" value=")" + value + "\"/></properties>";
    };
    const std::string log = log_of([&] {
        spawn(tmx(layer_xml("Floor", "1,1,1,1", text("solid", "True")) +
                  layer_xml("Alarm", "1,1,1,1", text("sensor", "motion"))));
    });
    EXPECT_EQ(colliders_after_tick(), 1U);
    EXPECT_THAT(log, mentions("\"sensor\"", "bool"));
}

} // namespace
