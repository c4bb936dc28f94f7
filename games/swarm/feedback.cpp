// Sound, sparks, shake and rumble. All of it is in a render phase, so none of it can change the game.
#include "game.hpp"

namespace swarm {
namespace {

struct Reaction {
    keel::Handle<keel::Sound> sound{};
    float volume = 1;
    float shake = 0;
    int sparks = 0;
    Color color{};
};

struct Feedback {
    std::map<Cue, Reaction> reactions;
    keel::Random random{};
};

void play_sounds(keel::EventReader<Happening> happenings, Feedback& feedback, keel::Audio& audio) {
    for (const auto& [cue, position, strength] : happenings) {
        const Reaction& reaction = feedback.reactions.at(cue);
        if (cue == Cue::Charging) {
            audio.play(reaction.sound, {.volume = reaction.volume, .pitch = std::exp2(strength)});
        } else {
            // No two are quite alike, and what shakes the screen is never crowded out.
            audio.play(reaction.sound,
                       {.volume = reaction.volume * strength,
                        .pitch = reaction.shake > 0.3F ? 1 : feedback.random.uniform(0.85F, 1.15F),
                        .priority = static_cast<int>(reaction.shake * 10)});
        }
    }
}

void jolt(keel::EventReader<Happening> happenings, const Feedback& feedback,
          Query<keel::CameraShake2D> cameras, const keel::Actions& actions, keel::Gamepads& pads) {
    for (const Happening& happening : happenings) {
        const float shake = feedback.reactions.at(happening.cue).shake * happening.strength;
        if (shake == 0) continue;
        for (auto [camera] : cameras) camera.trauma = std::min(camera.trauma + shake, 1.0F);
        if (const auto pad = actions.gamepad())
            pads.rumble(*pad, {.low = shake, .high = shake, .seconds = 0.25F});
    }
}

void throw_sparks(keel::EventReader<Happening> happenings, const Feedback& feedback,
                  keel::EventWriter<keel::ParticleBurst2D> bursts) {
    for (const Happening& happening : happenings) {
        const Reaction& reaction = feedback.reactions.at(happening.cue);
        if (reaction.sparks == 0) continue;
        const keel::ParticleStyle2D style{.lifetime = {0.4F, 1.3F},
                                          .speed = {100, 900},
                                          .start_size = 20,
                                          .end_size = 4,
                                          .start_color = reaction.color,
                                          .end_color = reaction.color.with_alpha(0),
                                          .blend = keel::Blend::Add,
                                          .drag = 2};
        bursts.emit({happening.position, reaction.sparks, {.style = style, .layer = Effects}});
    }
}

void burn_fuel(Query<const Sprite, const Ship, keel::ParticleEmitter2D> ships) {
    for (auto [sprite, ship, exhaust] : ships)
        exhaust.rate = sprite.visible ? 40 + keel::length(ship.velocity) / 2 : 0;
}

} // namespace

void setup_feedback(keel::App& app) {
    keel::setup_particles_2d(app);
    const auto sound = [&](const char* file) { return app.assets().load<keel::Sound>(file); };
    app.insert_resource(Feedback{{
        {Cue::Shot, {sound("shot.ogg"), 0.22F}},
        {Cue::Kill, {sound("kill.ogg"), 0.3F}},
        {Cue::Hurt, {sound("hurt.ogg"), 0.6F, 0.12F, 3, DANGER_COLOR}},
        {Cue::Nova, {sound("nova.ogg"), 0.9F, 0.6F, 120, SHIP_COLOR}},
        {Cue::Charging, {sound("charging.ogg"), 0.45F}},
        {Cue::Beacon, {sound("beacon.ogg"), 0.9F, 0.6F, 250, BEACON_COLOR}},
        {Cue::Wreck, {sound("wreck.ogg"), 1, 1, 500, Color::hex(0xffa648)}},
        {Cue::Jump, {sound("nova.ogg"), 1, 1, 500, SHIP_COLOR}},
    }});
    const keel::SystemOptions in_game{.run_if = keel::in_state(Screen::Game)};
    app.system(Phase::PreRender, play_sounds, in_game);
    app.system(Phase::PreRender, jolt, in_game);
    app.system(Phase::PreRender, throw_sparks);
    app.system(Phase::PreRender, burn_fuel);
}

} // namespace swarm
