#pragma once

#include <keel/core/random.hpp>

#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

/// Calls UNARY or BINARY with the name of each function that Keel replaces.
// clang-format off
#define EACH_LIBM_FUNCTION(UNARY, BINARY)                                                                 \
    UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh)          \
    UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log)     \
    UNARY(log2) UNARY(log10) UNARY(log1p) UNARY(cbrt) UNARY(erf) UNARY(erfc) UNARY(tgamma) UNARY(lgamma)  \
    BINARY(atan2) BINARY(pow) BINARY(hypot)
// clang-format on

/// Every pair of the values at which functions have their edges, and then pairs of every size.
template <class T>
std::vector<std::pair<T, T>> spread_of_arguments() {
    using Limits = std::numeric_limits<T>;
    std::vector<T> edges;
    for (const T edge : {T{0}, Limits::denorm_min(), Limits::min(), T{0.5}, T{1}, T{2}, T{3}, T{88.5},
                         T{710.25}, T{65'536}, Limits::max(), Limits::infinity(), Limits::quiet_NaN()})
        edges.insert(edges.end(), {edge, -edge});
    std::vector<std::pair<T, T>> pairs;
    for (const T x : edges)
        for (const T y : edges) pairs.emplace_back(x, y);

    keel::Random random{1};
    const auto draw = [&random](int kind) {
        using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
        const std::uint64_t bits = random.bits();
        const double unit = static_cast<double>(static_cast<std::int64_t>(bits) >> 11) * 0x1p-52;
        switch (kind % 6) {
        case 0: return std::bit_cast<T>(static_cast<Bits>(bits));
        case 1: return static_cast<T>(unit);
        case 2: return static_cast<T>(unit * 30);
        case 3: return static_cast<T>(unit * 760);
        case 4: return static_cast<T>(std::ldexp(unit, random.integer(-40, 40)));
        default: return static_cast<T>(random.integer(-100, 100)) / 2;
        }
    };
    for (int i = 0; i < 9000; ++i) {
        const T x = draw(i);
        pairs.emplace_back(x, draw(i / 6));
    }
    return pairs;
}
