// An image must spell out each type's fields exactly, which no random input would. So the input is a list of
// edits to an image of a world that uses most of the engine.
#include "harness.hpp"

#include <keel/keel.hpp>

using namespace keel;

namespace {

enum class Stage { Title, Playing };
KEEL_REFLECT_ENUM(Stage, Title, Playing)

/// With no window, which would take most of the time.
World new_world() {
    World world;
    world.set_threads(1);
    setup_input(world);
    setup_states(world, Stage::Title);
    setup_actions(world, {.players = {{{"jump", {Key::Space, GamepadButton::South}}}}});
    setup_physics_2d(world);
    setup_physics_3d(world);
    setup_animation(world);
    setup_audio(world, {.output = AudioOutput::Silent});
    setup_tilemaps(world);
    setup_models(world);
    world.resource<Assets>().add("beep", Sound(std::vector<float>(48'000)));
    return world;
}

std::string original_image() {
    World world = new_world();
    const Handle<Sound> beep = world.resource<Assets>().load<Sound>("beep");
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
    world.resource<Input>().inject(KeyEvent{Key::Space});
    world.resource<Input>().inject(GamepadAxisEvent{1, GamepadAxis::LeftX, 0.7F});
    world.resource<Input>().inject(TouchEvent{});
    world.flush();
    for (int tick = 0; tick < 10; ++tick) world.tick();
    return save_world_image(world);
}

/// Most of an image is the names and layouts of types, and any edit of those is refused at once.
std::vector<std::size_t> places_outside_names(std::string_view image) {
    constexpr std::size_t NAME_LENGTH = 8;
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < image.size(); ++at) {
        const std::string_view around = image.substr(at - std::min(at, NAME_LENGTH / 2), NAME_LENGTH);
        if (!std::ranges::all_of(around, [](char byte) { return byte > ' '; })) places.push_back(at);
    }
    return places;
}

} // namespace

void fuzz::use_file(std::string_view contents) {
    constexpr std::size_t CHECKSUM = 8;
    static const std::string original = original_image();
    static const std::vector<std::size_t> places = places_outside_names(original);
    std::string image = original.substr(0, original.size() - CHECKSUM);
    // Each edit is a place in two bytes, a kind and a value.
    for (; contents.size() >= 4 && !image.empty(); contents.remove_prefix(4)) {
        const auto byte = [&](std::size_t index) {
            return std::size_t{static_cast<unsigned char>(contents[index])};
        };
        const std::size_t at = places[(byte(0) * 256 + byte(1)) % places.size()] % image.size();
        const std::size_t kind = byte(2) % 8;
        image.replace(at, kind == 0 ? 0 : 1, kind == 1 ? 0 : 1, contents[3]);
    }
    std::uint64_t sum = hash_text(image);
    for (std::size_t count = 0; count < CHECKSUM; ++count, sum >>= 8) image.push_back(static_cast<char>(sum));

    World world = new_world();
    load_world_image(world, image);
    for (int tick = 0; tick < 3; ++tick) world.tick();
    save_world_image(world);
}
