#include "support/errors.hpp"

#include <keel/core/random.hpp>

#include <array>
#include <climits>

namespace {

TEST(Random, ASeedFixesTheSequence) {
    keel::Random first{7};
    keel::Random again{7};
    keel::Random other{8};
    for (int i = 0; i < 100; ++i) {
        const std::uint64_t bits = first.bits();
        EXPECT_EQ(bits, again.bits());
        EXPECT_NE(bits, other.bits());
    }
}

TEST(Random, IntegersCoverBothEndsEvenly) {
    keel::Random random;
    std::array<int, 6> counts{};
    for (int i = 0; i < 60'000; ++i) ++counts.at(static_cast<std::size_t>(random.integer(1, 6)) - 1);
    for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
    EXPECT_EQ(random.integer(INT_MIN, INT_MIN), INT_MIN);
    EXPECT_NE(random.integer(INT_MIN, INT_MAX), random.integer(INT_MIN, INT_MAX));
}

TEST(Random, AnEmptyRangeIsAnError) {
    EXPECT_THAT(support::error_of([] { keel::Random{}.integer(3, 2); }), support::mentions("3 to 2"));
}

TEST(Random, FloatsStayInRangeAndChancesHold) {
    keel::Random random{1};
    int hits = 0;
    for (int i = 0; i < 10'000; ++i) {
        ASSERT_THAT(random.uniform(-2, 3), testing::AllOf(testing::Ge(-2), testing::Le(3)));
        hits += random.chance(0.25F) ? 1 : 0;
    }
    EXPECT_NEAR(hits, 2500, 150);
}

TEST(Random, DirectionsAreUnitVectorsWithNoBias) {
    keel::Random random{2};
    keel::Vec2 sum{};
    for (int i = 0; i < 10'000; ++i) {
        const keel::Vec2 direction = random.direction();
        ASSERT_NEAR(keel::length(direction), 1, 1e-6);
        sum += direction;
    }
    EXPECT_LT(keel::length(sum), 300);
}

} // namespace
