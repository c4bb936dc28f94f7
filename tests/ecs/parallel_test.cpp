#include "components.hpp"

#include <atomic>
#include <chrono>
#include <thread>

namespace fixtures {
namespace {

using namespace std::chrono_literals;

/// Lets threads wait for each other, to prove that they ran at the same time.
struct Meeting {
    mutable std::atomic<int> arrived = 0;
    mutable std::atomic<int> missed = 0;

    void wait_for(int count, std::chrono::milliseconds patience = 20s) const {
        const auto deadline = std::chrono::steady_clock::now() + patience;
        ++arrived;
        while (arrived < count && std::chrono::steady_clock::now() < deadline)
            std::this_thread::sleep_for(100us);
        if (arrived < count) ++missed;
    }
};

/// Whether the scheduler lets systems with these two parameters overlap.
template <class First, class Second>
bool overlap(std::chrono::milliseconds patience) {
    World world;
    world.set_threads(4);
    world.insert_resource(Score{});
    const Meeting meeting;
    world.system(Phase::Update, [&](First) { meeting.wait_for(2, patience); }, {.parallel = true});
    world.system(Phase::Update, [&](Second) { meeting.wait_for(2, patience); }, {.parallel = true});
    world.tick();
    return meeting.missed == 0;
}

struct Pusher {
    static void keel_access(keel::Access& access) { access.component<Velocity>(); }
};

TEST(Parallel, SystemsThatDoNotConflictOverlap) {
    EXPECT_TRUE((overlap<Query<Position, const Health>, Query<Velocity, const Health>>(20s)));
    EXPECT_TRUE((overlap<const Score&, const Score*>(20s)));
    EXPECT_TRUE((overlap<keel::Commands&, Query<Entity, Position>>(20s)));
    EXPECT_TRUE((overlap<keel::EventReader<Ping>, keel::EventReader<Ping>>(20s)));
    EXPECT_TRUE((overlap<const Pusher*, Query<const Velocity>>(20s)));
}

TEST(Parallel, SystemsThatConflictNeverOverlap) {
    EXPECT_FALSE((overlap<Query<Position>, Query<const Position>>(100ms)));
    EXPECT_FALSE((overlap<Query<const Position>, Query<Entity, keel::Optional<Position>>>(100ms)));
    EXPECT_FALSE((overlap<Score&, const Score&>(100ms)));
    EXPECT_FALSE((overlap<keel::Commands&, keel::Commands&>(100ms)));
    EXPECT_FALSE((overlap<keel::EventWriter<Ping>, keel::EventReader<Ping>>(100ms)));
    EXPECT_FALSE((overlap<World&, float>(100ms)));
    EXPECT_FALSE((overlap<Pusher*, Query<const Velocity>>(100ms)));
}

TEST(Parallel, CapturesRunAloneOnTheCallingThread) {
    World world;
    world.set_threads(4);
    const Meeting meeting;
    for (int i = 0; i < 2; ++i) {
        world.system(Phase::Update, [&, caller = std::this_thread::get_id()] {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            meeting.wait_for(2, 100ms);
        });
    }
    world.tick();
    EXPECT_EQ(meeting.missed, 1);
}

TEST(Parallel, AfterHoldsBetweenSystemsThatShareNothing) {
    World world;
    world.set_threads(4);
    const Meeting& meeting = world.ensure_resource<Meeting>();
    const auto meet = [](const Meeting& place) { place.wait_for(2, 100ms); };
    const keel::SystemId first = world.system(Phase::Update, meet);
    world.system(Phase::Update, meet, {.after = {first}});
    world.system(Phase::Update, [] {});
    world.tick();
    EXPECT_EQ(meeting.missed, 1);
}

TEST(Parallel, TheErrorIsThatOfTheFirstSystemInSerialOrder) {
    World world;
    world.set_threads(4);
    world.system(Phase::Update, [] {
        std::this_thread::sleep_for(50ms);
        throw keel::Error("slow");
    });
    world.system(Phase::Update, [] { throw keel::Error("fast"); });
    EXPECT_THAT(error_of([&] { world.tick(); }), mentions("slow"));
}

TEST(ParEach, VisitsEveryRowOnceOnAnyNumberOfThreads) {
    World world;
    for (int i = 0; i < 5000; ++i) {
        const Entity e = world.spawn(Health{0});
        if (i % 3 == 0) world.add_component(e, Frozen{});
    }
    world.despawn(world.spawn(Health{}, Enemy{}));
    world.spawn(Health{0}, Position{});
    world.flush();
    for (const int threads : {1, 2, 3, 8}) {
        world.set_threads(threads);
        world.query<Entity, Health>().par_each(
            [](Entity e, Health& health) { health.points += static_cast<int>(e.id()); });
    }
    for (auto [e, health] : world.query<Entity, Health>())
        ASSERT_EQ(health.points, 4 * static_cast<int>(e.id()));
}

TEST(ParEach, UsesAsManyThreadsAsAskedFor) {
    World world;
    world.set_threads(8);
    for (int i = 0; i < 100'000; ++i) world.spawn(Health{});
    world.flush();
    const Meeting meeting;
    world.query<Health>().par_each([&](Health&) {
        if (meeting.arrived < 8) meeting.wait_for(8);
    });
    EXPECT_EQ(meeting.missed, 0);
    EXPECT_THAT(error_of([&] { world.set_threads(0); }), mentions("1 to 256"));
}

TEST(ParEach, CommandsAndEventsInsideItAreErrorsOnAnyNumberOfThreads) {
    World world;
    for (int i = 0; i < 2000; ++i) world.spawn(Health{});
    world.flush();
    for (const int threads : {1, 4}) {
        world.set_threads(threads);
        const auto all = world.query<Entity, keel::With<Health>>();
        EXPECT_THAT(error_of([&] { all.par_each([&](Entity e) { world.despawn(e); }); }),
                    mentions("par_each"));
        EXPECT_THAT(error_of([&] { all.par_each([&](Entity) { world.emit(Ping{}); }); }),
                    mentions("par_each"));
        world.spawn(Position{});
        world.flush();
        EXPECT_EQ(all.count(), 2000U);
    }
}

} // namespace
} // namespace fixtures
