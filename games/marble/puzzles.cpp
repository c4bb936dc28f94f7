// The parts of the puzzles that bodies and hinges do not do by themselves.
#include "game.hpp"

namespace marble {
namespace {

void weigh_plates(Query<Entity, const Transform3D, Plate> plates, const Physics3D& physics,
                  EventWriter<Happened> moments) {
    for (auto [entity, transform, plate] : plates) {
        const bool is_pressed = !physics.contacts(entity).empty();
        if (std::exchange(plate.is_pressed, is_pressed) != is_pressed)
            moments.emit({Moment::Click, transform.position});
    }
}

void move_doors(Query<Transform3D, Door> doors, Query<const Plate> plates, float dt) {
    constexpr float SECONDS_TO_OPEN = 1.6F;
    // Too short for the marble to press the plate itself, and run for it.
    constexpr float SECONDS_TO_SHUT = 0.8F;
    for (auto [transform, door] : doors) {
        const auto [plate] = plates.at(door.plate);
        door.openness = keel::clamp(
            door.openness + dt / (plate.is_pressed ? SECONDS_TO_OPEN : -SECONDS_TO_SHUT), 0.0F, 1.0F);
        const float share = keel::ease(keel::Ease::InOutQuad, door.openness);
        transform.position = keel::mix(door.shut.position, door.open.position, share);
        transform.rotation = slerp(door.shut.rotation, door.open.rotation, share);
    }
}

void launch_from_springs(EventReader<Touched> touches, Query<With<Spring>> springs, Physics3D& physics,
                         EventWriter<Happened> moments) {
    constexpr Vec3 THROW{0, 13.5F, -6.5F};
    for (const auto& [marble, thing, transform] : touches) {
        if (!springs.contains(thing)) continue;
        physics.set_velocity(marble, transform.rotation * THROW);
        moments.emit({Moment::Launch, transform.position});
    }
}

void clear_the_abyss(
    Query<Entity, Transform3D, RigidBody3D, keel::Optional<const Needed>, keel::Without<Marble>> things,
    Commands& commands, EventWriter<Happened> moments) {
    for (auto [entity, transform, body, needed] : things) {
        if (transform.position.y > ABYSS) continue;
        if (needed) {
            transform = needed->home;
            transform.position += 3.0F * UP;
            body.velocity = body.angular_velocity = {};
            moments.emit({Moment::Return, transform.position});
        } else {
            commands.despawn(entity);
        }
    }
}

} // namespace

void setup_puzzles(World& world) {
    world.system(Phase::Update, move_doors);
    world.system(Phase::PostUpdate, weigh_plates);
    world.system(Phase::PostUpdate, launch_from_springs);
    world.system(Phase::PostUpdate, clear_the_abyss);
}

} // namespace marble
