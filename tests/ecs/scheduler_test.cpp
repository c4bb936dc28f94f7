#include "components.hpp"

namespace fixtures {
namespace {

using keel::Place;
using keel::SystemId;
using keel::SystemOptions;

class Scheduling : public testing::Test {
public:
    /// Adds a system that logs `name`.
    template <class Where>
    SystemId add(const Where& where, const std::string& name, SystemOptions options = {}) {
        options.name = name;
        return world.system(where, [this, name] { log += name; }, options);
    }

    std::string run() {
        log.clear();
        world.tick();
        return log;
    }

    World world;
    std::string log;
};

constexpr Place EARLY{"early", Phase::Update, -20};
constexpr Place PHYSICS{"physics", Phase::Update, -10};
constexpr Place LATE{"late", Phase::Update, 10};

static_assert(static_cast<int>(Phase::PreUpdate) == 0 && static_cast<int>(Phase::PostRender) == 5);
static_assert(keel::FIXED_DT == 1.0F / 60);

TEST_F(Scheduling, PhasesRunInOrderAndCanRunInHalves) {
    for (const int phase : {5, 3, 1, 0, 2, 4}) add(static_cast<Phase>(phase), std::to_string(phase));
    EXPECT_EQ(run(), "012345");
    log.clear();
    world.scheduler().tick_render(world, 0.1F);
    world.scheduler().tick_simulation(world, keel::FIXED_DT);
    EXPECT_EQ(log, "345012");
}

TEST_F(Scheduling, AfterAndBeforeOrderAndTiesGoByRegistration) {
    const SystemId a = add(Phase::Update, "a");
    const SystemId b = add(Phase::Update, "b");
    const SystemId c = add(Phase::Update, "c", {.before = {a}});
    const SystemId d = add(Phase::Update, "d", {.after = {b, c}, .before = {a}});
    EXPECT_EQ(run(), "bcda");
    EXPECT_THAT(world.scheduler().systems(Phase::Update), ElementsAre(b, c, d, a));
    EXPECT_EQ(world.scheduler().name_of(c), "c");
}

TEST_F(Scheduling, ACycleIsRefusedAndChangesNothing) {
    const SystemId a = add(Phase::Update, "a");
    const SystemId b = add(Phase::Update, "b", {.after = {a}});
    EXPECT_THAT(error_of([&] { add(Phase::Update, "c", {.after = {b}, .before = {a}}); }),
                mentions("cycle", "'c' before 'a' before 'b' before 'c'"));
    add(Phase::Update, "d");
    EXPECT_EQ(run(), "abd");
}

TEST_F(Scheduling, ADependencyOnAnotherPhaseOrWorldIsRefused) {
    const SystemId input = add(Phase::PreUpdate, "input");
    World other;
    const SystemId foreign = other.system(Phase::Update, [] {});
    EXPECT_THAT(error_of([&] { add(Phase::Update, "move", {.after = {input}}); }),
                mentions("move", "input", "PreUpdate"));
    EXPECT_THAT(error_of([&] { add(Phase::Render, "draw", {.before = {PHYSICS}}); }),
                mentions("draw", "physics"));
    EXPECT_THAT(error_of([&] { add(Phase::Update, "move", {.after = {foreign}}); }), mentions("this world"));
    EXPECT_THAT(error_of([&] { world.scheduler().tick_render(other, 0); }), mentions("belongs"));
    EXPECT_EQ(run(), "input");
}

TEST_F(Scheduling, PlacesKeepTheirOrderWheneverTheyAreFilled) {
    add(LATE, "L");
    add(Phase::Update, "a");
    add(Phase::Update, "b", {.before = {PHYSICS}});
    add(Phase::Update, "c", {.after = {LATE}});
    EXPECT_EQ(run(), "baLc");
    add(PHYSICS, "P");
    add(EARLY, "E");
    EXPECT_EQ(run(), "EbPaLc");
    EXPECT_THAT(error_of([&] { add(PHYSICS, "again"); }), mentions("physics", "already"));
    EXPECT_THAT(error_of([&] { add(Phase::Update, "x", {.after = {LATE}, .before = {EARLY}}); }),
                mentions("cycle"));
}

TEST_F(Scheduling, RunIfIsAskedBeforeEachRunAndTakesParameters) {
    world.insert_resource(Score{});
    world.system(Phase::Update, [](Score& score) { ++score.points; });
    add(Phase::Update, "even", {.run_if = [](const Score& score) { return score.points % 2 == 0; }});
    EXPECT_EQ(run(), "");
    EXPECT_EQ(run(), "even");
    EXPECT_EQ(run(), "");
}

TEST_F(Scheduling, ConditionsCombine) {
    Score& score = world.insert_resource(Score{});
    const keel::Condition is_even = [](const Score& now) { return now.points % 2 == 0; };
    const auto is_high = [](const Score& now) { return now.points >= 2; };
    add(Phase::Update, "!", {.run_if = !is_even});
    add(Phase::Update, "&", {.run_if = is_even && is_high});
    add(Phase::Update, "|", {.run_if = is_high || is_even});
    add(Phase::Update, "never", {.run_if = !keel::Condition()});
    for (const char* expected : {"|", "!", "&|", "!|"}) {
        EXPECT_EQ(run(), expected);
        ++score.points;
    }
}

TEST_F(Scheduling, ASideOfAConditionThatIsNotAskedDropsItsEventsAndStillDeclaresItsAccess) {
    const keel::Condition has_score = [](const Score* score) { return score != nullptr; };
    add(Phase::Update, "pinged",
        {.run_if = has_score && [](keel::EventReader<Ping> pings) { return !pings.empty(); }});
    world.emit(Ping{});
    EXPECT_EQ(run(), "");
    world.insert_resource(Score{});
    EXPECT_EQ(run(), "");
    world.emit(Ping{});
    EXPECT_EQ(run(), "pinged");

    const auto writes = [](Score& score) { return ++score.points > 0; };
    EXPECT_THAT(error_of([&] { add(Phase::Render, "x", {.run_if = !(has_score || writes)}); }),
                mentions("cannot write", "Score"));
}

TEST_F(Scheduling, ClearRemovesEverySystem) {
    const SystemId old = add(Phase::Update, "a");
    add(Phase::Render, "b");
    world.scheduler().clear();
    EXPECT_EQ(run(), "");
    add(Phase::Update, "new");
    EXPECT_THROW(add(Phase::Update, "c", {.after = {old}}), keel::Error);
}

TEST_F(Scheduling, TheSchedulerCannotBeChangedOrReenteredFromASystem) {
    world.system(Phase::Update, [&] {
        EXPECT_THAT(error_of([&] { add(Phase::Render, "x"); }), mentions("while systems are running"));
        EXPECT_THROW(world.scheduler().clear(), keel::Error);
        EXPECT_THROW(world.tick(), keel::Error);
        EXPECT_THROW(world.set_threads(2), keel::Error);
        log = "ran";
    });
    EXPECT_EQ(run(), "ran");
}

TEST_F(Scheduling, AThrowNamesTheSystemAndLeavesTheWorldUsable) {
    add(Phase::Update, "a");
    world.system(Phase::Update,
                 [calls = 0](keel::Commands& commands, Query<Entity> all) mutable {
                     commands.spawn(Health{});
                     const auto loop = all.begin();
                     if (calls++ == 0) throw std::out_of_range("no ammo");
                 },
                 {.name = "shoot"});
    add(Phase::Update, "b");
    EXPECT_THAT(error_of([&] { run(); }), mentions("shoot", "Update", "no ammo"));
    EXPECT_EQ(log, "a");
    EXPECT_EQ(run(), "ab");
    EXPECT_EQ(world.query<Health>().count(), 2U);
}

TEST_F(Scheduling, AnUnnamedSystemIsKnownByWhereItWasAdded) {
    world.system(Phase::Update, [] { throw 7; });
    EXPECT_THAT(error_of([&] { run(); }), mentions("scheduler_test.cpp:" + std::to_string(__LINE__ - 1)));
}

void heal(World& world, float dt) {
    for (auto [health] : world.query<Health>()) health.points += static_cast<int>(dt);
}

TEST(Parameters, ComeInAnyOrderAndByValueOrReference) {
    World world;
    world.insert_resource(Score{1});
    world.spawn(Health{0});
    world.flush();
    world.system(Phase::Update, heal);
    world.system(Phase::Update, [owned = std::make_unique<int>(100)](
                                    keel::Commands& commands, const Query<Health>& all, float dt,
                                    const Score& score, keel::EventWriter<Ping>& pings) noexcept {
        for (auto [health] : all) health.points += score.points * *owned;
        commands.spawn(Position{dt});
        pings.emit({});
    });
    world.tick(2);
    EXPECT_EQ(world.query_one<Health>()->points, 102);
    EXPECT_EQ(world.query_one<Position>()->x, 2);
    EXPECT_EQ(world.read_events<Ping>().size(), 1U);
}

TEST(Parameters, ASystemMayFlushToSeeItsOwnSpawn) {
    World world;
    bool was_alive = false;
    world.system(Phase::Update, [&](World& in) {
        const Entity e = in.spawn();
        in.flush();
        was_alive = in.is_alive(e);
    });
    world.tick();
    EXPECT_TRUE(was_alive);
}

struct Mover {
    static void keel_access(keel::Access& access) { access.component<Position>(); }
};

TEST(RenderPhases, RefuseSystemsThatAskToWriteTheSimulation) {
    World world;
    const auto refusal = [&](auto system) {
        return error_of([&] { world.system(Phase::Render, system, {.name = "draw"}); });
    };
    EXPECT_THAT(refusal([](Query<Position>) {}), mentions("draw", "Position", "const"));
    EXPECT_THAT(refusal([](Query<Entity, keel::Optional<Enemy>>) {}), mentions("Enemy"));
    EXPECT_THAT(refusal([](Score&) {}), mentions("Score"));
    EXPECT_THAT(refusal([](Score*, keel::EventReader<Ping>) {}), mentions("Score"));
    EXPECT_THAT(refusal([](keel::Commands&) {}), mentions("Commands", "inject"));
    EXPECT_THAT(refusal([](Mover&) {}), mentions("Position"));
    EXPECT_THAT(world.scheduler().systems(Phase::Render), IsEmpty());
    world.emit(Ping{});
    world.tick();
}

TEST(RenderPhases, MayWritePresentationAndUnreflectedResources) {
    World world;
    const Entity e = world.spawn(Position{3}, Glow{});
    world.flush();
    world.insert_resource(Ping{});
    world.system(Phase::Render, [](Query<const Position, Glow> all, Ping& frames, const Mover*) {
        all.each([](const Position& position, Glow& glow) { glow.strength = position.x; });
        ++frames.number;
    });
    world.tick();
    EXPECT_EQ(world.get<Glow>(e)->strength, 3);
    EXPECT_EQ(world.resource<Ping>().number, 1);
}

TEST(RenderPhases, ChangingTheSimulationThroughTheWorldIsAnError) {
    World world;
    const Entity e = world.spawn(Health{1}, Glow{});
    world.flush();
    world.system(Phase::Update, [](World& in) { in.spawn(Position{}); });
    world.system(Phase::PostRender, [&](World& in) {
        EXPECT_THAT(error_of([&] { in.spawn(Position{}); }), mentions("render phases"));
        EXPECT_THROW(in.despawn(e), keel::Error);
        EXPECT_THROW(in.add_component(e, Frozen{}), keel::Error);
        EXPECT_THROW(in.remove_component<Health>(e), keel::Error);
        EXPECT_THROW(in.flush(), keel::Error);
        EXPECT_THROW(in.set(e, Health{2}), keel::Error);
        EXPECT_THROW(in.insert_resource(Score{}), keel::Error);
        EXPECT_THROW(in.emit_to_simulation(Ping{}), keel::Error);
        in.set(e, Glow{1});
    });
    world.tick();
    EXPECT_EQ(world.entity_count(), 2U);
    EXPECT_EQ(world.get<Health>(e)->points, 1);
    EXPECT_EQ(world.get<Glow>(e)->strength, 1);
}

} // namespace
} // namespace fixtures
