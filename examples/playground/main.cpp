// A physics playground: a click throws a ball, Space drops more toys, and the right button turns the view.
#include <keel/keel.hpp>

using keel::Collider3D;
using keel::Color;
using keel::MeshRenderer;
using keel::RigidBody3D;
using keel::Transform3D;
using keel::Vec3;

/// A resource.
struct Toys {
    std::vector<std::pair<keel::Handle<keel::Mesh>, keel::Shape3D>> shapes;
    keel::Handle<keel::Material> paint;
    keel::Handle<keel::Material> steel;
};

/// Level in the middle, with hills all round.
keel::Mesh valley() {
    constexpr std::uint32_t SIDE = 81;
    keel::Mesh mesh;
    for (std::uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const keel::Vec2 at = keel::Vec2(i % SIDE, i / SIDE) - 40.0F;
        const float hill = keel::smoothstep(6.0F, 22.0F, length(at));
        mesh.positions.emplace_back(at.x, hill * (3.5F + 1.2F * std::sin(at.x / 3) * std::cos(at.y / 4)),
                                    at.y);
        mesh.colors.push_back(mix(Color::hex(0xdcc9a0), Color::hex(0x6f9e52), std::min(hill * 6, 1.0F)));
        if (i % SIDE > 0 && i > SIDE)
            mesh.indices.insert(mesh.indices.end(), {i, i - SIDE, i - 1, i - 1, i - SIDE, i - SIDE - 1});
    }
    mesh.smooth_normals();
    return mesh;
}

void drop_toys(keel::World& world) {
    const Toys& toys = world.resource<Toys>();
    auto& random = world.resource<keel::Random>();
    for (int round = 0; round < 8; ++round) {
        for (const Color color : {Color::hex(0xe8503a), Color::hex(0xf5b72e), Color::hex(0x2f9fd8)}) {
            const auto& [mesh, shape] = toys.shapes[random.bits() % toys.shapes.size()];
            const float radius = random.uniform(3.5F, 7);
            const keel::Vec2 spot = random.direction() * radius;
            const Vec3 position{spot.x, random.uniform(2, 9), spot.y};
            const Vec3 axis(random.direction(), 0);
            world.spawn(Transform3D{position, angleAxis(random.uniform(0, 3), axis)},
                        MeshRenderer{mesh, toys.paint, color}, RigidBody3D{.angular_damping = 0.5F},
                        Collider3D{.shape = shape});
        }
    }
}

void play(keel::World& world, const Toys& toys, const keel::InputState& input) {
    if (input.is_key_pressed(keel::Key::Space)) drop_toys(world);
    if (!input.is_mouse_pressed(keel::MouseButton::Left)) return;
    const keel::Ray3D ray = keel::camera_view(world).screen_ray(input.mouse_position());
    const auto& [mesh, shape] = toys.shapes.front();
    world.spawn(Transform3D{ray.at(2)}, MeshRenderer{mesh, toys.steel}, Collider3D{.shape = shape},
                RigidBody3D{.mass = 8, .velocity = ray.direction * 30.0F, .continuous = true});
}

void strike_sparks(keel::EventReader<keel::CollisionEvent3D> hits,
                   keel::EventWriter<keel::ParticleBurst3D> bursts) {
    const keel::ParticleEmitter3D sparks{.style = {.speed = {2, 6},
                                                   .end_size = 0.03F,
                                                   .start_color = Color::hex(0xffb040),
                                                   .end_color = Color::hex(0xff4010),
                                                   .blend = keel::Blend::Add},
                                         .spread = keel::PI,
                                         .gravity = {0, -9, 0},
                                         .brightness = 6};
    for (const keel::CollisionEvent3D& hit : hits) {
        if (hit.impulse > 10) bursts.emit({hit.point, 40, sparks});
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Playground", .width = 960, .height = 540}, argc, argv);
    keel::setup_renderer_3d(app);
    keel::setup_particles_3d(app);
    keel::setup_physics_3d(app);
    keel::setup_text(app);
    keel::World& world = app.world();
    keel::Assets& assets = app.assets();

    const keel::Mesh ground = valley();
    const auto matte = assets.add("matte", keel::Material{.color = {}, .roughness = 0.95F});
    world.spawn(Transform3D{}, MeshRenderer{assets.add("valley", ground), matte},
                Collider3D{.shape = keel::triangle_mesh_of(ground)});
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 5 - row; ++column) {
            world.spawn(
                Transform3D{Vec3(column + row / 2.0 - 2, row + 0.5, 0) * Vec3(1.1F, 1, 1)}, RigidBody3D{},
                Collider3D{.shape = keel::Box3{}},
                MeshRenderer{.material = matte, .color = Color::hex(column % 2 == 0 ? 0xb9824a : 0x9c6636)});
        }
    }

    const keel::Mesh gem = keel::sphere_mesh(0.6F, 6);
    world.insert_resource(
        Toys{{{assets.load<keel::Mesh>("keel:sphere"), keel::Sphere{}},
              {assets.load<keel::Mesh>("keel:cylinder"), keel::Cylinder{}},
              {assets.add("pill", keel::capsule_mesh(0.3F, 1.3F)), keel::Capsule3{0.3F, 1.3F}},
              {assets.add("gem", keel::Mesh{gem.positions, gem.indices}), keel::convex_hull_of(gem)}},
             assets.add("paint", keel::Material{.color = {}, .roughness = 0.3F}),
             assets.add("steel", keel::Material{.roughness = 0.15F, .metallic = 1})});
    drop_toys(world);

    world.resource<keel::Fog>() = {.density = 0.03F, .start = 22};
    world.spawn(keel::DirectionalLight{.direction = {0.7F, -0.7F, -0.3F}, .shadow_distance = 50});
    world.spawn(Transform3D{}, keel::Camera3D{.fov = 0.8F},
                keel::OrbitControls{.target = {0, 2, 0},
                                    .distance = 15,
                                    .yaw = 0.3F,
                                    .pitch = 0.25F,
                                    .button = keel::MouseButton::Right});
    world.spawn(keel::Transform2D{{16, 12}},
                keel::TextLabel{.text = "Click throws · Space drops toys · Right button turns",
                                .size = 16,
                                .outline = 1.5F});
    app.system(keel::Phase::Update, play);
    app.system(keel::Phase::PostUpdate, strike_sparks);
    return app.run();
}
