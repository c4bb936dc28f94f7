// Save slots, which hold the whole game at any moment. The engine does nearly all of it.
#include "game.hpp"

namespace platformer {
namespace {

std::string describe(const World& world) {
    const int berries = world.resource<Journey>().now.berries;
    return world.query_one<Level>()->title + ", " + std::to_string(berries) +
           (berries == 1 ? " berry" : " berries");
}

void open_slots(keel::Ui& ui, EventReader<keel::ButtonPressed> presses) {
    for (const keel::ButtonPressed& press : presses) {
        if (press.id == "Save") ui.open(keel::SAVE_MENU);
        if (press.id == "Load") ui.open(keel::LOAD_MENU);
    }
}

void autosave_at_lanterns(keel::SaveGames& saves, EventReader<Effect> effects) {
    if (std::ranges::count(effects, Cue::Lantern, &Effect::cue) > 0) saves.autosave();
}

} // namespace

void setup_slots(keel::App& app) {
    keel::setup_save_games(app, {.version = 1, .summary = describe});
    keel::setup_save_menu(app);
    app.system(Phase::PreRender, open_slots);
    app.system(Phase::PreRender, autosave_at_lanterns);
}

} // namespace platformer
