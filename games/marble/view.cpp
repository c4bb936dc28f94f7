// The camera, the sun and the air.
#include "game.hpp"

namespace marble {
namespace {

using keel::OrbitControls;

/// It leaves room for the menu on the left.
constexpr OrbitControls TITLE_VIEW{.target = {-4, 1.2F, 0}, .distance = 10, .yaw = 0.1F, .pitch = 0.24F};
constexpr OrbitControls GAME_VIEW{.target = {0, 1.3F, 0}, .distance = 9.5F, .pitch = 0.42F};

void look_around(Query<OrbitControls> cameras, const keel::Actions& actions, float dt) {
    constexpr float RADIANS_A_SECOND = 2.2F;
    for (auto [orbit] : cameras) orbit.yaw -= actions.axis("look") * RADIANS_A_SECOND * dt;
}

} // namespace

void spawn_camera(World& world, Entity marble) {
    const auto scope = on_this_screen(world);
    OrbitControls orbit = scope.state == Screen::Title ? TITLE_VIEW : GAME_VIEW;
    orbit.follow = marble;
    orbit.half_life = 0.1F;
    orbit.button = keel::MouseButton::Right;
    orbit.can_pan = false;
    orbit.min_distance = 5;
    orbit.max_distance = 16;
    orbit.min_pitch = 0.1F;
    world.spawn(Transform3D{}, keel::Camera3D{.fov = 0.9F, .near_plane = 0.5F, .far_plane = 170}, orbit,
                keel::AudioListener{}, scope);
}

void setup_view(World& world) {
    world.spawn(keel::DirectionalLight{.direction = {0.7F, -0.62F, -0.2F},
                                       .color = Color::hex(0xffe2bd),
                                       .intensity = 1.3F,
                                       .shadow_distance = 50});
    world.resource<keel::Sky>() = {
        .zenith = Color::hex(0x4a7fd0), .horizon = Color::hex(0xffd9bd), .ground = Color::hex(0x7ba2e6)};
    world.resource<keel::Fog>() = {.density = 0.015F, .start = 32};
    world.system(Phase::Update, look_around, {.run_if = keel::in_state(Screen::Game)});
}

} // namespace marble
