#include "components.hpp"

#include <set>

namespace fixtures {
namespace {

TEST(StateHash, ChangesWithEveryPartOfTheSimulation) {
    World world;
    std::set<std::uint64_t> hashes{world.state_hash()};
    const auto is_new = [&] {
        world.flush();
        return hashes.insert(world.state_hash()).second;
    };
    const Entity a = world.spawn();
    const Entity b = world.spawn(Position{3, 4});
    EXPECT_TRUE(is_new());
    world.add_component(a, Position{1, 2});
    EXPECT_TRUE(is_new());
    std::swap(*world.get<Position>(a), *world.get<Position>(b));
    EXPECT_TRUE(is_new());
    world.remove_component<Position>(b);
    world.add_component(b, Velocity{1, 2});
    EXPECT_TRUE(is_new());
    world.add_component(a, Frozen{});
    EXPECT_TRUE(is_new());
    world.insert_resource(Score{});
    EXPECT_TRUE(is_new());
    ++world.resource<Score>().points;
    EXPECT_TRUE(is_new());
    world.despawn(b);
    world.flush();
    world.spawn(Velocity{1, 2});
    EXPECT_TRUE(is_new());
}

TEST(StateHash, IgnoresPresentationUnreflectedTypesAndStorageOrder) {
    World plain;
    plain.spawn(Position{1}, Health{2});
    plain.spawn(Position{3}, Health{4});
    plain.flush();

    World other;
    other.register_component<Health>();
    const Entity first = other.spawn(Glow{5}, Enemy{}, Health{2});
    other.spawn(Glow{6}, Enemy{}, Health{4}, Position{3});
    other.add_component(first, Position{1});
    other.insert_resource(Glow{7});
    other.insert_resource(Ping{8});
    other.flush();
    EXPECT_EQ(plain.state_hash(), other.state_hash());
}

} // namespace
} // namespace fixtures
