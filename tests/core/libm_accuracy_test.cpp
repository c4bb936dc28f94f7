// The reference is glibc's functions of long doubles, which Keel leaves alone.
#include "libm_cases.hpp"

#include <gtest/gtest.h>

#include <string_view>

namespace {

/// In units of the last place. Infinite if a NaN, an infinity or a zero's sign is not the reference's.
template <class T>
long double error_of(T result, long double exact) {
    constexpr long double WRONG = std::numeric_limits<long double>::infinity();
    const auto nearest = static_cast<T>(exact);
    if (std::isnan(nearest) || std::isnan(result))
        return std::isnan(nearest) && std::isnan(result) ? 0 : WRONG;
    if (exact == 0 && std::signbit(nearest) != std::signbit(result)) return WRONG;
    if (std::isinf(nearest) || std::isinf(result)) return nearest == result ? 0 : WRONG;
    const int exponent = std::ilogb(std::max(std::abs(nearest), std::numeric_limits<T>::min()));
    return std::abs(result - exact) / std::ldexp(1.0L, exponent + 1 - std::numeric_limits<T>::digits);
}

template <class T>
void expect_within(long double limit, std::string_view name, T (*function)(T, T),
                   long double (*reference)(long double, long double)) {
    static const auto arguments = spread_of_arguments<T>();
    for (const auto& [x, y] : arguments) {
        // The two exceptions that the manual names.
        if ((name == "tgamma" && x < -170) || (name == "lgamma" && x < -2 && x > -20)) continue;
        ASSERT_LE(error_of(function(x, y), reference(x, y)), limit) << name << " of " << x << ", " << y;
    }
}

template <class T>
void expect_all_within(long double limit) {
    const auto check = [limit](std::string_view name, auto function) {
        expect_within<T>(limit, name, function, function);
    };
#define CHECK_UNARY(name) check(#name, [](auto x, decltype(x)) { return std::name(x); });
#define CHECK_BINARY(name) check(#name, [](auto x, decltype(x) y) { return std::name(x, y); });
    EACH_LIBM_FUNCTION(CHECK_UNARY, CHECK_BINARY)
}

TEST(LibmAccuracy, FloatsAreAllButCorrectlyRounded) {
    expect_all_within<float>(0.501L);
}

TEST(LibmAccuracy, DoublesAreWithinTwoUnitsOfTheLastPlace) {
    expect_all_within<double>(2);
}

} // namespace
