#include "components.hpp"

#include <sstream>
#include <unordered_set>

namespace fixtures {
namespace {

TEST(Entities, IdsStartAtOneAndNullIsNeverAlive) {
    World world;
    EXPECT_EQ(world.spawn(Position{}).id(), 1U);
    world.flush();
    EXPECT_EQ(keel::NULL_ENTITY, Entity{});
    EXPECT_FALSE(world.is_alive(keel::NULL_ENTITY));
    EXPECT_FALSE(world.is_pending(keel::NULL_ENTITY));
    EXPECT_EQ(world.get<Position>(keel::NULL_ENTITY), nullptr);
    EXPECT_EQ(world.get<Position>(Entity(999, 0)), nullptr);
}

TEST(Entities, CompareByIdThenGenerationAndCanBeHashedAndPrinted) {
    EXPECT_LT(Entity(1, 9), Entity(2, 0));
    EXPECT_LT(Entity(2, 0), Entity(2, 1));
    EXPECT_EQ((std::unordered_set{Entity(1, 0), Entity(1, 1), Entity(1, 0)}).size(), 2U);
    std::ostringstream text;
    text << Entity(7, 0) << Entity(7, 2);
    EXPECT_EQ(text.str(), "Entity(7)Entity(7v2)");
}

TEST(Entities, AnIdIsReusedOnlyAfterTheFlushThatDespawnsIt) {
    World world;
    const Entity first = world.spawn();
    world.flush();
    world.despawn(first);
    EXPECT_NE(world.spawn().id(), first.id());
    world.flush();
    EXPECT_EQ(world.spawn(), Entity(first.id(), 1));
}

TEST(Entities, AStaleHandleStaysDeadAndCannotTouchItsSuccessor) {
    World world;
    const Entity a = world.spawn(Health{1}, Frozen{});
    world.despawn(a);
    world.flush();
    const Entity b = world.spawn(Health{2});
    world.flush();
    ASSERT_EQ(a.id(), b.id());

    EXPECT_EQ(world.get<Health>(a), nullptr);
    EXPECT_FALSE(world.set(a, Health{3}));
    world.add_component(a, Position{});
    world.remove_component<Health>(a);
    world.despawn(a);
    world.flush();
    EXPECT_FALSE(world.is_alive(a));
    EXPECT_EQ(world.get<Health>(b)->points, 2);
    EXPECT_FALSE(world.has_component<Frozen>(b));
    EXPECT_FALSE(world.has_component<Position>(b));
}

TEST(Entities, UpcomingEntitiesAreWhatSpawnReturns) {
    World world;
    for (int i = 0; i < 200; ++i) world.spawn();
    for (const std::uint32_t id : {150U, 3U, 64U}) world.despawn(Entity(id, 0));
    world.flush();
    for (const Entity expected : world.upcoming_entities(5)) EXPECT_EQ(world.spawn(), expected);
}

TEST(Commands, NothingChangesUntilTheFlush) {
    World world;
    const Entity e = world.spawn(Position{1, 2});
    EXPECT_FALSE(world.is_alive(e));
    EXPECT_TRUE(world.is_pending(e));
    EXPECT_EQ(world.query<Position>().count(), 0U);
    world.flush();
    EXPECT_FALSE(world.is_pending(e));

    world.add_component(e, Health{});
    world.remove_component<Position>(e);
    EXPECT_FALSE(world.has_component<Health>(e));
    EXPECT_TRUE(world.has_component<Position>(e));
    world.flush();
    EXPECT_TRUE(world.has_component<Health>(e));
    EXPECT_FALSE(world.has_component<Position>(e));

    world.despawn(e);
    EXPECT_TRUE(world.is_alive(e));
    world.flush();
    EXPECT_FALSE(world.is_alive(e));
    EXPECT_FALSE(world.is_pending(e));
}

TEST(Commands, AddingAnOwnedComponentOverwritesItInPlace) {
    World world;
    const Entity e = world.spawn(Health{1});
    world.spawn(Health{2});
    world.flush();
    const keel::Location before = *world.location_of(e);
    world.add_component(e, Health{3});
    world.remove_component<Velocity>(e);
    world.flush();
    EXPECT_EQ(world.get<Health>(e)->points, 3);
    EXPECT_EQ(world.location_of(e)->archetype, before.archetype);
    EXPECT_EQ(world.location_of(e)->row, before.row);
}

TEST(Commands, ADespawnMovesTheLastRowIntoTheGap) {
    World world;
    const Entity first = world.spawn(Health{1});
    const Entity second = world.spawn(Health{2});
    const Entity last = world.spawn(Health{3});
    world.despawn(first);
    world.flush();
    EXPECT_FALSE(world.location_of(first));
    EXPECT_THAT(world.location_of(last)->archetype->entities(), ElementsAre(last, second));
    EXPECT_EQ(world.get<Health>(last)->points, 3);
}

TEST(Commands, AnAddAfterADespawnRevivesNothingAndDestroysItsValue) {
    World world;
    const auto token = std::make_shared<int>();
    const Entity e = world.spawn(Position{});
    world.flush();
    world.despawn(e);
    world.add_component(e, Counted{token});
    world.despawn(e);
    const Entity later = world.spawn(Position{});
    EXPECT_EQ(token.use_count(), 2);
    world.flush();
    EXPECT_FALSE(world.is_alive(e));
    EXPECT_TRUE(world.is_alive(later));
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Commands, AddsAndRemovesApplyInOrder) {
    World world;
    const Entity keeps = world.spawn(Health{1});
    const Entity loses = world.spawn();
    world.remove_component<Health>(keeps);
    world.add_component(keeps, Health{2});
    world.add_component(loses, Health{3});
    world.remove_component<Health>(loses);
    world.flush();
    EXPECT_EQ(world.get<Health>(keeps)->points, 2);
    EXPECT_FALSE(world.has_component<Health>(loses));
}

TEST(Commands, TypesKnownAtRunTimeCanBeSpawned) {
    World world;
    std::string name(100, 'x');
    Frozen frozen;
    Health health{5};
    const keel::ComponentValue of_health{&keel::component_type<Health>, &health};
    const Entity e = world.commands().spawn_values(
        std::array{keel::ComponentValue{&keel::component_type<std::string>, &name},
                   keel::ComponentValue{&keel::component_type<Frozen>, &frozen}, of_health});
    EXPECT_THAT(error_of([&] { world.commands().spawn_values(std::array{of_health, of_health}); }),
                mentions("Health", "twice"));
    world.flush();
    EXPECT_EQ(world.get<std::string>(e)->size(), 100U);
    EXPECT_EQ(world.get<Health>(e)->points, 5);
    EXPECT_TRUE(world.has_component<Frozen>(e));
}

TEST(Components, GetWritesThroughAndGetComponentCopies) {
    World world;
    const Entity e = world.spawn(Health{1});
    world.flush();
    world.get<Health>(e)->points = 2;
    std::optional<Health> copy = world.get_component<Health>(e);
    EXPECT_TRUE(world.set(e, Health{3}));
    EXPECT_EQ(copy->points, 2);
    EXPECT_EQ(world.get<const Health>(e)->points, 3);
    EXPECT_FALSE(world.get_component<Position>(e));
    EXPECT_FALSE(world.set(e, Position{}));
    EXPECT_FALSE(world.has_component<Position>(e));
}

TEST(Components, MoveOnlyAndOverAlignedTypesSurviveGrowthAndMoves) {
    struct Bag {
        std::vector<std::unique_ptr<int>> items;
    };
    struct alignas(256) Wide {
        int number = 0;
    };
    World world;
    std::vector<Entity> entities;
    for (int i = 0; i < 100; ++i) {
        Bag bag;
        bag.items.push_back(std::make_unique<int>(i));
        entities.push_back(world.spawn(std::move(bag), Wide{i}, std::to_string(i)));
        if (i % 3 == 0) world.add_component(entities.back(), Frozen{});
        if (i % 7 == 0) world.flush();
    }
    world.flush();
    for (int i = 0; const Entity e : entities) {
        EXPECT_EQ(*world.get<Bag>(e)->items.at(0), i);
        EXPECT_EQ(*world.get<std::string>(e), std::to_string(i));
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.get<Wide>(e)) % 256, 0U);
        EXPECT_EQ(world.get<Wide>(e)->number, i++);
    }
}

template <std::size_t Size>
void expect_bytes_survive_a_move() {
    std::array<unsigned char, Size> bytes{};
    for (std::size_t i = 0; i < Size; ++i) bytes[i] = static_cast<unsigned char>(i + 1);
    World world;
    const Entity e = world.spawn(bytes);
    world.add_component(e, Frozen{});
    world.flush();
    EXPECT_EQ(*world.get<decltype(bytes)>(e), bytes);
}

TEST(Components, PlainDataOfAwkwardSizesMovesWhole) {
    []<std::size_t... Sizes>(std::index_sequence<Sizes...>) {
        (expect_bytes_survive_a_move<Sizes>(), ...);
    }(std::index_sequence<1, 3, 5, 9, 17, 33, 64, 65>{});
}

TEST(Components, ColumnsAreAlignedAndTagsTakeNoStorage) {
    World world;
    const Entity e = world.spawn(Health{}, Frozen{});
    world.flush();
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.get<Health>(e)) % 64, 0U);
    EXPECT_EQ(keel::component_type<Frozen>.size, 0U);
    EXPECT_TRUE(world.set(e, Frozen{}));
    EXPECT_THAT(world.location_of(e)->archetype->entities(), ElementsAre(e));
}

TEST(Components, StoredAndQueuedValuesDieWithTheWorld) {
    const auto token = std::make_shared<int>();
    {
        World world;
        const Entity e = world.spawn(Counted{token});
        world.flush();
        world.spawn(Counted{token});
        world.add_component(e, Counted{token});
        EXPECT_EQ(token.use_count(), 4);
    }
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Worlds, AreIndependentAndCanBeMoved) {
    World first;
    World second;
    const Entity e = first.spawn(Health{1});
    second.spawn(Position{}, Health{2});
    first.system(Phase::Update,
                 [](Query<Health> all) { all.each([](Health& health) { health.points += 10; }); });
    const World* seen_by_hook = nullptr;
    first.on_add<Health>([&](World& world, Entity) { seen_by_hook = &world; });

    World moved = std::move(first);
    moved.flush();
    moved.tick();
    second.tick();
    EXPECT_EQ(moved.get<Health>(e)->points, 11);
    EXPECT_EQ(second.get<Health>(e)->points, 2);
    EXPECT_EQ(seen_by_hook, &moved);
}

TEST(Hooks, SeeTheValueAsItComesChangesAndGoes) {
    World world;
    std::vector<std::string> log;
    const auto note = [&](std::string verb) {
        return [&log, verb](World& in, Entity e) {
            log.push_back(verb + std::to_string(in.get<Health>(e)->points));
        };
    };
    world.on_add<Health>(note("add "));
    world.on_write<Health>(note("write "));
    world.on_remove<Health>(note("remove "));
    world.on_despawn(
        [&](World&, std::span<const Entity> dead) { log.push_back("died " + std::to_string(dead.size())); });

    const Entity e = world.spawn(Health{1});
    world.add_component(e, Health{2});
    world.remove_component<Health>(e);
    world.add_component(e, Health{3});
    world.flush();
    world.set(e, Health{4});
    world.despawn(e);
    world.despawn(e);
    world.flush();
    EXPECT_THAT(log, ElementsAre("add 1", "write 2", "remove 2", "add 3", "write 4", "remove 4", "died 1"));
}

TEST(Hooks, WhatTheyQueueIsAppliedByTheSameFlush) {
    World world;
    world.on_add<std::string>([](World& in, Entity e) {
        const std::string& text = *in.get<std::string>(e);
        for (int i = 0; i < 10 && text.size() < 32; ++i) in.spawn(text + "x");
    });
    world.spawn(std::string(30, 'x'));
    world.spawn(std::string(30, 'y'));
    world.flush();
    EXPECT_EQ(world.query<std::string>().count(), 222U);
}

TEST(Hooks, OneThatThrowsLetsTheFlushFinish) {
    World world;
    world.on_add<Health>([](World& in, Entity) { in.flush(); });
    world.spawn(Health{});
    world.spawn(Position{});
    EXPECT_THAT(error_of([&] { world.flush(); }), mentions("hook cannot flush"));
    EXPECT_EQ(world.entity_count(), 2U);
    world.flush();
}

TEST(Entities, GainSeveralComponentsInOneCall) {
    World world;
    const Entity entity = world.spawn(Health{1});
    world.add_component(entity, Position{2}, Frozen{}, Health{3});
    world.flush();
    const auto [position, health] = world.query<Position, Health, keel::With<Frozen>>().at(entity);
    EXPECT_EQ(position.x, 2);
    EXPECT_EQ(health.points, 3);
}

TEST(Entities, LargeRunsThatMoveWholeTablesKeepEveryValueAndDestroyEachOnce) {
    constexpr int COUNT = 3000;
    const auto token = std::make_shared<int>();
    World world;
    std::vector<Entity> all;
    const auto expect_intact = [&](long counted) {
        world.flush();
        EXPECT_EQ(token.use_count(), counted + 1);
        EXPECT_EQ((world.query<Entity, keel::With<std::string, Health>>().entities()), all);
        for (int index = 0; const Entity entity : all) {
            ASSERT_EQ(*world.get<std::string>(entity), std::string(40, 'x') + std::to_string(index));
            ASSERT_EQ(world.get<Health>(entity)->points, index++);
        }
    };
    const auto spawn_many = [&] {
        for (int left = COUNT; left > 0; --left) {
            const auto index = static_cast<int>(all.size());
            all.push_back(world.spawn(Health{index}, std::string(40, 'x') + std::to_string(index)));
        }
    };
    // The second round finds the tables empty again, and spawns into one that is not.
    for (const long total : {COUNT, 2 * COUNT}) {
        spawn_many();
        expect_intact(0);
        for (const Entity entity : all) world.add_component(entity, Counted{token});
        for (const Entity entity : all) world.add_component(entity, Frozen{});
        expect_intact(total);
        EXPECT_EQ(world.query<Frozen>().count(), all.size());
        for (const Entity entity : all) world.remove_component<Counted>(entity);
        for (const Entity entity : all) world.remove_component<Frozen>(entity);
        expect_intact(0);
    }
}

} // namespace
} // namespace fixtures
