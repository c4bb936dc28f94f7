// The marble: how it is steered, and what it touches.
#include "game.hpp"

namespace marble {
namespace {

constexpr float RADIUS = 0.5F;
/// In newtons, on a marble of one kilogram.
constexpr float PUSH = 9;
constexpr float PUSH_IN_THE_AIR = 2;
/// These slow its spin, and friction does the rest.
constexpr float ROLLING_DRAG = 2.5F;
constexpr float BRAKING_DRAG = 20;

/// Forward is away from the camera.
void steer(Query<Entity, const Marble, RigidBody3D> marbles, Query<const keel::OrbitControls> cameras,
           const keel::Actions& actions, Physics3D& physics) {
    const auto [orbit] = cameras.single();
    const Vec2 stick = keel::rotated(actions.vector("across", "ahead"), orbit.yaw);
    for (auto [entity, marble, body] : marbles) {
        physics.apply_force(entity,
                            Vec3{stick.x, 0, -stick.y} * (marble.is_rolling ? PUSH : PUSH_IN_THE_AIR));
        body.angular_damping = actions.is_down("brake") ? BRAKING_DRAG : ROLLING_DRAG;
    }
}

void feel_the_ground(Query<Entity, Marble> marbles, const Physics3D& physics) {
    for (auto [entity, marble] : marbles)
        marble.is_rolling = !physics.contacts(entity, {.sensors = false}).empty();
}

void report_touches(EventReader<keel::CollisionEvent3D> collisions, Query<With<Marble>> marbles,
                    Query<const Transform3D> things, EventWriter<Touched> touches) {
    for (const keel::CollisionEvent3D& collision : collisions) {
        if (const auto pair = keel::match_collision(collision, marbles, things))
            touches.emit({pair->first, pair->second, things.at<Transform3D>(pair->second)});
    }
}

} // namespace

Entity spawn_marble(World& world) {
    auto& assets = world.resource<keel::Assets>();
    return world.spawn(
        Marble{}, Transform3D{world.resource<Run>().start + RADIUS * UP}, on_this_screen(world),
        keel::ModelInstance{assets.load<keel::Model>("marble.glb")},
        RigidBody3D{.damping = 0.1F, .angular_damping = ROLLING_DRAG, .continuous = true},
        keel::Collider3D{.shape = keel::Sphere{RADIUS}, .friction = 1, .elasticity = 0.7F},
        keel::AudioSource{.sound = assets.load<keel::Sound>("roll.ogg"), .volume = 0, .loop = true});
}

void setup_marble(World& world) {
    world.system(Phase::Update, steer, {.run_if = common::is_playing});
    world.system(Phase::PostUpdate, feel_the_ground);
    world.system(Phase::PostUpdate, report_touches, {.run_if = common::is_playing});
}

} // namespace marble
