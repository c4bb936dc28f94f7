// Sound, sparkle and rumble. The rules depend on none of it.
#include "game.hpp"

#include <map>

namespace marble {
namespace {

using Sound = keel::Handle<keel::Sound>;

/// How a moment looks, sounds and feels.
struct Effect {
    Sound sound{};
    Color color{};
    int sparks = 0;
    /// From 0 to 1.
    float rumble = 0;
};

/// A resource. composer.cpp makes the sound files.
struct Effects {
    std::map<Moment, Effect> of_moment{};
    Sound knock{};
};

Effects load_effects(keel::Assets& assets) {
    const auto load = [&](const char* file) { return assets.load<keel::Sound>(file); };
    return {{{Moment::Gem, {load("gem.ogg"), GEM_COLOR, 40}},
             {Moment::Checkpoint, {load("checkpoint.ogg"), MAGIC_COLOR, 70}},
             {Moment::Click, {load("click.ogg"), GOLD, 20, 0.2F}},
             {Moment::Launch, {load("spring.ogg"), MAGIC_COLOR, 90, 0.6F}},
             {Moment::Fall, {load("fall.ogg"), {}, 60, 0.8F}},
             {Moment::Return, {load("return.ogg"), MAGIC_COLOR, 60}},
             {Moment::Goal, {load("checkpoint.ogg"), GOLD, 500, 1}}},
            load("knock.ogg")};
}

keel::ParticleEmitter3D sparks(Color color) {
    return {.style = {.lifetime = {0.5F, 1.3F},
                      .speed = {2, 8},
                      .start_size = 0.2F,
                      .end_size = 0.03F,
                      .start_color = color,
                      .end_color = color,
                      .drag = 2.5F},
            .gravity = -2.0F * UP,
            .brightness = 3};
}

void show_moments(EventReader<Happened> moments, const Effects& effects, const Run& run, keel::Audio& audio,
                  EventWriter<keel::ParticleBurst3D> bursts, const keel::Actions& actions,
                  keel::Gamepads& gamepads) {
    // Each gem is the next note of a pentatonic scale.
    constexpr std::array SCALE{1.0F, 9.0F / 8, 5.0F / 4, 3.0F / 2, 5.0F / 3};
    for (const auto& [moment, position] : moments) {
        const Effect& effect = effects.of_moment.at(moment);
        const std::size_t note =
            moment == Moment::Gem ? static_cast<std::size_t>(run.gems - 1) % SCALE.size() : 0;
        audio.play(effect.sound, {.pitch = SCALE[note], .priority = 1});
        bursts.emit({position, effect.sparks, sparks(effect.color)});
        if (const auto pad = actions.gamepad(); pad && effect.rumble > 0)
            gamepads.rumble(*pad, {effect.rumble, effect.rumble / 2, 0.3F * effect.rumble});
    }
}

/// The lighter a thing is, the higher it sounds, and the less it takes to be heard.
void sound_knocks(EventReader<keel::CollisionEvent3D> collisions, Query<const RigidBody3D> bodies,
                  const Effects& effects, keel::Audio& audio) {
    const auto mass_of = [&](Entity entity) {
        return bodies.contains(entity) ? bodies.at<RigidBody3D>(entity).mass
                                       : std::numeric_limits<float>::max();
    };
    for (const keel::CollisionEvent3D& collision : collisions) {
        const float mass = std::min(mass_of(collision.body_a), mass_of(collision.body_b));
        const float jolt = collision.impulse / mass;
        if (jolt < 0.5F) continue;
        audio.play_at(effects.knock, collision.point,
                      {.volume = std::min(jolt / 4, 1.0F), .pitch = std::pow(mass, -0.35F), .range = 80});
    }
}

void sound_rolling(Query<const Marble, const RigidBody3D, keel::AudioSource> marbles) {
    constexpr float FASTEST_SPIN = 16;
    for (auto [marble, body, rolling] : marbles) {
        const float pace =
            marble.is_rolling ? std::min(keel::length(body.angular_velocity) / FASTEST_SPIN, 1.0F) : 0;
        rolling.volume = keel::mix(rolling.volume, 0.6F * pace, 0.3F);
        rolling.pitch = 0.7F + rolling.volume;
    }
}

void light_up(Query<const Plate, keel::MeshRenderer> plates,
              Query<const Checkpoint, keel::MeshRenderer> checkpoints) {
    for (auto [plate, look] : plates) look.color = Color::hex(plate.is_pressed ? 0x5cf08a : 0xf0603c);
    for (auto [checkpoint, look] : checkpoints)
        look.color = checkpoint.is_reached ? MAGIC_COLOR : Color::hex(0x7c84a8);
}

} // namespace

void setup_effects(World& world) {
    world.insert_resource(load_effects(world.resource<keel::Assets>()));
    world.system(Phase::PostUpdate, sound_rolling);
    world.system(Phase::PostUpdate, light_up);
    world.system(Phase::PreRender, show_moments);
    world.system(Phase::PreRender, sound_knocks, {.run_if = keel::in_state(Screen::Game)});
}

} // namespace marble
