// A Tiled map, with the fox, the camera, the music and the weather that go with it.
#include "game.hpp"

namespace platformer {
namespace {

/// The properties of a map's "Weather" rectangle: pollen, leaves or snow.
struct Weather {
    Color color{};
    float rate = 50;
    float size = 2;
    float wind = 0;
    float fall = 10;
};
KEEL_REFLECT(Weather, color, rate, size, wind, fall)

void add_weather(World& world, Entity entity, const MapObject& object) {
    const auto weather = object.properties.as<Weather>();
    const Vec2 drift{weather.wind, -weather.fall};
    const float speed = keel::length(drift);
    const keel::ParticleStyle2D style{.texture =
                                          world.resource<keel::Assets>().load<keel::Texture>("speck.png"),
                                      .lifetime = {3, 6},
                                      .speed = {speed * 0.6F, speed * 1.4F},
                                      .start_size = weather.size,
                                      .end_size = weather.size / 2,
                                      .start_color = weather.color,
                                      .end_color = weather.color.with_alpha(0),
                                      .spin = {-2, 2},
                                      .fade_in = 0.15F};
    world.add_component(entity, keel::ParticleEmitter2D{.rate = weather.rate,
                                                        .style = style,
                                                        .direction = keel::angle_of(drift),
                                                        .spread = 1,
                                                        .area = object.size,
                                                        .layer = object.layer});
}

} // namespace

void load_level(World& world, const char* file, const Progress& progress) {
    for (const Entity old : world.query<Entity, keel::With<Level>>()) world.despawn(old);
    world.resource<keel::Particles2D>().clear();
    const Entity map = keel::load_tilemap(world, file, {.sprites_on = "Things"});
    for (const int id : progress.gone) world.despawn(keel::find_map_object(world, map, id));
    world.flush();

    Entity start = keel::find_map_object(world, map, progress.lantern);
    if (world.has_component<Lantern>(start))
        light_lantern(world, start);
    else
        start = keel::find_map_object(world, map, "start");
    if (!start) throw keel::Error(std::string(file) + " needs an object named \"start\"");

    const keel::TiledMap& tiled = keel::tiled_map_of(world, map);
    const Level level{tiled.properties.get("title", ""), world.get<Transform2D>(start)->position};
    world.add_component(map, level);
    world.spawn(keel::Parent{map}, keel::Camera2D{.zoom = ZOOM}, keel::CameraShake2D{},
                keel::CameraFollow2D{.target = spawn_fox(world, map, level.start),
                                     .half_life = 0.12F,
                                     .bounds = tiled.bounds,
                                     .dead_zone = {16, 40},
                                     .offset = {32, 16}});
    const auto music = world.resource<keel::Assets>().load<keel::Music>(tiled.properties.get("music", ""));
    world.resource<keel::Audio>().play_music(music, {.volume = 0.6F, .fade = 1});
    world.flush();
}

void setup_levels(World& world) {
    keel::on_map_object(world, "Weather", add_weather);
    keel::on_enter(world, Screen::Title, [](World& entered) { load_level(entered, "title.tmx", {}); });
}

} // namespace platformer
