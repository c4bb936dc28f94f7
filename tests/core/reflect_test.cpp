#include <keel/core/color.hpp>
#include <keel/core/hash.hpp>
#include <keel/core/math.hpp>

#include <gtest/gtest.h>

#include <cstring>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace elsewhere {
struct Coin {
    int worth = 1;
};
} // namespace elsewhere
KEEL_REFLECT(elsewhere::Coin, worth)

namespace {

enum class Team : std::int8_t { Red = -1, Blue = 4 };
KEEL_REFLECT_ENUM(Team, Red, Blue)

enum class Unnamed { First, Second };

struct Marker {};
KEEL_REFLECT(Marker)

struct Everything {
    bool flag = false;
    std::int16_t small = 0;
    double wide = 0;
    std::string text;
    Team team = Team::Red;
    Unnamed unnamed = Unnamed::First;
    keel::Vec3 vector{};
    keel::Color color;
    std::optional<int> maybe;
    std::variant<std::monostate, int, elsewhere::Coin> choice;
    std::array<float, 2> pair{};
    std::deque<int> queue;
    std::map<std::string, int> scores;
    std::set<int> seen;
    std::vector<Everything> children;
    int unlisted = 0;
};
KEEL_REFLECT(Everything, flag, small, wide, text, team, unnamed, vector, color, maybe, choice, pair, queue,
             scores, seen, children)

template <class T>
std::uint64_t hash_of(const T& value) {
    return keel::hash_fields(0, keel::schema_of<T>(), &value);
}

static_assert(keel::ReflectedStruct<Marker> && keel::ReflectedStruct<elsewhere::Coin>);
static_assert(!keel::Reflected<int*> && !keel::Reflected<std::vector<bool>>);

TEST(Reflect, FieldsAreListedInOrderAndCanBeWritten) {
    const keel::Schema& schema = keel::schema_of<Everything>();
    EXPECT_EQ(schema.name, "Everything");
    const auto& fields = std::get<keel::shape::Struct>(schema.shape).fields;
    ASSERT_EQ(fields.size(), 15U);
    EXPECT_EQ(fields[1].name, "small");

    Everything value;
    const auto& integer = std::get<keel::shape::Integer>(fields[1].schema().shape);
    integer.set(fields[1].in(&value), static_cast<std::uint64_t>(-5));
    EXPECT_EQ(value.small, -5);
    EXPECT_TRUE(integer.is_signed);
    EXPECT_EQ(integer.bits, 16);
}

TEST(Reflect, EnumeratorsHaveTheirNamesAndNumbers) {
    const auto& shape = std::get<keel::shape::Enum>(keel::schema_of<Team>().shape);
    const Team red = Team::Red;
    ASSERT_EQ(shape.enumerators.size(), 2U);
    EXPECT_EQ(shape.enumerators[0].name, "Red");
    EXPECT_EQ(shape.enumerators[0].number, shape.number.get(&red));
    EXPECT_EQ(shape.enumerators[1].number, 4U);
}

TEST(Reflect, ASchemaMakesADefaultValue) {
    const keel::BoxedValue coin = keel::schema_of<elsewhere::Coin>().make();
    EXPECT_EQ(static_cast<const elsewhere::Coin*>(coin.get())->worth, 1);
}

TEST(HashFields, EveryKindOfFieldChangesTheHash) {
    Everything value;
    std::set<std::uint64_t> hashes{hash_of(value)};
    const auto changed = [&](const auto&...) { return hashes.insert(hash_of(value)).second; };
    EXPECT_TRUE(changed(value.flag = true));
    EXPECT_TRUE(changed(value.small = -1));
    EXPECT_TRUE(changed(value.wide = -0.0));
    EXPECT_TRUE(changed(value.text = "a"));
    EXPECT_TRUE(changed(value.team = Team::Blue));
    EXPECT_TRUE(changed(value.unnamed = Unnamed::Second));
    EXPECT_TRUE(changed(value.vector.z = 1));
    EXPECT_TRUE(changed(value.color.a = 0));
    EXPECT_TRUE(changed(value.maybe = 0));
    EXPECT_TRUE(changed(value.choice = 1));
    EXPECT_TRUE(changed(value.choice = elsewhere::Coin{1}));
    EXPECT_TRUE(changed(value.pair[1] = 1));
    EXPECT_TRUE(changed(value.queue.emplace_back(0)));
    EXPECT_TRUE(changed(value.scores["a"] = 0));
    EXPECT_TRUE(changed(value.scores["a"] = 1));
    EXPECT_TRUE(changed(value.seen.insert(0)));
    EXPECT_TRUE(changed(value.children.emplace_back()));
    EXPECT_TRUE(changed(value.children[0].small = 1));
    EXPECT_FALSE(changed(value.unlisted = 1));
}

TEST(HashFields, BucketOrderDoesNotMatter) {
    std::unordered_map<int, int> rising;
    std::unordered_map<int, int> falling(1000);
    for (int i = 0; i < 50; ++i) {
        rising[i] = i;
        falling[49 - i] = 49 - i;
    }
    EXPECT_EQ(hash_of(rising), hash_of(falling));
}

TEST(HashFields, AllNansAreAlike) {
    EXPECT_EQ(hash_of(std::nanf("1")), hash_of(-std::nanf("2")));
}

} // namespace
