#include "set.hpp"

#include <array>
#include <vector>

namespace set {
namespace {

constexpr Color THIN_RED{1, 0, 0, 0.5F};
constexpr Color THIN_GREEN{0, 1, 0, 0.5F};
constexpr Color THIN_BLUE{0, 0, 1, 0.5F};
constexpr Vec3 UP{0, 1, 0};

class Translucency : public Set {
public:
    static Material glass(Color color) {
        return {.color = color, .alpha_mode = AlphaMode::Blend, .double_sided = true, .unlit = true};
    }

    /// The light of those layers, nearest first.
    static Vec3 light_of(std::initializer_list<Color> layers) {
        Vec3 light{};
        for (float left = 1; const Color& layer : layers) {
            light += Vec3(layer.r, layer.g, layer.b) * layer.a * left;
            left *= 1 - layer.a;
        }
        return light;
    }

    /// Looks at `target` from all round, `height` above it, in both projections.
    void expect_from_every_side(Vec3 target, float height, std::initializer_list<Color> layers) {
        for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
            for (int step = 0; step < 5; ++step) {
                const Vec2 side = direction(1.3F * static_cast<float>(step)) * 5.0F;
                world.set(camera, look_at(target + Vec3(side.x, height, side.y), target));
                world.set(camera, Camera3D{.projection = projection, .fov = 0.5F, .height = 3});
                EXPECT_THAT(center(), has_light(light_of(layers))) << step << " at a height of " << height;
            }
        }
    }
};

TEST_F(Translucency, WidePlanesAndWhatLiesBetweenThemAreInOrderFromAboveAndBelow) {
    const Vec3 place{30, 0, -12};
    spawn(plane_mesh({300, 300}), glass(THIN_BLUE), {.position = -UP});
    spawn(plane_mesh({90, 70}), glass(THIN_GREEN), {.position = UP + Vec3(5, 0, 0)});
    const Entity between = world.spawn(Transform3D{place}, Billboard{.color = THIN_RED});
    for (int kind = 0; kind < 3; ++kind) {
        expect_from_every_side(place, 4, {THIN_GREEN, THIN_RED, THIN_BLUE});
        expect_from_every_side(place, -4, {THIN_BLUE, THIN_RED, THIN_GREEN});
        world.get<Billboard>(between)->upright = true;
        world.get<Billboard>(between)->visible = kind == 0;
        if (kind == 1) world.add_component(between, MeshRenderer{{}, add(UNLIT), THIN_RED});
    }
}

TEST_F(Translucency, ThingsWithinTheBoundsOfABentSheetAreOnItsRightSide) {
    // A wide V, whose box holds everything.
    const Mesh valley{
        .positions = {{-40, 9, -40}, {-40, 9, 40}, {0, -1, -40}, {0, -1, 40}, {40, 9, -40}, {40, 9, 40}},
        .indices = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5}};
    spawn(valley, glass(THIN_BLUE));
    const Vec3 above{20, 5, 20};
    const Vec3 below{-20, 3, -20};
    world.spawn(Transform3D{above}, Billboard{.color = THIN_RED});
    spawn(sphere_mesh(), UNLIT, {below}, THIN_GREEN);
    expect_from_every_side(above, 5, {THIN_RED, THIN_BLUE});
    expect_from_every_side(above, -5, {THIN_BLUE, THIN_RED});
    expect_from_every_side(below, 5, {THIN_BLUE, THIN_GREEN});
}

TEST_F(Translucency, AThinThingInsideAShellIsBehindItsFront) {
    const std::vector<Vec3> rails{{-1, -1, 0}, {1, -1, 0}, {0, -0.8F, 0},
                                  {1, 1, 0},   {-1, 1, 0}, {0, 0.8F, 0}};
    spawn({rails, {0, 1, 2, 3, 4, 5}}, glass(THIN_RED));
    spawn(cube_mesh(Vec3(3)), glass(THIN_BLUE));
    draw();
    EXPECT_THAT(at({0, 0.9F, 0}), has_light(light_of({THIN_BLUE, THIN_RED, THIN_BLUE})));
}

TEST_F(Translucency, NestedShellsAreInOrderFromOutsideAndInside) {
    spawn(sphere_mesh(1), glass(THIN_GREEN), {.position = {0.2F, 0, 0}});
    const Entity outer = spawn(cube_mesh(Vec3(3)), glass(THIN_BLUE));
    world.spawn(Transform3D{}, Billboard{.color = THIN_RED, .size = {0.5F, 0.5F}});
    expect_from_every_side({}, 1, {THIN_BLUE, THIN_GREEN, THIN_RED, THIN_GREEN, THIN_BLUE});
    world.set(outer, Transform3D{.scale = {10, 10, -10}});
    expect_from_every_side({}, 1, {THIN_GREEN, THIN_RED, THIN_GREEN, THIN_BLUE});
}

TEST_F(Translucency, SpecksOfOneGroupFallOnBothSidesOfAPaneAndOfAnotherGroup) {
    const Handle<Texture> green = add(Texture{filled(1, 1, GREEN)});
    app.system(Phase::PreRender, [&](Renderer3D& own) {
        own.draw_specks(std::array<Speck, 2>{{{{0, 0, 3}, 1, THIN_RED}, {{0, 0, -1}, 1, THIN_BLUE}}});
        own.draw_specks(std::array<Speck, 1>{{{{0, 0, 2}, 1, {1, 1, 1, 0.5F}}}}, {green});
    });
    EXPECT_THAT(center(), has_light(light_of({THIN_RED, THIN_GREEN, THIN_BLUE})));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
    wall(glass({0, 0, 0, 0.5F}));
    EXPECT_THAT(center(), has_light(light_of({THIN_RED, THIN_GREEN, {0, 0, 0, 0.5F}, THIN_BLUE})));
}

TEST_F(Translucency, WhatIsBehindTheTopOfAnUprightBillboardStaysBehindItFromAbove) {
    world.set(camera, look_at({0, 11, 5}, {0, 6, 0}));
    world.spawn(Transform3D{},
                Billboard{.color = THIN_GREEN, .size = {2, 7}, .anchor = {0.5F, 0}, .upright = true});
    const Entity bird = world.spawn(Transform3D{{0, 5, -1}}, Billboard{.color = THIN_RED});
    EXPECT_THAT(center(), has_light(light_of({THIN_GREEN, THIN_RED})));
    world.get<Billboard>(bird)->upright = true;
    EXPECT_THAT(center(), has_light(light_of({THIN_GREEN, THIN_RED})));
}

TEST_F(Translucency, AFadingMeshShowsOnlyItsNearestSurface) {
    const Mesh lumps = merged_mesh(Model{{{.transform = {FORWARD}, .mesh = add(cube_mesh())},
                                          {.transform = {-FORWARD}, .mesh = add(cube_mesh())}}},
                                   assets);
    const Entity entity = spawn(lumps, UNLIT, {}, THIN_RED);
    world.spawn(Transform3D{{0, 0, -3}}, Billboard{.color = THIN_BLUE});
    const auto surface = has_light(light_of({THIN_RED, THIN_BLUE}));
    EXPECT_THAT(center(), surface);
    world.get<MeshRenderer>(entity)->material =
        add(Material{.color = {}, .double_sided = true, .unlit = true});
    EXPECT_THAT(center(), surface);
    world.set(entity,
              MeshRenderer{add(lumps),
                           add(Material{.color = THIN_RED, .alpha_mode = AlphaMode::Blend, .unlit = true})});
    EXPECT_THAT(center(), surface);
}

TEST_F(Translucency, TheMeshesOfAModelFadeAsOneButTwoModelsShowThroughEachOther) {
    const auto model_of = [&](Material material) {
        return add(Model{{{"heart", {}, {.scale = Vec3(0.5F)}, add(cube_mesh()), add(material)},
                          {"body", {}, {}, add(cube_mesh()), add(material)},
                          {"tail", {}, {-FORWARD * 2.0F}, add(cube_mesh()), add(material)}}});
    };
    const Entity level = world.spawn(Transform3D{});
    world.spawn(Transform3D{}, ModelInstance{model_of(UNLIT)}, Parent{level});
    world.flush();
    for (auto [part] : world.query<MeshRenderer>()) part.color = THIN_RED;
    EXPECT_THAT(center(), has_light(light_of({THIN_RED})));
    world.spawn(
        Transform3D{FORWARD * 5.0F}, Parent{level},
        ModelInstance{model_of({.color = THIN_GREEN, .alpha_mode = AlphaMode::Blend, .unlit = true})});
    EXPECT_THAT(center(), has_light(light_of({THIN_GREEN, THIN_RED})));
}

TEST_F(Translucency, RelativesFadeAsOneOnlyWhileTheyTouch) {
    const Entity root = world.spawn(Transform3D{});
    const Entity head =
        world.spawn(Transform3D{FORWARD}, MeshRenderer{{}, add(UNLIT), THIN_RED}, Parent{root});
    world.spawn(Transform3D{}, MeshRenderer{{}, add(UNLIT), THIN_GREEN}, Parent{root});
    EXPECT_THAT(center(), has_light(light_of({THIN_RED})));
    world.get<Transform3D>(head)->position.z = 3;
    EXPECT_THAT(center(), has_light(light_of({THIN_RED, THIN_GREEN})));
}

TEST_F(Translucency, ALongChainOfRelativesFadesAsOneUpToItsGap) {
    const Entity root = world.spawn(Transform3D{});
    const Handle<Material> unlit = add(UNLIT);
    for (int i = 0; i < 200; ++i) {
        const int link = i * 37 % 200;
        const bool is_beyond_gap = link >= 120;
        const float z = -0.25F * static_cast<float>(link) - (is_beyond_gap ? 2.0F : 0.0F);
        world.spawn(Transform3D{{0, 0, z}}, MeshRenderer{{}, unlit, is_beyond_gap ? THIN_GREEN : THIN_RED},
                    Parent{root});
    }
    EXPECT_THAT(center(), has_light(light_of({THIN_RED, THIN_GREEN})));
}

TEST_F(Translucency, TwoModelsThatTouchFadeAsOneOnlyThroughALooseRelative) {
    const Entity root = world.spawn(Transform3D{});
    const Handle<Material> unlit = add(UNLIT);
    const Handle<Model> block = add(Model{{{"block", {}, {}, add(cube_mesh()), unlit}}});
    for (const float z : {0.0F, 1.0F})
        world.spawn(Transform3D{{0, 0, z}}, ModelInstance{block}, Parent{root});
    const Entity strap = world.spawn(Transform3D{{1, 0, -0.5F}}, MeshRenderer{{}, unlit}, Parent{root});
    world.flush();
    for (auto [part] : world.query<MeshRenderer>()) part.color = THIN_RED;
    EXPECT_THAT(center(), has_light(light_of({THIN_RED, THIN_RED})));
    world.get<Transform3D>(strap)->position.z = 0.5F;
    EXPECT_THAT(center(), has_light(light_of({THIN_RED})));
}

TEST_F(Translucency, ABillboardWithinTheBoundsOfALargeFadingSolidIsOnItsRightSide) {
    const Entity root = world.spawn(Transform3D{});
    const MeshRenderer step{{}, add(UNLIT), THIN_RED};
    for (int i = -20; i <= 20; ++i)
        world.spawn(Transform3D{Vec3(0.2F, 0, 0.2F) * static_cast<float>(i)}, step, Parent{root});
    world.spawn(Transform3D{{-1.5F, 0, 0}}, Billboard{.color = THIN_GREEN, .size = {0.5F, 0.5F}});
    world.spawn(Transform3D{{1.5F, 0, 0}}, Billboard{.color = THIN_GREEN, .size = {0.5F, 0.5F}});
    draw();
    EXPECT_THAT(at({-1.5F, 0, 0}), has_light(light_of({THIN_GREEN, THIN_RED})));
    EXPECT_THAT(at({1.5F, 0, 0}), has_light(light_of({THIN_RED, THIN_GREEN})));
}

TEST_F(Translucency, EachBillboardInALongRowOfPanesIsBetweenItsTwo) {
    const MeshRenderer pane{add(square()), add(glass(THIN_GREEN))};
    for (int i = 0; i < 150; ++i) {
        const float z = -0.2F * static_cast<float>(i * 37 % 150);
        world.spawn(Transform3D{{0, 0, z}}, Billboard{.color = THIN_RED});
        world.spawn(Transform3D{{0, 0, z - 0.1F}}, pane);
    }
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
        world.get<Camera3D>(camera)->projection = projection;
        EXPECT_THAT(center(), has_light({2.0F / 3, 1.0F / 3, 0}));
        EXPECT_EQ(renderer.stats().draw_calls, 300U);
    }
}

TEST_F(Translucency, ASlantedSheetCoversALongRowOfPanesThatItReachesPast) {
    const MeshRenderer pane{add(square(0.5F)), add(glass(THIN_GREEN))};
    for (int i = 0; i < 150; ++i) world.spawn(Transform3D{{0, 0, -3 - 0.1F * static_cast<float>(i)}}, pane);
    // It reaches farther than any pane, but passes in front of them all.
    spawn(square(60), glass(THIN_RED), {.rotation = glm::angleAxis(1.2F, UP)});
    const Entity spark =
        world.spawn(Transform3D{{0, 0, -2}}, Billboard{.color = THIN_BLUE, .size = {0.5F, 0.5F}});
    EXPECT_THAT(center(), has_light(light_of({THIN_RED, THIN_BLUE, {0, 1, 0}})));
    world.get<Transform3D>(spark)->position.z = 2;
    EXPECT_THAT(center(), has_light(light_of({THIN_BLUE, THIN_RED, {0, 1, 0}})));
}

TEST_F(Translucency, TheHolesOfAFadingMaskShowItsFarSide) {
    const Mesh layers = merged_mesh(Model{{{.transform = {FORWARD}, .mesh = add(square(4))},
                                           {.transform = {.scale = {-1, 1, 1}}, .mesh = add(square(4))}}},
                                    assets);
    spawn(layers,
          {.color = {}, .color_map = map_of({2, 1, {RED, {}}}), .alpha_mode = AlphaMode::Mask, .unlit = true},
          {}, {1, 1, 1, 0.5F});
    EXPECT_THAT(draw().pixels, testing::Each(has_light({0.5F, 0, 0})));
}

TEST_F(Translucency, ManyFadingConvexMeshesStillShareOneCall) {
    const MeshRenderer ball{add(sphere_mesh(0.1F, 8)), add(UNLIT), THIN_RED};
    for (int i = 0; i < 1000; ++i)
        world.spawn(Transform3D{Vec3(glm::ivec3(i % 10, i / 10 % 10, i / 100)) * 0.15F}, ball);
    draw();
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

} // namespace
} // namespace set
