#include "menu_sounds.hpp"

#include "synth.hpp"

#include <keel/audio/audio.hpp>
#include <keel/ui/ui.hpp>

namespace common {
namespace {

struct MenuSounds {
    keel::Handle<keel::Sound> tick{};
    keel::Handle<keel::Sound> blip{};
    keel::Entity last_focused{};
};

void play_menu_sounds(MenuSounds& sounds, const keel::Ui& ui, keel::Audio& audio,
                      keel::EventReader<keel::ButtonPressed> presses,
                      keel::EventReader<keel::ToggleChanged> toggles,
                      keel::EventReader<keel::SliderChanged> slides,
                      keel::EventReader<keel::MenuDismissed> dismissals) {
    const keel::Entity before = std::exchange(sounds.last_focused, ui.focused());
    const bool has_moved =
        before != ui.focused() && before != keel::NULL_ENTITY && ui.focused() != keel::NULL_ENTITY;
    if (!presses.empty() || !toggles.empty())
        audio.play(sounds.blip);
    else if (!dismissals.empty())
        audio.play(sounds.blip, {.pitch = 0.75F});
    else if (!slides.empty() || has_moved)
        audio.play(sounds.tick);
}

} // namespace

void setup_menu_sounds(keel::World& world) {
    constexpr Instrument CHIME{.wave = Wave::Triangle, .decay = 0.04};
    auto& assets = world.resource<keel::Assets>();
    world.insert_resource(MenuSounds{
        .tick = assets.add("menu tick", Tape().play(CHIME, "E5", {.step = 0.02}).effect(0.25)),
        .blip = assets.add("menu blip", Tape().play(CHIME, "A5 E6", {.step = 0.05}).effect(0.35))});
    world.system(keel::Phase::PreRender, play_menu_sounds);
}

} // namespace common
