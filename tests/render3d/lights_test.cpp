#include "set.hpp"

#include <keel/core/random.hpp>

namespace set {
namespace {

class Lights : public Set {
public:
    /// The point of the wall at the centre of a pixel.
    static Vec3 wall_at(int x, int y) { return {(Vec2(x, 63 - y) + 0.5F) / 16.0F - 2.0F, 0}; }

    static float lamp_light(Vec3 lamp, const PointLight& light, Vec3 point) {
        const float nearness = std::max(1 - distance(lamp, point) / light.radius, 0.0F);
        return light.intensity * nearness * nearness * matte_light(1, FORWARD, normalize(lamp - point));
    }

    const Vec3 slanted = normalize(Vec3(1, 0, 1));
    const float sunlit = matte_light(1, FORWARD, slanted);
};

TEST_F(Lights, AWorldWithNothingButAMeshShowsItLitUnderASky) {
    App plain({.width = 64, .height = 64, .headless = true});
    setup_renderer_3d(plain, {.shadow_resolution = 64});
    plain.world().spawn(Transform3D{}, MeshRenderer{.color = {1, 0, 0}});
    plain.frame(0);
    const Image image = plain.screenshot();
    EXPECT_GT(image.at(32, 32).r, image.at(32, 32).b + 100);
    EXPECT_GT(image.at(32, 0).b, image.at(32, 0).r + 10);
}

TEST_F(Lights, EveryPixelGetsTheSumOfTwoHundredPointLights) {
    wall(MATTE);
    Random random;
    std::vector<std::pair<Vec3, PointLight>> lamps;
    for (int i = 0; i < 200; ++i) {
        lamps.emplace_back(Vec3(random.uniform(-2, 2), random.uniform(-2, 2), random.uniform(0.1F, 0.3F)),
                           PointLight{.intensity = 0.7F, .radius = random.uniform(0.3F, 0.8F)});
        world.spawn(Transform3D{lamps.back().first}, lamps.back().second);
    }
    world.spawn(Transform3D{.position = {9, 0, 0}}, PointLight{.radius = 1});
    draw();
    EXPECT_EQ(renderer.stats().lights, 200U);
    for (int i = 0; i < 64 * 64; ++i) {
        float sum = 0;
        for (const auto& [place, light] : lamps) sum += lamp_light(place, light, wall_at(i % 64, i / 64));
        ASSERT_THAT(picture.at(i % 64, i / 64), has_light(sum)) << "pixel " << i;
    }
}

TEST_F(Lights, InPerspectiveALightReachesAllWithinItsRadiusEvenFromBehindTheCamera) {
    world.set(camera, Camera3D{});
    world.set(camera, look_at({0, 1, 0}, {0, 0, -2}));
    spawn(plane_mesh({100, 100}), MATTE);
    const std::array<Vec4, 3> lamps{{{0.5F, 0.5F, 1, 3}, {-2, 0.5F, -3, 1.5F}, {3, 1, -9, 4}}};
    for (const Vec4 lamp : lamps)
        world.spawn(Transform3D{Vec3(lamp)}, PointLight{.intensity = 20, .radius = lamp.w});
    draw();
    for (int i = 64 * 8; i < 64 * 64; ++i) {
        const Ray3D ray = renderer.view().screen_ray(Vec2(i % 64, i / 64) + 0.5F);
        const Vec3 point = ray.at(-1 / ray.direction.y);
        float nearest = 2;
        for (const Vec4 lamp : lamps) nearest = std::min(nearest, distance(Vec3(lamp), point) / lamp.w);
        if (nearest > 0.95F && nearest < 1.01F) continue;
        ASSERT_EQ(picture.at(i % 64, i / 64).r > 2, nearest < 1) << "pixel " << i;
    }
}

TEST_F(Lights, PastTheLimitTheFarthestAreLeftOut) {
    wall(MATTE, 8);
    for (int i = 0; i < 300; ++i) world.spawn(Transform3D{.position = {0, 0, -20}}, PointLight{.radius = 1});
    world.spawn(Transform3D{.position = {0, 0, 9}}, PointLight{});
    EXPECT_THAT(center(), has_light(lamp_light({0, 0, 1}, {}, wall_at(32, 32))));
    EXPECT_EQ(renderer.stats().lights, MAX_LOCAL_LIGHTS);
}

TEST_F(Lights, AChildSpotLightFarFromTheOriginLightsOnlyItsCone) {
    const Vec3 away{20'000, 0, 0};
    world.get<Transform3D>(camera)->position += away;
    const Entity room = spawn(square(4), MATTE, {away});
    world.spawn(Transform3D{.position = {0, 0, 2}}, Parent{room},
                SpotLight{.inner_angle = 0.3F, .outer_angle = 0.5F});
    draw();
    for (const int x : {32, 40})
        EXPECT_THAT(picture.at(x, 32), has_light(lamp_light({0, 0, 2}, {}, wall_at(x, 32))));
    EXPECT_THAT(picture.at(45, 32).r, testing::AllOf(testing::Gt(60), testing::Lt(180)));
    EXPECT_EQ(picture.at(50, 32), BLACK);
}

TEST_F(Lights, AShadowFallsWhereGeometrySaysAndHonoursBothFlags) {
    shine_from(slanted);
    const Entity ground = wall(MATTE);
    // Out of view, and far beyond the shadow maps towards the sun.
    const Entity caster = spawn(square(), MATTE, {.position = {59, 0.5F, 60}});
    draw();
    for (const Vec3 inside : {Vec3(-1.35F, 0.15F, 0), Vec3(-0.65F, 0.85F, 0)})
        EXPECT_THAT(at(inside), has_light(0));
    for (const Vec3 outside :
         {Vec3(-1.65F, 0.5F, 0), Vec3(-0.35F, 0.5F, 0), Vec3(-1, 1.15F, 0), Vec3(-1, -0.15F, 0)})
        EXPECT_THAT(at(outside), has_light(sunlit));

    world.get<MeshRenderer>(ground)->receive_shadows = false;
    EXPECT_THAT(draw().pixels, testing::Each(has_light(sunlit)));
    world.get<MeshRenderer>(ground)->receive_shadows = true;
    world.get<MeshRenderer>(caster)->cast_shadows = false;
    EXPECT_THAT(draw().pixels, testing::Each(has_light(sunlit)));
}

TEST_F(Lights, ACasterShadowsFromKilometresAwayAndAlongAllOfItsLength) {
    shine_from(slanted);
    wall(MATTE);
    spawn(square(), MATTE, {.position = {2999, 1, 3000}});
    // A ramp with its back to the camera, from deep under the ground to far out towards the sun.
    spawn({.positions = {{-22, -1.9F, -20}, {-22, -0.1F, -20}, {102, -1, 100}}, .indices = {0, 1, 2}}, UNLIT);
    draw();
    EXPECT_THAT(at({-1, 1, 0}), has_light(0));
    EXPECT_THAT(at({-0.5F, -1, 0}), has_light(0));
    EXPECT_THAT(at({-1, 0, 0}), has_light(sunlit));
}

TEST_F(Lights, NoSurfaceShadowsItselfAtAnySlant) {
    wall(MATTE);
    for (const float angle : {0.0F, 0.5F, 1.0F, 1.3F, 1.5F}) {
        const Vec3 to_light{std::sin(angle) * 0.6F, std::sin(angle) * 0.8F, std::cos(angle)};
        shine_from(to_light);
        EXPECT_THAT(draw().pixels, testing::Each(has_light(matte_light(1, FORWARD, to_light)))) << angle;
    }
}

TEST_F(Lights, AMaskCastsTheShadowOfWhatIsLeftOfIt) {
    shine_from(slanted);
    wall(MATTE);
    spawn(square(2), {.color_map = map_of({2, 1, {WHITE, {}}}), .alpha_mode = AlphaMode::Mask},
          {.position = {5, 0, 5}});
    draw();
    EXPECT_THAT(at({-0.5F, 0, 0}), has_light(0));
    EXPECT_THAT(at({0.5F, 0, 0}), has_light(sunlit));
}

TEST_F(Lights, ShadowsAreInEveryCascadeAndEndAtTheirDistance) {
    world.set(camera, Camera3D{});
    world.set(camera, Transform3D{});
    world.set(sun, DirectionalLight{.direction = -slanted, .shadow_distance = 100});
    const Entity ground = wall(MATTE);
    world.spawn(Transform3D{.position = {0.5F, 0, 0.5F}}, Parent{ground}, MeshRenderer{add(square(0.3F))});
    for (const float depth : {2.0F, 5.8F, 10.0F, 30.0F, 80.0F, 110.0F}) {
        world.set(ground, Transform3D{.position = {0, 0, -depth}, .scale = Vec3(depth)});
        EXPECT_THAT(center(), has_light(depth < 100 ? 0 : sunlit)) << depth;
        EXPECT_GT(picture.at(10, 32).r, 200) << depth;
    }
}

TEST_F(Lights, AShadowsEdgeStandsStillWhileTheCameraMoves) {
    shine_from(normalize(Vec3(1, 0.3F, 1)));
    spawn(square(20), MATTE);
    spawn(square(), MATTE, {.position = {5, 1.5F, 5}, .rotation = glm::angleAxis(0.4F, FORWARD)});
    const Image first = draw();
    ASSERT_THAT(first.at(32, 32), has_light(0));
    for (int pixels = 1; pixels < 4; ++pixels) {
        world.get<Transform3D>(camera)->position += Vec3(1.0F / 16, 0, 0.013F);
        draw();
        // Squared, since sRGB magnifies the rounding of a GPU's filter weights in the dark.
        const auto squared = [](Pixel pixel) { return pixel.r * pixel.r / 65025.0; };
        for (int y = 0; y < 64; ++y) {
            for (int x = 0; x < 60; ++x)
                ASSERT_NEAR(squared(picture.at(x, y)), squared(first.at(x + pixels, y)), 0.02);
        }
    }
}

TEST_F(Lights, AWhiteBallOfAnyMaterialVanishesInAnEvenSky) {
    sky = {.zenith = {}, .horizon = {}, .ground = {}, .intensity = 0.5F};
    for (int i = 0; i < 6; ++i) {
        spawn(sphere_mesh(),
              {.color = {}, .roughness = static_cast<float>(i % 3) / 2, .metallic = i < 3 ? 0.0F : 1.0F},
              {.position = {i % 3 - 1, i / 3, 0}});
    }
    EXPECT_THAT(draw().pixels, testing::Each(has_light(0.5F)));
    EXPECT_EQ(renderer.stats().drawn, 6U);
}

TEST_F(Lights, APanoramaIsSeenMirroredAndGatheredByTheCosineLaw) {
    // The half towards -z is red, and the half behind the camera is green and twice as bright as white.
    std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n";
    for (int i = 0; i < 64 * 32; ++i)
        file += i % 64 >= 16 && i % 64 < 48 ? std::string("\x80\0\0\x81", 4) : std::string("\0\x80\0\x82", 4);
    write_file(folder / "room.HDR", file);
    sky = {.panorama = assets.load_or_throw<Panorama>("room.HDR"), .intensity = 0.4F};
    spawn(square(), {.color = {}, .roughness = 0, .metallic = 1}, {.position = {-1, 0, 0}});
    spawn(square(), {.color = {}, .roughness = 1, .metallic = 1}, {.position = {1, 0, 0}});
    draw();
    EXPECT_THAT(at({0, 1.5F, 0}), has_light({0.4F, 0, 0}));
    EXPECT_THAT(at({-1, 0, 0}), has_light({0, 0.8F, 0}));

    // A half of the sky that is turned by an angle gives (1 + cos) / 2 of its light.
    sky.rotation = PI / 3;
    draw();
    const Pixel expected = shown({0.4F * 0.25F, 0.8F * 0.75F, 0});
    EXPECT_NEAR(at({1, 0, 0}).r, expected.r, 4);
    EXPECT_NEAR(at({1, 0, 0}).g, expected.g, 4);
}

TEST_F(Lights, AGradientHasItsZenithAboveAndItsGroundBelow) {
    sky = {.zenith = {1, 0, 0}, .horizon = {0, 1, 0}, .ground = {0, 0, 1}};
    world.set(camera, look_at({}, {0, 1, 0}));
    EXPECT_THAT(center(), looks_like(RED));
    world.set(camera, look_at({}, {0, -1, 0}));
    EXPECT_THAT(center(), looks_like(BLUE));
    world.set(camera, Transform3D{});
    EXPECT_GT(center().g, 250);
}

TEST_F(Lights, ASunWithNoDirectionIsAnErrorThatNamesIt) {
    shine_from({});
    EXPECT_THAT(error_of([&] { draw(); }), mentions("DirectionalLight", to_string(sun), "direction"));
}

TEST(Renderer3D, TakesItsOptionsEvenAfterAnotherSetupCallHasStartedIt) {
    App app({.width = 16, .height = 16, .headless = true});
    const Renderer3D& first = setup_renderer_3d(app);
    EXPECT_EQ(&setup_renderer_3d(app, {.interpolate = false, .shadow_resolution = 16}), &first);
    setup_renderer_3d(app);
    const Entity mover = app.world().spawn(Transform3D{});
    app.system(Phase::Update, [](Query<Transform3D> all) { all.single<Transform3D>().position.x += 1; });
    app.frame(1.5 / 60);
    EXPECT_EQ(first.drawn_position(mover).x, 1);
}

} // namespace
} // namespace set
