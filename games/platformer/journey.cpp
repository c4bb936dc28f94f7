// From level to level, and the checkpoint that "Continue" starts from. The file differs from user to user, so
// only render systems touch it, and what it holds enters the simulation as an injected event, which a replay
// records.
#include "game.hpp"

namespace platformer {
namespace {

struct SavedGame {
    std::optional<Progress> checkpoint{};
};
KEEL_REFLECT(SavedGame, checkpoint)

struct Resume {
    Progress from{};
};
KEEL_REFLECT(Resume, from)

void choose_checkpoint(Journey& journey, EventReader<keel::ButtonPressed> presses,
                       EventReader<Resume> resumes, EventWriter<keel::ChangeState<Screen>> change) {
    for (const keel::ButtonPressed& press : presses) {
        if (press.id == "Play") journey.checkpoint = {};
    }
    for (const Resume& resume : resumes) {
        journey.checkpoint = resume.from;
        change.emit({Screen::Game});
    }
}

void set_out(World& world, Journey& journey) {
    journey.now = journey.checkpoint;
    load_level(world, LEVELS.at(journey.now.level), journey.now);
}

void advance_level(World& world, Journey& journey, Round& round, float dt) {
    Level& level = *world.query_one<Level>();
    level.seconds += dt;
    round.score = journey.now.score;
    if (!level.seconds_left) return;
    *level.seconds_left -= dt;
    if (*level.seconds_left > 0) return;

    const Progress& now = journey.now;
    if (now.level + 1 < LEVELS.size()) {
        journey.checkpoint = {.level = now.level + 1, .berries = now.berries, .score = now.score};
        set_out(world, journey);
    } else {
        journey.checkpoint = {};
        round.outcome = common::Outcome::Won;
        round.summary = "You brought " + std::to_string(now.berries) + " berries";
    }
    world.emit(CheckpointChanged{});
}

void save_game(keel::Saved<SavedGame>& saved, const Journey& journey,
               EventReader<CheckpointChanged> changes) {
    if (changes.empty()) return;
    const bool has_begun = journey.checkpoint.level > 0 || journey.checkpoint.lantern != 0;
    saved.set(has_begun ? SavedGame{journey.checkpoint} : SavedGame{});
}

void offer_to_continue(const keel::Saved<SavedGame>& saved, Query<keel::Button> buttons, keel::Input& input,
                       EventReader<keel::ButtonPressed> presses) {
    const std::optional<Progress>& checkpoint = saved->checkpoint;
    for (auto [button] : buttons) {
        if (button.text == "Continue") button.visible = checkpoint && checkpoint->level < LEVELS.size();
    }
    for (const keel::ButtonPressed& press : presses) {
        if (press.id == "Continue" && checkpoint) input.inject(Resume{*checkpoint});
    }
}

} // namespace

void setup_journey(World& world) {
    world.insert_resource(Journey{});
    world.insert_resource(keel::Saved<SavedGame>(world, "journey.json"));
    world.system(Phase::PreUpdate, choose_checkpoint);
    keel::on_enter(world, Screen::Game, set_out);
    world.system(Phase::PreUpdate, advance_level, {.run_if = common::is_playing});
    world.system(Phase::PreRender, save_game);
    world.system(Phase::PreRender, offer_to_continue);
}

} // namespace platformer
