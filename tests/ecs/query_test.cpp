#include "components.hpp"

namespace fixtures {
namespace {

using keel::Optional;
using keel::With;
using keel::Without;

/// Ids alternate between archetypes, so id order and storage order differ.
class Queries : public testing::Test {
public:
    Queries() { world.flush(); }

    World world;
    Entity mover = world.spawn(Position{1}, Velocity{10});
    Entity frozen = world.spawn(Position{2}, Velocity{20}, Frozen{}, Health{7});
    Entity second_mover = world.spawn(Velocity{30}, Position{3});
    Entity still = world.spawn(Position{4}, Enemy{});
};

TEST_F(Queries, EachGoesInStorageOrderAndWrites) {
    std::vector<Entity> visited;
    world.query<Entity, Position, const Velocity>().each([&](Entity e, Position& p, const Velocity& v) {
        visited.push_back(e);
        p.x += v.x;
    });
    EXPECT_THAT(visited, ElementsAre(mover, second_mover, frozen));
    EXPECT_EQ(world.get<Position>(frozen)->x, 22);
    EXPECT_EQ(world.get<Position>(still)->x, 4);
}

TEST_F(Queries, RangeForGoesByIdAndWritesEvenWithOneTerm) {
    std::vector<float> visited;
    for (auto [position] : world.query<Position>()) visited.push_back(position.x++);
    EXPECT_THAT(visited, ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(world.get<Position>(still)->x, 5);
}

TEST_F(Queries, WithAndWithoutFilterAndYieldNothing) {
    EXPECT_THAT((world.query<Entity, With<Position, Velocity>>().entities()),
                ElementsAre(mover, frozen, second_mover));
    EXPECT_THAT((world.query<Entity, Without<Frozen, Enemy>>().entities()), ElementsAre(mover, second_mover));
    std::vector<Entity> visited;
    for (const Entity e : world.query<Entity, With<Position>, Without<Velocity>>()) visited.push_back(e);
    EXPECT_THAT(visited, ElementsAre(still));
}

TEST_F(Queries, SingleAndAtGiveARowOrOneComponentToWriteThrough) {
    const auto frozen_ones = world.query<Entity, Position, const Health, With<Frozen>>();
    auto [entity, position, health] = frozen_ones.single();
    EXPECT_EQ(entity, frozen);
    EXPECT_EQ(&frozen_ones.single<Position>(), &position);
    EXPECT_EQ(frozen_ones.single<Health>().points, 7);
    EXPECT_EQ(frozen_ones.single<Entity>(), frozen);
    EXPECT_EQ((world.query<Entity, With<Enemy>>().single()), still);
    world.query<Position>().at<Position>(mover).x = 9;
    EXPECT_EQ(world.get<Position>(mover)->x, 9);
}

TEST_F(Queries, SingleAndAtNameTheQueryWhenThereIsNoSuchRow) {
    EXPECT_THAT(error_of([&] { world.query<Position>().single(); }), mentions("Position", "there are 4"));
    EXPECT_THAT(error_of([&] { world.query<Glow>().single(); }), mentions("Glow", "there are 0", "first()"));
    EXPECT_THAT(error_of([&] { world.query<Health>().at(mover); }),
                mentions("Health", to_string(mover), "get()"));
}

TEST_F(Queries, AnOptionalIsNullWhereItIsAbsent) {
    std::vector<int> by_range;
    std::vector<int> by_each;
    const auto query = world.query<const Velocity, Optional<const Health>>();
    for (auto [velocity, health] : query) by_range.push_back(health ? health->points : -1);
    query.each(
        [&](const Velocity&, const Health* health) { by_each.push_back(health ? health->points : -1); });
    EXPECT_THAT(by_range, ElementsAre(-1, 7, -1));
    EXPECT_THAT(by_each, ElementsAre(-1, -1, 7));
}

TEST_F(Queries, ColumnsGiveOneSpanATermAndArchetype) {
    world.despawn(still);
    world.flush();
    std::vector<std::pair<std::size_t, std::size_t>> sizes;
    for (auto [ids, positions, healths] : world.query<Entity, Position, Optional<Health>>().columns()) {
        sizes.emplace_back(positions.size(), healths.size());
        for (std::size_t i = 0; i < ids.size(); ++i) EXPECT_EQ(&positions[i], world.get<Position>(ids[i]));
    }
    EXPECT_THAT(sizes, ElementsAre(std::pair(2, 0), std::pair(1, 1)));
}

TEST_F(Queries, TagsCanBeTerms) {
    int tagged = 0;
    for (auto [position, tag] : world.query<Position, Optional<Enemy>>()) tagged += tag ? 1 : 0;
    world.query<Frozen>().each([&](Frozen&) { tagged += 10; });
    EXPECT_EQ(tagged, 11);
}

TEST_F(Queries, CountEntitiesArchetypesAndGet) {
    const auto query = world.query<Entity, Velocity>();
    EXPECT_EQ(query.count(), 3U);
    ASSERT_EQ(query.archetypes().size(), 2U);
    EXPECT_TRUE(query.archetypes()[1]->has<Frozen>());
    EXPECT_FALSE(query.archetypes()[0]->has<Frozen>());
    std::get<1>(*query.get(frozen)).x = 99;
    EXPECT_EQ(world.get<Velocity>(frozen)->x, 99);
    EXPECT_FALSE(query.get(still));
    EXPECT_FALSE(query.contains(keel::NULL_ENTITY));
    EXPECT_EQ(std::distance(query.begin(), query.end()), 3);
}

TEST_F(Queries, AKeptQuerySeesLaterArchetypes) {
    const auto query = world.query<Entity, With<Score>>();
    EXPECT_TRUE(query.empty());
    EXPECT_FALSE(query.first());
    world.add_component(still, Score{});
    world.flush();
    EXPECT_EQ(query.first(), still);
}

TEST_F(Queries, QueryOneGivesTheLowestIdToWriteThrough) {
    world.despawn(mover);
    world.flush();
    EXPECT_EQ(world.query_one<Velocity>(), world.get<Velocity>(frozen));
    EXPECT_EQ(world.query_one<Score>(), nullptr);
}

TEST_F(Queries, ReadingInIdOrderLeavesStorageAlone) {
    world.despawn(mover);
    world.flush();
    const Entity reused = world.spawn(Position{}, Velocity{});
    world.flush();
    EXPECT_THAT((world.query<Position, Velocity>().entities()), ElementsAre(reused, frozen, second_mover));
    EXPECT_THAT(world.location_of(reused)->archetype->entities(), ElementsAre(second_mover, reused));
}

TEST_F(Queries, FlushingInsideAnyLoopIsAnErrorThatKeepsTheCommands) {
    const auto query = world.query<Position>();
    const auto flush = [&](const auto&...) { world.flush(); };
    const Entity queued = world.spawn(Position{});
    EXPECT_THAT(error_of([&] { query.each(flush); }), mentions("iterated"));
    EXPECT_THAT(error_of([&] { query.par_each(flush); }), mentions("iterated"));
    EXPECT_THAT(error_of([&] {
                    for (const auto row : query) flush(row);
                }),
                mentions("iterated"));
    EXPECT_THAT(error_of([&] {
                    for (const auto spans : query.columns()) flush(spans);
                }),
                mentions("iterated"));
    EXPECT_FALSE(world.is_alive(queued));
    world.flush();
    EXPECT_TRUE(world.is_alive(queued));
}

TEST_F(Queries, LoopsMayNestAndQueueCommands) {
    int pairs = 0;
    for (auto [outer, position] : world.query<Entity, Position>()) {
        for (auto [inner, other] : world.query<Entity, Position>()) pairs += inner < outer ? 1 : 0;
        for (int i = 0; i < 100; ++i) world.spawn(position);
    }
    world.flush();
    EXPECT_EQ(pairs, 6);
    EXPECT_EQ(world.query<Position>().count(), 404U);
}

template <int N>
struct Mark {};

// This many rows in tables this short are the case that reads ahead.
TEST(Each, VisitsEveryRowOfManyShortTablesOnceInStorageOrder) {
    World world;
    for (int i = 0; i < 270'001; ++i) {
        const Entity entity = world.spawn(Health{0});
        [&]<int... N>(std::integer_sequence<int, N...>) {
            ((i >> N & 1 ? world.add_component(entity, Mark<N>{}) : void()), ...);
        }(std::make_integer_sequence<int, 5>{});
        if (i % 1000 == 0) world.add_component(entity, Position{});
    }
    world.flush();

    const auto query = world.query<Entity, Health, Optional<const Position>>();
    std::vector<Entity> stored;
    for (const auto [entities, healths, positions] : query.columns())
        stored.insert(stored.end(), entities.begin(), entities.end());
    std::vector<Entity> visited;
    int placed = 0;
    query.each([&](Entity entity, Health&, const Position* position) {
        visited.push_back(entity);
        placed += position ? 1 : 0;
    });
    EXPECT_EQ(visited.size(), 270'001U);
    EXPECT_TRUE(visited == stored);
    EXPECT_EQ(placed, 271);
}

TEST(IdOrder, HoldsForAFewEntitiesAmongMany) {
    World world;
    for (int i = 0; i < 1000; ++i) world.spawn(Position{});
    for (const std::uint32_t id : {900U, 5U, 400U}) world.add_component(Entity(id, 0), Enemy{});
    world.flush();
    EXPECT_THAT(world.query<Enemy>().entities(), ElementsAre(Entity(5, 0), Entity(400, 0), Entity(900, 0)));
}

} // namespace
} // namespace fixtures
