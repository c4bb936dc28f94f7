#include "studio.hpp"

#include <keel/scene/scene.hpp>

#include <thread>

namespace studio {
namespace {

class Instance : public Studio {
public:
    /// A body with a hand, which is animated, and with the nodes given.
    void save_robot(std::string_view more_nodes = "") {
        GltfWriter file;
        file.accessor(3, std::vector<float>{0, 0, 0, 2, 0, 0, 0, 1, 0});
        file.accessor(1, std::vector<float>{0, 1, 2});
        file.save(folder / "robot.glb", fmt::format(R"("nodes": [{{"name": "body", "children": [1]}},
            {{"name": "hand", "mesh": 0}}{}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "animations": [{{"name": "wave", "samplers": [{{"input": 1, "output": 0}}],
                "channels": [{{"sampler": 0, "target": {{"node": 1, "path": "translation"}}}}]}}])",
                                                    more_nodes));
    }

    template <class Condition>
    bool tick_until(Condition is_done) {
        for (int tries = 0; tries < 2000 && !is_done(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            world.tick();
        }
        return is_done();
    }
};

TEST_F(Instance, ItsNodesComeAndGoWithTheComponent) {
    save_robot();
    const Handle<Model> robot = assets.load<Model>("robot.glb");
    const Entity root = instance_of(robot);
    EXPECT_EQ(world.entity_count(), 3U);
    world.remove_component<ModelInstance>(root);
    world.flush();
    EXPECT_EQ(world.entity_count(), 1U);
    world.despawn(instance_of(robot));
    world.flush();
    EXPECT_EQ(world.entity_count(), 1U);
}

TEST_F(Instance, ANodesMergedMeshHasItsDescendantsInItsOwnSpace) {
    save_robot();
    const Entity root = instance_of(assets.load<Model>("robot.glb"));
    const Entity body = find_node(world, root, "body");
    const Entity hand = find_node(world, root, "hand");
    world.set(body, Transform3D{.position = {50, 0, 0}, .scale = {3, 3, 3}});
    world.set(hand, Transform3D{.position = {0, 10, 0}, .scale = {2, 2, 2}});
    const Entity ring = world.spawn(MeshRenderer{}, Parent{hand});
    const Entity empty = world.spawn(Transform3D{});
    world.flush();

    const Mesh whole = merged_mesh(world, body);
    EXPECT_EQ(whole.triangle_count(), 1U + 12U);
    EXPECT_THAT(whole.bounds().low, is_near({-1, 9, -1}));
    EXPECT_THAT(whole.bounds().high, is_near({4, 12, 1}));
    EXPECT_THAT(merged_mesh(world, ring).bounds().size(), is_near({1, 1, 1}));
    EXPECT_EQ(merged_mesh(world, empty).triangle_count(), 0U);
}

TEST_F(Instance, AModelLoadedInTheBackgroundGrowsWhenItArrives) {
    save_robot();
    const Entity root = instance_of(assets.load_async<Model>("robot.glb"), AnimationPlayer{"wave"});
    EXPECT_EQ(world.entity_count(), 1U);
    assets.finish_loading();
    run(30);
    EXPECT_THAT(world.get<Transform3D>(find_node(world, root, "hand"))->position, is_near({1, 0, 0}));
}

TEST_F(Instance, ABrokenFileIsAPlaceholderUntilItIsFixedAndReloadsKeepAttachments) {
    setup_assets(world, {.hot_reload = true});
    Entity root;
    EXPECT_THAT(log_of([&] { root = instance_of(assets.load<Model>("robot.glb"), AnimationPlayer{"wave"}); }),
                mentions("robot.glb"));
    EXPECT_EQ(world.query<MeshRenderer>().count(), 1U);

    save_robot(R"(, {"name": "hat"})");
    ASSERT_TRUE(tick_until([&] { return find_node(world, root, "hat") != NULL_ENTITY; }));
    const Entity hand = find_node(world, root, "hand");
    const Entity sword = world.spawn(Transform3D{}, Parent{hand});
    const Entity feather = world.spawn(Transform3D{}, Parent{find_node(world, root, "hat")});

    save_robot(R"(, {"name": "tail"})");
    ASSERT_TRUE(tick_until([&] { return find_node(world, root, "tail") != NULL_ENTITY; }));
    EXPECT_EQ(find_node(world, root, "hand"), hand);
    EXPECT_EQ(world.get<Parent>(sword)->entity, hand);
    EXPECT_EQ(world.get<Parent>(feather)->entity, root);
    EXPECT_EQ(world.entity_count(), 6U);
}

TEST_F(Instance, AnotherModelReplacesTheOldNodesHoweverItIsWritten) {
    const Entity root = instance_of(assets.add("a", Model{{{"a"}, {"a2"}}}));
    world.get<ModelInstance>(root)->model = assets.add("b", Model{{{"b"}}});
    run(1);
    EXPECT_EQ(children_of(world, root), std::vector{find_node(world, root, "b")});
    world.set(root, ModelInstance{assets.add("c", Model{{{"c"}}})});
    run(1);
    EXPECT_EQ(children_of(world, root), std::vector{find_node(world, root, "c")});
    world.set(root, ModelInstance{});
    run(1);
    EXPECT_EQ(world.entity_count(), 1U);
}

TEST_F(Instance, ASceneSavedInTheMiddleOfACrossfadePlaysOnAlikeOnOtherThreads) {
    save_robot();
    const Entity root = instance_of(assets.load<Model>("robot.glb"), AnimationPlayer{"wave"});
    world.get<MeshRenderer>(find_node(world, root, "hand"))->color = {1, 0, 0};
    run(20);
    world.get<AnimationPlayer>(root)->play("", 1);
    run(5);
    EXPECT_TRUE(save_scene(world, folder / "scene.json").left_out.empty());

    World other;
    other.set_threads(3);
    setup_assets(other, {.folder = folder.path()});
    setup_models(other);
    load_scene(other, folder / "scene.json");
    const std::uint64_t saved = world.state_hash();
    for (int tick = 0; tick < 10; ++tick) {
        ASSERT_EQ(other.state_hash(), world.state_hash()) << tick;
        world.tick();
        other.tick();
    }
    EXPECT_NE(world.state_hash(), saved);
}

TEST_F(Instance, PythonKeelsMeshRenderersAreImported) {
    write_file(folder / "ship.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3");
    write_file(folder / "gold.json", R"({"metallic": 1})");
    write_file(folder / "old.json", R"({"version": 1, "entities": [{"id": 1, "components":
        {"MeshRenderer": {"mesh_id": 0, "material_id": 1, "cast_shadows": false}}}]})");
    const Entity ship =
        load_scene(world, folder / "old.json",
                   {.python_assets = {.meshes = {{0, "ship.obj"}}, .materials = {{1, "gold.json"}}}})
            .at(0);
    const MeshRenderer& renderer = *world.get<MeshRenderer>(ship);
    EXPECT_EQ(assets.get(renderer.mesh)->triangle_count(), 1U);
    EXPECT_EQ(assets.get(renderer.material)->metallic, 1);
    EXPECT_FALSE(renderer.cast_shadows);
}

} // namespace
} // namespace studio
