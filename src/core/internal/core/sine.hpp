// The sine and cosine of a float, inline for the loops that want many. SLEEF takes four times as long.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#ifndef __GNUC__
#include <glm/vec2.hpp>
#endif

namespace keel {

#ifdef __GNUC__
using DoublePair [[gnu::vector_size(16)]] = double;
#else
using DoublePair = glm::dvec2;
#endif

struct SineAndCosine {
    float sine;
    float cosine;
};

[[gnu::always_inline]] inline SineAndCosine sine_and_cosine(float angle) {
    const double wide = angle;
    if (!(std::abs(angle) < 0x1p16F)) [[unlikely]]
        return {static_cast<float>(std::sin(wide)), static_cast<float>(std::cos(wide))};

    // Adding this leaves no bits for a fraction, so it rounds to a whole number, which the low bits then
    // hold.
    constexpr double ROUNDER = 0x1.8p52;
    // A quarter turn in two parts, the first so short that its multiples are exact.
    constexpr double QUARTER_HIGH = 0x1.921fb544p0;
    constexpr double QUARTER_LOW = 0x1.0b4611a626331p-34;
    const double rounded = wide * (2 * std::numbers::inv_pi) + ROUNDER;
    const double quarters = rounded - ROUNDER;
    const double x = wide - quarters * QUARTER_HIGH - quarters * QUARTER_LOW;

    // Taylor's series for both, side by side. Within an eighth of a turn they are right to 40 bits.
    const auto over = [](double sine, double cosine) { return DoublePair{1 / sine, 1 / cosine}; };
    const DoublePair x2 = DoublePair{x, x} * x;
    const DoublePair x4 = x2 * x2;
    const DoublePair both =
        DoublePair{x, 1} * ((1.0 - x2 * over(6, 2)) + x4 * (over(120, 24) - x2 * over(5040, 720)) +
                            x4 * x4 *
                                (over(362'880, 40'320) - x2 * over(39'916'800, 3'628'800) +
                                 x4 * over(6'227'020'800, 479'001'600)));
    const auto sine = static_cast<float>(both[0]);
    const auto cosine = static_cast<float>(both[1]);

    // A table, since a branch on the quadrant would often be mispredicted.
    const std::array<float, 4> by_quadrant{sine, cosine, -sine, -cosine};
    const auto quadrant = static_cast<unsigned>(std::bit_cast<std::uint64_t>(rounded));
    return {by_quadrant[quadrant % 4], by_quadrant[(quadrant + 1) % 4]};
}

} // namespace keel
