// A level made in Tiled. A and D walk, Space jumps, and the mouse digs. Save level.tmx and it changes in
// play.
#include <keel/keel.hpp>

using keel::Entity;

/// Its fields are the custom properties of the map's player object.
struct Player {
    float speed = 100;
    float jump = 300;
};
KEEL_REFLECT(Player, speed, jump)

struct Berry {};
KEEL_REFLECT(Berry)

void walk(keel::Query<keel::CharacterController2D, keel::TileSprite, const Player> players,
          const keel::InputState& input) {
    for (auto [body, sprite, player] : players) {
        body.velocity.x = input.key_axis(keel::Key::A, keel::Key::D) * player.speed;
        if (body.on_ground && input.is_key_pressed(keel::Key::Space)) body.velocity.y = player.jump;
        if (body.velocity.x != 0) sprite.tile.flip_x = body.velocity.x < 0;
    }
}

void collect(keel::World& world, keel::EventReader<keel::CollisionEvent2D> touches) {
    for (const keel::CollisionEvent2D& touch : touches) {
        for (const Entity entity : {touch.entity_a, touch.entity_b}) {
            if (world.has_component<Berry>(entity)) world.despawn(entity);
        }
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Tilemap", .width = 864, .height = 480, .virtual_resolution = {{432, 240}, true}},
                  argc, argv);
    keel::setup_assets(app, {.hot_reload = true});
    keel::setup_physics_2d(app);
    keel::setup_animation(app);

    const Entity map = keel::load_tilemap(app, "level.tmx");
    const Entity ground = keel::find_map_layer(app, map, "Ground");
    const Entity camera = app.world().spawn(keel::Camera2D{});

    keel::on_map_object(app, "Player", [=](keel::World& world, Entity entity, const keel::MapObject& object) {
        world.add_component(entity, object.properties.as<Player>(), keel::Collider2D{keel::Capsule2{5, 14}},
                            keel::CharacterController2D{.step_height = 4});
        world.add_component(
            camera, keel::CameraFollow2D{.target = entity, .bounds = keel::tiled_map_of(world, map).bounds});
    });
    keel::on_map_object(app, "Berry", [](keel::World& world, Entity entity, const keel::MapObject&) {
        world.add_component(entity, Berry{});
    });

    app.system(keel::Phase::Update, walk);
    app.system(keel::Phase::Update, collect);
    app.system(keel::Phase::Update, [ground](keel::World& world, const keel::InputState& input) {
        if (!input.is_mouse_down(keel::MouseButton::Left)) return;
        const keel::IVec2 cell = keel::cell_at(world, ground, input.mouse_world_position());
        world.get<keel::TileLayer>(ground)->tiles.set(cell, {});
    });
    return app.run();
}
