// F1 inspects, F2 profiles, F3 shows what systems have marked, F4 rewinds, and F5 is this game's own panel.
#include <keel/keel.hpp>

#include <imgui.h>

struct Moth {
    keel::Vec2 velocity{};
    float agility = 1.5F;
    keel::Entity lamp{};
};
KEEL_REFLECT(Moth, velocity, agility, lamp)

void flutter(keel::Query<keel::Transform2D, Moth> moths, keel::Query<const keel::Transform2D> places,
             keel::DebugDraw& debug, float dt) {
    for (auto [transform, moth] : moths) {
        if (const auto lamp = places.get(moth.lamp))
            moth.velocity += (std::get<0>(*lamp).position - transform.position) * moth.agility * dt;
        transform.position += moth.velocity * dt;
        debug.arrow(transform.position, transform.position + moth.velocity / 4.0F);
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Dev tools", .width = 1280, .height = 720}, argc, argv);
    keel::setup_renderer_2d(app);
    const keel::Entity lamp =
        app.world().spawn(keel::Name{"Lamp"}, keel::Transform2D{.position = {700, 360}}, keel::Sprite{});
    app.system(keel::Phase::Update, flutter, {.name = "flutter"});
    keel::dev_tools(app).add_panel(
        "Moths",
        [lamp](keel::World& world) {
            if (ImGui::Button("Release one"))
                world.spawn(keel::Transform2D{}, keel::Sprite{.size = {8, 8}}, Moth{.lamp = lamp});
        },
        keel::Key::F5);
    return app.run();
}
