#include "render3d/set.hpp"

#include <keel/keel.hpp>

namespace set {
namespace {

/// A still picture with something from every renderer.
class LostContext : public Set {
public:
    LostContext() {
        setup_renderer_2d(app);
        sky = {.panorama = add(Panorama{2, 1, {{0.1F, 0.2F, 0.9F}, {3, 1, 0}}})};
        post = {};
    }

    void fill_3d() {
        shine_from({1, 0, 1});
        spawn(square(3), {.roughness = 1, .color_map = {colours}});
        spawn(cube_mesh(Vec3(0.5F)), {.metallic = 1}, {.position = {1, 1, 1}});
        Material screen = UNLIT;
        screen.color_map.texture = monitor;
        spawn(square(), screen, {.position = {-1, 1, 1}});

        Mesh limb = square();
        limb.joints = {{}, {}, {{1}}, {{1}}};
        limb.morph_targets = {{{{0, -1, 0}, {0, -1, 0}, {}, {}}}};
        const Model puppet{.nodes = {{"hip"},
                                     {"bone", 0, {{0.5F, 0, 0}}},
                                     {"skin", {}, {}, add(limb), add(MATTE), 0, {0.5F}}},
                           .skins = {{{{0}, {1}}}}};
        world.spawn(Transform3D{{0, 0, 2}}, ModelInstance{add(puppet)});
        world.spawn(Transform3D{{1, -1, 3}}, Billboard{colours});
        world.spawn(Transform3D{{-1, -1, 1}}, PointLight{});
        setup_particles_3d(app);
        app.input().inject(ParticleBurst3D{{-1, 0, 3}, 20, {}});
    }

    void fill_2d() {
        world.spawn(TextureCamera2D{.target = monitor, .camera = {{8, 8}, 0.5F}, .last_layer = 0});
        world.spawn(Transform2D{{8, 8}}, Sprite{.texture = colours, .size = {12, 12}}, SpriteEffect{invert});
        setup_tilemaps(app);
        TileLayer layer{add(Tileset::from_sheet({colours, {1, 1}, 2, 2})), {8, 8}};
        layer.tiles.set({0, 0}, {2});
        world.spawn(Transform2D{{50, 2}}, std::move(layer));
        setup_text(app);
        world.spawn(TextLabel{.text = "Keel", .size = 14});
        setup_particles_2d(app);
        app.input().inject(ParticleBurst2D{{32, 8}, 20, {}});
        app.system(Phase::Render, [](Shapes& shapes) { shapes.rect({{56, 30}, {6, 6}}, {}); });
        world.resource<ScreenEffect>() = {invert};
    }

    Image fill() {
        fill_3d();
        fill_2d();
        draw(3.0 / 60);
        return draw();
    }

    Window& window = app.window();
    Handle<Texture> colours = add(Texture{{2, 2, {RED, GREEN, BLUE, WHITE}}});
    Handle<Texture> monitor = add(Texture{filled(8, 8, BLUE)});
    Handle<Shader> invert = add(Shader{"vec4 effect(vec2 uv) { return vec4(1.0 - color_at(uv).rgb, 1.0); }"});
};

TEST_F(LostContext, TheContextIsOpenGlEsWhereThatIsAskedFor) {
    const char* setting = std::getenv("KEEL_GLES");
    if (setting && std::string_view(setting) == "1") {
        EXPECT_TRUE(window.is_gles());
    }
    const char* source = "void main() { gl_Position = vec4(GL_ES); }";
    const auto compile = [&] { const gfx::Program program(window, source, "void main() {}"); };
    if (window.is_gles())
        compile();
    else
        EXPECT_THAT(error_of(compile), mentions("GL_ES"));
}

TEST_F(LostContext, EveryRendererDrawsTheSamePictureInEachNewContext) {
    const Image before = fill();
    ASSERT_LT(count_of(before, before.at(0, 0)), 64 * 64 / 2);
    for (std::uint64_t generation = 1; generation <= 2; ++generation) {
        window.replace_context();
        EXPECT_EQ(window.context_generation(), generation);
        EXPECT_EQ(log_of([&] { draw(); }), "");
        EXPECT_TRUE(picture == before);
        EXPECT_TRUE(draw() == before);
    }
}

TEST_F(LostContext, MeanwhileNothingIsDrawnAndTheGameGoesOn) {
    int ticks = 0;
    app.system(Phase::Update, [&] { ++ticks; });
    fill_2d();
    draw();
    window.note_context_lost();
    EXPECT_FALSE(window.is_drawn());
    wall(UNLIT);
    EXPECT_EQ(count_of(draw(2.5 / 60), BLACK), 64 * 64);
    EXPECT_EQ(ticks, 2);
    EXPECT_EQ(renderer.stats().draw_calls + world.resource<Renderer2D>().stats().draw_calls, 0U);

    window.replace_context();
    EXPECT_FALSE(window.is_context_lost());
    draw();
    EXPECT_EQ(renderer.stats().drawn, 1U);
    EXPECT_LT(count_of(picture, BLACK), 64 * 64);
}

TEST(LostContextAtTheStart, ARendererThatIsSetUpMeanwhileDrawsOnceItIsBack) {
    App app({.width = 8, .height = 8, .headless = true});
    app.window().note_context_lost();
    setup_renderer_2d(app);
    setup_renderer_3d(app, {.shadow_resolution = 16});
    app.world().spawn(Transform2D{{4, 4}}, Sprite{.color = {1, 0, 0}});
    app.frame(0);
    app.window().replace_context();
    app.frame(0);
    EXPECT_EQ(count_of(app.screenshot(), RED), 64);
}

TEST_F(LostContext, AnOldNameIsNotDeletedInTheNewContext) {
    window.replace_context();
    std::optional<gfx::RenderTarget> old(std::in_place, window, IVec2(1));
    const std::uint32_t name = old->texture().name();
    window.replace_context();
    const gfx::RenderTarget heir(window, IVec2(1));
    if (heir.texture().name() != name) GTEST_SKIP() << "this driver does not use names again";
    old.reset();
    heir.framebuffer().clear({1, 0, 0});
    EXPECT_EQ(heir.read().at(0, 0), RED);
}

TEST_F(LostContext, AnInactiveTextureCameraDrawsItsPictureOnceMore) {
    const Entity eye = world.spawn(TextureCamera2D{.target = monitor, .clear_color = {1, 0, 0}});
    world.spawn(Transform2D{{32, 32}}, Sprite{.texture = monitor});
    EXPECT_EQ(center(), RED);
    world.get<TextureCamera2D>(eye)->camera.active = false;
    window.replace_context();
    EXPECT_EQ(center(), RED);
    world.get<TextureCamera2D>(eye)->clear_color = {0, 1, 0};
    EXPECT_EQ(center(), RED);
}

TEST_F(LostContext, ABrokenShadersLastGoodVersionStaysInUse) {
    const auto shader = assets.add("tint", Shader{"vec4 effect(vec2 uv) { return vec4(0, 1, 0, 1); }"});
    world.spawn(Transform2D{{32, 32}}, Sprite{}, SpriteEffect{shader});
    EXPECT_EQ(center(), GREEN);
    assets.add("tint", Shader{"misspelt"});
    EXPECT_THAT(log_of([&] { draw(); }), mentions("tint"));
    window.replace_context();
    EXPECT_EQ(log_of([&] { EXPECT_EQ(center(), GREEN); }), "");
}

} // namespace
} // namespace set
