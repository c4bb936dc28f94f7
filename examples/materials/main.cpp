// Materials and lights: paint and gold from polished to rough, glass, a normal map, and lamps at dusk.
#include <keel/keel.hpp>

using keel::Color;
using keel::Material;
using keel::MeshRenderer;
using keel::Transform3D;

struct Circling {
    float angle = 0;
};

void circle(keel::Query<Transform3D, Circling> lamps, float dt) {
    for (auto [transform, circling] : lamps) {
        circling.angle += 0.5F * dt;
        transform.position = {4.4F * std::cos(circling.angle), 0.6F, 2.8F * std::sin(circling.angle)};
    }
}

/// The normal map of one tile with bevelled edges.
keel::Texture bevels() {
    constexpr int SIDE = 64;
    const auto slope = [](int at) -> std::uint8_t { return at < 2 ? 60 : at >= SIDE - 2 ? 195 : 128; };
    keel::Image image{SIDE, SIDE};
    for (int y = 0; y < SIDE; ++y) {
        for (int x = 0; x < SIDE; ++x) image.pixels.push_back({slope(x), slope(SIDE - 1 - y), 255, 255});
    }
    return {image, {keel::Filter::Linear, keel::Wrap::Repeat}};
}

int main(int argc, char** argv) {
    keel::App app({.title = "Materials and lights", .width = 960, .height = 540}, argc, argv);
    keel::setup_renderer_3d(app);
    keel::World& world = app.world();
    keel::Assets& assets = app.assets();
    const auto ball = assets.add("ball", keel::sphere_mesh(0.5F, 48));

    const Material tiles{.color = Color::hex(0x8a8c94),
                         .roughness = 0.45F,
                         .normal_map = {assets.add("bevels", bevels()), {200, 200}}};
    world.spawn(Transform3D{},
                MeshRenderer{assets.add("floor", keel::plane_mesh({200, 200})), assets.add("tiles", tiles)});
    for (int step = 0; step < 6; ++step) {
        const float roughness = 0.05F + 0.18F * static_cast<float>(step);
        const float x = 1.25F * (static_cast<float>(step) - 2.5F);
        const std::string number = std::to_string(step);
        world.spawn(
            Transform3D{.position = {x, 0.5F, 0.8F}},
            MeshRenderer{ball, assets.add("paint " + number, Material{Color::hex(0xc4281c), roughness})});
        world.spawn(Transform3D{.position = {x, 0.4F, -0.9F}, .scale = {0.8F, 0.8F, 0.8F}}, MeshRenderer{});
        world.spawn(
            Transform3D{.position = {x, 1.3F, -0.9F}},
            MeshRenderer{ball, assets.add("gold " + number, Material{Color::hex(0xffdb93), roughness, 1})});
    }
    const Material glass{.color = Color::hex(0x7fd8e8, 0.35F),
                         .roughness = 0.05F,
                         .alpha_mode = keel::AlphaMode::Blend,
                         .double_sided = true};
    world.spawn(
        Transform3D{.position = {2, 0.51F, 2.1F}},
        MeshRenderer{assets.add("pane", keel::cube_mesh({1.6F, 1, 0.08F})), assets.add("glass", glass)});

    for (float angle = 2;
         const Color color : {Color::hex(0x40c0ff), Color::hex(0xff50a0), Color::hex(0x90ff60)}) {
        const std::string name = "bulb " + std::to_string(angle);
        world.spawn(
            Transform3D{.scale = keel::Vec3{0.15F}}, Circling{angle}, keel::PointLight{color, 3, 4},
            MeshRenderer{.mesh = ball,
                         .material = assets.add(name, Material{.emissive = color, .emissive_strength = 12}),
                         .cast_shadows = false});
        angle += 2 * keel::PI / 3;
    }
    world.spawn(keel::look_at({0, 5, 3}, {0, 0, 2.2F}), keel::SpotLight{.color = Color::hex(0xffe0b0),
                                                                        .intensity = 3,
                                                                        .inner_angle = 0.15F,
                                                                        .outer_angle = 0.22F});
    world.spawn(keel::DirectionalLight{.direction = {0.8F, -0.4F, -0.35F},
                                       .color = Color::hex(0xffd0a0),
                                       .intensity = 1.2F,
                                       .shadow_distance = 40});
    world.resource<keel::Sky>() = {
        .zenith = Color::hex(0x66749f), .horizon = Color::hex(0xe8b496), .ground = Color::hex(0x55505a)};
    world.resource<keel::Fog>() = {.density = 0.04F, .start = 12};

    world.spawn(Transform3D{}, keel::Camera3D{.fov = 0.7F},
                keel::OrbitControls{.target = {0, 0.6F, 0}, .distance = 8.5F, .yaw = 0.2F, .pitch = 0.25F});
    app.system(keel::Phase::Update, circle);
    return app.run();
}
