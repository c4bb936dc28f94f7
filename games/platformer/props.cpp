// What helps the fox on its way: berries, mushrooms, lanterns and the gate.
#include "game.hpp"

namespace platformer {
namespace {

constexpr float CHEER_SECONDS = 1.6F;
/// Each second under this scores at the gate.
constexpr float PAR_SECONDS = 90;

void add_lantern(World& world, Entity entity, const MapObject& object) {
    // So tall that it cannot be jumped over.
    world.add_component(entity,
                        keel::Collider2D{.shape = keel::Box2{{16, 96}}, .sensor = true, .offset = {0, 36}},
                        Lantern{});
    if (object.properties.as<Lantern>().is_lit) light_lantern(world, entity);
}

void eat(World& world, Entity berry, Progress& progress) {
    ++progress.berries;
    progress.score += 100;
    progress.gone.push_back(world.get<MapObject>(berry)->id);
    world.despawn(berry);
}

void rest_at(World& world, Entity lantern, Journey& journey) {
    light_lantern(world, lantern);
    world.query_one<Fox>()->hearts = MAX_HEARTS;
    world.query_one<Level>()->start = world.get<Transform2D>(lantern)->position;
    journey.now.lantern = world.get<MapObject>(lantern)->id;
    journey.checkpoint = journey.now;
    world.emit(CheckpointChanged{});
}

void finish(Level& level, const Fox& fox, Progress& progress) {
    level.seconds_left = CHEER_SECONDS;
    progress.score += 500 * fox.hearts + 10 * static_cast<int>(std::max(PAR_SECONDS - level.seconds, 0.0F));
}

void use_props(World& world, EventReader<Touched> touches, Journey& journey) {
    for (const auto [entity] : touches) {
        const auto* object = world.get<MapObject>(entity);
        if (!object) continue;
        const Vec2 position = world.get<Transform2D>(entity)->position;
        const Fox& fox = *world.query_one<Fox>();
        if (object->class_name == "Berry") {
            eat(world, entity, journey.now);
            world.emit(Effect{Cue::Berry, position});
        } else if (object->class_name == "Mushroom" && fox.fall_speed >= 0) {
            world.emit(Bounce{480});
            world.emit(Effect{Cue::Spring, position});
        } else if (object->class_name == "Lantern" && !world.get<Lantern>(entity)->is_lit) {
            rest_at(world, entity, journey);
            world.emit(Effect{Cue::Lantern, position});
        } else if (object->class_name == "Gate") {
            finish(*world.query_one<Level>(), fox, journey.now);
            world.emit(Effect{Cue::Gate, position});
        }
    }
}

} // namespace

void light_lantern(World& world, Entity lantern) {
    constexpr Color FLAME = Color::hex(0xffb040);
    constexpr int BEHIND_THINGS = -1;
    world.add_component(lantern, Lantern{.is_lit = true});
    // The lit picture is the next in the tileset.
    ++world.get<keel::TileSprite>(lantern)->tile.id;

    const auto halo = world.resource<keel::Assets>().load<keel::Texture>("halo.png");
    const keel::ParticleStyle2D embers{.lifetime = {1, 2},
                                       .speed = {6, 16},
                                       .start_size = 3,
                                       .end_size = 1,
                                       .start_color = FLAME,
                                       .end_color = FLAME.with_alpha(0),
                                       .blend = keel::Blend::Add};
    const Entity glow =
        world.spawn(keel::Parent{lantern}, Transform2D{{0, 2}},
                    keel::Sprite{halo, FLAME.with_alpha(0.5F), {64, 64}, BEHIND_THINGS},
                    keel::SpriteEffect{.blend = keel::Blend::Add},
                    keel::ParticleEmitter2D{.rate = 6, .style = embers, .spread = 2.5F, .area = {8, 4}});
    world.spawn(
        keel::tween(glow, &Transform2D::scale, Vec2{1.12F}, {.seconds = 0.7F, .passes = 0, .yoyo = true}));
}

void setup_props(World& world) {
    keel::on_map_object(world, "Lantern", add_lantern);
    world.system(Phase::PostUpdate, use_props);
}

} // namespace platformer
