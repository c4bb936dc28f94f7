// An image must spell out each type's fields exactly, which no random input would. So the input is a list of
// edits to an image of a world that uses most of the engine.
#include "harness.hpp"

#include <keel/keel.hpp>

using namespace keel;

namespace {

enum class Stage { Title, Playing };
KEEL_REFLECT_ENUM(Stage, Title, Playing)

void set_up(App& app) {
    setup_states(app, Stage::Title);
    setup_actions(app, {.players = {{{"jump", {Key::Space, GamepadButton::South}}}}});
    setup_physics_2d(app);
    setup_physics_3d(app);
    setup_animation(app);
    setup_audio(app);
    setup_tilemaps(app);
    setup_models(app);
    app.assets().add("beep", Sound(std::vector<float>(48'000)));
}

const AppConfig CONFIG{.headless = true, .threads = 1, .draw = false};

std::string original_image() {
    App app(CONFIG);
    set_up(app);
    World& world = app.world();
    const Handle<Sound> beep = app.assets().load<Sound>("beep");
    const Entity floor = world.spawn(Transform2D{{0, -10}}, Collider2D{.shape = Box2{{100, 5}}});
    const Entity crate = world.spawn(Transform2D{}, RigidBody2D{}, Collider2D{}, StateScoped{Stage::Title});
    world.spawn(Transform2D{{1, 0}}, Parent{crate}, Collider2D{},
                AudioSource{.sound = beep, .playing = true});
    world.spawn(Transform2D{{30, 0}}, CharacterController2D{}, Collider2D{});
    world.spawn(Joint2D{.other = floor, .body = crate});
    world.spawn(Transform3D{{0, -1, 0}}, Collider3D{.shape = Box3{{5, 1, 5}}});
    world.spawn(Transform3D{}, RigidBody3D{}, Collider3D{}, Timer{});
    world.spawn(tween(floor, &Transform2D::rotation, 0.1F));
    TileLayer layer;
    layer.tiles.set({1, 1}, {1});
    world.spawn(Transform2D{}, layer, TileCollision{.every_tile = true});
    world.despawn(world.spawn());
    app.input().inject(KeyEvent{Key::Space});
    app.input().inject(GamepadAxisEvent{1, GamepadAxis::LeftX, 0.7F});
    app.input().inject(TouchEvent{});
    for (int tick = 0; tick < 10; ++tick) app.frame(FIXED_DT);
    return save_world_image(world);
}

} // namespace

void fuzz::use_file(std::string_view contents) {
    constexpr std::size_t CHECKSUM = 8;
    static const std::string original = original_image();
    std::string image = original.substr(0, original.size() - CHECKSUM);
    // Each edit is a place in two bytes, a kind and a value.
    for (; contents.size() >= 4 && !image.empty(); contents.remove_prefix(4)) {
        const auto byte = [&](std::size_t index) {
            return std::size_t{static_cast<unsigned char>(contents[index])};
        };
        const std::size_t at = (byte(0) * 256 + byte(1)) % image.size();
        const std::size_t kind = byte(2) % 8;
        image.replace(at, kind == 0 ? 0 : 1, kind == 1 ? 0 : 1, contents[3]);
    }
    std::uint64_t sum = hash_text(image);
    for (std::size_t count = 0; count < CHECKSUM; ++count, sum >>= 8) image.push_back(static_cast<char>(sum));

    App app(CONFIG);
    set_up(app);
    load_world_image(app, image);
    for (int tick = 0; tick < 3; ++tick) app.frame(FIXED_DT);
    save_world_image(app);
}
