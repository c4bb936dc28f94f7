// The floor, the walls, the beacon's ring and the camera.
#include "game.hpp"

namespace swarm {
namespace {

/// How many world units the window shows from top to bottom.
constexpr float VIEW_HEIGHT = 1100;

void spawn_line(keel::World& world, Vec2 centre, Vec2 size, Color color) {
    world.spawn(Transform2D{centre}, Sprite{.color = color, .size = size, .layer = Floor});
}

void spawn_floor(keel::World& world, const Art& art) {
    constexpr int GRID = 200;
    constexpr Color GRID_COLOR = Color::hex(0x6c7cff, 0.11F);
    constexpr Color WALL_COLOR = Color::hex(0x5b6cff);
    world.spawn(Transform2D{}, Sprite{.texture = art.nebula, .size = 2.0F * ARENA, .layer = Floor});
    for (int x = GRID - static_cast<int>(ARENA.x); x < static_cast<int>(ARENA.x); x += GRID)
        spawn_line(world, {x, 0}, {3, 2 * ARENA.y}, GRID_COLOR);
    for (int y = GRID - static_cast<int>(ARENA.y); y < static_cast<int>(ARENA.y); y += GRID)
        spawn_line(world, {0, y}, {2 * ARENA.x, 3}, GRID_COLOR);
    for (const float side : {-1.0F, 1.0F}) {
        spawn_line(world, {side * ARENA.x, 0}, {8, 2 * ARENA.y + 8}, WALL_COLOR);
        spawn_line(world, {0, side * ARENA.y}, {2 * ARENA.x + 8, 8}, WALL_COLOR);
    }
}

void aim_camera(Query<keel::Camera2D, keel::CameraFollow2D> cameras, Query<Entity, With<Ship>> ships,
                const Game& game, const keel::Window& window) {
    const Vec2 screen = glm::max(window.canvas_size(), 1);
    for (auto [camera, follow] : cameras) {
        camera.zoom = screen.y / VIEW_HEIGHT;
        follow.target = ships.first().value_or(keel::NULL_ENTITY);
        // The title menu covers the left.
        follow.offset.x = game.is_demo() ? -0.18F * screen.x / camera.zoom : 0;
    }
}

void draw_beacon(const Game& game, keel::Shapes& shapes) {
    constexpr int SEGMENTS = 48;
    shapes.circle(game.beacon, BEACON_RADIUS, {.color = BEACON_COLOR.with_alpha(0.07F), .layer = Markings});
    shapes.circle(game.beacon, BEACON_RADIUS, {.color = BEACON_COLOR, .thickness = 3, .layer = Effects});
    for (int segment = 0; segment < SEGMENTS; ++segment) {
        const float share = static_cast<float>(segment) / SEGMENTS;
        const Vec2 out = keel::direction(keel::PI * (0.5F - 2 * share));
        const Color color = BEACON_COLOR.with_alpha(share < game.beacon_charge ? 1 : 0.25F);
        shapes.line(game.beacon + out * (BEACON_RADIUS - 30), game.beacon + out * (BEACON_RADIUS - 14),
                    {.color = color, .thickness = 8, .layer = Effects});
    }
    for (const float radius : {44.0F, 28.0F, 12.0F})
        shapes.circle(game.beacon, radius * (1 + game.beacon_charge),
                      {.color = BEACON_COLOR.with_alpha(100 / (radius * radius)), .layer = Markings});
}

void point_to_beacon(const Game& game, Query<Entity, With<Ship>> ships, const keel::Renderer2D& renderer,
                     keel::Shapes& shapes) {
    const Vec2 ship = renderer.drawn_position(ships.single());
    if (keel::distance(ship, game.beacon) < BEACON_RADIUS + 120) return;
    const Vec2 way = keel::normalize(game.beacon - ship);
    const Vec2 tip = ship + way * 120.0F;
    shapes.path({tip - keel::rotated(way, 0.7F) * 26.0F, tip, tip - keel::rotated(way, -0.7F) * 26.0F},
                {.color = BEACON_COLOR, .thickness = 7, .layer = Ships});
}

} // namespace

void setup_arena(keel::App& app) {
    keel::setup_animation(app);
    app.insert_resource(keel::ClearColor{Color::hex(0x04040a)});
    spawn_floor(app, app.world().resource<Art>());
    app.world().spawn(keel::Camera2D{}, keel::CameraFollow2D{.half_life = 0.12F}, keel::CameraShake2D{});
    app.system(Phase::PreRender, aim_camera, {.before = {keel::places::CAMERA_FOLLOW_2D}});
    app.system(Phase::Render, draw_beacon, {.run_if = is_ship_flying});
    app.system(Phase::Render, point_to_beacon, {.run_if = common::is_playing});
}

} // namespace swarm
