// Every platform must give these bits. libm_accuracy_test.cpp shows that they are also the right ones.
#include "libm_cases.hpp"

#include <keel/core/hash.hpp>

#include <gtest/gtest.h>

#include <numbers>

namespace {

/// A NaN's sign and payload are no part of a world's hash.
template <class T>
std::uint64_t digest_in(std::uint64_t digest, T (*function)(T, T)) {
    static const auto arguments = spread_of_arguments<T>();
    for (const auto& [x, y] : arguments) {
        const double result = function(x, y);
        digest = keel::hash_combine(digest, std::isnan(result) ? 1 : std::bit_cast<std::uint64_t>(result));
    }
    return digest;
}

/// Of an expression in `x` and `y`, as floats and then as doubles.
#define DIGEST(expression) digest_of([](auto x, [[maybe_unused]] decltype(x) y) { return expression; })

template <class Function>
std::uint64_t digest_of(Function function) {
    return digest_in<double>(digest_in<float>(0, function), function);
}

TEST(Libm, TrigonometryGivesTheSameBitsEverywhere) {
    EXPECT_EQ(DIGEST(std::sin(x)), 0x938260b3c7784eccU);
    EXPECT_EQ(DIGEST(std::cos(x)), 0x7849713e94c26929U);
    EXPECT_EQ(DIGEST(std::tan(x)), 0x09a4e4ccea3b6726U);
    EXPECT_EQ(DIGEST(std::asin(x)), 0xbe4e7d8d8dadec0aU);
    EXPECT_EQ(DIGEST(std::acos(x)), 0x2a17860c33b227f1U);
    EXPECT_EQ(DIGEST(std::atan(x)), 0x986495ec9722d984U);
    EXPECT_EQ(DIGEST(std::atan2(x, y)), 0xd1bdae94af06aaf6U);
}

TEST(Libm, PowersAndLogarithmsGiveTheSameBitsEverywhere) {
    EXPECT_EQ(DIGEST(std::exp(x)), 0x5192c2317cc2b82dU);
    EXPECT_EQ(DIGEST(std::exp2(x)), 0x4af936f41bf0d2a6U);
    EXPECT_EQ(DIGEST(std::expm1(x)), 0xb81edf1098a8eed3U);
    EXPECT_EQ(DIGEST(std::log(x)), 0xa8e15c8394a8d3c0U);
    EXPECT_EQ(DIGEST(std::log2(x)), 0x8987c2fb92ed2e46U);
    EXPECT_EQ(DIGEST(std::log10(x)), 0x985909d51f3475faU);
    EXPECT_EQ(DIGEST(std::log1p(x)), 0x7a4a3827fbdd6ee8U);
    EXPECT_EQ(DIGEST(std::pow(x, y)), 0x92a3d44edbf261e5U);
    EXPECT_EQ(DIGEST(std::cbrt(x)), 0x0b15f397c71832baU);
    EXPECT_EQ(DIGEST(std::hypot(x, y)), 0xd348714f4418cdcdU);
    EXPECT_EQ(DIGEST(std::hypot(x, y, x - y)), 0x81b511af0f7bc6faU);
}

TEST(Libm, HyperbolicAndSpecialFunctionsGiveTheSameBitsEverywhere) {
    EXPECT_EQ(DIGEST(std::sinh(x)), 0xa4e2917c84aad627U);
    EXPECT_EQ(DIGEST(std::cosh(x)), 0xe2d3bcc96613bbafU);
    EXPECT_EQ(DIGEST(std::tanh(x)), 0x71da9c71517dbca8U);
    EXPECT_EQ(DIGEST(std::asinh(x)), 0x21a2fc71b979c72fU);
    EXPECT_EQ(DIGEST(std::acosh(x)), 0x0927e14429d85d22U);
    EXPECT_EQ(DIGEST(std::atanh(x)), 0x4fd4cff700fc98e2U);
    EXPECT_EQ(DIGEST(std::erf(x)), 0x86cfd16ac7add420U);
    EXPECT_EQ(DIGEST(std::erfc(x)), 0x6b463c1342c6b199U);
    EXPECT_EQ(DIGEST(std::tgamma(x)), 0xe6eb7396ce1c6c3bU);
    EXPECT_EQ(DIGEST(std::lgamma(x)), 0xe31999adf0772935U);
}

TEST(Libm, WhatIsLeftToThePlatformGivesTheSameBitsEverywhere) {
    EXPECT_EQ(DIGEST(std::sqrt(x)), 0x765e06f8207e774fU);
    EXPECT_EQ(DIGEST(std::floor(x)), 0xde1819b3edb89665U);
    EXPECT_EQ(DIGEST(std::ceil(x)), 0xff7b69f7b88debd3U);
    EXPECT_EQ(DIGEST(std::trunc(x)), 0xfa565feb7d836946U);
    EXPECT_EQ(DIGEST(std::round(x)), 0x4048f953903c2e9cU);
    EXPECT_EQ(DIGEST(std::nearbyint(x)), 0x217de63b4044b0beU);
    EXPECT_EQ(DIGEST(std::fmod(x, y)), 0xa81b9c73031542d8U);
    EXPECT_EQ(DIGEST(std::remainder(x, y)), 0x66798e5e5f14f19aU);
    EXPECT_EQ(DIGEST(std::fma(x, y, -x * y)), 0xd2c11729e70e4d93U);
    EXPECT_EQ(DIGEST(std::fma(x, x, y)), 0x5ade8f916540f647U);
    EXPECT_EQ(DIGEST(std::ldexp(x, -140)), 0x66fe9e97dba8224eU);
    EXPECT_EQ(DIGEST(std::nextafter(x, y)), 0xef181c0fa3051e5dU);
    EXPECT_EQ(DIGEST(std::lerp(x, y, x / 8)), 0x85bdec2162c62b47U);
}

TEST(Libm, WholeAnswersAreExact) {
    const auto check = []<class T>(T) {
        for (int base = -20; base <= 20; ++base) {
            const auto x = static_cast<T>(base);
            T power = 1;
            for (T exponent = 0; exponent <= 24 && std::abs(power) <= 0x1p24F; ++exponent) {
                EXPECT_EQ(std::pow(x, exponent), power) << x << " to the " << exponent;
                if (base == 2) {
                    EXPECT_EQ(std::exp2(exponent), power);
                    EXPECT_EQ(std::log2(power), exponent);
                } else if (base == 10) {
                    EXPECT_EQ(std::log10(power), exponent);
                }
                power *= x;
            }
            EXPECT_EQ(std::cbrt(x * x * x), x);
            EXPECT_EQ(std::hypot(3 * x, 4 * x), 5 * std::abs(x));
            EXPECT_EQ(std::pow(x * x, T{0.5}), std::abs(x));
        }
        T factorial = 1;
        for (T n = 1; n <= 11; ++n) {
            EXPECT_EQ(std::tgamma(n), factorial) << n;
            factorial *= n;
        }
    };
    check(0.0F);
    check(0.0);
}

TEST(Libm, TheUsualWaysToWritePiGiveIt) {
    EXPECT_EQ(std::acos(-1.0), std::numbers::pi);
    EXPECT_EQ(4 * std::atan(1.0), std::numbers::pi);
    EXPECT_EQ(std::atan2(0.0, -1.0), std::numbers::pi);
    EXPECT_EQ(std::acos(-1.0F), keel::PI);
    EXPECT_EQ(std::atan2(-0.0F, -1.0F), -keel::PI);
}

} // namespace

// As a library that has never seen Keel's headers calls them.
extern "C" {
double linked_sin(double) __asm__("sin");
double linked_sqrt(double) __asm__("sqrt");
double linked_pow(double, double) __asm__("pow");
float linked_sinf(float) __asm__("sinf");
float linked_atan2f(float, float) __asm__("atan2f");
void linked_sincos(double, double*, double*) __asm__("sincos");
void linked_sincosf(float, float*, float*) __asm__("sincosf");
}

namespace {

template <class T, void (*SINCOS)(T, T*, T*)>
T difference_from_pair(T angle) {
    T sine = 0;
    T cosine = 0;
    SINCOS(angle, &sine, &cosine);
    return std::isfinite(angle) ? std::abs(sine - std::sin(angle)) + std::abs(cosine - std::cos(angle)) : 0;
}

TEST(Libm, OtherLibrariesLinkTheSameFunctions) {
    EXPECT_EQ(digest_in<double>(0, [](double x, double) { return linked_sin(x); }),
              digest_in<double>(0, [](double x, double) { return std::sin(x); }));
    EXPECT_EQ(digest_in<float>(0, [](float x, float) { return linked_sinf(x); }),
              digest_in<float>(0, [](float x, float) { return std::sin(x); }));
    EXPECT_EQ(digest_in<double>(0, linked_pow), digest_in<double>(0, std::pow));
    EXPECT_EQ(digest_in<float>(0, linked_atan2f), digest_in<float>(0, std::atan2));
    for (const auto& [x, y] : spread_of_arguments<double>())
        ASSERT_EQ((difference_from_pair<double, linked_sincos>(x)), 0) << x;
    for (const auto& [x, y] : spread_of_arguments<float>())
        ASSERT_EQ((difference_from_pair<float, linked_sincosf>(x)), 0) << x;
}

TEST(Libm, TheSquareRootOfADebugBuildIsRoundedOnce) {
    double (*const volatile root)(double) = linked_sqrt;
    // The true root lies just short of halfway to one.
    EXPECT_EQ(root(0x1.fffffffffffffp-1), 0x1.fffffffffffffp-1);
}

} // namespace
