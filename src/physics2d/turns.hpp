#pragma once

#include <cmath>
#include <numbers>

namespace keel::physics {

inline constexpr double FULL_TURN = 2 * std::numbers::pi;

/// The whole turns of a body's rotation. A large float is too coarse to add a step's spin to, so a solver
/// gets only the remainder, and the count itself starts again before it would blur the transform.
class Turns {
public:
    /// Takes the whole turns out of an angle, and returns the rest.
    float unwind(double angle) {
        constexpr double MOST = 64;
        const double whole = std::abs(angle) > FULL_TURN ? std::round(angle / FULL_TURN) : 0;
        wound_ = std::abs(whole) > MOST ? 0 : whole * FULL_TURN;
        return static_cast<float>(angle - whole * FULL_TURN);
    }

    /// Puts them back.
    double wind(double rest) const { return wound_ + rest; }

private:
    double wound_ = 0;
};

/// `angle`, plus the whole turns that bring it nearest to `target`.
inline double nearest_turn(double angle, double target) {
    return angle + FULL_TURN * std::round((target - angle) / FULL_TURN);
}

} // namespace keel::physics
