// The ship's orders, from the player or from the title screen's autopilot.
#include "game.hpp"

namespace swarm {
namespace {

void obey_player(Orders& orders, const keel::Actions& actions, const keel::InputState& input,
                 ShipPlace ship) {
    const Vec2 aim = actions.is_down("fire") ? input.mouse_world_position() - position_of(ship)
                                             : actions.vector("aim_x", "aim_y");
    orders = {actions.vector("move_x", "move_y"), keel::normalize_or_zero(aim), actions.is_pressed("nova")};
}

/// It cuts its way to the beacon, and circles there with its guns turning.
void obey_autopilot(Orders& orders, const Game& game, Query<const Transform2D, Ship> ships) {
    auto [transform, ship] = ships.single();
    const Vec2 waypoint = game.beacon + keel::direction(game.beacon_charge * 12) * BEACON_RADIUS * 0.6F;
    const Vec2 heading = keel::normalize_or_zero(waypoint - transform.position);
    const bool is_there = keel::distance(game.beacon, transform.position) < BEACON_RADIUS;
    orders = {heading * (is_there ? 0.5F : 0.8F),
              is_there ? keel::direction(transform.rotation + 0.09F) : heading, ship.hull < 0.93F};
    if (orders.nova) ship.hull = 1;
}

} // namespace

std::vector<keel::RebindableAction> setup_controls(keel::App& app) {
    using keel::Key;
    using enum keel::GamepadTilt;
    keel::setup_actions(app, {.players = {{{"up", {Key::W, LeftStickUp}},
                                           {"left", {Key::A, LeftStickLeft}},
                                           {"down", {Key::S, LeftStickDown}},
                                           {"right", {Key::D, LeftStickRight}},
                                           {"fire", {keel::MouseButton::Left}},
                                           {"fire_up", {Key::Up, RightStickUp}},
                                           {"fire_left", {Key::Left, RightStickLeft}},
                                           {"fire_down", {Key::Down, RightStickDown}},
                                           {"fire_right", {Key::Right, RightStickRight}},
                                           {"nova", {Key::Space, RightTrigger}}}},
                              .axes = {{"move_x", {"left", "right"}},
                                       {"move_y", {"down", "up"}},
                                       {"aim_x", {"fire_left", "fire_right"}},
                                       {"aim_y", {"fire_down", "fire_up"}}}});
    app.insert_resource(Orders{});
    app.system(Phase::PreUpdate, obey_player, {.run_if = common::is_playing});
    app.system(Phase::PreUpdate, obey_autopilot, {.run_if = keel::in_state(Screen::Title)});
    return {{"up", "Fly up"},
            {"left", "Fly left"},
            {"down", "Fly down"},
            {"right", "Fly right"},
            {"fire", "Fire at the cursor"},
            {"fire_up", "Fire up"},
            {"fire_left", "Fire left"},
            {"fire_down", "Fire down"},
            {"fire_right", "Fire right"},
            {"nova", "Nova"}};
}

} // namespace swarm
