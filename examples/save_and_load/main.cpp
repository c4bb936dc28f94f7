// Click to add a planet. F5 saves the world as orrery.json, and F9 brings it back.
#include <keel/keel.hpp>

struct Orbit {
    /// Null for the sun, at the origin.
    keel::Entity around{};
    keel::Vec2 offset{};
};
KEEL_REFLECT(Orbit, around, offset)

void orbit(keel::Query<keel::Transform2D, Orbit> bodies, float dt) {
    for (auto [transform, path] : bodies) {
        path.offset = keel::rotated(path.offset, dt * 80 / (10 + keel::length(path.offset)));
        transform.position = path.offset;
        if (bodies.contains(path.around))
            transform.position += bodies.at<keel::Transform2D>(path.around).position;
    }
}

void add_planet(keel::World& world, keel::Vec2 position) {
    const keel::Entity planet = keel::load_scene(world, "planet.json").front();
    auto& random = world.resource<keel::Random>();
    world.get<Orbit>(planet)->offset = position;
    world.get<keel::Sprite>(planet)->color = {random.uniform(0.3F, 1), random.uniform(0.4F, 1),
                                              random.uniform(0.4F, 1)};
}

void obey(keel::World& world, const keel::InputState& input) try {
    if (input.is_mouse_pressed(keel::MouseButton::Left)) add_planet(world, input.mouse_world_position());
    if (input.is_key_pressed(keel::Key::F5)) keel::save_scene(world, "orrery.json");
    if (input.is_key_pressed(keel::Key::F9)) {
        // The old entities go only once the new ones are in, so a bad file leaves the game as it was.
        const std::vector<keel::Entity> old = world.query<keel::Entity>().entities();
        keel::load_scene(world, "orrery.json");
        for (const keel::Entity entity : old) world.despawn(entity);
    }
} catch (const keel::Error& error) {
    keel::log_error(error.what());
}

int main(int argc, char** argv) {
    keel::App app({.title = "Save and load: click adds a planet, F5 saves, F9 loads"}, argc, argv);
    keel::setup_renderer_2d(app);
    keel::register_scene_resource<keel::Random>(app);
    app.system(keel::Phase::Update, obey);
    app.system(keel::Phase::Update, orbit);

    keel::World& world = app.world();
    const auto sun = app.assets().load<keel::Texture>("sun.png", {.filter = keel::Filter::Linear});
    world.spawn(keel::Transform2D{}, keel::Sprite{.texture = sun, .size = {300, 300}}, keel::Camera2D{});
    auto& random = world.resource<keel::Random>();
    for (int i = 0; i < 200; ++i) {
        const float alpha = random.uniform(0.1F, 0.7F);
        const float radius = random.uniform(80, 520);
        world.spawn(keel::Transform2D{random.direction() * radius},
                    keel::Sprite{.color = {1, 1, 1, alpha}, .size = {2, 2}, .layer = -1});
    }
    for (const keel::Vec2 position : {keel::Vec2{115, 20}, {-90, 150}, {-150, -160}, {230, -110}})
        add_planet(world, position);
    return app.run();
}
