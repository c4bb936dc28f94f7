#include "set.hpp"

#include <keel/render2d/renderer2d.hpp>

namespace set {
namespace {

using Materials = Set;

/// The linear value of sRGB 0.5.
constexpr float MID_GREY = 0.21404F;
constexpr Pixel CLEAR{0, 0, 0, 0};

TEST_F(Materials, ALitPlaneIsAsBrightAsTheSpecificationSays) {
    wall({.color = {0.5F, 0.5F, 0.5F}, .roughness = 1});
    for (const float angle : {0.0F, 1.0F, 1.4F, 2.0F}) {
        const Vec3 to_light{std::sin(angle), 0, std::cos(angle)};
        shine_from(to_light);
        EXPECT_THAT(center(), has_light(matte_light(MID_GREY, FORWARD, to_light))) << angle;
    }
}

TEST_F(Materials, AMetalsHighlightHasItsColourAndTheHeightOfItsLobe) {
    // Head-on, pi D V is 1 / (4 roughness^4). The map makes the roughness 0.8.
    wall({.color = {1, 0.5F, 0},
          .roughness = 1,
          .metallic = 1,
          .metallic_roughness_map = map_of(filled(1, 1, {0, 204, 255, 255}))});
    shine_from(FORWARD);
    EXPECT_THAT(center(), has_light(Vec3(1, MID_GREY, 0) / (4 * std::pow(0.8F, 4.0F))));
}

TEST_F(Materials, AnImageIsUprightAndItsTintsMultiplyAsLight) {
    Material material = UNLIT;
    material.color_map = map_of({2, 2, {RED, GREEN, BLUE, {128, 128, 128, 0}}});
    const Entity entity = wall(material);
    draw();
    EXPECT_THAT(at({-1, 1, 0}), looks_like(RED));
    EXPECT_THAT(at({1, 1, 0}), looks_like(GREEN));
    EXPECT_THAT(at({1, -1, 0}), looks_like(Pixel{128, 128, 128})) << "an opaque material ignores alpha";

    Mesh mesh = square(4);
    mesh.colors.assign(4, {0.5F, 1, 1});
    world.set(entity, MeshRenderer{add(mesh), add(material), {0.5F, 1, 1}});
    draw();
    EXPECT_THAT(at({-1, 1, 0}), has_light({MID_GREY * MID_GREY, 0, 0}));
}

TEST_F(Materials, AMapCanBeTurnedMovedAndOnTheSecondCoordinates) {
    Material material = UNLIT;
    material.color_map = map_of({2, 2, {RED, GREEN, BLUE, WHITE}});
    Mesh mesh = square(4);
    mesh.second_uvs.assign(4, {0.75F, 0.25F});
    material.color_map.uses_second_uvs = true;
    const Entity entity = spawn(mesh, material);
    EXPECT_THAT(center(), looks_like(GREEN));
    // KHR_texture_transform takes (u, v) to (v, -u) with a quarter turn.
    material.color_map.rotation = PI / 2;
    material.color_map.offset = {0, 1.5F};
    world.get<MeshRenderer>(entity)->material = add(material);
    EXPECT_THAT(center(), looks_like(BLUE));
}

TEST_F(Materials, AFineCheckerAveragesToHalfTheLight) {
    Image checker = filled(512, 512, BLACK);
    for (int i = 0; i < 512 * 512; ++i) {
        if ((i / 512 + i) % 2 == 0) checker.at(i % 512, i / 512) = WHITE;
    }
    Material material = UNLIT;
    material.color_map = map_of(checker);
    wall(material);
    EXPECT_THAT(draw().pixels, testing::Each(has_light(0.5F)));
}

TEST_F(Materials, ANormalMapTiltsTheSameWayWithTangentsWithoutThemAndInAMirror) {
    Material material = MATTE;
    material.normal_map = map_of(filled(1, 1, {191, 166, 230, 255}));
    const Vec3 tilted = normalize(Vec3(191, 166, 230) / 127.5F - 1.0F);
    const Vec3 to_light = normalize(Vec3(-1, 2, 2));
    shine_from(to_light);
    Mesh with_tangents = square();
    with_tangents.tangents.assign(4, {1, 0, 0, 1});
    for (const float mirror : {1.0F, -1.0F}) {
        spawn(square(), material, {.position = {-1, mirror, 0}, .scale = {mirror, 1, 1}});
        spawn(with_tangents, material, {.position = {1, mirror, 0}, .scale = {mirror, 1, 1}});
    }
    draw();
    for (const Vec3 place : {Vec3(-1, 1, 0), Vec3(1, 1, 0), Vec3(-1, -1, 0), Vec3(1, -1, 0)})
        EXPECT_THAT(at(place), has_light(matte_light(1, tilted * Vec3(place.y, 1, 1), to_light)));
}

TEST_F(Materials, OcclusionDimsOnlyAmbientLightAndEmissionNeedsNoLight) {
    Material material = MATTE;
    material.occlusion_map = map_of(filled(1, 1, {51, 255, 255, 255}));
    material.emissive = {0, 1, 1};
    material.emissive_strength = 0.25F;
    material.emissive_map = map_of(filled(1, 1, BLUE));
    wall(material);
    EXPECT_THAT(center(), has_light({0, 0, 0.25F}));
    world.resource<AmbientLight>() = {Color{}, 1};
    EXPECT_THAT(center(), has_light({0.2F, 0.2F, 0.45F}));
    world.resource<AmbientLight>().intensity = 0;
    shine_from(FORWARD);
    EXPECT_THAT(center(), has_light(Vec3(0, 0, 0.25F) + matte_light(1, FORWARD, FORWARD)));
}

TEST_F(Materials, AMaskKeepsWhatReachesTheCutoffAndMakesItSolid) {
    Material material = UNLIT;
    material.color_map = map_of({4, 1, {CLEAR, {255, 0, 0, 100}, {255, 0, 0, 105}, RED}});
    material.alpha_mode = AlphaMode::Mask;
    material.alpha_cutoff = 0.4F;
    wall(material);
    wall({.color = {0, 0, 1}, .unlit = true}, -1);
    draw();
    EXPECT_THAT((std::array{at({-1.5F, 0, 0}), at({-0.5F, 0, 0}), at({0.5F, 0, 0}), at({1.5F, 0, 0})}),
                testing::ElementsAre(looks_like(BLUE), looks_like(BLUE), looks_like(RED), looks_like(RED)));
}

TEST_F(Materials, BlendingGoesFromBackToFrontWhateverTheOrderOfSpawning) {
    wall({.color = {1, 0, 0, 0.5F}, .alpha_mode = AlphaMode::Blend, .unlit = true}, 2);
    world.spawn(Transform3D{.position = {0, 0, 0}}, Billboard{.color = {0, 0, 1, 0.5F}, .size = {4, 4}});
    spawn(square(4), UNLIT, {.position = {0, 0, 1}}, {0, 1, 0, 0.5F});
    EXPECT_THAT(center(), has_light({0.5F, 0.25F, 0.125F}));
    wall({.color = {0, 0, 1, 0.5F}, .alpha_mode = AlphaMode::Add, .unlit = true}, 3);
    EXPECT_THAT(center(), has_light({0.5F, 0.25F, 0.625F}));
    wall({.color = {0, 0, 0}, .unlit = true}, 1.5F);
    EXPECT_THAT(center(), has_light({0.5F, 0, 0.5F})) << "what is solid hides what is behind it";
}

TEST_F(Materials, TheFrontOfAGlassBoxCoversItsBack) {
    Mesh box = cube_mesh();
    for (const Vec3 position : box.positions)
        box.colors.push_back(position.z > 0 ? Color{1, 0, 0} : Color{0, 1, 0});
    spawn(box,
          {.color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::Blend, .double_sided = true, .unlit = true});
    EXPECT_THAT(center(), has_light({0.5F, 0.25F, 0}));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Materials, AWhiteShapeOnTransparentBlackHasNoDarkRim) {
    Image shape = filled(4, 4, CLEAR);
    shape.at(1, 1) = shape.at(2, 2) = WHITE;
    const Handle<Texture> texture = add(Texture{shape, {Filter::Linear}});
    wall(UNLIT, -1);
    spawn(square(1.7F), {.color = {}, .color_map = {texture}, .alpha_mode = AlphaMode::Blend, .unlit = true},
          {.position = {-1, 0, 0}});
    world.spawn(Transform3D{.position = {1, 0, 0}}, Billboard{.texture = texture, .size = {1.7F, 1.7F}});
    EXPECT_THAT(draw().pixels, testing::Each(looks_like(WHITE)));
}

TEST_F(Materials, OnlyADoubleSidedBackIsDrawnAndItIsLitAsAFront) {
    const Transform3D turned{.rotation = glm::angleAxis(PI, Vec3(0, 1, 0))};
    shine_from(FORWARD);
    spawn(square(), MATTE, turned);
    EXPECT_EQ(center(), BLACK);
    spawn(square(), {.color = {}, .roughness = 1, .double_sided = true}, turned);
    EXPECT_THAT(center(), has_light(matte_light(1, FORWARD, FORWARD)));
}

TEST_F(Materials, FogTakesTheShareThatItsDensityAndTheDistanceGive) {
    wall({.color = {1, 0, 0}, .unlit = true});
    world.resource<Fog>() = {.density = 0.2F, .start = 4, .color = Color{0, 1, 0}};
    const float left = std::exp(-0.2F * 6);
    EXPECT_THAT(center(), has_light({left, 1 - left, 0}));
    world.resource<Fog>().color.reset();
    sky = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    EXPECT_THAT(center(), has_light({left, 0, 1 - left}));
}

TEST_F(Materials, ToneMappingFollowsItsCurvesAndLeavesTheClearColourAndSpritesAlone) {
    setup_renderer_2d(app);
    world.spawn(Transform2D{.position = {32, 22}}, Sprite{.color = Color::hex(0x4080ff), .size = {4, 4}});
    world.resource<ClearColor>().color = Color::hex(0x0d0d14);
    spawn(square(2), UNLIT);
    post.tone_mapping = ToneMapping::Neutral;
    post.exposure = 0.5F;
    EXPECT_THAT(center(), has_light(0.46F));
    post.exposure = 2;
    EXPECT_THAT(center(), has_light(1 - 0.24F * 0.24F / (1.96F - 0.52F)));
    post = {.exposure = 1 / 0.6F, .tone_mapping = ToneMapping::Filmic, .bloom = 0};
    EXPECT_THAT(center(), has_light(2.54F / 3.16F));
    EXPECT_THAT(picture.at(2, 2), is_about(Pixel{13, 13, 20, 255}));
    EXPECT_EQ(picture.at(32, 42), (Pixel{0x40, 0x80, 0xff, 255}));
}

TEST_F(Materials, OnlyLightAboveTheThresholdGlows) {
    post.bloom = 1;
    const Entity lamp = spawn(square(0.5F), UNLIT);
    EXPECT_EQ(draw().at(42, 32), BLACK);
    world.get<MeshRenderer>(lamp)->material =
        add(Material{.color = {0, 0, 0}, .emissive = {1, 0, 0}, .emissive_strength = 20, .unlit = true});
    draw();
    EXPECT_GT(picture.at(42, 32).r, picture.at(52, 32).r + 20);
    EXPECT_NEAR(picture.at(42, 32).r, picture.at(21, 32).r, 2);
    EXPECT_EQ(picture.at(42, 32).g, 0);
}

TEST_F(Materials, AntiAliasingGivesAHalfCoveredPixelHalfTheLight) {
    post.anti_aliasing = true;
    spawn(square(2), UNLIT, {.position = {1.0F / 32, 0, 0}});
    EXPECT_THAT(draw().at(48, 32), has_light(0.5F));
    EXPECT_THAT(picture.at(47, 32), looks_like(WHITE));
}

TEST_F(Materials, AnEdgeThatIsBrighterThanTheScreenIsStillAntiAliased) {
    post.anti_aliasing = true;
    spawn(square(2), {.color = {0, 0, 0}, .emissive = {1, 1, 1}, .emissive_strength = 20},
          {.position = {1.0F / 32, 0, 0}});
    // Each bright sample counts as a twentieth of a dark one.
    EXPECT_THAT(draw().at(48, 32), has_light(20.0F / 21));
    EXPECT_THAT(picture.at(47, 32), looks_like(WHITE));
    EXPECT_EQ(picture.at(49, 32), BLACK);
}

} // namespace
} // namespace set
