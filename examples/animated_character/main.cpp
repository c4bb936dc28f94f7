// An animated character: W, A, S and D walk, Shift runs, Space waves, and the mouse turns the camera.
#include <keel/keel.hpp>

using keel::Color;
using keel::Key;
using keel::MeshRenderer;
using keel::Transform3D;
using keel::Vec3;

struct Player {};

void walk(keel::Query<Transform3D, keel::AnimationPlayer, keel::With<Player>> players,
          keel::Query<const keel::OrbitControls> cameras, const keel::InputState& input, float dt) {
    const auto [orbit] = cameras.single();
    const Vec3 up{0, 1, 0};
    const Vec3 way =
        angleAxis(orbit.yaw, up) *
        keel::normalize_or_zero(Vec3{input.key_axis(Key::A, Key::D), 0, input.key_axis(Key::W, Key::S)});
    const bool runs = input.is_key_down(Key::LeftShift);
    for (auto [transform, animation] : players) {
        if (way == Vec3{0}) {
            animation.play(input.is_key_down(Key::Space) ? "wave" : "idle");
            continue;
        }
        animation.play(runs ? "run" : "walk");
        transform.position += way * (runs ? 4.0F : 1.5F) * dt;
        transform.rotation = slerp(transform.rotation, angleAxis(std::atan2(way.x, way.z), up), 12 * dt);
    }
}

void plant_meadow(keel::World& world, keel::Assets& assets) {
    const auto matte = assets.add("matte", keel::Material{.color = {}, .roughness = 0.9F});
    const auto ball = assets.add("crown", keel::sphere_mesh(0.5F, 20));
    const auto trunk = assets.add("trunk", keel::cylinder_mesh(0.15F, 4, 10));
    world.spawn(Transform3D{.scale = {400, 1, 400}},
                MeshRenderer{assets.load<keel::Mesh>("keel:plane"), matte, Color::hex(0x7fa85a)});
    keel::Random random{3};
    for (int i = 0; i < 90; ++i) {
        const float radius = random.uniform(7, 45);
        const keel::Vec2 spot = random.direction() * radius;
        const auto tree = world.spawn(
            Transform3D{.position = {spot.x, 0, spot.y}, .scale = Vec3{random.uniform(0.8F, 1.5F)}},
            MeshRenderer{trunk, matte, Color::hex(0x7a5638)});
        world.spawn(
            Transform3D{.position = {0, 2.6F, 0}, .scale = {2, 2.4F, 2}}, keel::Parent{tree},
            MeshRenderer{ball, matte, mix(Color::hex(0x3f7d44), Color::hex(0xa3b545), random.uniform())});
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Character", .width = 960, .height = 540}, argc, argv);
    keel::setup_renderer_3d(app);
    keel::setup_text(app);
    keel::World& world = app.world();
    plant_meadow(world, app.assets());
    world.resource<keel::Fog>() = {.density = 0.025F, .start = 10};
    world.spawn(keel::DirectionalLight{
        .direction = {-0.6F, -0.7F, -0.4F}, .color = Color::hex(0xfff2dd), .intensity = 1.2F});

    const keel::ModelInstance robot{app.assets().load<keel::Model>("robot.glb")};
    const auto player = world.spawn(Transform3D{}, robot, keel::AnimationPlayer{"idle"}, Player{});
    world.spawn(Transform3D{.position = {-1.8F, 0, -1.2F}}, robot, keel::AnimationPlayer{"wave"});
    world.spawn(Transform3D{}, keel::Camera3D{.fov = 0.8F},
                keel::OrbitControls{.target = {0, 1, 0},
                                    .distance = 4.5F,
                                    .yaw = 0.35F,
                                    .pitch = 0.15F,
                                    .follow = player,
                                    .min_pitch = 0});

    // The nodes exist after a flush, and whatever is attached to one moves with it.
    world.flush();
    world.spawn(Transform3D{.position = {0, -0.22F, 0.2F}, .scale = {0.03F, 0.03F, 0.6F}},
                keel::Parent{keel::find_node(world, player, "left elbow")},
                MeshRenderer{.material = app.assets().add("torch", keel::Material{.emissive = {1, 0.3F, 0.6F},
                                                                                  .emissive_strength = 6})});

    world.spawn(
        keel::Transform2D{{16, 12}},
        keel::TextLabel{.text = "WASD walks · Shift runs · Space waves", .size = 16, .outline = 1.5F});
    app.system(keel::Phase::Update, walk);
    return app.run();
}
