#include "set.hpp"

#include <keel/render2d/renderer2d.hpp>

namespace set {
namespace {

class Textures : public Set {
public:
    Material painted(Image image, TextureOptions options = {}, AlphaMode mode = AlphaMode::Opaque) {
        return {.color = {},
                .color_map = {add(Texture{std::move(image), options})},
                .alpha_mode = mode,
                .unlit = true};
    }

    /// White in one column of every eight, and clear in the rest.
    static Image bars() {
        Image image = filled(1024, 64, {});
        for (std::size_t i = 0; i < image.pixels.size(); i += 8) image.pixels[i] = WHITE;
        return image;
    }

    double lit_share() { return 1 - static_cast<double>(count_of(draw(), BLACK)) / (64 * 64); }
};

TEST_F(Textures, FromAfarAMaskCoversTheShareOfItsTexelsThatPass) {
    const Material fence = painted(bars(), {Filter::Linear}, AlphaMode::Mask);
    const Entity entity = wall(fence);
    EXPECT_NEAR(lit_share(), 0.125, 0.02);
    EXPECT_THAT(picture.pixels, testing::Each(testing::AnyOf(BLACK, looks_like(WHITE))));
    for (const auto& [alpha, share] : {std::pair<std::uint8_t, double>(150, 1), {100, 0}}) {
        world.get<MeshRenderer>(entity)->material =
            add(painted(filled(512, 512, {255, 255, 255, alpha}), {}, AlphaMode::Mask));
        EXPECT_EQ(lit_share(), share);
    }
    world.spawn(Transform3D{},
                Billboard{.texture = fence.color_map.texture, .size = {4, 4}, .alpha_mode = AlphaMode::Mask});
    EXPECT_NEAR(lit_share(), 0.125, 0.02);
}

TEST_F(Textures, ACutoffOfZeroKeepsTheColourOfClearTexels) {
    Material material = painted(filled(1, 1, {0, 255, 0, 0}), {}, AlphaMode::Mask);
    material.alpha_cutoff = 0;
    wall(material);
    EXPECT_THAT(center(), looks_like(GREEN));
}

TEST_F(Textures, EachAxisWrapsInItsOwnWay) {
    Material material =
        painted({2, 2, {RED, GREEN, BLUE, WHITE}}, {.wrap = Wrap::Repeat, .wrap_y = Wrap::Clamp});
    material.color_map.scale = {2, 2};
    wall(material);
    EXPECT_THAT(draw().at(40, 40), looks_like(BLUE));
}

TEST_F(Textures, WithoutMipmapsFarTexelsStayUnmixed) {
    wall(painted(bars(), {.filter = Filter::Linear, .min_filter = Filter::Nearest, .mipmaps = Mipmaps::Off}));
    EXPECT_THAT(draw().pixels, testing::Each(testing::AnyOf(BLACK, looks_like(WHITE))));
}

TEST_F(Textures, AnAntiAliasedEdgeTakesNothingFromItsNeighbourInAnAtlas) {
    post.anti_aliasing = true;
    Image atlas = filled(3, 3, GREEN);
    atlas.at(1, 1) = RED;
    Material material = painted(atlas);
    material.color_map.scale = material.color_map.offset = Vec2(1.0F / 3);
    spawn(square(), material, {{-1, 0, 0}, glm::angleAxis(0.3F, FORWARD)});
    world.spawn(Transform3D{{1.02F, 0.02F, 0}},
                Billboard{.texture = material.color_map.texture, .region = {{1, 1}, {1, 1}}});
    EXPECT_GT(lit_share(), 0.1);
    EXPECT_THAT(picture.pixels, testing::Each(testing::Field(&Pixel::g, 0)));
}

TEST_F(Textures, AnEdgeInPerspectiveTakesNothingFromItsNeighbourInAnAtlas) {
    post.anti_aliasing = true;
    world.flush();
    world.set(camera, Transform3D{{0, 0, 1.5F}});
    world.set(camera, Camera3D{});
    Image atlas = filled(3, 3, GREEN);
    atlas.at(1, 1) = RED;
    Material material = painted(atlas, {.mipmaps = Mipmaps::Off});
    material.color_map.scale = material.color_map.offset = Vec2(1.0F / 3);
    const Entity sign = spawn(square(), material);
    for (int turn = 0; turn < 100; ++turn) {
        world.get<Transform3D>(sign)->rotation =
            glm::angleAxis(0.8F, Vec3(direction(static_cast<float>(turn)), 0));
        ASSERT_GT(lit_share(), 0.1);
        ASSERT_EQ(std::ranges::max(picture.pixels, {}, &Pixel::g).g, 0) << "turn " << turn;
    }
}

TEST_F(Textures, AScaleMirrorsABillboardAboutItsAnchorThroughParentsToo) {
    const Entity parent = world.spawn(Transform3D{.scale = {-1, 1, 1}});
    const Entity sign =
        world.spawn(Transform3D{}, Parent{parent},
                    Billboard{add(Texture{{2, 2, {RED, GREEN, BLUE, WHITE}}}), {}, {2, 2}, {}, {0, 0}});
    draw();
    EXPECT_THAT(at({-0.5F, 1.5F, 0}), looks_like(RED));
    world.get<Transform3D>(sign)->scale = {-1, -1, 1};
    draw();
    EXPECT_THAT(at({0.5F, -1.5F, 0}), looks_like(RED));
}

TEST_F(Textures, AMeshIsDrawnAfterBillboardsThatUseEveryTextureUnit) {
    for (int i = 0; i < 8; ++i)
        world.spawn(Transform3D{{-1, 0, 0}}, Billboard{add(Texture{filled(1, 1, RED)})});
    spawn(square(), {.color = {0, 1, 0}, .alpha_mode = AlphaMode::Blend, .unlit = true}, {{-0.5F, 0, 1}});
    spawn(square(), UNLIT, {{1, 0, 0}});
    draw();
    EXPECT_THAT(at({-1.25F, 0, 0}), looks_like(RED));
    EXPECT_THAT(at({-0.75F, 0, 0}), looks_like(GREEN));
}

TEST_F(Textures, WhatA2DCameraDrawsShowsOnMeshesAndBillboardsInTheSameFrame) {
    setup_renderer_2d(app);
    const Material screen = painted(filled(8, 8, BLUE), {}, AlphaMode::Blend);
    const Handle<Texture> target = screen.color_map.texture;
    const Entity studio = world.spawn(TextureCamera2D{target, {{500, 500}}, {1, 1, 1, 0.5F}});
    const Entity actor =
        world.spawn(Transform2D{{500, 502}}, Sprite{.color = Color::hex(0x804020), .size = {8, 4}});
    spawn(square(2), screen, {{-1, 0, 0}});
    world.spawn(Transform3D{{1, 0, 0}}, Billboard{.texture = target, .size = {2, 2}});
    draw();
    for (const float x : {-1.0F, 1.0F}) {
        EXPECT_THAT(at({x, 0.5F, 0}), looks_like(Pixel{0x80, 0x40, 0x20}));
        EXPECT_THAT(at({x, -0.5F, 0}), has_light(0.5F));
    }
    world.get<Sprite>(actor)->color = {0, 1, 0};
    EXPECT_THAT(draw().at(16, 24), looks_like(GREEN));
    world.despawn(studio);
    EXPECT_THAT(draw().at(16, 24), looks_like(BLUE));
    assets.unload(target);
    draw();
    EXPECT_EQ(renderer.stats().textures, 0U);
}

TEST_F(Textures, APanoramaThatCannotBeShownIsLoggedOnceAndTheSkyReturnsWithAGoodOne) {
    sky = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, assets.add("sky", Panorama{2, 2, {}})};
    EXPECT_THAT(log_of([&] { draw(); }), mentions("sky", "2x2"));
    EXPECT_EQ(log_of([&] { EXPECT_THAT(center(), looks_like(RED)); }), "");
    assets.add("sky", Panorama{1, 1, {Vec3(0, 1, 0)}});
    EXPECT_THAT(center(), looks_like(GREEN));
}

} // namespace
} // namespace set
