#include "fixture.hpp"

#include <keel/assets/files.hpp>
#include <keel/transform/hierarchy.hpp>

#include <chrono>

namespace {

using keel::Entity;
using support::mentions;

class Prefabs : public SceneFiles {
protected:
    Prefabs() {
        world.register_component<Health>();
        world.register_component<Follows>();
        write_tank(20);
    }

    void write(const std::string& name, const std::string& entities) const {
        keel::write_file_atomically(folder / name, R"({"version": 3, "entities": [)" + entities + "]}");
    }
    /// A hull with a turret, and a hatch with a hinge.
    void write_tank(int armour, const std::string& more = "") const {
        write("tank.json", R"({"id": 1, "components": {"Health": {"points": 50, "regeneration": 2}}},
            {"id": 2, "components": {"keel::Parent": {"entity": 1}, "Health": {"points": )" +
                               std::to_string(armour) + R"(},
                                     "Follows": {"leader": 1}}},
            {"id": 3, "components": {"keel::Parent": {"entity": 1}}}, {"id": 5, "components": {"keel::Parent": {"entity": 3}}})" +
                               more);
    }
    std::vector<Entity> spawn(const std::string& name) {
        std::vector<Entity> entities =
            keel::spawn_scene(world, *assets.get(assets.load_or_throw<keel::Scene>(name)));
        world.flush();
        return entities;
    }
    void tick_until(const std::function<bool()>& is_done) {
        const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(20);
        while (!is_done() && std::chrono::steady_clock::now() < end) world.tick();
        ASSERT_TRUE(is_done());
    }
    int points(Entity entity) { return world.get<Health>(entity)->points; }

    keel::Assets& assets = keel::setup_assets(world, {.folder = folder.path(), .hot_reload = true});
};

TEST_F(Prefabs, TheStoredSceneOfVersion3OverridesItsPrefabAndIsSavedAsItWas) {
    const std::string stored = support::read_file(KEEL_SOURCE_DIR "/tests/scene/version3.json");
    file_of(stored);
    const std::vector<Entity> loaded = keel::load_scene(world, "level.json");
    ASSERT_EQ(loaded.size(), 3U);
    EXPECT_EQ(*world.get<Health>(loaded[0]), (Health{5, 2}));
    EXPECT_EQ(keel::children_of(world, loaded[0]), std::vector{loaded[2]});
    EXPECT_FALSE(world.has_component<Health>(loaded[2]));
    EXPECT_EQ(world.get<Follows>(loaded[2])->leader, loaded[1]);
    EXPECT_EQ(world.get<Follows>(loaded[1])->leader, loaded[2]);

    keel::save_scene(world, folder / "level.json");
    std::string expected = stored;
    expected.replace(expected.find(R"("3": null)"), 9, "\"3\": null,\n        \"5\": null");
    EXPECT_EQ(support::read_file(folder / "level.json"), expected);
}

TEST_F(Prefabs, TheyNestAndEachLevelOverridesThoseWithin) {
    write(
        "squad.json",
        R"({"id": 1, "prefab": "tank.json", "overrides": {"2": {"Health": {"points": 1, "regeneration": 3}}}},
                           {"id": 2, "prefab": "tank.json"})");
    write("army.json",
          R"({"id": 1, "prefab": "squad.json", "overrides": {"1/2": {"Health": {"points": 7}}}})");
    const std::vector<Entity> army = spawn("army.json");
    ASSERT_EQ(army.size(), 9U);
    // The squad has two roots, so its entity is their parent.
    const std::vector<Entity> tanks = keel::children_of(world, army[0]);
    ASSERT_EQ(tanks.size(), 2U);
    const auto turret_of = [&](Entity tank) { return keel::children_of(world, tank).at(0); };
    EXPECT_EQ(*world.get<Health>(turret_of(tanks[0])), (Health{7, 3}));
    EXPECT_EQ(points(turret_of(tanks[1])), 20);
    for (const Entity tank : tanks) EXPECT_EQ(world.get<Follows>(turret_of(tank))->leader, tank);
}

TEST_F(Prefabs, ACycleAndEveryOtherFaultIsNamedAndSpawnsNothing) {
    write("a.json", R"({"prefab": "b.json"})");
    write("b.json", R"({"prefab": "tank.json"}, {"prefab": "a.json"})");
    EXPECT_THAT(support::error_of([&] { spawn("a.json"); }),
                mentions("b.json:1:", "a.json holds b.json holds a.json"));
    EXPECT_THAT(support::error_of([&] { keel::load_scene(world, "b.json"); }),
                mentions("b.json holds a.json holds b.json"));

    for (int level = 0; level < 40; ++level) {
        const std::string inner = R"({"prefab": "deep)" + std::to_string(level + 1) + R"(.json"})";
        std::string twice = R"({"prefab": "wide)" + std::to_string(level + 1) + R"(.json"})";
        twice += "," + twice;
        write("deep" + std::to_string(level) + ".json", inner);
        write("wide" + std::to_string(level) + ".json", level < 25 ? twice : "");
    }
    const std::vector<std::array<std::string, 2>> faults{
        {R"({"prefab": "nowhere.json"})", "nowhere.json"},
        {R"({"prefab": "deep0.json"})", "more than 32 deep"},
        {R"({"prefab": "wide0.json"})", "more than 1048576 entities"},
        {R"({"components": {}, "overrides": {}})", "only an entity with a \"prefab\""},
        {R"({"prefab": "tank.json", "overrides": {"1": null}})", "the prefab's root"},
        {R"({"prefab": "tank.json", "overrides": {"2": {"Health": {"points": "x"}}}})",
         "overrides.2.Health.points"},
    };
    for (const auto& [entity, cause] : faults) {
        write("level.json", entity);
        EXPECT_THAT(support::error_of([&] { keel::load_scene(world, "level.json"); }), mentions(cause));
    }
    world.flush();
    EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(Prefabs, AnOverrideOfAnEntityThatIsGoneOnlyWarns) {
    write("level.json", R"({"prefab": "tank.json", "overrides": {"77": null}})");
    EXPECT_THAT(support::log_of([&] { spawn("level.json"); }), mentions("tank.json has no entity 77"));
    EXPECT_EQ(world.entity_count(), 4U);
}

TEST_F(Prefabs, SpawnedOnesAreSavedWholeUnlessTheyAreToBeLinked) {
    const std::vector<Entity> tank = spawn("tank.json");
    world.get<Health>(tank[1])->points = 3;
    EXPECT_THAT(text_of(world), testing::AllOf(mentions("\"version\": 2"), testing::Not(mentions("prefab"))));
    EXPECT_THAT(text_of(world, {.link_prefabs = true}),
                testing::AllOf(mentions(R"("prefab": "tank.json")", R"("Health": {"points": 3})"),
                               testing::Not(mentions("50"))));
    EXPECT_EQ(points(keel::load_scene(world, saved).at(1)), 3);
}

TEST_F(Prefabs, AChildThatWasMovedOutOutlastsItsOldParent) {
    const std::vector<Entity> tank = spawn("tank.json");
    world.set(tank[3], keel::Parent{tank[1]});
    world.despawn(tank[2]);
    world.flush();
    text_of(world, {.link_prefabs = true});
    const std::vector<Entity> loaded = keel::load_scene(world, saved);
    ASSERT_EQ(loaded.size(), 3U);
    EXPECT_EQ(keel::children_of(world, loaded[1]), std::vector{loaded[2]});
}

TEST_F(Prefabs, ALevelNeverGivesAnIdOutTwice) {
    world.despawn(keel::load_scene(world, "tank.json").back());
    world.flush();
    keel::save_scene(world, folder / "tank.json");
    world.spawn(Follows{});
    world.flush();
    keel::save_scene(world, folder / "tank.json");
    EXPECT_THAT(support::read_file(folder / "tank.json"), mentions(R"("id": 6)"));
}

// A page has no files to watch.
#ifndef __EMSCRIPTEN__
TEST_F(Prefabs, SavingTheFileUpdatesLiveInstancesButNotWhatTheyChanged) {
    write("level.json", R"({"prefab": "tank.json", "overrides": {"2": {"Health": {"regeneration": 9}}}})");
    const std::vector<Entity> plain = spawn("tank.json");
    const std::vector<Entity> hurt = spawn("tank.json");
    const std::vector<Entity> nested = keel::load_scene(world, folder / "level.json");
    world.get<Health>(hurt[1])->points = 1;
    world.despawn(hurt[2]);

    write_tank(30, R"(, {"id": 6, "components": {"keel::Parent": {"entity": 3}}})");
    tick_until([&] { return points(plain[1]) == 30; });
    EXPECT_EQ(points(hurt[1]), 1);
    EXPECT_EQ(*world.get<Health>(nested[1]), (Health{30, 9}));
    EXPECT_EQ(keel::children_of(world, plain[2]).size(), 2U);
    EXPECT_EQ(world.entity_count(), 12U);

    const std::string log = support::log_of([&] {
        write("tank.json", R"({"prefab": "tank.json"})");
        tick_until([&] { return !assets.error(assets.load<keel::Scene>("tank.json")).empty(); });
    });
    EXPECT_THAT(log, mentions("tank.json holds tank.json"));
    write("tank.json", R"({"id": 1, "components": {"Follows": {}}})");
    tick_until([&] { return world.entity_count() == 3; });
    EXPECT_TRUE(world.has_component<Follows>(hurt[0]) && !world.has_component<Health>(hurt[0]));
}

TEST_F(Prefabs, AnInstanceThatIsSavedOverItsPrefabKeepsTheIdsAndGainsNoTwins) {
    const std::vector<Entity> edited = spawn("tank.json");
    const std::vector<Entity> other = spawn("tank.json");
    world.despawn(edited[1]);
    world.spawn(keel::Parent{edited[0]}, Health{8});
    world.flush();
    keel::save_scene(world, folder / "tank.json", {.entities = std::vector{edited[0]}});
    tick_until([&] { return !world.is_alive(other[1]); });
    EXPECT_TRUE(world.is_alive(other[2]) && world.is_alive(other[3]));
    EXPECT_EQ(world.entity_count(), 8U);
    EXPECT_EQ(world.query<Health>().count(), 4U);
}
#endif

} // namespace
