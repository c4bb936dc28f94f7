// IEEE 754 fixes every bit of a fused multiply-add. But MinGW's rounds twice, and Emscripten's loses the sign
// of a result that underflows, so on those two this takes their place.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace keel::libm {
namespace {

/// `digits` times two to the `exponent`.
struct WideNumber {
    __int128_t digits;
    int exponent;
};

/// With exactly 53 bits of digits.
WideNumber widen(double number) {
    int exponent = 0;
    const double fraction = std::frexp(number, &exponent);
    return {static_cast<std::int64_t>(fraction * 0x1p53), exponent - 53};
}

/// The lowest bit is set if any were lost, which is all that rounding needs to know of them.
__int128_t digits_at(WideNumber number, int exponent) {
    const int shift = std::min(exponent - number.exponent, 127);
    const __int128_t kept = number.digits >> shift;
    return kept | static_cast<int>(kept << shift != number.digits);
}

/// Ties go to the even neighbour.
template <class T>
T nearest_to(WideNumber number) {
    using Limits = std::numeric_limits<T>;
    auto size = static_cast<__uint128_t>(number.digits < 0 ? -number.digits : number.digits);
    const int high_zeros = std::countl_zero(static_cast<std::uint64_t>(size >> 64));
    const int width =
        128 - high_zeros - (high_zeros == 64 ? std::countl_zero(static_cast<std::uint64_t>(size)) : 0);
    const int dropped = std::max(std::max(width, Limits::min_exponent - number.exponent) - Limits::digits, 0);
    if (dropped > width) {
        size = 0;
    } else if (dropped > 0) {
        const __uint128_t half = __uint128_t{1} << (dropped - 1);
        size = (size + half - 1 + (size >> dropped & 1)) >> dropped;
    }
    const T result = std::ldexp(static_cast<T>(static_cast<std::uint64_t>(size)), number.exponent + dropped);
    return number.digits < 0 ? -result : result;
}

template <class T>
T multiply_add(T x, T y, T z) {
    if (!std::isfinite(x) || !std::isfinite(y) || x == 0 || y == 0) return x * y + z;
    if (!std::isfinite(z)) return z;
    if (z == 0) return x * y;
    // Both terms fill 126 bits, so that their sum fits, and bits are lost only from one that is far smaller.
    const WideNumber a = widen(x);
    const WideNumber b = widen(y);
    const WideNumber c = widen(z);
    const WideNumber product{(a.digits * b.digits) << 20, a.exponent + b.exponent - 20};
    const WideNumber addend{c.digits << 73, c.exponent - 73};
    const int exponent = std::max(product.exponent, addend.exponent);
    return nearest_to<T>({digits_at(product, exponent) + digits_at(addend, exponent), exponent});
}

} // namespace
} // namespace keel::libm

extern "C" double fma(double x, double y, double z) {
    return keel::libm::multiply_add(x, y, z);
}

extern "C" float fmaf(float x, float y, float z) {
    return keel::libm::multiply_add(x, y, z);
}
