// Named actions over keys, mouse and gamepads, with rumble, and a table in which to rebind them.
#include <keel/keel.hpp>

using keel::Color;
using keel::GamepadButton;
using keel::GamepadTilt;
using keel::Key;
using keel::Vec2;

constexpr Color PLAIN = Color::hex(0x252b40);
constexpr Color LIT = Color::hex(0x2f7d5b);
constexpr keel::Rect FIELD{{500, 110}, {276, 276}};

struct Puck {};

struct Menu {
    std::string chosen;
};

/// The game knows only names.
void steer(keel::Query<keel::Transform2D, keel::With<Puck>> pucks, const keel::Actions& actions,
           keel::Gamepads& gamepads, float dt) {
    const Vec2 velocity = actions.vector("x", "y") * (actions.is_down("boost") ? 400.0F : 150.0F);
    for (auto [transform] : pucks) {
        transform.position = glm::clamp(transform.position + velocity * dt, FIELD.position + 20.0F,
                                        FIELD.position + FIELD.size - 20.0F);
    }
    if (const std::optional<int> pad = actions.gamepad(); pad && actions.is_pressed("boost"))
        gamepads.rumble(*pad, {.low = 0.3F, .seconds = 0.15F});
}

void plate(keel::Shapes& shapes, const keel::Rect& area, Color color) {
    shapes.rect(area, {.color = color, .layer = -1, .space = keel::Space::Screen, .corner_radius = 6});
}

/// A render system, since the bindings are this user's own.
void show_bindings(keel::Rebinder& rebinder, Menu& menu, const keel::Actions& actions,
                   const keel::InputState& input, keel::Shapes& shapes, keel::TextRenderer& text) {
    keel::Rect row{{24, 64}, {452, 48}};
    for (const auto& [action, controls] : rebinder.bindings()) {
        if (input.is_mouse_pressed(keel::MouseButton::Left) && row.contains(input.mouse_position())) {
            rebinder.listen(action);
            menu.chosen = action;
        }
        std::string names;
        for (const keel::Control& control : controls)
            names += (names.empty() ? "" : ", ") + display_name(control);
        if (rebinder.is_listening() && menu.chosen == action) names = "Press something, or Escape";
        plate(shapes, row, mix(PLAIN, LIT, actions.strength(action)));
        text.draw({.text = action, .size = 18}, row.position + Vec2{14, 13});
        text.draw({.text = names, .size = 15, .color = Color::hex(0xc3cadb)}, row.position + Vec2{100, 15});
        row.position.y += 57;
    }
    if (input.is_key_pressed(Key::F5)) rebinder.reset();
}

void show_gamepads(const keel::InputState& input, keel::Shapes& shapes, keel::TextRenderer& text) {
    for (int slot = 0; slot < keel::MAX_GAMEPADS; ++slot) {
        const keel::GamepadState& pad = input.gamepad(slot);
        const Vec2 corner{24 + 190 * slot, 364};
        plate(shapes, {corner, {182, 62}}, pad.is_connected() ? LIT : PLAIN);
        const Color ink = pad.is_connected() ? Color{} : Color::hex(0x7c86a2);
        text.draw({.text = pad.is_connected() ? pad.name() : "No gamepad",
                   .size = 14,
                   .color = ink,
                   .vertical_align = keel::VerticalAlign::Middle,
                   .wrap_width = 110},
                  corner + Vec2{64, 31});
        const Vec2 stick = corner + 31.0F;
        shapes.circle(stick, 20, {.color = ink, .thickness = 1.5F, .space = keel::Space::Screen});
        shapes.circle(stick + pad.left_stick() * Vec2{14, -14}, 6,
                      {.color = ink, .space = keel::Space::Screen});
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Keel actions", .width = 800, .height = 450}, argc, argv);
    keel::setup_text(app);
    const keel::Bindings bindings{
        {"left", {Key::A, GamepadTilt::LeftStickLeft}},
        {"right", {Key::D, GamepadTilt::LeftStickRight}},
        {"down", {Key::S, GamepadTilt::LeftStickDown}},
        {"up", {Key::W, GamepadTilt::LeftStickUp}},
        {"boost", {Key::Space, keel::MouseButton::Right, GamepadButton::South}},
    };
    keel::setup_actions(app,
                        {.players = {bindings}, .axes = {{"x", {"left", "right"}}, {"y", {"down", "up"}}}});
    app.insert_resource(Menu{});

    keel::World& world = app.world();
    const keel::Transform2D middle{FIELD.position + FIELD.size / 2.0F};
    world.spawn(middle, keel::Sprite{.color = PLAIN, .size = FIELD.size});
    world.spawn(middle, keel::Sprite{.color = Color::hex(0xffd24a), .size = {28, 28}}, Puck{});
    world.spawn(
        keel::Transform2D{{24, 22}},
        keel::TextLabel{.text = "Click a row to rebind it. F5 brings back the defaults.", .size = 18});

    app.system(keel::Phase::Update, steer);
    app.system(keel::Phase::Render, show_bindings);
    app.system(keel::Phase::Render, show_gamepads);
    return app.run();
}
