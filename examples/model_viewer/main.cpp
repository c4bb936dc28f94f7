// Shows any model, and reloads it when it is saved: model_viewer --model FILE [--sky FILE.hdr]
#include <keel/keel.hpp>

void next_clip(keel::Query<const keel::ModelInstance, keel::AnimationPlayer> models,
               keel::Query<keel::TextLabel> labels, const keel::Assets& assets,
               const keel::InputState& input) {
    auto [instance, player] = models.single();
    const keel::Model& model = *assets.get(instance.model);
    const keel::ModelClip* clip = model.find_clip(player.clip);
    if (!clip || input.is_key_pressed(keel::Key::Space)) {
        const bool has_next = clip && clip != &model.clips.back();
        player.play(has_next ? clip[1].name : model.clips.empty() ? "" : model.clips.front().name);
    }
    for (auto [label] : labels)
        label.text = model.clips.empty() ? "Drag to turn"
                                         : "Drag to turn · Space for the next clip · Playing " + player.clip;
}

int main(int argc, char** argv) {
    std::string model_file = "windmill.glb";
    std::string sky_file;
    keel::App app({.title = "Model viewer",
                   .width = 960,
                   .height = 540,
                   .flags = {{"--model", &model_file, "A .gltf, .glb or .obj file"},
                             {"--sky", &sky_file, "An equirectangular image"}}},
                  argc, argv);
    keel::setup_renderer_3d(app);
    keel::setup_text(app);
    keel::World& world = app.world();
    keel::Assets& assets = keel::setup_assets(app, {.hot_reload = true});
    if (!sky_file.empty()) world.resource<keel::Sky>().panorama = assets.load<keel::Panorama>(sky_file);

    // Models come in any unit, so this one is scaled to 4 m across and stood on the origin.
    const auto model = assets.load<keel::Model>(model_file);
    const keel::Bounds bounds = keel::merged_mesh(*assets.get(model), assets).bounds();
    const float scale = 4 / std::max(length(bounds.size()), 1e-6F);
    const keel::Vec3 foot{bounds.center().x, bounds.low.y, bounds.center().z};
    world.spawn(keel::Transform3D{.position = -foot * scale, .scale = keel::Vec3{scale}},
                keel::ModelInstance{model}, keel::AnimationPlayer{});

    world.spawn(keel::Transform3D{.position = {0, -0.055F, 0}},
                keel::MeshRenderer{
                    assets.add("stand", keel::cylinder_mesh(2.4F, 0.1F, 96)),
                    assets.add("stand", keel::Material{.color = {0.6F, 0.6F, 0.62F}, .roughness = 0.9F})});
    world.spawn(keel::DirectionalLight{.direction = {0.5F, -0.7F, -0.6F}, .shadow_distance = 30});
    world.spawn(
        keel::Transform3D{}, keel::Camera3D{.fov = 0.7F},
        keel::OrbitControls{
            .target = (bounds.center() - foot) * scale, .distance = 5.5F, .yaw = 0.5F, .pitch = 0.25F});
    world.spawn(keel::Transform2D{{16, 12}}, keel::TextLabel{.size = 16, .outline = 1.5F});
    app.system(keel::Phase::Update, next_clip);
    return app.run();
}
