#include "set.hpp"

#include <keel/core/random.hpp>
#include <keel/scene/scene.hpp>

namespace set {
namespace {

class Meshes : public Set {
public:
    /// A square whose top edge follows a bone. "reach" takes the bone 10 along x in a second, and its one
    /// morph target lowers the bottom edge by 1.
    Handle<Model> puppet() {
        Mesh mesh = square();
        mesh.joints = {{}, {}, {{1}}, {{1}}};
        mesh.morph_targets = {{{{0, -1, 0}, {0, -1, 0}, {}, {}}}};
        using enum ModelChannel::Property;
        return add(Model{
            .nodes = {{"hip"}, {"bone", 0}, {"skin", {}, {}, add(mesh), add(UNLIT), 0, {0}}},
            .skins = {{{{0}, {1}}}},
            .clips = {{"reach",
                       {{.node = 1, .times = {0, 1}, .values = {0, 0, 0, 10, 0, 0}},
                        {.node = 2, .property = MorphWeights, .times = {0, 0.2F}, .values = {0, 1}}}}},
        });
    }
};

TEST_F(Meshes, ThoseThatShareAMeshAndAMaterialTakeOneCallAPass) {
    shine_from({0, 1, 1});
    const std::array materials{add(UNLIT), add(Material{.color = {0, 1, 0}, .unlit = true})};
    for (std::size_t i = 0; i < 1024; ++i) {
        const Vec2 place = (Vec2(i % 32, i / 32) + 0.5F) / 8.0F - 2.0F;
        world.spawn(Transform3D{.position = {place, 0}, .scale = Vec3(0.125F)},
                    MeshRenderer{.material = materials[i % 2], .color = {1, 1, 0}});
        world.spawn(Transform3D{.position = {place + 500.0F, 0}}, MeshRenderer{.material = materials[i % 2]});
    }
    world.spawn(Transform3D{}, MeshRenderer{.visible = false});
    draw();
    for (int i = 0; i < 64 * 64; ++i)
        ASSERT_THAT(picture.at(i % 64, i / 64), has_light({1 - i / 2 % 2, 1, 0})) << i;
    const RenderStats3D& stats = renderer.stats();
    EXPECT_EQ(stats.draw_calls, 2U);
    EXPECT_THAT(stats.shadow_draw_calls, testing::AllOf(testing::Ge(2U), testing::Le(8U)));
    EXPECT_EQ(stats.drawn, 1024U);
    EXPECT_EQ(stats.culled, 1024U);
    EXPECT_EQ(stats.triangles, 1024U * 12);
}

TEST_F(Meshes, ACrowdLooksTheSameOnAnyNumberOfThreads) {
    shine_from({0, 1, 1});
    const std::array meshes{add(square(0.1F)), add(square(0.2F))};
    const std::array materials{add(UNLIT), add(MATTE), add(Material{.color = {0, 1, 0}, .unlit = true})};
    const Entity parent = world.spawn(Transform3D{.position = {0.5F, 0, 0}});
    Random random;
    for (std::size_t i = 0; i < 34'000; ++i) {
        // Most are out of sight, and over half have a parent.
        const Vec3 place{random.uniform(-2, 2) + (i % 13 == 0 ? 0.0F : 500.0F), random.uniform(-2, 2),
                         random.uniform(-1, 1)};
        const Entity entity = world.spawn(
            Transform3D{.position = place, .scale = {i % 7 == 0 ? -1 : 1, 1, 1}},
            MeshRenderer{
                meshes.at(i % 2), materials.at(i % 3), {random.uniform(0, 1), 1, 1, i % 11 == 0 ? 0.6F : 1}});
        if (i % 5 < 3) world.add_component(entity, Parent{parent});
    }
    app.system(Phase::Update, [](Query<Transform3D, With<MeshRenderer>> all) {
        all.each([](Transform3D& transform) { transform.position.y += 0.25F; });
    });
    world.set_threads(4);
    const Image on_four = draw(1.5 / 60);
    const RenderStats3D stats = renderer.stats();
    EXPECT_GT(stats.drawn, 2000U);
    world.set_threads(1);
    EXPECT_EQ(draw(), on_four);
    EXPECT_EQ(renderer.stats().drawn, stats.drawn);
    EXPECT_EQ(renderer.stats().culled, stats.culled);
    EXPECT_EQ(renderer.stats().draw_calls, stats.draw_calls);
    EXPECT_EQ(renderer.stats().shadow_draw_calls, stats.shadow_draw_calls);
}

TEST_F(Meshes, AFloorWhoseCentreIsBehindTheCameraIsDrawn) {
    world.set(camera, Camera3D{});
    world.set(camera, Transform3D{.position = {0, 1, -40}});
    spawn(plane_mesh(), UNLIT, {.scale = {100, 1, 100}});
    EXPECT_THAT(draw().at(32, 60), looks_like(WHITE));
}

TEST_F(Meshes, CullingFollowsParentsAndVerticesFarFromTheirOrigin) {
    Mesh displaced = square();
    for (Vec3& position : displaced.positions) position.x += 50;
    const Transform3D turned{
        .position = {1, -100, 0}, .rotation = glm::angleAxis(PI / 2, FORWARD), .scale = {2, 1, 1}};
    const Entity parent = spawn(displaced, UNLIT, turned);
    world.spawn(Transform3D{.position = {50, 2, 0}}, Parent{parent}, MeshRenderer{.material = add(UNLIT)});
    world.spawn(Transform3D{}, Parent{parent}, MeshRenderer{});
    draw();
    expect_cover({-1.5F, -1}, {1.5F, 1});
    EXPECT_EQ(renderer.stats().culled, 1U);
}

TEST_F(Meshes, NormalsAndWindingSurviveUnevenScalesAndMirrors) {
    // A slope of 45 degrees, stretched to twice its width.
    Mesh slope = square(0.5F);
    for (Vec3& position : slope.positions) position.z = -position.x;
    slope.normals.assign(4, normalize(Vec3(1, 0, 1)));
    Mesh flat_shaded = slope;
    flat_shaded.normals.clear();
    const Vec3 to_light = normalize(Vec3(1, 0, 2));
    world.set(sun, DirectionalLight{.direction = -to_light, .cast_shadows = false});
    const Entity mirror = world.spawn(Transform3D{.scale = {-1, 1, 1}});
    for (const auto& [mesh, y] : {std::pair(slope, 1.0F), std::pair(flat_shaded, -1.0F)}) {
        spawn(mesh, MATTE, {.position = {-1.2F, y, 0}, .scale = {2, 1, 1}});
        spawn(mesh, MATTE, {.position = {0, y, 0}, .scale = {-2, 1, 1}});
        world.add_component(spawn(mesh, MATTE, {.position = {-1.2F, y, 0}, .scale = {2, 1, 1}}),
                            Parent{mirror});
        draw();
        EXPECT_THAT(at({-1.2F, y, 0}), has_light(matte_light(1, to_light, to_light)));
        for (const float x : {0.0F, 1.2F})
            EXPECT_THAT(at({x, y, 0}), has_light(matte_light(1, to_light * Vec3(-1, 1, 1), to_light)));
    }
}

TEST_F(Meshes, AHierarchyTenThousandDeepIsDrawnWhereItsStepsAddUp) {
    Entity last = world.spawn(Transform3D{.position = {-10'000.0F / 1024, 0, 0}});
    for (int depth = 0; depth < 10'000; ++depth)
        last = world.spawn(Transform3D{.position = {1.0F / 1024, 0, 0}}, Parent{last});
    world.add_component(last, MeshRenderer{.material = add(UNLIT)});
    draw(1.5 / 60);
    expect_cover({-0.5F, -0.5F}, {0.5F, 0.5F});
}

TEST_F(Meshes, SkinsAndMorphsAreDrawnWhereTheirKeysPutThem) {
    const Handle<Model> model = puppet();
    world.spawn(Transform3D{}, ModelInstance{model},
                AnimationPlayer{.clip = "reach", .speed = 0, .time = 0.1F});
    draw(2.0 / 60);
    expect_cover({-0.5F, -1}, {1.5F, 0.5F});

    // Only its bone brings any of this one into view.
    world.spawn(Transform3D{.position = {-9, 1, 0}, .scale = {1, 0.5F, 1}}, ModelInstance{model},
                AnimationPlayer{.clip = "reach", .speed = 0, .time = 0.8F});
    draw(2.0 / 60);
    EXPECT_THAT(at({-1.4F, 1.2F, 0}), looks_like(WHITE));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Meshes, ASkinsWindingComesFromItsNodeAndNotFromAJoint) {
    Mesh mesh = square();
    mesh.joints.assign(4, {{1}});
    const Handle<Model> model = add(Model{
        .nodes = {{"left", {}, {.scale = {-1, 1, 1}}}, {"right"}, {"skin", {}, {}, add(mesh), add(UNLIT), 0}},
        .skins = {{{{0}, {1}}}}});
    const Entity root = world.spawn(Transform3D{}, ModelInstance{model});
    EXPECT_THAT(center(), looks_like(WHITE));
    EXPECT_EQ(posed_mesh(world, find_node(world, root, "skin")).indices, mesh.indices);
    world.get<Transform3D>(root)->scale.x = -1;
    EXPECT_THAT(center(), looks_like(WHITE));
}

TEST_F(Meshes, MotionIsEvenAtAHighFrameRateAndATeleportIsNotSmeared) {
    const Entity mover = spawn(square(), UNLIT);
    const Entity child = world.spawn(Transform3D{.position = {1, 0, 0}}, Parent{mover});
    app.system(Phase::Update, [mover](World& own) {
        Transform3D& transform = *own.get<Transform3D>(mover);
        transform.position.y += 0.5F;
        // The same turn, with the other sign each tick.
        transform.rotation = -transform.rotation;
    });
    draw(2.0 / 60);
    for (int frame = 1; frame <= 3; ++frame) {
        draw(1.0 / 240);
        const float y = 0.5F + static_cast<float>(frame) / 8;
        expect_cover({-0.5F, y - 0.5F}, {0.5F, y + 0.5F});
        EXPECT_THAT(renderer.drawn_position(child), is_near({1, y, 0}));
    }
    world.get<Transform3D>(mover)->position.y = -1.5F;
    world.emit(Teleported{mover});
    draw(2.0 / 240);
    expect_cover({-0.5F, -1.5F}, {0.5F, -0.5F});
}

TEST_F(Meshes, HalfwayBetweenTicksEveryChangeIsHalfDoneButAJumpOrAMirror) {
    const auto turned = [](float angle) { return Transform3D{.rotation = glm::angleAxis(angle, FORWARD)}; };
    const std::vector<std::pair<Transform3D, Transform3D>> ends_and_middles{
        {{.position = {0.2F, 0, -0.4F}}, {.position = {0.1F, 0, -0.2F}}},
        {{.position = {0, 4, 0}}, {.position = {0, 2, 0}}},
        {{.position = {3, 3, 3}}, {.position = {3, 3, 3}}},
        {turned(0.2F), turned(0.1F)},
        {turned(4), turned(2 - PI)},
        {{.scale = {2, 1, 1}}, {.scale = {1.5F, 1, 1}}},
        {{.scale = {1, 1, 3}}, {.scale = {1, 1, 2}}},
        {{.scale = {1, -1, 1}}, {.scale = {1, -1, 1}}},
    };
    std::vector<Entity> entities(ends_and_middles.size());
    for (Entity& entity : entities) entity = world.spawn(Transform3D{});
    app.system(Phase::Update, [&](World& own) {
        for (std::size_t i = 0; i < entities.size(); ++i) own.set(entities[i], ends_and_middles[i].first);
    });
    draw(1.5 / 60);
    const Vec4 corner{1, 2, 3, 1};
    for (std::size_t i = 0; i < entities.size(); ++i)
        EXPECT_THAT(Vec3(renderer.drawn_pose(entities[i]) * corner),
                    is_near(Vec3(to_matrix(ends_and_middles[i].second) * corner)))
            << i;
}

TEST_F(Meshes, AChangedAssetShowsAtOnceAndAnUnloadedOneLeavesTheGpu) {
    const Handle<Mesh> mesh = assets.add("mesh", square());
    const Handle<Texture> paint = assets.add("paint", Texture{filled(1, 1, RED)});
    const Entity entity = world.spawn(
        Transform3D{}, MeshRenderer{mesh, add(Material{.color = {}, .color_map = {paint}, .unlit = true})});
    EXPECT_THAT(center(), looks_like(RED));
    assets.add("mesh", square(2));
    assets.add("paint", Texture{filled(1, 1, GREEN)});
    EXPECT_THAT(center(), looks_like(GREEN));
    expect_cover({-1, -1}, {1, 1});
    EXPECT_EQ(renderer.stats().meshes + renderer.stats().textures, 2U);

    world.despawn(entity);
    assets.unload(mesh);
    assets.unload(paint);
    draw();
    EXPECT_EQ(renderer.stats().meshes + renderer.stats().textures, 0U);
}

TEST_F(Meshes, ABadMeshIsAnErrorThatNamesItAndTheNextFrameIsWhole) {
    spawn(square(), UNLIT);
    const Entity bad = world.spawn(Transform3D{}, MeshRenderer{assets.add("shard", Mesh{{{}}, {0, 0, 7}})});
    EXPECT_THAT(error_of([&] { draw(); }), mentions("shard", "index 7"));
    world.set(bad, MeshRenderer{add(Mesh{})});
    world.spawn(Transform3D{.position = {NAN, 0, 0}}, MeshRenderer{});
    draw();
    expect_cover({-0.5F, -0.5F}, {0.5F, 0.5F});
}

TEST_F(Meshes, ABillboardFacesTheCameraUnlessItIsUpright) {
    world.set(camera, look_at({6, 8, 0}, {}));
    const Handle<Texture> sheet = add(Texture{{3, 2, {RED, GREEN, BLACK, BLUE, WHITE, BLACK}}});
    const Entity sign = world.spawn(
        Transform3D{.scale = {2, 1, 1}},
        Billboard{.texture = sheet, .size = {1, 2}, .region = {{0, 0}, {2, 2}}, .anchor = {0.5F, 0}});
    draw();
    EXPECT_THAT(picture.at(24, 8), looks_like(RED));
    EXPECT_THAT(picture.at(40, 24), looks_like(WHITE));
    EXPECT_EQ(count_of(picture, BLACK), 64 * 64 - 32 * 32);
    world.get<Billboard>(sign)->upright = true;
    EXPECT_EQ(count_of(draw(), BLACK), 64 * 64 - 32 * 19) << "0.6 of its height";
}

TEST_F(Meshes, SpecksAreSortedTakeOneCallAndLastOneFrame) {
    const std::array<Speck, 3> specks{
        {{{0, 0, 1}, 1, {1, 0, 0, 0.5F}}, {{0, 0, 0}, 1, {0, 1, 0}}, {{50, 0, 0}}}};
    bool is_on = true;
    app.system(Phase::PreRender, [&](Renderer3D& own) {
        if (is_on) own.draw_specks(specks);
    });
    EXPECT_THAT(center(), has_light({0.5F, 0.5F, 0}));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
    EXPECT_EQ(renderer.stats().culled, 1U);
    is_on = false;
    EXPECT_EQ(center(), BLACK);
    EXPECT_THAT(error_of([&] { renderer.draw_specks(specks); }), mentions("render systems"));
}

TEST_F(Meshes, ASavedSceneLoadsAsTheSamePicture) {
    write_file(folder / "gold.json", R"({"color": [1, 0.8, 0.3, 1], "metallic": 1})");
    shine_from({1, 1, 1});
    sky = {.zenith = {1, 0, 1}};
    world.resource<Fog>().density = 0.02F;
    world.spawn(Transform3D{},
                MeshRenderer{assets.load<Mesh>("keel:sphere"), assets.load<Material>("gold.json")});
    world.spawn(Transform3D{.position = {1, 0, 1}}, PointLight{.color = {0, 1, 0}}, SpotLight{}, Billboard{});
    draw();
    EXPECT_TRUE(save_scene(world, folder / "scene.json").left_out.empty());

    App other({.width = 64, .height = 64, .headless = true});
    setup_assets(other, {.folder = folder.path()});
    setup_renderer_3d(other, {.shadow_resolution = 256});
    load_scene(other, folder / "scene.json");
    other.frame(0);
    EXPECT_EQ(other.screenshot(), picture);
    EXPECT_EQ(draw(), other.screenshot()) << "two renderers share a process";
}

TEST_F(Meshes, EverySampleModelCoversWhatItsPosedVerticesSpan) {
    SKIP_WITHOUT_SAMPLES();
    const Handle<Material> white = add(Material{.color = {}, .double_sided = true, .unlit = true});
    for (const char* name :
         {"Fox.glb", "alien.glb", "SimpleSkin.gltf", "InterpolationTest/InterpolationTest.gltf"}) {
        SCOPED_TRACE(name);
        const Handle<Model> model = assets.load_or_throw<Model>(samples() / "assets/gltf" / name);
        const Bounds rest = merged_mesh(*assets.get(model), assets).bounds();
        const float scale = 2.5F / length(rest.size());
        const std::vector<ModelClip>& clips = assets.get(model)->clips;
        const Entity root = world.spawn(
            Transform3D{.position = -rest.center() * scale, .scale = Vec3(scale)}, ModelInstance{model},
            AnimationPlayer{.clip = clips.empty() ? "" : clips.back().name, .speed = 0, .time = 0.4F});
        world.flush();
        for (auto [mesh] : world.query<MeshRenderer>()) mesh.material = white;
        draw(2.0 / 60);

        Mesh all;
        for (const Entity part : world.query<Entity, With<MeshRenderer>>())
            std::ranges::copy(posed_mesh(world, part).positions, std::back_inserter(all.positions));
        // A thin tip can pass between the centres of pixels.
        EXPECT_THAT(covered().low, is_near({Vec2(all.bounds().low), 0}, 0.13F));
        EXPECT_THAT(covered().high, is_near({Vec2(all.bounds().high), 0}, 0.13F));
        world.despawn(root);
    }
}

} // namespace
} // namespace set
