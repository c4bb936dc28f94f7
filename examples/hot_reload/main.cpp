// A flower that follows its files. Edit assets/flower.json or assets/petal.png while this runs.
#include <keel/keel.hpp>

struct Flower {
    keel::Handle<keel::Texture> petal{};
    int petals = 0;
    float degrees_between = 137.5F;
    float radius = 200;
    float petal_size = 50;
    keel::Color heart{};
    keel::Color rim{};
};
KEEL_REFLECT(Flower, petal, petals, degrees_between, radius, petal_size, heart, rim)

void grow(keel::World& world, keel::Entity stem, const Flower& flower) {
    for (const keel::Entity petal : keel::children_of(world, stem)) world.despawn(petal);
    for (int i = 0; i < flower.petals; ++i) {
        const float outward = std::sqrt(static_cast<float>(i) / static_cast<float>(flower.petals));
        const float angle = keel::radians(flower.degrees_between) * static_cast<float>(i);
        world.spawn(keel::Parent{stem},
                    keel::Transform2D{keel::direction(angle) * outward * flower.radius, angle},
                    keel::Sprite{.texture = flower.petal,
                                 .color = keel::mix(flower.heart, flower.rim, outward),
                                 .size = keel::Vec2(flower.petal_size * (0.3F + 0.7F * outward)),
                                 .layer = -i});
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Hot reload: edit examples/hot_reload/assets/flower.json"}, argc, argv);
    keel::setup_renderer_2d(app);
    keel::Assets& assets = keel::setup_assets(app, {.hot_reload = true});

    const auto flower = assets.load<Flower>("flower.json");
    const keel::Entity stem = app.world().spawn(keel::Transform2D{.position = {400, 300}});
    grow(app, stem, *assets.get(flower));

    // Sprites show a changed texture by themselves. What was built from an asset has to be built again.
    app.system(keel::Phase::Update, [&](keel::World& world, keel::EventReader<keel::AssetReloaded> reloads) {
        for (const keel::AssetReloaded& reload : reloads) {
            if (reload.is(flower)) grow(world, stem, *assets.get(flower));
        }
    });
    app.system(keel::Phase::Update, [stem](keel::World& world, float dt) {
        world.get<keel::Transform2D>(stem)->rotation += 0.1F * dt;
    });
    return app.run();
}
