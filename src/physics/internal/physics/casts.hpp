// A ray or a shape that only brushes a surface does not hit it. At no distance, rounding would decide that
// anew at each tile, link and triangle, and there is no direction for a normal. So such casts are judged from
// a little way off: a ray is lifted clear of what it starts on, and a shape is shrunk.
#pragma once

#include "physics/solver.hpp"

#include <keel/core/math.hpp>

#include <algorithm>
#include <optional>
#include <tuple>
#include <variant>

namespace keel::physics {

/// Both calls give touches in any order, with a negative distance for those that start inside.
template <class Space>
class Casts {
public:
    using Vec = typename Space::Vec;
    using Shape = typename Space::Shape;
    using Probe = physics::Probe<Space>;
    using Touch = physics::Touch<Vec>;

    explicit Casts(const Solver<Space>& solver) : solver_(solver) {}

    std::vector<Touch> ray(const Probe& probe) const {
        std::vector<Touch> touches = solver_.sweep(probe);
        std::vector<Entity> surfaces;
        for (const Touch& touch : touches)
            if (starts_on(touch, TOLERANCE)) surfaces.push_back(touch.collider);
        if (surfaces.empty()) return touches;
        if (const std::optional<Vec> lift = way_clear(probe, surfaces)) return lifted(probe, *lift);

        // In the join between two solids, it is as good as inside them.
        for (Touch& touch : touches)
            if (starts_on(touch, TOLERANCE)) touch.distance = is_closing(touch, probe) ? 0 : -TOLERANCE;
        return touches;
    }

    std::vector<Touch> shape(const Probe& probe) const {
        const std::vector<Touch> exact = solver_.sweep(probe);
        if (exact.empty()) return {};
        // Solvers let a body at rest sink in a little.
        float sunk = 0;
        for (const Touch& touch : exact)
            if (starts_on(touch, Rules<Space>::SKIN)) sunk = std::max(sunk, -touch.distance);
        const float inset = 2 * sunk + 4 * TOLERANCE;

        // It goes further, to reach what the true shape only just does.
        const float stretch = 1 + 4 * inset / length(probe.translation);
        const Shape core = shrunk(probe.shape, inset);
        std::vector<Touch> touches;
        for (Touch touch : solver_.sweep({core, probe.pose, probe.translation * stretch, 0, probe.sees})) {
            if (starts_on(touch, TOLERANCE) && !is_closing(touch, probe)) continue;
            touch.alpha *= stretch;
            if (touch.distance >= -TOLERANCE) {
                if (const std::optional<Touch> same = same_touch(touch, exact, probe, 4 * inset))
                    touch = *same;
                else if (-dot(touch.normal, probe.translation) * touch.alpha < inset)
                    touch.alpha = 0;
                touch.distance = 0;
            }
            if (touch.alpha <= 1) touches.push_back(touch);
        }
        return touches;
    }

    /// A ray that starts on a chain or a mesh counts as above it. So a ray's hit on the underside of one is
    /// given as just below, and another ray can go on from there.
    static Vec on_hollow(const Touch& touch) {
        return touch.normal.y < -0.1F ? touch.point + touch.normal * (2 * TOLERANCE) : touch.point;
    }

private:
    static constexpr float TOLERANCE = Rules<Space>::TOLERANCE;

    static bool starts_on(const Touch& touch, float depth) {
        return touch.alpha == 0 && touch.distance >= -depth;
    }
    static bool is_closing(const Touch& touch, const Probe& probe) {
        return dot(touch.normal, probe.translation) < 0;
    }

    /// A short step off all these surfaces. Chains and meshes have two sides, and it takes the upper one, or
    /// on a wall the one that the ray heads for.
    std::optional<Vec> way_clear(const Probe& ray, const std::vector<Entity>& surfaces) const {
        const auto is_surface = [&](Entity entity) { return std::ranges::count(surfaces, entity) > 0; };
        for (const Vec direction : directions_towards(ray.translation)) {
            const Vec lift = direction * (8 * TOLERANCE);
            if (solver_.sweep({ray.shape, {ray.pose.position + lift}, {}, 2 * TOLERANCE, is_surface}).empty())
                return lift;
        }
        return std::nullopt;
    }

    /// The axes, then the diagonals. Up comes first, and the rest go by how nearly they follow `heading`.
    static std::vector<Vec> directions_towards(Vec heading) {
        std::vector<Vec> directions;
        for (int code = 0; code < (Vec::length() == 2 ? 9 : 27); ++code) {
            const Vec direction(Vec3(glm::ivec3(code % 3, code / 3 % 3, code / 9) - 1));
            if (direction != Vec(0)) directions.push_back(direction);
        }
        std::ranges::stable_sort(directions, {},
                                 [&](Vec v) { return std::tuple(dot(v, v), v.y <= 0, -dot(v, heading)); });
        return directions;
    }

    /// Casts from beside the ray, and slides each hit back onto it along the surface that it met.
    std::vector<Touch> lifted(const Probe& ray, Vec lift) const {
        Probe beside = ray;
        beside.pose.position += lift;
        std::vector<Touch> touches = solver_.sweep(beside);
        std::erase_if(touches,
                      [&](const Touch& t) { return starts_on(t, TOLERANCE) && !is_closing(t, ray); });
        for (Touch& touch : touches) {
            if (touch.distance < -TOLERANCE) continue;
            const float closing = -dot(touch.normal, ray.translation);
            const float height = touch.alpha * closing - dot(lift, touch.normal);
            touch.alpha = height > TOLERANCE ? std::min(height / closing, 1.0F) : 0;
            touch.point = ray.pose.position + ray.translation * touch.alpha;
            touch.distance = 0;
        }
        return touches;
    }

    /// The true shape's touch with the surface that the shrunk one met, at most `lead` sooner.
    static std::optional<Touch> same_touch(const Touch& of_core, const std::vector<Touch>& exact,
                                           const Probe& probe, float lead) {
        const float closing = -dot(of_core.normal, probe.translation);
        std::optional<Touch> best;
        for (const Touch& touch : exact) {
            const float sooner = (of_core.alpha - touch.alpha) * closing;
            if (touch.collider != of_core.collider || sooner < 0 || sooner > lead) continue;
            if (dot(touch.normal, of_core.normal) > (best ? dot(best->normal, of_core.normal) : 0.99F))
                best = touch;
        }
        return best;
    }

    /// Every side moves in by about `inset`, but no size is more than halved.
    static Shape shrunk(Shape shape, float inset) {
        const auto less = [](auto size, float by) { return glm::max(size - by, size / 2.0F); };
        const auto shrink = [&](auto& solid) {
            if constexpr (requires { solid.radius; }) solid.radius = less(solid.radius, inset);
            if constexpr (requires { solid.height; }) solid.height = less(solid.height, 2 * inset);
            if constexpr (requires { solid.size; }) solid.size = less(solid.size, 2 * inset);
            if constexpr (requires { solid.points; })
                solid.points = drawn_in({solid.points.begin(), solid.points.end()}, inset);
            if constexpr (requires { solid.start; }) {
                const std::vector<Vec> ends = drawn_in({solid.start, solid.end}, inset);
                solid.start = ends[0];
                solid.end = ends[1];
            }
        };
        std::visit(shrink, shape);
        return shape;
    }

    /// Scales each axis about the mean, which unlike the middle of the bounds is inside the shape.
    static std::vector<Vec> drawn_in(std::vector<Vec> points, float inset) {
        Vec mean{};
        for (const Vec point : points) mean += point / static_cast<float>(points.size());
        Vec above{};
        Vec below{};
        for (const Vec point : points) {
            above = glm::max(above, point - mean);
            below = glm::max(below, mean - point);
        }
        const Vec share = inset / glm::max(glm::min(above, below), 2 * inset);
        for (Vec& point : points) point += (mean - point) * share;
        return points;
    }

    const Solver<Space>& solver_;
};

} // namespace keel::physics
