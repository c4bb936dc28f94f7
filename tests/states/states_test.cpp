#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/input/input.hpp>
#include <keel/scene/scene.hpp>
#include <keel/states/states.hpp>
#include <keel/transform/hierarchy.hpp>

namespace {

using keel::ChangeState;
using keel::Entity;
using keel::Phase;
using keel::StateScoped;
using keel::World;
using testing::ElementsAre;

enum class Screen { Title, Playing, Over };
KEEL_REFLECT_ENUM(Screen, Title, Playing, Over)

enum class Weather { Dry, Wet };
KEEL_REFLECT_ENUM(Weather, Dry, Wet)

class States : public testing::Test {
public:
    States() {
        for (const auto& [state, name] : {std::pair{Screen::Title, "title"}, {Screen::Playing, "playing"}}) {
            world.system(Phase::PreUpdate, note(name), {.run_if = keel::in_state(state)});
            keel::on_enter(world, state, note(std::string("enter ") + name));
            keel::on_exit(world, state, note(std::string("exit ") + name));
        }
    }

    std::function<void()> note(const std::string& line) {
        return [this, line] { lines.push_back(line); };
    }

    /// What one tick did.
    std::vector<std::string> tick() {
        world.tick();
        return std::exchange(lines, {});
    }

    World world;
    const keel::State<Screen>& screen = keel::setup_states(world, Screen::Title);
    std::vector<std::string> lines;
};

TEST_F(States, AChangeExitsThenEntersOnceBeforeTheGamesSystems) {
    EXPECT_THAT(tick(), ElementsAre("enter title", "title"));
    EXPECT_THAT(tick(), ElementsAre("title"));
    world.emit(ChangeState{Screen::Playing});
    EXPECT_THAT(tick(), ElementsAre("exit title", "enter playing", "playing"));
    EXPECT_THAT(tick(), ElementsAre("playing"));
    EXPECT_EQ(screen.previous(), Screen::Title);
}

TEST_F(States, ARequestFromASystemWaitsForTheNextTickAndTheLastOneWins) {
    world.system(Phase::Update,
                 [](keel::EventWriter<ChangeState<Screen>> change) {
                     change.emit({Screen::Over});
                     change.emit({Screen::Playing});
                 },
                 {.run_if = keel::in_state(Screen::Title, Screen::Over)});
    tick();
    EXPECT_EQ(screen.current(), Screen::Title);
    EXPECT_THAT(tick(), ElementsAre("exit title", "enter playing", "playing"));
}

TEST_F(States, ARequestBeforeTheFirstTickChoosesTheFirstState) {
    world.emit(ChangeState{Screen::Playing});
    EXPECT_THAT(tick(), ElementsAre("enter playing", "playing"));
    EXPECT_EQ(screen.previous(), std::nullopt);
}

TEST_F(States, ScopedEntitiesLiveFromEnteringUntilAfterTheExitSystems) {
    using Scoped = keel::Query<const StateScoped<Screen>>;
    keel::on_enter(world, Screen::Playing, [](keel::Commands& commands) {
        commands.spawn(keel::Parent{commands.spawn(StateScoped{Screen::Playing})});
    });
    std::vector<std::size_t> counts;
    const auto count = [&](Scoped scoped) { counts.push_back(scoped.count()); };
    keel::on_exit(world, Screen::Playing, count);
    world.system(Phase::Update, count, {.run_if = keel::in_state(Screen::Playing)});
    tick();

    // Asking for the current state restarts it.
    for (int round = 0; round < 2; ++round) {
        world.emit(ChangeState{Screen::Playing});
        tick();
        EXPECT_EQ(world.entity_count(), 2);
    }
    const Entity survivor = world.spawn(StateScoped{Screen::Over});
    world.spawn(StateScoped{Screen::Playing});
    world.emit(ChangeState{Screen::Over});
    tick();
    EXPECT_TRUE(world.is_alive(survivor));
    EXPECT_EQ(world.entity_count(), 1);
    EXPECT_THAT(std::span(counts).first(3), ElementsAre(1, 1, 1));
}

TEST_F(States, ARenderSystemAsksThroughTheInboxEvenDuringAPause) {
    keel::setup_input(world);
    keel::Pace& pace = world.ensure_resource<keel::Pace>();
    world.system(Phase::Render, [](keel::Input& input, const keel::Pace& now) {
        if (now.paused) input.inject(ChangeState{Screen::Playing});
    });
    keel::FixedStepDriver driver;
    driver.step_once(world);
    pace.paused = true;
    driver.step_once(world);
    EXPECT_EQ(screen.current(), Screen::Title);
    pace.paused = false;
    driver.step_once(world);
    EXPECT_EQ(screen.current(), Screen::Playing);
}

TEST_F(States, ASnapshotKeepsTheStateAndAWaitingRequest) {
    tick();
    world.emit(ChangeState{Screen::Playing});
    const keel::Snapshot saved = world.snapshot();
    tick();
    world.restore(saved);
    EXPECT_EQ(screen.current(), Screen::Title);
    EXPECT_THAT(tick(), ElementsAre("exit title", "enter playing", "playing"));
}

TEST(StateMachines, AreHashedIndependentAndSetUpInAnyOrder) {
    World one;
    World other;
    keel::setup_states(one, Screen::Title);
    const auto& weather = keel::setup_states(one, Weather::Dry);
    keel::setup_states(other, Weather::Dry);
    keel::setup_states(other, Screen::Title);
    keel::setup_states(other, Screen::Over);
    const auto hash_after_tick = [](World& world) {
        world.tick();
        return world.state_hash();
    };
    EXPECT_EQ(hash_after_tick(one), hash_after_tick(other));
    one.emit(ChangeState{Screen::Playing});
    EXPECT_NE(hash_after_tick(one), hash_after_tick(other));
    EXPECT_EQ(weather.current(), Weather::Dry);
    other.emit(ChangeState{Screen::Playing});
    EXPECT_EQ(hash_after_tick(one), hash_after_tick(other));
}

TEST(StateMachines, AConditionWithNoMachineNamesIt) {
    World world;
    world.system(Phase::Update, [] {}, {.run_if = keel::in_state(Weather::Wet)});
    EXPECT_THAT(support::error_of([&] { world.tick(); }), support::mentions("State<", "Weather"));
}

TEST_F(States, AScopeIsSavedInScenesByName) {
    const support::ScratchFolder folder;
    world.spawn(StateScoped{Screen::Over});
    world.flush();
    keel::save_scene(world, folder / "scene.json");
    EXPECT_THAT(support::read_file(folder / "scene.json"),
                support::mentions("keel::StateScoped<Screen>", "Over"));
    EXPECT_EQ(world.get<StateScoped<Screen>>(keel::load_scene(world, folder / "scene.json").at(0))->state,
              Screen::Over);
}

} // namespace
