// All that moves by itself or does harm: snails, hedgehogs, bees, rafts and thorns.
#include "game.hpp"

namespace platformer {
namespace {

using keel::TileSprite;

/// It turns round at walls and ledges.
struct Walker {
    /// Rightwards.
    float speed = 20;
};
KEEL_REFLECT(Walker, speed)

struct Bee {};
KEEL_REFLECT(Bee)

/// The properties of what goes to and fro from its place in the map.
struct Shuttle {
    float across = 0;
    float up = 0;
    /// Each way.
    float seconds = 2;
};
KEEL_REFLECT(Shuttle, across, up, seconds)

void add_shuttle(World& world, Entity entity, const MapObject& object) {
    const auto shuttle = object.properties.as<Shuttle>();
    const Vec2 end = world.get<Transform2D>(entity)->position + Vec2{shuttle.across, shuttle.up};
    world.add_component(entity, keel::RigidBody2D{.type = keel::BodyType::Kinematic});
    world.spawn(
        keel::tween(entity, &Transform2D::position, end,
                    {.seconds = shuttle.seconds, .ease = keel::Ease::InOutSine, .passes = 0, .yoyo = true}));
}

void add_bee(World& world, Entity entity, const MapObject& object) {
    add_shuttle(world, entity, object);
    world.add_component(entity, Bee{}, Hazard{});
}

void add_walker(World& world, Entity entity, const MapObject& object) {
    world.add_component(
        entity, Walker{-object.properties.as<Walker>().speed}, object.properties.as<Hazard>(),
        keel::CharacterController2D{.step_height = 2},
        keel::Collider2D{
            .shape = keel::Circle{5}, .category_bits = ALIVE, .mask_bits = GROUND, .offset = {0, -2}});
}

void walk(Query<Walker, keel::CharacterController2D, TileSprite, const Transform2D> walkers,
          const keel::Physics2D& physics) {
    const auto is_ground_between = [&](Vec2 from, Vec2 to) {
        return physics.raycast_closest(from, to, {.mask_bits = GROUND, .sensors = false}).has_value();
    };
    for (auto [walker, body, sprite, transform] : walkers) {
        // A slope counts as a wall from below and as a ledge from above, so it keeps to level ground.
        const Vec2 knee = transform.position - Vec2{0, 5};
        const Vec2 ahead = knee + Vec2{std::copysign(8.0F, walker.speed), 0};
        if (body.on_ground &&
            (is_ground_between(knee, ahead) || !is_ground_between(ahead, ahead - Vec2{0, 4})))
            walker.speed = -walker.speed;
        body.velocity.x = walker.speed;
        sprite.tile.flip_x = walker.speed < 0;
    }
}

void watch_the_fox(Query<TileSprite, const Transform2D, keel::With<Bee>> bees,
                   Query<const Transform2D, keel::With<Fox>> foxes) {
    for (const auto [fox] : foxes) {
        for (auto [sprite, bee] : bees) sprite.tile.flip_x = fox.position.x < bee.position.x;
    }
}

/// What is left of a beaten creature tumbles off the screen.
void spawn_tumble(keel::Commands& commands, TileSprite sprite, Vec2 position) {
    sprite.tile.flip_y = true;
    commands.spawn(Transform2D{position}, sprite,
                   keel::RigidBody2D{.velocity = {30, 160}, .angular_velocity = -5},
                   keel::Timer{.seconds = 1.2F, .despawns = true}, keel::StateScoped{Screen::Game});
}

void fight(EventReader<Touched> touches, Query<const Fox, const Transform2D> foxes,
           Query<const Hazard, const Transform2D, const TileSprite, const MapObject> hazards,
           Journey& journey, keel::Commands& commands, EventWriter<Hurt> hurts, EventWriter<Bounce> bounces,
           EventWriter<Effect> effects) {
    for (const Touched& touch : touches) {
        const auto found = hazards.get(touch.entity);
        if (!found) continue;
        const auto [hazard, transform, sprite, object] = *found;
        const auto [fox, feet] = foxes.single();
        const bool is_stomp = fox.fall_speed > 0 && feet.position.y > transform.position.y - 6;
        if (hazard.is_spiky || !is_stomp) {
            hurts.emit({transform.position});
            continue;
        }
        journey.now.score += 200;
        journey.now.gone.push_back(object.id);
        commands.despawn(touch.entity);
        spawn_tumble(commands, sprite, transform.position);
        bounces.emit({240});
        effects.emit({Cue::Stomp, transform.position});
    }
}

} // namespace

void setup_creatures(World& world) {
    keel::on_map_object(world, "Walker", add_walker);
    keel::on_map_object(world, "Bee", add_bee);
    keel::on_map_object(world, "Raft", add_shuttle);
    keel::on_map_object(world, "Thorns", [](World& level, Entity entity, const MapObject&) {
        level.add_component(entity, Hazard{.is_spiky = true});
    });
    world.system(Phase::Update, walk);
    world.system(Phase::Update, watch_the_fox);
    world.system(Phase::PostUpdate, fight);
}

} // namespace platformer
