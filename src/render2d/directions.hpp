// `direction` of four angles at once, to within 3e-7. It is for pictures only: a tick must use the exact one.
#pragma once

#include "core/float4.hpp"

#include <cstdint>
#include <numbers>

namespace keel::render2d {

/// From radians to the range -2 to 2. An angle that is not finite gives NaN.
inline simd::Float4 to_quarter_turns(simd::Float4 angles) {
    using namespace simd;
    // Adding this rounds to a whole number.
    constexpr double ROUNDER = 0x1.8p52;
    // In doubles, since a thing that keeps spinning reaches large angles.
    const Double4 turns = __builtin_convertvector(angles, Double4) * (std::numbers::inv_pi / 2);
    return __builtin_convertvector(turns - ((turns + ROUNDER) - ROUNDER), Float4) * 4.0F;
}

struct Directions {
    simd::Float4 cosines;
    simd::Float4 sines;
};

/// Whole quarters give exactly an axis.
inline Directions directions(simd::Float4 quarter_turns) {
    using namespace simd;
    // Adding this rounds to a whole number, which is left in the sum's low bits.
    constexpr float ROUNDER = 0x1.8p23F;
    const Float4 nearest = quarter_turns + ROUNDER;
    const Float4 x = (quarter_turns - (nearest - ROUNDER)) * (std::numbers::pi_v<float> / 2);

    // Taylor's series, which is short within an eighth of a turn.
    const Float4 x2 = x * x;
    const Float4 x4 = x2 * x2;
    const Float4 sine =
        x + x * x2 * ((x2 * (1.0F / 120) - 1.0F / 6) + x4 * (x2 * (1.0F / 362880) - 1.0F / 5040));
    const Float4 cosine = 1.0F + x2 * ((x2 * (1.0F / 24) - 0.5F) + x4 * (x2 * (1.0F / 40320) - 1.0F / 720));

    const Int4 quadrant = bits_of(nearest);
    const Int4 is_odd = (quadrant & 1) != 0;
    const Float4 across = is_odd ? -sine : cosine;
    const Float4 up = is_odd ? cosine : sine;
    const Int4 flip = ((quadrant & 2) != 0) & INT32_MIN;
    return {from_bits(bits_of(across) ^ flip), from_bits(bits_of(up) ^ flip)};
}

} // namespace keel::render2d
