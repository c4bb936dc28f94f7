// The sound, the specks and the jolt of each cue.
#include "game.hpp"

namespace platformer {
namespace {

struct Recipe {
    const char* sound = "";
    int specks = 0;
    Color color{};
    float speed = 60;
    float spread = 2 * keel::PI;
    float gravity = 0;
    float jolt = 0;
};

constexpr Color GOLD = Color::hex(0xffe066);

/// In the order of Cue.
constexpr std::array<Recipe, 9> RECIPES{{
    {.sound = "jump", .specks = 5, .color = CREAM, .speed = 30, .spread = keel::PI},
    {.sound = "land", .specks = 8, .color = CREAM, .speed = 40, .spread = keel::PI},
    {.sound = "berry", .specks = 10, .color = Color::hex(0xff7088), .gravity = 120},
    {.sound = "stomp", .specks = 14, .speed = 90, .jolt = 0.4F},
    {.sound = "spring", .specks = 10, .color = CREAM, .speed = 110, .spread = 1.5F},
    {.sound = "hurt", .specks = 14, .color = Color::hex(0xf0445a), .speed = 100, .jolt = 0.7F},
    {.sound = "splash",
     .specks = 30,
     .color = Color::hex(0xd8f0ff),
     .speed = 200,
     .spread = 1,
     .gravity = 400,
     .jolt = 0.6F},
    {.sound = "lantern", .specks = 30, .color = GOLD, .speed = 90, .gravity = -40},
    {.sound = "gate", .specks = 70, .color = GOLD, .speed = 180, .gravity = 100},
}};

/// A resource.
struct EffectAssets {
    keel::Handle<keel::Texture> speck{};
    std::vector<keel::Handle<keel::Sound>> sounds{};
};

keel::ParticleEmitter2D emitter_of(const Recipe& recipe, keel::Handle<keel::Texture> speck) {
    return {.style = {.texture = speck,
                      .lifetime = {0.3F, 0.7F},
                      .speed = {recipe.speed / 3, recipe.speed},
                      .start_size = 3,
                      .end_size = 0.5F,
                      .start_color = recipe.color,
                      .end_color = recipe.color,
                      .drag = 3},
            .spread = recipe.spread,
            .area = {6, 2},
            .gravity = {0, -recipe.gravity},
            .layer = 2};
}

void play_effects(EventReader<Effect> effects, const EffectAssets& assets, keel::Audio& audio,
                  EventWriter<keel::ParticleBurst2D> bursts, Query<keel::CameraShake2D> shakes,
                  const keel::Actions& actions, keel::Gamepads& gamepads) {
    for (const Effect& effect : effects) {
        const auto index = static_cast<std::size_t>(effect.cue);
        const Recipe& recipe = RECIPES.at(index);
        audio.play(assets.sounds[index]);
        bursts.emit({effect.position, recipe.specks, emitter_of(recipe, assets.speck)});
        if (recipe.jolt == 0) continue;
        for (auto [shake] : shakes) shake.trauma += recipe.jolt;
        if (const auto pad = actions.gamepad()) gamepads.rumble(*pad, {.low = recipe.jolt, .seconds = 0.15F});
    }
}

} // namespace

void setup_effects(World& world) {
    auto& assets = world.resource<keel::Assets>();
    EffectAssets loaded{assets.load<keel::Texture>("speck.png")};
    for (const Recipe& recipe : RECIPES)
        loaded.sounds.push_back(assets.load<keel::Sound>(std::string("sounds/") + recipe.sound + ".ogg"));
    world.insert_resource(std::move(loaded));
    world.system(Phase::PreRender, play_effects);
}

} // namespace platformer
