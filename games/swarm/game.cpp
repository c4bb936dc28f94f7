// Rounds, the arena and the keys that are not the ship's.
#include "game.hpp"

#include "art.hpp"

namespace swarm {
namespace {

using keel::Key;

void advance_round(Game& game, const keel::InputState& input, keel::EventWriter<NewRound> rounds, float dt) {
    game.seconds += dt;
    game.best = game.mode == Mode::Demo ? 0 : std::max(game.best, game.score);
    const bool is_asked =
        input.is_key_pressed(Key::R) || (game.mode != Mode::Playing && input.is_key_pressed(Key::Enter));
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

/// In a render phase, so that it still runs during a pause.
void handle_window_keys(const keel::InputState& input, keel::Pace& pace, keel::Window& window,
                        keel::EventWriter<keel::Quit> quit) {
    if (input.is_key_pressed(Key::P)) pace.paused = !pace.paused;
    if (input.is_key_pressed(Key::F11)) window.set_fullscreen(!window.is_fullscreen());
    if (input.is_key_pressed(Key::Escape)) quit.emit({});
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
    app.world().emit(NewRound{});

    app.system(keel::Phase::PreUpdate, advance_round);
    app.system(keel::Phase::Update, fly_and_fade);
    setup_ship(app);
    setup_drones(app);
    setup_hud(app);
    app.system(keel::Phase::PreRender, handle_window_keys);
}

} // namespace swarm
