#include "render2d/stage.hpp"
#include "support/files.hpp"

#include <keel/scene/scene.hpp>

namespace stage {
namespace {

using SpriteScenes = Stage;

TEST_F(SpriteScenes, PythonKeelsSpritesAndCamerasAreImportedAndSurviveASave) {
    const ScratchFolder folder;
    keel::save_png({2, 2, {RED, GREEN, BLUE, WHITE}}, folder / "four.png");
    keel::setup_assets(app, {.folder = folder.path()});
    write_file(folder / "old.json", R"({"version": 1, "entities": [
        {"id": 1, "components": {"Camera2D": {"x": 500.0, "y": -40.0, "zoom": 2.0, "rotation": 0.0}}},
        {"id": 2, "components": {"Transform2D": {"x": 500.0, "y": -40.0},
            "Sprite": {"texture_id": 1, "b": 0.0, "width": 32.0, "height": 30.0, "flip_x": true}}}]})");
    const std::array expected{GREEN, RED, Pixel{255, 255, 0, 255}, Pixel{0, 0, 0, 255}};

    const auto loaded = keel::load_scene(app, "old.json", {.python_assets = {.textures = {{1, "four.png"}}}});
    EXPECT_EQ(world.get_component<keel::Camera2D>(loaded.at(0)), (keel::Camera2D{{500, -40}, 2}));
    EXPECT_EQ(world.get<Sprite>(loaded.at(1))->size, Vec2(32, 30));
    const Image imported = draw();
    EXPECT_EQ(quadrants(imported), expected);

    EXPECT_THAT(keel::save_scene(world, folder / "new.json").left_out, testing::IsEmpty());
    keel::App other({.width = 64, .height = 64, .headless = true});
    other.insert_resource(keel::ClearColor{Color{0, 0, 0}});
    keel::setup_renderer_2d(other);
    keel::setup_assets(other, {.folder = folder.path()});
    keel::load_scene(other, "new.json");
    other.frame(0);
    EXPECT_EQ(other.screenshot(), imported);
}

TEST_F(SpriteScenes, EffectsAndTextureCamerasDrawTheSameFromASceneOrASnapshot) {
    const ScratchFolder folder;
    keel::save_png(filled(8, 8, {}), folder / "monitor.png");
    write_file(folder / "flat.frag", "vec4 effect(vec2 uv) { return parameters; }");
    keel::setup_assets(app, {.folder = folder.path()});
    const auto monitor = app.assets().load<keel::Texture>("monitor.png");
    world.add_component(spawn({}, {500, 500}),
                        keel::SpriteEffect{app.assets().load<keel::Shader>("flat.frag"), {0, 1, 0, 1}});
    world.spawn(keel::TextureCamera2D{.target = monitor, .camera = {{500, 500}}});
    const Entity screen = spawn({.texture = monitor});
    EXPECT_EQ(draw().at(9, 9), GREEN);

    const keel::Snapshot snapshot = world.snapshot();
    world.despawn(screen);
    EXPECT_EQ(draw().at(9, 9), BLACK);
    world.restore(snapshot);
    EXPECT_EQ(draw().at(9, 9), GREEN);

    EXPECT_THAT(keel::save_scene(world, folder / "saved.json").left_out, testing::IsEmpty());
    keel::App other({.width = 64, .height = 64, .headless = true});
    keel::setup_renderer_2d(other);
    keel::setup_assets(other, {.folder = folder.path()});
    keel::load_scene(other, "saved.json");
    other.frame(0);
    EXPECT_EQ(other.screenshot().at(9, 9), GREEN);
}

} // namespace
} // namespace stage
