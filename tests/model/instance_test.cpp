#include "studio.hpp"

#include <keel/scene/scene.hpp>

#include <array>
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

    save_robot(R"(, {"name": "hat"})");
    ASSERT_TRUE(tick_until([&] { return find_node(world, root, "hat") != NULL_ENTITY; }));
    EXPECT_EQ(world.get<Parent>(feather)->entity, find_node(world, root, "hat"));
}

TEST_F(Instance, AClipThatAReloadTookAwayBeforeTheFirstInstanceIsOnlyLogged) {
    setup_assets(world, {.hot_reload = true});
    save_robot();
    const Handle<Model> robot = assets.load<Model>("robot.glb");
    const std::uint64_t version = assets.version(robot);
    GltfWriter file;
    file.accessor(1, std::vector<float>{0, 1, 2});
    file.save(folder / "robot.glb", R"("nodes": [{"name": "body"}])");
    ASSERT_TRUE(tick_until([&] { return assets.version(robot) != version; }));
    instance_of(robot, AnimationPlayer{"wave"});
    EXPECT_THAT(log_of([&] { run(2); }), mentions("robot.glb", "wave"));
}

TEST_F(Instance, ACopyGrowsItsOwnNodesHoweverItIsMade) {
    save_robot();
    const Entity original = instance_of(assets.load<Model>("robot.glb"));
    const ModelInstance copy = *world.get<ModelInstance>(original);
    const Handle<Model> other = assets.add("other", Model{{{"tail"}}});
    const std::array clones{world.spawn(copy), instance_of(other), instance_of(other), instance_of(other)};
    world.set(clones[1], copy);
    world.add_component(clones[2], copy);
    *world.get<ModelInstance>(clones[3]) = copy;
    for (const Entity clone : clones) world.add_component(clone, AnimationPlayer{"wave"});
    run(5);
    EXPECT_EQ(world.entity_count(), 15U);
    for (const Entity clone : clones) {
        const Entity hand = find_node(world, clone, "hand");
        ASSERT_TRUE(hand);
        EXPECT_EQ(world.get<PartOfModel>(hand)->instance, clone);
        EXPECT_GT(world.get<Transform3D>(hand)->position.x, 0);
        world.despawn(clone);
    }
    run(1);
    EXPECT_EQ(world.entity_count(), 3U);
    EXPECT_EQ(world.get<Transform3D>(find_node(world, original, "hand"))->position.x, 0);

    world.remove_component<ModelInstance>(original);
    world.add_component(original, copy);
    world.flush();
    EXPECT_TRUE(find_node(world, original, "hand"));
    world.despawn(original);
    world.flush();
    world.spawn(copy);
    world.flush();
    EXPECT_EQ(world.entity_count(), 3U);
}

TEST_F(Instance, AnOlderCopyOfItselfBringsItsModelBack) {
    const Entity root = instance_of(assets.add("man", Model{{{"body"}, {"hand"}}}));
    const ModelInstance man = *world.get<ModelInstance>(root);
    world.set(root, ModelInstance{assets.add("wolf", Model{{{"body"}, {"paw"}}})});
    run(1);
    world.set(root, man);
    run(1);
    EXPECT_TRUE(find_node(world, root, "hand"));
    EXPECT_EQ(world.entity_count(), 3U);
}

TEST_F(Instance, OneThatIsOverwrittenBeforeItsFlushOrASnapshotLeavesNoNodesBehind) {
    const Handle<Model> a = assets.add("a", Model{{{"a"}}});
    const Handle<Model> b = assets.add("b", Model{{{"b"}}});
    const Entity root = world.spawn(ModelInstance{a});
    world.add_component(root, ModelInstance{b});
    world.flush();
    run(1);
    EXPECT_EQ(children_of(world, root), std::vector{find_node(world, root, "b")});

    *world.get<ModelInstance>(root) = {a};
    const Snapshot saved = world.snapshot();
    run(1);
    const std::uint64_t hash = world.state_hash();
    EXPECT_EQ(children_of(world, root), std::vector{find_node(world, root, "a")});
    world.restore(saved);
    run(1);
    EXPECT_EQ(world.state_hash(), hash);
}

TEST_F(Instance, AskingAboutAPendingEntityIsAnError) {
    const Entity root = world.spawn(ModelInstance{assets.add("a", Model{{{"a"}}})}, MeshRenderer{});
    EXPECT_THAT(error_of([&] { find_node(world, root, "a"); }),
                mentions("find_node", to_string(root), "pending"));
    EXPECT_THAT(error_of([&] { merged_mesh(world, root); }), mentions("merged_mesh", "pending"));
    EXPECT_THAT(error_of([&] { posed_mesh(world, root); }), mentions("posed_mesh", "pending"));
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

TEST_F(Instance, NodesAreFoundByTheNamesThatTheyHaveNow) {
    const Entity root = instance_of(assets.add("cart", Model{{{"axle"}, {"wheel"}, {"wheel"}}}));
    const std::vector<Entity> nodes = world.get<ModelInstance>(root)->nodes;
    EXPECT_EQ(find_node(world, root, "wheel"), nodes[1]);
    world.get<Name>(nodes[1])->text = "spare";
    EXPECT_EQ(find_node(world, root, "spare"), nodes[1]);
    EXPECT_EQ(find_node(world, root, "wheel"), nodes[2]);
}

} // namespace
} // namespace studio
