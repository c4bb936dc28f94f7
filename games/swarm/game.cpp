// Rounds, the arena, the camera and the pause menu.
#include "game.hpp"

#include "art.hpp"

#include <algorithm>

namespace swarm {
namespace {

using keel::Key;

void advance_round(Game& game, const keel::InputState& input, keel::EventReader<keel::ButtonPressed> presses,
                   keel::EventWriter<NewRound> rounds, float dt) {
    if (game.mode != Mode::Over) game.seconds += dt;
    game.best = game.mode == Mode::Demo ? 0 : std::max(game.best, game.score);
    const bool is_started =
        input.is_key_pressed(Key::Enter) || input.gamepad().is_pressed(keel::GamepadButton::South);
    const bool is_asked = (is_started && game.mode != Mode::Playing) ||
                          std::ranges::count(presses, "New game", &keel::ButtonPressed::id) > 0;
    if (!is_asked) return;
    game = {.drone_count = game.drone_count, .mode = Mode::Playing, .best = game.best};
    rounds.emit({});
}

void fly_and_fade(Query<Entity, Transform2D, Sprite, Fleeting> things, keel::Commands& commands, float dt) {
    constexpr float FADE_SECONDS = 0.25F;
    things.each([&](Entity entity, Transform2D& transform, Sprite& sprite, Fleeting& thing) {
        transform.position += thing.velocity * dt;
        thing.seconds_left -= dt;
        sprite.color.a = std::min(sprite.color.a, thing.seconds_left / FADE_SECONDS);
        if (thing.seconds_left <= 0) commands.despawn(entity);
    });
}

void follow_ship(Query<keel::Camera2D> cameras, Query<const Transform2D, keel::With<Ship>> ships,
                 const keel::InputState& input, float dt) {
    for (auto [camera] : cameras) {
        camera.position = keel::mix(camera.position, std::get<0>(*ships.first()).position, 8 * dt);
        camera.zoom = static_cast<float>(std::max(input.window_size().y, 1)) / VIEW_HEIGHT;
    }
}

/// In a render phase, so that it still runs during a pause.
void run_pause_menu(keel::Ui& ui, keel::EventReader<keel::ButtonPressed> presses,
                    keel::EventReader<keel::ToggleChanged> toggles, keel::Window& window,
                    keel::EventWriter<keel::Quit> quit) {
    if (ui.is_menu_requested()) ui.open("pause");
    for (const keel::ToggleChanged& toggle : toggles) window.set_fullscreen(toggle.is_on);
    for (const keel::ButtonPressed& press : presses) {
        if (press.id == "Quit") quit.emit({});
        ui.close();
    }
}

void setup_pause_menu(keel::App& app) {
    const keel::UiTheme theme{.accent = SHIP_COLOR, .text_on_accent = Color::hex(0x04121a)};
    keel::setup_ui(app).set_theme(app.assets().add("theme", theme));
    keel::spawn_menu(app, {.id = "pause", .pauses = true},
                     {keel::Heading{"Paused"}, keel::Button{"Resume"}, keel::Button{"New game"},
                      keel::Toggle{.text = "Full screen", .is_on = app.window().is_fullscreen()},
                      keel::Button{"Quit"}});
    app.system(keel::Phase::PreRender, run_pause_menu);
}

void spawn_arena(keel::World& world, const Art& art) {
    // A region larger than a repeating texture tiles it.
    world.spawn(
        Transform2D{},
        Sprite{.texture = art.floor, .size = ARENA * 2.0F, .layer = Floor, .region = {.size = ARENA * 2.0F}});
    constexpr float WALL = 8;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        const Vec2 along = glm::abs(Vec2{side.y, side.x});
        world.spawn(
            Transform2D{.position = side * ARENA},
            Sprite{.color = Color::hex(0x4a5bd8), .size = along * ARENA * 2.0F + WALL, .layer = Floor});
    }
}

} // namespace

void setup_game(keel::App& app, int drone_count) {
    keel::setup_renderer_2d(app);
    app.insert_resource(keel::ClearColor{Color::hex(0x04040a)});
    app.insert_resource(Game{.drone_count = drone_count});
    spawn_arena(app.world(), app.insert_resource(make_art(app.assets())));
    app.world().spawn(keel::Camera2D{});
    app.world().emit(NewRound{});

    app.system(keel::Phase::PreUpdate, advance_round);
    app.system(keel::Phase::Update, fly_and_fade);
    app.system(keel::Phase::PostUpdate, follow_ship);
    setup_ship(app);
    setup_drones(app);
    setup_hud(app);
    setup_pause_menu(app);
}

} // namespace swarm
