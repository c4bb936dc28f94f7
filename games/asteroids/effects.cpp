#include "effects.hpp"

#include "art.hpp"
#include "sounds.hpp"

namespace asteroids {
namespace {

using keel::Ease;

/// Parts the colours towards the edges of the screen, as a jolted lens might.
constexpr std::string_view JOLT_SHADER = R"(
vec4 effect(vec2 uv) {
    vec2 shift = (uv - 0.5) * parameters.x;
    return vec4(color_at(uv + shift).r, color_at(uv).g, color_at(uv - shift).b, 1.0);
}
)";

struct Lens {
    keel::Handle<keel::Shader> jolt{};
};

keel::ParticleEmitter2D sparks(Color color, float speed) {
    return {.style = {.lifetime = {0.2F, 0.9F},
                      .speed = {speed / 6, speed},
                      .start_size = 8,
                      .end_size = 2,
                      .start_color = keel::mix(color, Color{}, 0.5F),
                      .end_color = color.with_alpha(0),
                      .blend = keel::Blend::Add,
                      .drag = 2.6F},
            .layer = Sparks};
}

keel::ParticleEmitter2D shards(const Hull& hull, const Art& art) {
    return {.style = {.texture = art.shard,
                      .lifetime = {0.6F, 1.7F},
                      .speed = {30, 130 + 2 * hull.radius},
                      .start_size = 10 + hull.radius / 4,
                      .end_size = 4,
                      .start_color = hull.color,
                      .end_color = hull.color.with_alpha(0),
                      .blend = keel::Blend::Add,
                      .drag = 1.2F,
                      .spin = {-9, 9}},
            .area = Vec2(hull.radius),
            .layer = Sparks};
}

keel::ParticleEmitter2D dust(const Hull& hull, const Art& art) {
    return {.style = {.texture = art.glow,
                      .lifetime = {0.7F, 1.8F},
                      .speed = {10, 2 * hull.radius},
                      .start_size = 2 * hull.radius,
                      .end_size = 4 * hull.radius,
                      .start_color = hull.color.with_alpha(0.3F),
                      .end_color = hull.color.with_alpha(0),
                      .blend = keel::Blend::Add,
                      .drag = 1.5F},
            .layer = Trails};
}

/// A picture in light, which swells from a third of its size as it fades.
void spawn_flare(Commands& commands, Vec2 position, keel::Sprite sprite, float seconds) {
    sprite.layer = Sparks;
    const Entity flare = commands.spawn(Transform2D{.position = position, .scale = Vec2(0.3F)}, sprite,
                                        keel::SpriteEffect{.blend = keel::Blend::Add},
                                        keel::Timer{.seconds = seconds, .despawns = true});
    commands.spawn(keel::tween(flare, &Transform2D::scale, {1, 1}, {seconds, Ease::OutCubic}));
    commands.spawn(
        keel::tween(flare, &keel::Sprite::color, sprite.color.with_alpha(0), {seconds, Ease::OutQuad}));
}

/// Words that float up and fade.
void spawn_popup(Commands& commands, Vec2 position, std::string text, Color color) {
    constexpr float SECONDS = 1.1F;
    const Entity popup =
        commands.spawn(Transform2D{position}, keel::Timer{.seconds = SECONDS, .despawns = true},
                       keel::TextLabel{.text = std::move(text),
                                       .size = 20,
                                       .color = color,
                                       .space = keel::Space::World,
                                       .align = keel::TextAlign::Center,
                                       .layer = Labels});
    commands.spawn(
        keel::tween(popup, &Transform2D::position, position + Vec2{0, 50}, {SECONDS, Ease::OutCubic}));
    commands.spawn(
        keel::tween(popup, &keel::TextLabel::color, color.with_alpha(0), {SECONDS, Ease::InCubic}));
}

/// From 0 to 1.
float violence_of(const Hull& hull) {
    return hull.kind == Kind::Ship ? 1 : hull.kind == Kind::Saucer ? 0.7F : 0.15F + hull.radius / 150;
}

void show_wrecks(EventReader<Destroyed> wrecks, EventWriter<keel::ParticleBurst2D> bursts, const Art& art,
                 Commands& commands) {
    for (const auto& [hull, position, velocity, points] : wrecks) {
        const float violence = violence_of(hull);
        bursts.emit({position, static_cast<int>(260 * violence), sparks(hull.color, 200 + 700 * violence)});
        bursts.emit({position, static_cast<int>(36 * violence), shards(hull, art), velocity});
        bursts.emit({position, 6, dust(hull, art), velocity});
        const Color hot = keel::mix(hull.color, Color{}, 0.6F);
        spawn_flare(commands, position, {art.glow, hot, Vec2(750 * violence)}, 0.3F);
        spawn_flare(commands, position, {art.ring, hull.color, Vec2(700 * violence)}, 0.3F + 0.5F * violence);
        if (points > 0) spawn_popup(commands, position, std::to_string(points), hot);
    }
}

void show_dents(EventReader<Dented> dents, EventWriter<keel::ParticleBurst2D> bursts) {
    for (const auto& [hull, position] : dents) bursts.emit({position, 18, sparks(hull.color, 320)});
}

void show_rewards(EventReader<Rewarded> rewards, const Art& art, Commands& commands) {
    for (const auto& [what, position] : rewards) {
        spawn_flare(commands, position, {art.ring, POWER_COLOR, Vec2(260)}, 0.6F);
        spawn_popup(commands, position, what, POWER_COLOR);
    }
}

void play_sounds(EventReader<Fired> guns, EventReader<Dented> dents, EventReader<Destroyed> wrecks,
                 EventReader<Rewarded> rewards, const Sounds& sounds, keel::Audio& audio,
                 keel::Random& random) {
    const auto play = [&](keel::Handle<keel::Sound> sound, Vec2 position, float volume = 1, float pitch = 1) {
        audio.play_at(sound, position,
                      {.volume = volume, .pitch = pitch * random.uniform(0.94F, 1.06F), .range = 4000});
    };
    // A triple shot is one sound.
    if (!guns.empty()) play(sounds.laser, guns[0].position, 1, guns[0].shot.shooter == Kind::Ship ? 1 : 0.5F);
    for (const Dented& dent : dents) play(sounds.clink, dent.position, 1, dent.hull.is_shielded ? 0.5F : 1);
    for (const Destroyed& wreck : wrecks) {
        const float violence = violence_of(wreck.hull);
        play(sounds.blast, wreck.position, 0.4F + violence, 1.8F - 1.2F * violence);
    }
    if (!rewards.empty()) audio.play(sounds.reward, {.priority = 1});
}

void shake_and_rumble(EventReader<Destroyed> wrecks, Query<keel::CameraShake2D> cameras,
                      const keel::Actions& actions, keel::Gamepads& gamepads) {
    for (const Destroyed& wreck : wrecks) {
        const float violence = violence_of(wreck.hull);
        for (auto [shake] : cameras) shake.trauma += violence;
        for (int player = 0; player < PILOTS; ++player)
            if (const auto pad = actions.gamepad(player))
                gamepads.rumble(*pad, {violence, violence / 2, 0.4F * violence});
    }
}

void jolt_lens(Query<const keel::CameraShake2D> cameras, const Lens& lens, keel::ScreenEffect& effect) {
    for (const auto [shake] : cameras) {
        // A calm picture skips the pass altogether.
        effect = shake.trauma < 0.3F
                     ? keel::ScreenEffect{}
                     : keel::ScreenEffect{lens.jolt, {0.02F * (shake.trauma - 0.3F), 0, 0, 0}};
    }
}

} // namespace

void setup_effects(keel::World& world) {
    world.insert_resource(
        Lens{world.resource<keel::Assets>().add("jolt", keel::Shader{std::string(JOLT_SHADER)})});
    world.insert_resource(keel::ScreenEffect{});
    world.spawn(keel::Camera2D{}, keel::CameraShake2D{.amplitude = 20}, keel::AudioListener{});

    world.system(keel::Phase::PostUpdate, show_wrecks);
    world.system(keel::Phase::PostUpdate, show_dents);
    world.system(keel::Phase::PostUpdate, show_rewards);
    world.system(keel::Phase::PostUpdate, play_sounds);
    world.system(keel::Phase::PreRender, shake_and_rumble);
    world.system(keel::Phase::Render, jolt_lens);
}

} // namespace asteroids
