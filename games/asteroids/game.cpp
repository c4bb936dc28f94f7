// Puts the parts together.
#include "game.hpp"

#include "combat.hpp"
#include "effects.hpp"
#include "hud.hpp"
#include "neon.hpp"
#include "rocks.hpp"
#include "rules.hpp"
#include "saucer.hpp"
#include "ship.hpp"
#include "sky.hpp"

namespace asteroids {
namespace {

keel::ActionOptions controls() {
    using keel::GamepadButton;
    using keel::GamepadTilt;
    using keel::Key;
    const keel::Bindings bindings{
        {"left", {Key::Left, Key::A, GamepadButton::DpadLeft, GamepadTilt::LeftStickLeft}},
        {"right", {Key::Right, Key::D, GamepadButton::DpadRight, GamepadTilt::LeftStickRight}},
        {"thrust", {Key::Up, Key::W, GamepadTilt::RightTrigger}},
        {"fire", {Key::Space, GamepadButton::South}},
        {"shield", {Key::Down, Key::S, GamepadTilt::LeftTrigger}},
    };
    keel::Bindings on_a_pad = bindings;
    for (auto& [action, controls] : on_a_pad) std::erase_if(controls, std::not_fn(keel::is_on_gamepad));
    keel::Bindings second = on_a_pad;
    for (const auto& [action, key] : std::map<std::string, Key>{
             {"left", Key::J}, {"right", Key::L}, {"thrust", Key::I}, {"fire", Key::H}, {"shield", Key::K}})
        second[action].emplace_back(key);
    return {.players = {bindings, second, on_a_pad, on_a_pad}, .axes = {{"turn", {"left", "right"}}}};
}

common::ShellOptions shell(keel::Assets& assets) {
    return {
        .logo = {.text = "A S T E R O I D S",
                 .size = 92,
                 .outline = 3,
                 .outline_color = SHIP_COLOR.with_alpha(0.45F)},
        .tagline = {.text = "Five waves. Up to four pilots. No brakes.",
                    .size = 20,
                    .color = Color::hex(0xa9b4e0)},
        .theme = {.panel = Color::hex(0x0b0a1e, 0.92F),
                  .border = Color::hex(0x3b3478),
                  .control = Color::hex(0x1b1840, 0.9F),
                  .accent = SHIP_COLOR,
                  .text_on_accent = Color::hex(0x04141c),
                  .corner_radius = 4},
        .actions = {{"left", "Turn left"},
                    {"right", "Turn right"},
                    {"thrust", "Thrust"},
                    {"fire", "Fire"},
                    {"shield", "Shield"}},
        .title_music = assets.load<keel::Music>("title.ogg"),
        .game_music = assets.load<keel::Music>("battle.ogg"),
        .won_sound = assets.load<keel::Sound>("won.ogg"),
        .lost_sound = assets.load<keel::Sound>("lost.ogg"),
        .won_heading = "Sector clear",
        .extras = {keel::Button{"Online"}},
    };
}

void open_online_menu(EventReader<keel::ButtonPressed> presses, keel::Ui& ui) {
    for (const keel::ButtonPressed& press : presses)
        if (press.id == "Online") ui.open(keel::ONLINE_MENU);
}

} // namespace

keel::AppConfig game_config() {
    constexpr keel::IVec2 SIZE(FIELD);
    return {.title = "Asteroids", .width = SIZE.x, .height = SIZE.y, .virtual_resolution = {.size = SIZE}};
}

void setup_game(keel::App& app) {
    keel::setup_physics_2d(app, {.gravity = {0, 0}});
    keel::setup_particles_2d(app);
    keel::setup_animation(app);
    keel::setup_actions(app, controls());
    common::setup_shell(app, shell(app.assets()));
    keel::setup_online(app, {.players = PILOTS});
    keel::setup_online_menu(app);
    app.system(keel::Phase::PreRender, open_online_menu);
    app.insert_resource(Sounds(app.assets()));
    spawn_sky(app, app.insert_resource(make_art(app.assets())));

    setup_combat(app);
    setup_ship(app);
    setup_rocks(app);
    setup_saucers(app);
    setup_rules(app);
    setup_effects(app);
    setup_neon(app);
    setup_hud(app);
}

} // namespace asteroids
