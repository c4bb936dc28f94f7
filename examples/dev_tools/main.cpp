// F1 inspects, F2 profiles, F3 shows physics and what systems mark, F4 rewinds, and F5 is this game's own
// panel.
#include <keel/keel.hpp>

#include <imgui.h>

using keel::Color;
using keel::Transform2D;
using keel::Vec2;

constexpr Color STONE = Color::hex(0x39435a);

/// Sweeps a ray over the yard.
struct Lookout {
    float range = 600;
    float pace = 0.8F;
    float phase = 0;
    keel::Entity seen{};
};
KEEL_REFLECT(Lookout, range, pace, phase, seen)

void look_out(keel::Query<const Transform2D, Lookout> lookouts, const keel::Physics2D& physics,
              keel::DebugDraw& debug, float dt) {
    for (auto [transform, lookout] : lookouts) {
        lookout.phase += lookout.pace * dt;
        const Vec2 sight = keel::direction(0.5F * std::sin(lookout.phase) - 1.9F) * lookout.range;
        const auto hit = physics.raycast_closest(transform.position, transform.position + sight);
        lookout.seen = hit ? hit->entity : keel::NULL_ENTITY;
        if (hit) debug.label(hit->point + Vec2{0, 36}, "sees " + to_string(hit->entity));
    }
}

template <class... More>
void spawn_box(keel::World& world, const char* name, Transform2D place, Vec2 size, Color color,
               More... more) {
    world.spawn(keel::Name{name}, place, keel::Sprite{.color = color, .size = size},
                keel::Collider2D{keel::Box2{size}}, more...);
}

void drop_crate(keel::World& world, Vec2 position) {
    spawn_box(world, "Crate", {position}, {44, 44}, Color::hex(0x9a6b3f), keel::RigidBody2D{});
}

void build_yard(keel::World& world) {
    spawn_box(world, "Ground", {{640, 110}}, {1200, 40}, STONE);
    spawn_box(world, "Paddle", {{470, 300}}, {150, 14}, Color::hex(0x3a6ea8),
              keel::RigidBody2D{.type = keel::BodyType::Kinematic, .angular_velocity = -1});
    spawn_box(world, "Wrecker", {{1080, 400}}, {56, 56}, Color::hex(0x8a4a5e), keel::RigidBody2D{.mass = 2},
              keel::Joint2D{.kind = keel::DistanceJoint{}, .other_anchor = Vec2{860, 560}});
    for (int row = 0; row < 4; ++row) {
        for (int column = row; column < 4; ++column)
            drop_crate(world, Vec2{680, 154} + Vec2(50 * column - 25 * row, 46 * row));
    }
    const keel::Entity lookout =
        world.spawn(Lookout{}, Transform2D{{820, 620}}, keel::Sprite{.size = {12, 12}});
    world.spawn(keel::Name{"Roof"}, keel::Parent{lookout}, Transform2D{{0, 12}},
                keel::Sprite{.color = STONE, .size = {60, 12}});
}

void show_cheats(keel::World& world) {
    if (ImGui::Button("Drop a crate")) drop_crate(world, {480, 600});
}

int main(int argc, char** argv) {
    keel::App app({.title = "Dev tools", .width = 1280, .height = 720}, argc, argv);
    keel::setup_renderer_2d(app);
    keel::setup_physics_2d(app);
    keel::dev_tools(app).add_panel("Cheats", show_cheats, keel::Key::F5);
    build_yard(app);
    app.system(keel::Phase::Update, look_out, {.name = "look out"});
    for (const auto panel : {keel::panels::INSPECTOR, keel::panels::DEBUG_DRAW})
        keel::dev_tools(app).set_open(panel);
    return app.run();
}
