// Sizes are in metres, before the transform's scale.
#pragma once

#include <keel/core/math.hpp>
#include <keel/physics/shared_list.hpp>

#include <cstdint>
#include <variant>

namespace keel {

struct Sphere {
    float radius = 0.5F;

    bool operator==(const Sphere&) const = default;
};
KEEL_REFLECT(keel::Sphere, radius)

struct Box3 {
    /// The full width, height and depth.
    Vec3 size{1, 1, 1};

    bool operator==(const Box3&) const = default;
};
KEEL_REFLECT(keel::Box3, size)

/// Upright, along y.
struct Capsule3 {
    float radius = 0.5F;
    /// From tip to tip.
    float height = 2;

    bool operator==(const Capsule3&) const = default;
};
KEEL_REFLECT(keel::Capsule3, radius, height)

/// Upright, along y.
struct Cylinder {
    float radius = 0.5F;
    float height = 1;

    bool operator==(const Cylinder&) const = default;
};
KEEL_REFLECT(keel::Cylinder, radius, height)

/// The smallest convex solid that holds the points. They may repeat, lie inside it and come in any order.
struct ConvexHull {
    SharedList<Vec3> points{};

    bool operator==(const ConvexHull&) const = default;
};
KEEL_REFLECT(keel::ConvexHull, points)

/// A surface, solid from both sides and with no inside: for levels. Not for dynamic bodies.
struct TriangleMesh {
    SharedList<Vec3> vertices{};
    /// Three for each triangle.
    SharedList<std::uint32_t> indices{};

    bool operator==(const TriangleMesh&) const = default;
};
KEEL_REFLECT(keel::TriangleMesh, vertices, indices)

using Shape3D = std::variant<Sphere, Box3, Capsule3, Cylinder, ConvexHull, TriangleMesh>;

} // namespace keel
