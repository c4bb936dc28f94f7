// Misuse, and types that fail, get an error and leave a world that still works.
#include "ecs/components.hpp"

#include <keel/core/random.hpp>

namespace fixtures {
namespace {

TEST(EndlessHooks, AWriteHookThatAlwaysSetsIsNamed) {
    World world;
    world.on_write<Health>([](World& own, Entity entity) { own.set(entity, Health{1}); });
    const Entity entity = world.spawn(Health{});
    world.flush();
    EXPECT_THAT(error_of([&] { world.set(entity, Health{2}); }),
                mentions("on_write", "Health", to_string(entity)));
}

TEST(EndlessHooks, AWriteHookMaySetUntilItIsContent) {
    World world;
    world.on_write<Health>([](World& own, Entity entity) {
        if (own.get<Health>(entity)->points > 100) own.set(entity, Health{100});
    });
    const Entity entity = world.spawn(Health{});
    world.flush();
    world.set(entity, Health{200});
    EXPECT_EQ(world.get<Health>(entity)->points, 100);
}

TEST(EndlessHooks, AnAddHookThatSpawnsItsOwnTypeIsNamedAndStopped) {
    World world;
    Entity last;
    world.on_add<Enemy>([&](World& own, Entity) { last = own.spawn(Enemy{}); });
    world.spawn(Enemy{});
    EXPECT_THAT(error_of([&] { world.flush(); }), mentions("hooks", "Enemy"));
    EXPECT_FALSE(world.is_pending(last));
    const Entity later = world.spawn(Health{});
    world.flush();
    EXPECT_TRUE(world.is_alive(later));
}

TEST(EndlessHooks, AChainThatEndsIsNotRefused) {
    World world;
    world.on_add<Health>([](World& own, Entity entity) {
        if (const int left = own.get<Health>(entity)->points; left > 1) own.spawn(Health{left - 1});
    });
    world.spawn(Health{20'000});
    world.flush();
    EXPECT_EQ(world.entity_count(), 20'000U);
}

TEST(EndlessHooks, TicksAndRestoresThatStartThemselvesAreNamed) {
    World ticking;
    ticking.on_tick_end([](World& own) { own.tick(); });
    EXPECT_THAT(error_of([&] { ticking.tick(); }), mentions("on_tick_end"));

    World restoring;
    const keel::Snapshot saved = restoring.snapshot();
    restoring.on_restore([&](World& own) { own.restore(saved); });
    EXPECT_THAT(error_of([&] { restoring.restore(saved); }), mentions("on_restore"));
}

TEST(Hooks, OneCannotTakeASnapshotOfAFlushHalfDone) {
    World world;
    world.on_add<Enemy>([](World& own, Entity) { own.snapshot(); });
    world.spawn(Enemy{});
    EXPECT_THAT(error_of([&] { world.flush(); }), mentions("snapshot", "flush"));
}

/// It has no move constructor, so moves are copies too.
struct Brittle {
    Brittle() = default;
    explicit Brittle(const bool& trigger) : is_broken(&trigger) {}
    Brittle(const Brittle& other) : is_broken(other.is_broken) {
        if (is_broken && *is_broken) throw keel::Error("it broke");
    }
    Brittle& operator=(const Brittle&) = default;
    ~Brittle() = default;

    const bool* is_broken = nullptr;
};

TEST(FailedCopies, OneInASpawnQueuesNothing) {
    World world;
    const bool is_broken = true;
    const auto token = std::make_shared<int>();
    const Entity next = world.upcoming_entities(1)[0];
    EXPECT_THAT(error_of([&] { world.commands().spawn(Counted{token}, Brittle(is_broken)); }),
                mentions("it broke"));
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_EQ(world.spawn(), next);
}

TEST(FailedCopies, OneInAFlushIsNamedAndTheOtherComponentsSurvive) {
    World world;
    bool is_broken = false;
    const Entity entity = world.spawn(Health{7}, Brittle(is_broken));
    world.flush();
    is_broken = true;
    world.add_component(entity, Frozen{});
    EXPECT_THAT(error_of([&] { world.flush(); }), mentions("Brittle", "move constructor"));
    EXPECT_EQ(world.get<Health>(entity)->points, 7);
    EXPECT_TRUE(world.has_component<Frozen>(entity));
    EXPECT_NO_THROW(world.tick());
}

TEST(FailedCopies, OneInARestoreLeavesTheWorldAndItsQueue) {
    World world;
    bool is_broken = false;
    const Entity entity = world.spawn(Health{7}, Brittle(is_broken));
    world.flush();
    const keel::Snapshot saved = world.snapshot();
    world.get<Health>(entity)->points = 8;
    const Entity queued = world.spawn(Enemy{});
    is_broken = true;
    EXPECT_THAT(error_of([&] { world.restore(saved); }), mentions("it broke"));
    world.flush();
    EXPECT_EQ(world.get<Health>(entity)->points, 8);
    EXPECT_TRUE(world.is_alive(queued));
}

TEST(MovedWorlds, AWorldRefFollowsAndWhatIsLeftIsAnEmptyWorld) {
    std::vector<World> rooms(1);
    const keel::WorldRef room = rooms[0];
    const Entity entity = room->spawn(Health{7});
    World taken;
    taken = std::move(rooms[0]);
    room->flush();
    EXPECT_EQ(&*room, &taken);
    EXPECT_EQ(taken.get<Health>(entity)->points, 7);

    rooms[0].spawn(Enemy{});
    rooms[0].tick();
    EXPECT_EQ(rooms[0].entity_count(), 1U);
}

TEST(MovedWorlds, WhatIsReplacedEndsBeforeTheNewcomerArrives) {
    struct Owner {
        World* world;
        Entity entity;
        ~Owner() { world->despawn(entity); }
    };
    World world;
    world.ensure_resource<Owner>(&world, world.spawn());
    World next;
    const Entity entity = next.spawn();
    world = std::move(next);
    world.flush();
    EXPECT_TRUE(world.is_alive(entity));
}

TEST(ParEach, WhatWouldRaceIsRefused) {
    World world;
    auto& random = world.insert_resource(keel::Random{});
    world.on_write<Health>([](World&, Entity) {});
    world.spawn(Health{}, keel::Random{5});
    world.flush();
    const auto rows = world.query<Entity, keel::Random>();
    const auto refusal_of = [&](auto action) {
        return error_of([&] { rows.par_each([&](Entity entity, keel::Random&) { action(entity); }); });
    };
    EXPECT_THAT(refusal_of([&](Entity) { random.uniform(); }), mentions("Random", "par_each"));
    EXPECT_THAT(refusal_of([&](Entity entity) { world.set(entity, Health{}); }),
                mentions("on_write", "par_each"));
    EXPECT_THAT(refusal_of([&](Entity) { world.insert_resource(Score{}); }),
                mentions("resources", "par_each"));
    EXPECT_NO_THROW(rows.par_each([](Entity, keel::Random& own) { own.uniform(); }));
    EXPECT_NO_THROW(random.uniform());
}

TEST(Resources, AReferenceOutlastsAReplacement) {
    World world;
    const auto token = std::make_shared<int>();
    const Counted& held = world.insert_resource(Counted{token});
    EXPECT_EQ(&world.insert_resource(Counted{}), &held);
    EXPECT_EQ(held.token, nullptr);
    EXPECT_EQ(token.use_count(), 1);
}

TEST(PendingEntities, SetTakesEffectAtTheFlushAndAddsNothing) {
    World world;
    const Entity entity = world.spawn(Health{1});
    world.set(entity, Health{2});
    world.set(entity, Position{});
    world.flush();
    EXPECT_EQ(world.get<Health>(entity)->points, 2);
    EXPECT_FALSE(world.has_component<Position>(entity));

    world.add_component(entity, Position{1, 1});
    world.set(entity, Position{2, 2});
    world.flush();
    EXPECT_EQ(world.get<Position>(entity)->x, 2);
}

TEST(LoopBodies, EveryWayThatLosesNoWriteCompiles) {
    World world;
    world.spawn(Health{0}, Position{1, 0}, Frozen{});
    world.flush();
    const auto rows = world.query<Health, const Position, Frozen>();
    int seen = 0;
    rows.each(
        [](Health& health, Position position, Frozen) { health.points += static_cast<int>(position.x); });
    rows.each([](auto& health, auto, auto) { ++health.points; });
    rows.each([](auto&&... terms) { ++std::get<0>(std::tie(terms...)).points; });
    rows.each([&](const Health& health, const auto&, auto&) { seen += health.points; });
    rows.each([&](const auto& health, auto, Frozen&) mutable { seen += health.points; });
    EXPECT_EQ(seen, 6);
}

struct Target {
    int value = 0;

    static constexpr bool KEEL_WATCHED = true;
};

TEST(WatchedTypes, OnlyWhatWasHandedOutIsReported) {
    World world;
    std::vector<Entity> written;
    world.on_write<Target>([&](World&, Entity entity) { written.push_back(entity); });
    std::vector<Entity> plain(5000);
    for (Entity& entity : plain) entity = world.spawn(Target{});
    const Entity enemy = world.spawn(Target{}, Enemy{});
    world.flush();

    world.get<Target>(plain[4500])->value = 1;
    world.query<Target>().at<Target>(plain[7]).value = 1;
    world.query<Target, keel::With<Enemy>>().each([](Target& target) { target.value = 1; });
    world.query<const Target>().each([](const Target&) {});
    world.flush();
    world.flush();
    EXPECT_THAT(written, ElementsAre(plain[7], plain[4500], enemy));
}

TEST(WatchedTypes, WhatAHookWritesOfOthersIsReportedToo) {
    World world;
    const std::array all{world.spawn(Target{}), world.spawn(Target{}), world.spawn(Target{})};
    std::vector<Entity> written;
    world.on_write<Target>([&](World& own, Entity entity) {
        written.push_back(entity);
        for (const Entity other : all)
            if (entity == all[1]) own.get<Target>(other)->value = 1;
    });
    world.flush();
    world.get<Target>(all[1])->value = 1;
    for (int i = 0; i < 3; ++i) world.flush();
    EXPECT_THAT(written, ElementsAre(all[1], all[2], all[0]));
}

TEST(First, IsTheLowestIdThroughAnyChange) {
    World world;
    keel::Random random;
    std::vector<Entity> all;
    keel::Snapshot saved = world.snapshot();
    for (int step = 0; step < 3000; ++step) {
        all.push_back(random.chance(0.5F) ? world.spawn(Health{}) : world.spawn(Position{}));
        const auto any = [&] { return all[random.bits() % all.size()]; };
        world.add_component(any(), Frozen{});
        world.add_component(any(), Health{});
        world.remove_component<Health>(any());
        const auto rows = world.query<Entity, keel::With<Health>>();
        if (random.chance(0.6F)) world.despawn(rows.first().value_or(keel::NULL_ENTITY));
        world.flush();
        if (step % 100 == 20) saved = world.snapshot();
        if (step % 100 == 50) world.restore(saved);
        ASSERT_EQ(rows.first(), rows.empty() ? std::nullopt : std::optional(rows.entities().front()));
    }
}

TEST(Snapshots, ADiscardedFutureLeavesNoTraceInTheOrderOfALoop) {
    const auto play = [](World& world) {
        const Entity first = world.spawn(Health{1});
        const Entity second = world.spawn(Health{2});
        world.add_component(first, Enemy{});
        world.add_component(second, Frozen{});
        world.spawn(Health{3}, Position{});
        world.flush();
        std::vector<int> order;
        world.query<const Health>().each([&](const Health& health) { order.push_back(health.points); });
        return order;
    };
    World straight;
    const keel::Snapshot start = straight.snapshot();
    const std::vector<int> expected = play(straight);
    ASSERT_THAT(expected, ElementsAre(1, 2, 3));

    World winding;
    winding.query<const Health>();
    winding.spawn(Health{}, Position{});
    winding.add_component(winding.spawn(Health{}), Frozen{});
    winding.add_component(winding.spawn(Health{}), Enemy{});
    winding.flush();
    const keel::Snapshot detour = winding.snapshot();
    winding.restore(start);
    EXPECT_EQ(play(winding), expected);

    winding.restore(detour);
    winding.restore(straight.snapshot());
    std::vector<int> order;
    winding.query<const Health>().each([&](const Health& health) { order.push_back(health.points); });
    EXPECT_EQ(order, expected);
}

} // namespace
} // namespace fixtures
