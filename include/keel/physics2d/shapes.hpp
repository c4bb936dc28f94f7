// Sizes are in pixels, before the transform's scale.
#pragma once

#include <keel/core/math.hpp>
#include <keel/physics/shared_list.hpp>

#include <variant>

namespace keel {

struct Circle {
    float radius = 16;

    bool operator==(const Circle&) const = default;
};
KEEL_REFLECT(keel::Circle, radius)

struct Box2 {
    /// The full width and height.
    Vec2 size{32, 32};

    bool operator==(const Box2&) const = default;
};
KEEL_REFLECT(keel::Box2, size)

/// Upright, along y.
struct Capsule2 {
    float radius = 16;
    /// From tip to tip.
    float height = 64;

    bool operator==(const Capsule2&) const = default;
};
KEEL_REFLECT(keel::Capsule2, radius, height)

struct Segment {
    Vec2 start{-16, 0};
    Vec2 end{16, 0};
    /// Half its thickness.
    float radius = 1;

    bool operator==(const Segment&) const = default;
};
KEEL_REFLECT(keel::Segment, start, end, radius)

/// Convex, with its points in either direction.
struct Polygon {
    SharedList<Vec2> points{};

    bool operator==(const Polygon&) const = default;
};
KEEL_REFLECT(keel::Polygon, points)

/// A line through points, solid from both sides and with no inside: for terrain. Not for dynamic bodies.
struct Chain {
    SharedList<Vec2> points{};
    /// Joins the last point to the first.
    bool loop = false;

    bool operator==(const Chain&) const = default;
};
KEEL_REFLECT(keel::Chain, points, loop)

using Shape2D = std::variant<Circle, Box2, Capsule2, Segment, Polygon, Chain>;

} // namespace keel
