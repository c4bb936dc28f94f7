// The inner loop of the state hash. Every x86-64 has SSE2, and compilers do not find its widening multiply
// here by themselves.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace keel::detail {

/// For each of the 32-bit words at the start of a row, the sum over the rows of the word times the row's
/// weight. `float_masks` has all bits set for a word that is a float, so that all of its NaNs count alike.
template <std::size_t Lanes>
std::array<std::uint64_t, Lanes> weighted_sums(const std::byte* row, std::size_t stride,
                                               std::span<const std::uint32_t> weights,
                                               const std::array<std::uint32_t, Lanes>& float_masks) {
    std::array<std::uint64_t, Lanes> sums{};
#ifdef __SSE2__
    if constexpr (Lanes > 1) {
        static_assert(Lanes == 2 || Lanes == 4);
        const auto load = [](const void* words) {
            const auto* vector = static_cast<const __m128i*>(words);
            return Lanes == 4 ? _mm_loadu_si128(vector) : _mm_loadl_epi64(vector);
        };
        const __m128i floats = load(float_masks.data());
        __m128i low = _mm_setzero_si128();
        __m128i high = _mm_setzero_si128();
        for (std::size_t index = 0; index < weights.size(); ++index) {
            __m128i words = load(row + index * stride);
            const __m128 is_nan = _mm_cmpunord_ps(_mm_castsi128_ps(words), _mm_castsi128_ps(words));
            words = _mm_or_si128(words, _mm_and_si128(_mm_castps_si128(is_nan), floats));
            const __m128i weight = _mm_set1_epi32(static_cast<int>(weights[index]));
            low = _mm_add_epi64(low, _mm_mul_epu32(_mm_unpacklo_epi32(words, words), weight));
            high = _mm_add_epi64(high, _mm_mul_epu32(_mm_unpackhi_epi32(words, words), weight));
        }
        std::memcpy(sums.data(), &low, sizeof low);
        if constexpr (Lanes == 4) std::memcpy(&sums[2], &high, sizeof high);
        return sums;
    }
#endif
    constexpr std::uint32_t MAGNITUDE = 0x7FFF'FFFF;
    constexpr std::uint32_t INFINITE_FLOAT = 0x7F80'0000;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        for (std::size_t lane = 0; lane < Lanes; ++lane) {
            std::uint32_t word = 0;
            std::memcpy(&word, row + index * stride + lane * sizeof word, sizeof word);
            if ((word & MAGNITUDE) > INFINITE_FLOAT) word |= float_masks[lane];
            sums[lane] += std::uint64_t{word} * weights[index];
        }
    }
    return sums;
}

} // namespace keel::detail
