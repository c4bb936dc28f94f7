// The controls and the menus, and the parts put together.
#include "game.hpp"

namespace platformer {
namespace {

using keel::GamepadButton;
using keel::GamepadTilt;
using keel::Key;

void setup_controls(keel::App& app) {
    const keel::Bindings bindings{
        {"left", {Key::Left, Key::A, GamepadTilt::LeftStickLeft, GamepadButton::DpadLeft}},
        {"right", {Key::Right, Key::D, GamepadTilt::LeftStickRight, GamepadButton::DpadRight}},
        {"drop", {Key::Down, Key::S, GamepadTilt::LeftStickDown, GamepadButton::DpadDown}},
        {"jump", {Key::Space, Key::Up, Key::W, GamepadButton::South}},
    };
    keel::setup_actions(app, {.players = {bindings}, .axes = {{"run", {"left", "right"}}}});
}

void setup_menus(keel::App& app) {
    keel::Assets& assets = app.assets();
    common::setup_shell(
        app,
        {.logo = {.text = "Lantern Fox", .size = 104, .color = CREAM, .outline = 8, .outline_color = INK},
         .tagline = {.text = "Light the way to the top of the mountain",
                     .size = 24,
                     .color = CREAM,
                     .outline = 3,
                     .outline_color = INK},
         .title_x = 0.74F,
         .theme = {.text = CREAM,
                   .caption = Color::hex(0xd0b0c0),
                   .panel = INK.with_alpha(0.96F),
                   .border = Color::hex(0x70444c),
                   .control = Color::hex(0x46304e),
                   .accent = Color::hex(0xffb05a),
                   .text_on_accent = INK,
                   .corner_radius = 6},
         .actions = {{"left", "Left"}, {"right", "Right"}, {"jump", "Jump"}, {"drop", "Drop down"}},
         .won_sound = assets.load<keel::Sound>("sounds/won.ogg"),
         .lost_sound = assets.load<keel::Sound>("sounds/lost.ogg"),
         .won_heading = "Home at last",
         .lost_heading = "The light went out",
         .title_extras = {keel::Button{"Continue"}},
         .play_text = "New game",
         .extras = {keel::Button{"Load"}},
         .pause_extras = {keel::Button{"Save"}}});
}

} // namespace

void setup_game(keel::App& app) {
    app.window().set_virtual_resolution({SCREEN_SIZE});
    keel::setup_physics_2d(app, {.gravity = {0, -900}, .pixels_per_meter = 32});
    keel::setup_tilemaps(app);
    keel::setup_animation(app);
    keel::setup_particles_2d(app);
    setup_controls(app);
    setup_menus(app);

    setup_levels(app);
    setup_journey(app);
    setup_slots(app);
    setup_fox(app);
    setup_creatures(app);
    setup_props(app);
    setup_effects(app);
    setup_hud(app);
}

} // namespace platformer
