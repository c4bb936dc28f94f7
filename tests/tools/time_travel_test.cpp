#include "support/errors.hpp"
#include "tools/desk.hpp"

#include <map>

namespace travelled {

struct Walker {
    int steps = 0;
    float luck = 0;
    std::vector<float> luggage{};
};
KEEL_REFLECT(Walker, steps, luck, luggage)

struct Unique {
    std::unique_ptr<int> number;
};

namespace {

using keel::Key;
using keel::Vec2;

class Journey : public support::Desk {
public:
    explicit Journey(const keel::DevToolsOptions& options = {}, std::size_t luggage = 0)
        : Desk(options), walker(world.spawn(Walker{.luggage = std::vector<float>(luggage)})) {
        app.system(keel::Phase::Update,
                   [](keel::Query<Walker> walkers, keel::Random& random, keel::Commands& commands) {
                       for (auto [one] : walkers) {
                           one.luck = random.uniform(0, 1);
                           if (++one.steps % 100 == 0) commands.spawn(keel::Name{"milestone"});
                       }
                   });
        world.on_tick_end([this](keel::World&) { first_hashes.try_emplace(tick(), world.state_hash()); });
    }

    std::uint64_t tick() const { return world.tick_count(); }
    bool is_as_first_time() const { return world.state_hash() == first_hashes.at(tick()); }

    /// From 0 at the oldest tick to 1 at the present.
    void scrub_to(float along) {
        const Vec2 start = find("‹") + Vec2{20, 0};
        const Vec2 end = find("›") - Vec2{20, 0};
        drag(keel::mix(start, end, 0.9F), keel::mix(start, end, along));
    }

    /// What the panel says of its history: seconds, snapshots and megabytes.
    std::array<double, 3> history() const {
        std::array<double, 3> figures{};
        for (const std::string& text : texts()) {
            std::string word;
            if (text.find("snapshots") != std::string::npos)
                std::istringstream(text) >> figures[0] >> word >> word >> figures[1] >> word >> figures[2];
        }
        return figures;
    }

    keel::Entity walker;
    std::map<std::uint64_t, std::uint64_t> first_hashes;
};

TEST(TimeTravel, PausesStepsAndSlowsDown) {
    Journey game;
    game.tap(Key::F4);
    game.click("Pause");
    const std::uint64_t paused_at = game.tick();
    game.frames(10);
    EXPECT_EQ(game.tick(), paused_at);
    game.click("2×");
    game.click("Step");
    EXPECT_EQ(game.tick(), paused_at + 1);

    game.click("0.25×");
    game.click("Resume");
    const std::uint64_t resumed_at = game.tick();
    game.frames(40);
    EXPECT_EQ(game.tick(), resumed_at + 10);
}

TEST(TimeTravel, ScrubsThroughThirtySecondsFromBeforeItWasOpened) {
    Journey game;
    game.frames(2000);
    game.tap(Key::F4);
    game.click("Pause");
    const std::uint64_t present = game.tick();

    game.scrub_to(-0.1F);
    EXPECT_EQ(game.tick(), present - 1800);
    EXPECT_TRUE(game.is_as_first_time());
    game.click("›");
    EXPECT_EQ(game.tick(), present - 1799);
    game.scrub_to(0.5F);
    EXPECT_NEAR(static_cast<double>(present - game.tick()), 900, 10);
    EXPECT_TRUE(game.is_as_first_time());
    game.scrub_to(1.01F);
    EXPECT_EQ(game.tick(), present);
    EXPECT_TRUE(game.is_as_first_time());
}

TEST(TimeTravel, ShowsThePastInTheInspectorAndResumesFromThere) {
    Journey game;
    game.frames(300);
    game.tap(Key::F1);
    game.tap(Key::F4);
    game.tools.select(game.walker);
    game.scrub_to(0.3F);
    const std::uint64_t past = game.tick();
    ASSERT_LT(past, 150U);
    EXPECT_EQ(game.find(std::to_string(past)).y, game.find("steps").y);

    game.click("Resume");
    game.frames(100);
    EXPECT_LT(game.tick(), past + 110);
    EXPECT_TRUE(game.is_as_first_time());
    // The old future has gone.
    game.click("Pause");
    const std::uint64_t present = game.tick();
    game.click("›");
    EXPECT_EQ(game.tick(), present);
}

TEST(TimeTravel, ReachesEveryTickBetweenSnapshotsWithItsKeysAndBodies) {
    Journey game({.history_seconds = 5, .history_bytes = 2 << 20}, 25'000);
    keel::setup_physics_2d(game.app);
    game.world.spawn(keel::Transform2D{{0, -50}}, keel::Collider2D{.shape = keel::Box2{{500, 10}}});
    game.app.system(keel::Phase::Update, [](keel::World& world, const keel::InputState& input) {
        if (input.is_key_down(Key::D) && world.tick_count() % 4 == 0)
            world.spawn(keel::Transform2D{{world.resource<keel::Random>().uniform(), 0}}, keel::RigidBody2D{},
                        keel::Collider2D{});
    });
    std::map<std::uint64_t, std::uint64_t> hashes;
    game.app.simulation().on_tick(
        [&](const keel::TickInput&) { hashes.try_emplace(game.tick(), game.world.state_hash()); });
    game.app.input().inject(keel::KeyEvent{Key::D});
    game.frames(100);
    game.app.input().inject(keel::KeyEvent{Key::D, keel::Action::Release});
    game.frames(100);
    game.tap(Key::F4);
    game.click("Pause");
    ASSERT_LT(game.history()[1], 25);

    game.scrub_to(0.3F);
    for (const std::uint64_t first = game.tick(); game.tick() > first - 5;) {
        game.click("‹");
        ASSERT_EQ(game.world.state_hash(), hashes.at(game.tick()));
    }
    // From a tick at which the key was up, what follows is as it was.
    game.scrub_to(0.6F);
    game.click("Resume");
    game.frames(40);
    EXPECT_EQ(game.world.state_hash(), hashes.at(game.tick()));
}

TEST(TimeTravel, KeepsAnEditOfThePresentThroughAVisitToThePast) {
    Journey game;
    game.tap(Key::F4);
    game.click("Pause");
    game.world.get<Walker>(game.walker)->steps = -5;
    game.click("‹");
    EXPECT_TRUE(game.is_as_first_time());
    game.click("›");
    EXPECT_EQ(game.world.get<Walker>(game.walker)->steps, -5);
}

TEST(TimeTravel, SpansItsTimeWithinItsBudgetCountingWhatComponentsOwn) {
    Journey game({.history_seconds = 5, .history_bytes = 4 << 20}, 25'000);
    game.frames(400);
    game.tap(Key::F4);
    for (int look = 0; look < 2; ++look) {
        const auto [seconds, snapshots, megabytes] = game.history();
        EXPECT_GE(seconds, 5);
        EXPECT_LT(seconds, 6.5);
        EXPECT_THAT(snapshots, testing::AllOf(testing::Ge(30), testing::Le(41)));
        EXPECT_LE(megabytes, 4);
        game.frames(200);
    }
    // While it is open, the latest ticks are all there.
    game.click("Pause");
    const std::uint64_t present = game.tick();
    game.click("‹");
    EXPECT_EQ(game.tick(), present - 1);
}

TEST(TimeTravel, SaysWhyItHasNoHistoryAndLetsTheGameRun) {
    Journey game;
    game.world.spawn(Unique{});
    EXPECT_EQ(support::log_of([&] { game.tap(Key::F4); }), "");
    EXPECT_TRUE(game.shows("Unique"));

    Journey large({.history_bytes = 100'000}, 25'000);
    large.tap(Key::F4);
    EXPECT_TRUE(large.shows("history_bytes"));
    EXPECT_THAT(support::error_of([] { Journey({.history_seconds = -1}); }),
                support::mentions("history_seconds", "-1"));
}

TEST(TimeTravel, HistoryCanWaitUntilThePanelIsOpened) {
    Journey journey({.history_while_closed = false});
    journey.frames(120);
    journey.tap(Key::F4);
    journey.frames(30);
    EXPECT_NEAR(journey.history()[1], 30, 5);
}

} // namespace
} // namespace travelled
