#pragma once

// Leads the functions of <cmath> that each platform rounds in its own way to Keel's, which have other names.
// A compiler that sees `sin` works out constant calls itself, and rewrites others, each compiler differently.
// Clang reads this before every source, and GCC through the `cmath` beside it.

// Calls EACH with a function's name, type, parameters and arguments.
// clang-format off
#define KEEL_LIBM_FUNCTIONS(EACH) \
    KEEL_LIBM_UNARY(EACH, sin)   KEEL_LIBM_UNARY(EACH, cos)   KEEL_LIBM_UNARY(EACH, tan)   \
    KEEL_LIBM_UNARY(EACH, asin)  KEEL_LIBM_UNARY(EACH, acos)  KEEL_LIBM_UNARY(EACH, atan)  \
    KEEL_LIBM_UNARY(EACH, sinh)  KEEL_LIBM_UNARY(EACH, cosh)  KEEL_LIBM_UNARY(EACH, tanh)  \
    KEEL_LIBM_UNARY(EACH, asinh) KEEL_LIBM_UNARY(EACH, acosh) KEEL_LIBM_UNARY(EACH, atanh) \
    KEEL_LIBM_UNARY(EACH, exp)   KEEL_LIBM_UNARY(EACH, exp2)  KEEL_LIBM_UNARY(EACH, expm1) \
    KEEL_LIBM_UNARY(EACH, log)   KEEL_LIBM_UNARY(EACH, log2)  KEEL_LIBM_UNARY(EACH, log10) \
    KEEL_LIBM_UNARY(EACH, log1p) KEEL_LIBM_UNARY(EACH, cbrt)  KEEL_LIBM_UNARY(EACH, erf)   \
    KEEL_LIBM_UNARY(EACH, erfc)  KEEL_LIBM_UNARY(EACH, tgamma) KEEL_LIBM_UNARY(EACH, lgamma) \
    KEEL_LIBM_BINARY(EACH, atan2) KEEL_LIBM_BINARY(EACH, pow) KEEL_LIBM_BINARY(EACH, hypot)
#define KEEL_LIBM_UNARY(EACH, name) \
    EACH(name, double, (double x), x) EACH(name##f, float, (float x), x)
#define KEEL_LIBM_BINARY(EACH, name) \
    EACH(name, double, (double x, double y), x, y) EACH(name##f, float, (float x, float y), x, y)
// clang-format on

#define KEEL_LIBM_DECLARE(name, type, parameters, ...)                                                       \
    extern "C" [[gnu::const]] type keel_##name parameters noexcept;
KEEL_LIBM_FUNCTIONS(KEEL_LIBM_DECLARE)
#undef KEEL_LIBM_DECLARE

// Both standard libraries write `std::sin(float)` as `__builtin_sinf`, which no flag turns off. They do so
// inside `std`, where a function of that name hides the compiler's.
#ifdef __clang__

#define KEEL_LIBM_REDIRECT(name, type, parameters, ...)                                                      \
    extern "C" type name parameters noexcept __asm__("keel_" #name);                                         \
    namespace std {                                                                                          \
    inline type __builtin_##name parameters noexcept {                                                       \
        return ::keel_##name(__VA_ARGS__);                                                                   \
    }                                                                                                        \
    }

#if __has_include(<__config>)
// libc++ has another formula for three lengths in each of its versions. This is libstdc++'s.
namespace keel::detail {
template <class T>
T hypot_of_three(T x, T y, T z, T (*root)(T)) {
    const auto larger = [](T a, T b) { return a < b ? b : a; };
    const auto size = [](T a) { return a < 0 ? -a : a; };
    const T scale = size(x) < size(y) ? larger(size(y), size(z)) : larger(size(x), size(z));
    if (scale == 0) return 0;
    return scale * root((x / scale) * (x / scale) + (y / scale) * (y / scale) + (z / scale) * (z / scale));
}
} // namespace keel::detail

// The attribute makes each a better match than the library's own.
namespace std {
inline float hypot(float x, float y, float z) __attribute__((enable_if(true, ""))) {
    return keel::detail::hypot_of_three(x, y, z, +[](float sum) { return __builtin_sqrtf(sum); });
}
inline double hypot(double x, double y, double z) __attribute__((enable_if(true, ""))) {
    return keel::detail::hypot_of_three(x, y, z, +[](double sum) { return __builtin_sqrt(sum); });
}
} // namespace std
#endif

#else

namespace keel::detail {

inline const double NOT_CONSTEXPR = 0;

constexpr double value_at(const double* number) {
    return *number;
}

/// Only when it merely tries for a constant does GCC read a variable that is const but not constexpr.
constexpr bool is_constant_demanded() {
    return !__builtin_constant_p(value_at(&NOT_CONSTEXPR));
}

constexpr bool is_small_integer(double number) {
    return number > -0x1p24 && number < 0x1p24 && number == static_cast<int>(number);
}

/// Whether a call that GCC is evaluating may have GCC's answer, whose last bit can differ from Keel's.
/// It may where the language demands a constant, since Clang refuses such a program. Where GCC only tries for
/// one, as in `const double K = std::sin(1.0)`, it may only if both are exact, as in `std::pow(2, 8)`.
template <class... Numbers>
constexpr bool may_fold(Numbers... result_and_arguments) {
    return is_constant_demanded() || (is_small_integer(result_and_arguments) && ...);
}

} // namespace keel::detail

#define KEEL_LIBM_REDIRECT(name, type, parameters, ...)                                                      \
    namespace std {                                                                                          \
    [[gnu::always_inline]] constexpr type __builtin_##name parameters noexcept {                             \
        if (__builtin_is_constant_evaluated()) {                                                             \
            const type folded = ::__builtin_##name(__VA_ARGS__);                                             \
            if (keel::detail::may_fold(folded, __VA_ARGS__)) return folded;                                  \
        }                                                                                                    \
        return ::keel_##name(__VA_ARGS__);                                                                   \
    }                                                                                                        \
    }

#endif

KEEL_LIBM_FUNCTIONS(KEEL_LIBM_REDIRECT)
#undef KEEL_LIBM_REDIRECT
