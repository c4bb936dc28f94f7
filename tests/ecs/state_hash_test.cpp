#include "components.hpp"

#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace fixtures {
namespace {

/// Its numbers lie side by side, so they are hashed with vector instructions where there are any.
namespace packed {
struct Reading {
    float a = 0;
    std::int32_t b = 0;
    float c = 0;
    std::uint32_t d = 0;
    float e = 0;
    std::int32_t f = 0;
};
KEEL_REFLECT(Reading, a, b, c, d, e, f)
} // namespace packed

/// The same name and fields, laid out as another platform might have them.
namespace scattered {
struct Reading {
    std::int64_t f = 0;
    float e = 0;
    std::uint64_t d = 0;
    float c = 0;
    std::int32_t b = 0;
    float a = 0;
};
KEEL_REFLECT(Reading, a, b, c, d, e, f)
} // namespace scattered

enum class Mood : std::uint8_t { Calm, Cross };

struct EveryShape {
    keel::Vec3 place{1, -2, 0.5F};
    std::array<std::int32_t, 4> counts{1, -2, 3, -4};
    bool is_on = true;
    std::int16_t small = -5;
    std::uint64_t wide = 6;
    double exact = 0.1;
    Mood mood = Mood::Calm;
    Entity other{};
    std::string name = "name";
    std::optional<Position> aim{};
    std::vector<float> trail{1, 2};
    std::array<std::uint8_t, 100> tiles{};
};
KEEL_REFLECT(EveryShape, place, counts, is_on, small, wide, exact, mood, other, name, aim, trail, tiles)

/// Enough for several blocks, the last of them short.
World world_of_every_shape() {
    World world;
    Entity previous;
    for (int index = 0; index < 300; ++index)
        previous = world.spawn(EveryShape{.other = previous}, Health{index}, Frozen{});
    world.insert_resource(Score{7});
    world.flush();
    return world;
}

TEST(StateHash, HasTheValueThatStoredReplaysExpectOnEveryPlatform) {
    EXPECT_EQ(world_of_every_shape().state_hash(), 0x5fe623e79e121098U);
}

TEST(StateHash, ChangesWithEachKindOfFieldInAnyRow) {
    using Edit = void (*)(EveryShape&);
    const std::vector<Edit> edits{
        [](EveryShape& value) { value.place.x = -value.place.x; },
        [](EveryShape& value) { std::swap(value.place.y, value.place.z); },
        [](EveryShape& value) { value.counts[3] = 0; },
        [](EveryShape& value) { value.is_on = false; },
        [](EveryShape& value) { value.small = 5; },
        [](EveryShape& value) { value.wide ^= std::uint64_t{1} << 63; },
        [](EveryShape& value) { value.exact = -value.exact; },
        [](EveryShape& value) { value.mood = Mood::Cross; },
        [](EveryShape& value) { value.other = Entity(value.other.id(), value.other.generation() + 1); },
        [](EveryShape& value) { value.name += 's'; },
        [](EveryShape& value) { value.aim.emplace(); },
        [](EveryShape& value) { value.trail.push_back(0); },
        [](EveryShape& value) { value.tiles.back() = 1; },
    };
    World world = world_of_every_shape();
    std::set<std::uint64_t> hashes{world.state_hash()};
    for (const auto [value, health] : world.query<EveryShape, const Health>()) {
        if (health.points % 127 > 1) continue;
        for (std::size_t edit = 0; edit < edits.size(); ++edit) {
            edits[edit](value);
            EXPECT_TRUE(hashes.insert(world.state_hash()).second) << health.points << ", edit " << edit;
        }
    }
}

TEST(StateHash, IsTheSameForAnyLayoutWidthAndKindOfNan) {
    constexpr float INFINITE = std::numeric_limits<float>::infinity();
    World one;
    World other;
    keel::Random random{3};
    for (int index = 0; index < 200; ++index) {
        const auto bits = [&] { return static_cast<std::uint32_t>(random.bits()); };
        const auto some_nan = [&] { return std::bit_cast<float>(bits() | 0x7FC0'0000U); };
        const packed::Reading value{.a = random.uniform(-9.0F, 9.0F),
                                    .b = -index,
                                    .c = index % 2 == 0 ? INFINITE : -INFINITE,
                                    .d = bits() | 0x7FC0'0000U,
                                    .e = some_nan(),
                                    .f = static_cast<std::int32_t>(bits())};
        one.spawn(value);
        other.spawn(scattered::Reading{value.f, some_nan(), value.d, value.c, value.b, value.a});
    }
    one.flush();
    other.flush();
    EXPECT_EQ(one.state_hash(), other.state_hash());
}

TEST(StateHash, IsTheSameOnAnyNumberOfThreads) {
    World world = world_of_every_shape();
    world.spawn(Position{});
    for (int index = 0; index < 40'001; ++index) world.spawn(Health{index});
    world.flush();
    world.set_threads(1);
    const std::uint64_t on_one = world.state_hash();
    for (const int threads : {2, 3, 8}) {
        world.set_threads(threads);
        EXPECT_EQ(world.state_hash(), on_one) << threads << " threads";
    }
}

TEST(StateHash, ShowsTwoChangesThatAPlainSumWouldCancel) {
    World world;
    const Entity giver = world.spawn(Health{10});
    const Entity taker = world.spawn(Health{10});
    world.flush();
    const std::uint64_t before = world.state_hash();
    --world.get<Health>(giver)->points;
    ++world.get<Health>(taker)->points;
    EXPECT_NE(world.state_hash(), before);
}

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
