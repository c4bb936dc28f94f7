#include "harness.hpp"

#include <keel/assets/assets.hpp>
#include <keel/model/animation_player.hpp>
#include <keel/model/instance.hpp>

using namespace keel;

void fuzz::use_file(std::string_view contents) {
    const char* name = contents.starts_with('#') ? "input.obj" : "input.gltf";
    save(name, contents);
    World world;
    Assets& assets = setup_assets(world, {.folder = folder()});
    setup_models(world);
    const auto model = assets.load_or_throw<Model>(name);
    merged_mesh(*assets.get(model), assets).check();

    const Entity root = world.spawn(Transform3D{}, ModelInstance{model}, AnimationPlayer{.speed = 20});
    world.flush();
    for (const ModelClip& clip : assets.get(model)->clips) {
        world.get<AnimationPlayer>(root)->play(clip.name);
        world.tick();
        world.tick();
    }
    for (const Entity part : world.query<Entity, With<MeshRenderer>>()) posed_mesh(world, part);
}
