// Puts the parts together.
#include "game.hpp"

namespace marble {
namespace {

keel::ActionOptions controls() {
    using keel::GamepadTilt;
    using keel::Key;
    const keel::Bindings bindings{
        {"forward", {Key::W, Key::Up, GamepadTilt::LeftStickUp}},
        {"back", {Key::S, Key::Down, GamepadTilt::LeftStickDown}},
        {"left", {Key::A, Key::Left, GamepadTilt::LeftStickLeft}},
        {"right", {Key::D, Key::Right, GamepadTilt::LeftStickRight}},
        {"brake", {Key::Space, keel::GamepadButton::South}},
        {"look left", {Key::Q, GamepadTilt::RightStickLeft}},
        {"look right", {Key::E, GamepadTilt::RightStickRight}},
    };
    return {.players = {bindings},
            .axes = {{"across", {"left", "right"}},
                     {"ahead", {"back", "forward"}},
                     {"look", {"look left", "look right"}}}};
}

common::ShellOptions shell(keel::Assets& assets) {
    const auto music = assets.load<keel::Music>("music.ogg");
    return {
        .logo = {.text = "MARBLE", .size = 104, .outline = 6, .outline_color = INK},
        .tagline =
            {.text = "It's a long way down", .size = 24, .color = GOLD, .outline = 3, .outline_color = INK},
        .title_x = 0.2F,
        .theme = {.panel = INK.with_alpha(0.94F),
                  .border = Color::hex(0x4a58a8),
                  .control = Color::hex(0x2d3874),
                  .corner_radius = 14},
        .actions = {{"forward", "Forward"},
                    {"back", "Back"},
                    {"left", "Left"},
                    {"right", "Right"},
                    {"brake", "Brake"},
                    {"look left", "Look left"},
                    {"look right", "Look right"}},
        .title_music = music,
        .game_music = music,
        .won_sound = assets.load<keel::Sound>("won.ogg"),
        .lost_sound = assets.load<keel::Sound>("lost.ogg"),
        .won_heading = "Home!",
        .lost_heading = "You lost your marbles",
    };
}

/// The title screen has the course behind it too.
void start_afresh(World& world) {
    spawn_course(world);
    spawn_camera(world, spawn_marble(world));
}

} // namespace

keel::AppConfig game_config() {
    return {.title = "Marble",
            .width = SCREEN_SIZE.x,
            .height = SCREEN_SIZE.y,
            .virtual_resolution = {.size = SCREEN_SIZE}};
}

void setup_game(keel::App& app) {
    keel::setup_renderer_3d(app, {.shadow_resolution = 1024});
    keel::setup_particles_3d(app);
    keel::setup_physics_3d(app);
    keel::setup_actions(app, controls());
    common::setup_shell(app, shell(app.assets()));
    app.insert_resource(Run{});
    keel::on_enter(app, Screen::Title, start_afresh);
    keel::on_enter(app, Screen::Game, start_afresh);

    setup_marble(app);
    setup_puzzles(app);
    setup_rules(app);
    setup_effects(app);
    setup_view(app);
    setup_hud(app);
}

} // namespace marble
