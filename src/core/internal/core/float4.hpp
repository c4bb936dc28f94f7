// Four numbers at a time, for the renderers' inner loops. These are the vector types of GCC and Clang, which
// become SSE2 or NEON, or plain arithmetic where there is neither. Each lane is rounded as a float would be.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace keel::simd {

using Float4 = float __attribute__((vector_size(16)));
/// Also what a comparison gives: all ones in each lane where it holds.
using Int4 = std::int32_t __attribute__((vector_size(16)));
/// Only for local variables: how so wide a type is passed depends on the processor.
using Double4 = double __attribute__((vector_size(32)));

/// The address need not be aligned.
inline Float4 load(const void* from) {
    Float4 lanes;
    std::memcpy(&lanes, from, sizeof(lanes));
    return lanes;
}

/// Two floats, twice over: x, y, x, y.
inline Float4 load_pair(const void* from) {
    using Halves = std::uint64_t __attribute__((vector_size(16)));
    std::uint64_t pair = 0;
    std::memcpy(&pair, from, sizeof(pair));
    return std::bit_cast<Float4>(Halves{pair, pair});
}

inline void store(void* to, Float4 lanes) {
    std::memcpy(to, &lanes, sizeof(lanes));
}

/// The first two lanes.
inline void store_pair(void* to, Float4 lanes) {
    std::memcpy(to, &lanes, sizeof(lanes) / 2);
}

inline Float4 splat(float number) {
    return Float4{number, number, number, number};
}

/// The lanes with these numbers. Those of `second` are 4 to 7.
template <int A, int B, int C, int D>
Float4 pick(Float4 first, Float4 second) {
    return __builtin_shufflevector(first, second, A, B, C, D);
}
template <int A, int B, int C, int D>
Float4 pick(Float4 lanes) {
    return pick<A, B, C, D>(lanes, lanes);
}

inline Float4 swap_halves(Float4 lanes) {
    return pick<2, 3, 0, 1>(lanes);
}

inline Int4 bits_of(Float4 lanes) {
    return std::bit_cast<Int4>(lanes);
}
inline Float4 from_bits(Int4 bits) {
    return std::bit_cast<Float4>(bits);
}

inline Float4 abs(Float4 lanes) {
    return from_bits(bits_of(lanes) & INT32_MAX);
}

// Where either is NaN, these two give `b`. Given a constant, GCC makes four instructions of the portable
// form.
inline Float4 min(Float4 a, Float4 b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return a < b ? a : b;
#endif
}
inline Float4 max(Float4 a, Float4 b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return a > b ? a : b;
#endif
}

/// Towards zero. Each must fit.
inline Int4 truncate(Float4 lanes) {
    return __builtin_convertvector(lanes, Int4);
}

inline bool all(Int4 comparison) {
#ifdef __SSE2__
    return _mm_movemask_ps(from_bits(comparison)) == 0xf;
#else
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(comparison);
    return (low & high) == UINT64_MAX;
#endif
}

/// Lanes from 0 to 255, the first in the lowest byte.
inline std::uint32_t pack_bytes(Int4 lanes) {
#ifdef __SSE2__
    const auto wide = std::bit_cast<__m128i>(lanes);
    const __m128i narrow = _mm_packs_epi32(wide, wide);
    return static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_packus_epi16(narrow, narrow)));
#else
    static_assert(std::endian::native == std::endian::little);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(lanes);
    const std::uint64_t both = low | high << 16;
    return static_cast<std::uint32_t>(both | both >> 24);
#endif
}

} // namespace keel::simd
