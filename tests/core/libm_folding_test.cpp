// Compiled with -O3, where a compiler would work out each call with constant arguments by its own means.
#include "libm_cases.hpp"

#include <glm/exponential.hpp>
#include <gtest/gtest.h>

#include <array>

namespace {

template <class T>
T at_run_time(T number) {
    const volatile T hidden = number;
    return hidden;
}

/// Enough that for each function below a correctly rounded answer differs from Keel's at one of them.
constexpr std::size_t CONSTANTS = 48;

template <std::size_t INDEX>
constexpr double CONSTANT = 0.0203 * (INDEX + 1);

template <class Function, std::size_t... INDEX>
int differences(Function function, std::index_sequence<INDEX...>) {
    return ((function(CONSTANT<INDEX>) != function(at_run_time(CONSTANT<INDEX>))) + ...);
}

#define EXPECT_SAME_WHEN_CONSTANT(expression)                                                                \
    EXPECT_EQ(differences([](double x) __attribute__((always_inline)) { return expression; },                \
                          std::make_index_sequence<CONSTANTS>{}),                                            \
              0)                                                                                             \
        << #expression

TEST(LibmFolding, AConstantArgumentChangesNothing) {
    EXPECT_SAME_WHEN_CONSTANT(std::sin(3 * x));
    EXPECT_SAME_WHEN_CONSTANT(log(x));
    EXPECT_SAME_WHEN_CONSTANT(std::exp(x));
    EXPECT_SAME_WHEN_CONSTANT(std::exp2(x));
    EXPECT_SAME_WHEN_CONSTANT(std::erf(x));
    EXPECT_SAME_WHEN_CONSTANT(std::atan(x));
    EXPECT_SAME_WHEN_CONSTANT(glm::exp(glm::dvec2(x)).y);
}

/// Floats are rounded correctly nearly always. These are arguments at which they are not.
TEST(LibmFolding, NorDoesItForFloats) {
    EXPECT_EQ(std::cos(0x1.5cdd46p-1F), std::cos(at_run_time(0x1.5cdd46p-1F)));
    EXPECT_EQ(cosf(0x1.8bbf96p-1F), cosf(at_run_time(0x1.8bbf96p-1F)));
    EXPECT_EQ(std::pow(257.0F, 3.0F), std::pow(at_run_time(257.0F), 3.0F));
}

template <std::size_t INDEX>
const double STATIC_EXP = std::exp(CONSTANT<INDEX>);

TEST(LibmFolding, NorDoesInitialisingAStaticVariable) {
    []<std::size_t... INDEX>(std::index_sequence<INDEX...>) {
        EXPECT_EQ(std::array{STATIC_EXP<INDEX>...}, std::array{std::exp(at_run_time(CONSTANT<INDEX>))...});
    }(std::make_index_sequence<CONSTANTS>{});
}

TEST(LibmFolding, PowIsNotRewrittenForAConstantBaseOrExponent) {
    for (int step = 1; step < 5000; ++step) {
        const double x = step / 77.0;
        ASSERT_EQ(std::pow(2, x), std::pow(at_run_time(2.0), x));
        ASSERT_EQ(std::pow(10, x), std::pow(at_run_time(10.0), x));
        ASSERT_EQ(std::pow(x, 2), std::pow(x, at_run_time(2.0)));
        ASSERT_EQ(std::pow(x, -1), std::pow(x, at_run_time(-1.0)));
        ASSERT_EQ(std::pow(x, 0.5), std::pow(x, at_run_time(0.5)));
    }
}

// GCC alone allows these, and games have used them.
#ifndef __clang__
constexpr double HALF_TURN = 4 * std::atan(1.0);
constexpr float DIAGONAL = std::cos(keel::PI / 4);
const int SIDE = static_cast<int>(std::pow(2, 5));
static_assert(HALF_TURN > 3.14 && DIAGONAL > 0.707F && logf(3) > 1);
static_assert(std::array<char, SIDE>{}.size() == 32);
#endif

} // namespace
