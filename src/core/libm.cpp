// The functions of <cmath> that IEEE 754 leaves to each platform, with the same bits on all of them.
// They stand on SLEEF's `cinz` functions, which use only +, -, *, / and the square root, and never fuse them.
// A float function rounds a double's answer. That is closer than SLEEF's own for floats, and no slower.
#include "core/sine.hpp"

#include <sleef.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace keel::libm {
namespace {

float narrow(double number) {
    return static_cast<float>(number);
}

/// Games call this for each thing that faces the way it moves, and SLEEF takes several times as long over it.
float arctangent(float y, float x) {
    const double rise = std::abs(y);
    const double run = std::abs(x);
    if (!(rise + run > 0 && rise + run < std::numeric_limits<double>::infinity())) [[unlikely]]
        return narrow(Sleef_cinz_atan2d1_u35purec(y, x));

    // The angle is measured from the nearest of (1, 0), (1, 1) and (0, 1). That is chosen by arithmetic,
    // since a branch would often be mispredicted.
    constexpr double TAN_OF_A_SIXTEENTH_TURN = std::numbers::sqrt2 - 1;
    const double along = run > TAN_OF_A_SIXTEENTH_TURN * rise;
    const double up = rise > TAN_OF_A_SIXTEENTH_TURN * run;
    const double t = (rise * along - run * up) / (run * along + rise * up);

    // A polynomial through Chebyshev's nodes, which within a sixteenth of a turn is right to 38 bits.
    const double t2 = t * t;
    const double t4 = t2 * t2;
    const double series = (-0.3333333333144 + t2 * 0.1999999891479) +
                          t4 * (-0.1428561231881 + t2 * 0.1110748978139) +
                          t4 * t4 * (-0.09028916958855 + t2 * 0.07134947453641 - t4 * 0.04042427121127);
    const double acute = (1 + up - along) * (std::numbers::pi / 4) + (t + t * t2 * series);
    const double forward = std::copysign(1.0F, x);
    return std::copysign(narrow((1 - forward) * (std::numbers::pi / 2) + forward * acute), y);
}

// Beyond these, SLEEF answers infinity before the true value overflows.
constexpr double LARGEST_EXPONENT = 709;
constexpr double LARGEST_TO_SQUARE = 1e150;

double half_of_exp(double x) {
    const double root = Sleef_cinz_expd1_u10purec(x / 2);
    return root / 2 * root;
}

double log_of_twice(double x) {
    return Sleef_cinz_logd1_u10purec(x) + std::numbers::ln2;
}

/// Taylor's series, for at most a half.
double erf_near_zero(double x) {
    double rest = 0;
    for (int n = 13; n > 0; --n) rest = -x * x / n * (1.0 / (2 * n + 1) + rest);
    return 2 * std::numbers::inv_sqrtpi * (x + x * rest);
}

} // namespace
} // namespace keel::libm

using keel::libm::narrow;

extern "C" {

// clang-format off
double keel_sin(double x) noexcept { return Sleef_cinz_sind1_u10purec(x); }
double keel_cos(double x) noexcept { return Sleef_cinz_cosd1_u10purec(x); }
double keel_tan(double x) noexcept { return Sleef_cinz_tand1_u10purec(x); }
double keel_asin(double x) noexcept { return Sleef_cinz_asind1_u10purec(x); }
double keel_acos(double x) noexcept { return Sleef_cinz_acosd1_u10purec(x); }
double keel_atan(double x) noexcept { return Sleef_cinz_atand1_u10purec(x); }
double keel_atan2(double x, double y) noexcept { return Sleef_cinz_atan2d1_u10purec(x, y); }
double keel_tanh(double x) noexcept { return Sleef_cinz_tanhd1_u10purec(x); }
double keel_atanh(double x) noexcept { return Sleef_cinz_atanhd1_u10purec(x); }
double keel_exp(double x) noexcept { return Sleef_cinz_expd1_u10purec(x); }
double keel_exp2(double x) noexcept { return Sleef_cinz_exp2d1_u10purec(x); }
double keel_expm1(double x) noexcept { return Sleef_cinz_expm1d1_u10purec(x); }
double keel_log(double x) noexcept { return Sleef_cinz_logd1_u10purec(x); }
double keel_log2(double x) noexcept { return Sleef_cinz_log2d1_u10purec(x); }
double keel_log10(double x) noexcept { return Sleef_cinz_log10d1_u10purec(x); }
double keel_cbrt(double x) noexcept { return Sleef_cinz_cbrtd1_u10purec(x); }
double keel_hypot(double x, double y) noexcept { return Sleef_cinz_hypotd1_u05purec(x, y); }
double keel_erfc(double x) noexcept { return Sleef_cinz_erfcd1_u15purec(x); }
double keel_tgamma(double x) noexcept { return Sleef_cinz_tgammad1_u10purec(x); }
double keel_lgamma(double x) noexcept { return Sleef_cinz_lgammad1_u10purec(x); }

float keel_sinf(float x) noexcept { return keel::sine_and_cosine(x).sine; }
float keel_cosf(float x) noexcept { return keel::sine_and_cosine(x).cosine; }
float keel_tanf(float x) noexcept { return narrow(Sleef_cinz_tand1_u35purec(x)); }
float keel_asinf(float x) noexcept { return narrow(Sleef_cinz_asind1_u35purec(x)); }
float keel_acosf(float x) noexcept { return narrow(Sleef_cinz_acosd1_u35purec(x)); }
float keel_atanf(float x) noexcept { return keel::libm::arctangent(x, 1); }
float keel_atan2f(float x, float y) noexcept { return keel::libm::arctangent(x, y); }
float keel_sinhf(float x) noexcept { return narrow(Sleef_cinz_sinhd1_u35purec(x)); }
float keel_coshf(float x) noexcept { return narrow(Sleef_cinz_coshd1_u35purec(x)); }
float keel_tanhf(float x) noexcept { return narrow(Sleef_cinz_tanhd1_u35purec(x)); }
float keel_asinhf(float x) noexcept { return narrow(keel_asinh(x)); }
float keel_acoshf(float x) noexcept { return narrow(keel_acosh(x)); }
float keel_atanhf(float x) noexcept { return narrow(keel_atanh(x)); }
float keel_expf(float x) noexcept { return narrow(keel_exp(x)); }
float keel_exp2f(float x) noexcept { return narrow(Sleef_cinz_exp2d1_u35purec(x)); }
float keel_expm1f(float x) noexcept { return narrow(keel_expm1(x)); }
float keel_logf(float x) noexcept { return narrow(Sleef_cinz_logd1_u35purec(x)); }
float keel_log2f(float x) noexcept { return narrow(Sleef_cinz_log2d1_u35purec(x)); }
float keel_log10f(float x) noexcept { return narrow(keel_log10(x)); }
float keel_log1pf(float x) noexcept { return narrow(keel_log1p(x)); }
float keel_cbrtf(float x) noexcept { return narrow(Sleef_cinz_cbrtd1_u35purec(x)); }
float keel_erff(float x) noexcept { return narrow(keel_erf(x)); }
float keel_erfcf(float x) noexcept { return narrow(keel_erfc(x)); }
float keel_tgammaf(float x) noexcept { return narrow(keel_tgamma(x)); }
float keel_lgammaf(float x) noexcept { return narrow(keel_lgamma(x)); }
// clang-format on

double keel_sinh(double x) noexcept {
    if (std::abs(x) > keel::libm::LARGEST_EXPONENT)
        return std::copysign(keel::libm::half_of_exp(std::abs(x)), x);
    return Sleef_cinz_sinhd1_u10purec(x);
}

double keel_cosh(double x) noexcept {
    if (std::abs(x) > keel::libm::LARGEST_EXPONENT) return keel::libm::half_of_exp(std::abs(x));
    return Sleef_cinz_coshd1_u10purec(x);
}

double keel_asinh(double x) noexcept {
    if (std::abs(x) > keel::libm::LARGEST_TO_SQUARE)
        return std::copysign(keel::libm::log_of_twice(std::abs(x)), x);
    return Sleef_cinz_asinhd1_u10purec(x);
}

double keel_acosh(double x) noexcept {
    return x > keel::libm::LARGEST_TO_SQUARE ? keel::libm::log_of_twice(x) : Sleef_cinz_acoshd1_u10purec(x);
}

double keel_log1p(double x) noexcept {
    return x > keel::libm::LARGEST_TO_SQUARE ? keel_log(x) : Sleef_cinz_log1pd1_u10purec(x);
}

/// SLEEF's own changed in its version 3.6.
double keel_erf(double x) noexcept {
    const double size = std::abs(x);
    return std::copysign(size <= 0.5 ? keel::libm::erf_near_zero(size) : 1 - keel_erfc(size), x);
}

double keel_pow(double x, double y) noexcept {
    // Quick answers to the usual calls. The 3D solver asks for a power of one for each body with no damping.
    if (y == 2) return x * x;
    if (x == 1 || y == 1) return x;
    return Sleef_cinz_powd1_u10purec(x, y);
}

float keel_powf(float x, float y) noexcept {
    if (y == 2) return x * x;
    if (x > 0 && std::isfinite(x) && std::isfinite(y))
        return narrow(Sleef_cinz_exp2d1_u35purec(y * Sleef_cinz_log2d1_u35purec(x)));
    return narrow(keel_pow(x, y));
}

float keel_hypotf(float x, float y) noexcept {
    if (std::isinf(x) || std::isinf(y)) return std::numeric_limits<float>::infinity();
    return narrow(std::sqrt(double{x} * x + double{y} * y));
}

// The standard names too, for code that was compiled without Keel's headers, such as the solvers. Shared
// libraries prefer a program's definition to the C library's.
#define KEEL_LIBM_EXPORT(name, type, parameters, ...)                                                        \
    [[gnu::const, gnu::visibility("default"),                                                                \
      gnu::alias("keel_" #name)]] type keel_standard_##name parameters noexcept __asm__(#name);
KEEL_LIBM_FUNCTIONS(KEEL_LIBM_EXPORT)
#undef KEEL_LIBM_EXPORT

// GCC joins a sine and a cosine into one of these on some platforms, so they must give the same as the two.
[[gnu::visibility("default")]] void keel_sincos(double x, double* sine, double* cosine) noexcept
    __asm__("sincos");
[[gnu::visibility("default")]] void keel_sincosf(float x, float* sine, float* cosine) noexcept
    __asm__("sincosf");

void keel_sincos(double x, double* sine, double* cosine) noexcept {
    *sine = keel_sin(x);
    *cosine = keel_cos(x);
}

void keel_sincosf(float x, float* sine, float* cosine) noexcept {
    const auto both = keel::sine_and_cosine(x);
    *sine = both.sine;
    *cosine = both.cosine;
}

} // extern "C"
