// Shaders on sprites and on the whole screen, and a pool that mirrors them through a texture camera.
// Edit the .frag files in assets while this runs.
#include <keel/keel.hpp>

int main(int argc, char** argv) {
    keel::App app({.title = "Shaders: edit examples/shaders/assets/*.frag",
                   .width = 960,
                   .height = 540,
                   .virtual_resolution = {.size = {960, 540}}},
                  argc, argv);
    keel::setup_renderer_2d(app);
    keel::Assets& assets = keel::setup_assets(app, {.hot_reload = true});
    keel::World& world = app.world();
    const auto effect = [&](const char* file, keel::Vec4 parameters = {}) {
        return keel::SpriteEffect{assets.load<keel::Shader>(file), parameters};
    };

    world.spawn(keel::Transform2D{.position = {480, 370}}, keel::Sprite{.size = {960, 340}, .layer = -1},
                effect("aurora.frag"));

    const keel::Sprite gem{.texture = assets.load<keel::Texture>("gem.png", {.filter = keel::Filter::Linear}),
                           .size = {192, 192}};
    world.spawn(keel::Transform2D{.position = {230, 300}}, gem, effect("outline.frag", {1, 0.85F, 0.4F, 5}));
    world.spawn(keel::Transform2D{.position = {480, 300}}, gem);
    world.spawn(keel::Transform2D{.position = {730, 300}}, gem, effect("burn.frag"));

    const auto mirror =
        assets.add("mirror", keel::Texture{{480, 170, std::vector<keel::Pixel>(std::size_t{480} * 170)},
                                           {.filter = keel::Filter::Linear}});
    world.spawn(keel::TextureCamera2D{.target = mirror, .camera = {.position = {480, 370}, .zoom = 0.5F}});
    world.spawn(keel::Transform2D{.position = {480, 100}},
                keel::Sprite{.texture = mirror, .size = {960, 200}}, effect("water.frag"));

    app.insert_resource(keel::ScreenEffect{assets.load<keel::Shader>("vignette.frag")});
    return app.run();
}
