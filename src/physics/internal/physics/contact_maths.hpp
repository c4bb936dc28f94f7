// What both back ends add to their solvers, so that the two dimensions behave alike.
#pragma once

#include "physics/solver.hpp"

#include <keel/core/math.hpp>

#include <algorithm>
#include <optional>

namespace keel::physics {

/// How a moving convex shape lies to a fixed one.
template <class Vec>
struct Separation {
    /// Negative when they overlap.
    double distance = 0;
    /// On the fixed shape, and out of it.
    Vec point{};
    Vec normal{};
};

/// When a convex shape first comes within `gap` of another, up to the fraction `reach` of its way.
/// One that starts there touches at 0, whichever way it goes.
/// `separation_at(alpha)` is convex, so Newton's method closes in from outside and never steps past.
template <class Vec, class SeparationAt>
std::optional<Touch<Vec>> advance(SeparationAt separation_at, Vec translation, double gap, double tolerance,
                                  double reach) {
    constexpr int MAX_STEPS = 32;
    // Leaves room for the rounding of a normal, on a long ray.
    constexpr double CAUTION = 0.99999;
    double alpha = 0;
    for (int step = 0; step < MAX_STEPS && alpha <= reach; ++step) {
        Separation<Vec> at = separation_at(alpha);
        // Shapes that touch exactly may have no direction between them, but had one a moment before.
        if (at.normal == Vec(0) && translation != Vec(0))
            at.normal = separation_at(alpha - tolerance / length(translation)).normal;
        const double left = at.distance - gap;
        const double closing = -dot(at.normal, translation);
        const bool starts_within = step == 0 && left < (translation == Vec(0) ? 0 : tolerance);
        if (starts_within) return Touch<Vec>{{}, at.point, at.normal, 0, static_cast<float>(at.distance)};
        if (closing <= 0) break;
        if (left <= tolerance) {
            const double exact = std::clamp(alpha + left / closing, 0.0, 1.0);
            return Touch<Vec>{{}, at.point, at.normal, static_cast<float>(exact), static_cast<float>(gap)};
        }
        alpha += CAUTION * (left - tolerance / 2) / closing;
    }
    return std::nullopt;
}

/// Metres a second. Anything slower does not bounce, so that stacks settle.
inline constexpr float SLOWEST_BOUNCE = 0.05F;

/// A contact that is closing, in the solver's own units.
struct Impact {
    double elasticity = 0;
    /// The closing speed that the solver would move the bodies with in this step.
    double speed = 0;
    /// How much gravity adds to that speed each second.
    double pull = 0;
    double step = 0;
    /// How much of the step has passed.
    double fraction = 0;
    /// How far below its resting place it is now, and will be when it leaves.
    double depth = 0;
    double depth_after = 0;
};

/// The parting speed that returns a falling body to elasticity² of its height. A solver's plain
/// `elasticity * speed` gains or loses up to a step of gravity, so that balls climb, or never come to rest.
inline double rebound_speed(const Impact& impact) {
    // A step's speed is the true one of its midpoint.
    const double since_midpoint = impact.pull * impact.step * (impact.fraction - 0.5);
    const double arriving = impact.speed + since_midpoint;
    const double at_surface = arriving * arriving - 2 * impact.pull * impact.depth;
    const double leaving =
        impact.elasticity * impact.elasticity * at_surface + 2 * impact.pull * impact.depth_after;
    return leaving > 0 ? std::max(0.0, std::sqrt(leaving) + since_midpoint) : 0;
}

/// Whether a contact with `piece` is only with a seam, because the body also touches `neighbour`, whose
/// surface covers the piece. Each has a `normal` towards the body, and a `reach(direction)`: how far it
/// extends that way.
template <class Face>
bool is_seam(const Face& piece, const Face& neighbour, double tolerance) {
    const double sticks_out = piece.reach(neighbour.normal) - neighbour.reach(neighbour.normal);
    if (sticks_out > tolerance) return false;
    // Of two that cover each other, the flatter one is the real surface.
    return sticks_out + tolerance / 100 < neighbour.reach(piece.normal) - piece.reach(piece.normal);
}

} // namespace keel::physics
