#pragma once

#include <keel/core/math.hpp>
#include <keel/ecs/entity.hpp>

namespace keel {

/// Relative to the entity's parent, or to the world. Y is up, and one unit is one logical pixel.
struct Transform2D {
    Vec2 position{};
    /// Radians, counter-clockwise.
    float rotation = 0;
    Vec2 scale{1, 1};

    bool operator==(const Transform2D&) const = default;
};
KEEL_REFLECT(keel::Transform2D, position, rotation, scale)

/// Relative to the entity's parent, or to the world. Right-handed, y up, in metres.
struct Transform3D {
    Vec3 position{};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1, 1, 1};

    bool operator==(const Transform3D&) const = default;
};
KEEL_REFLECT(keel::Transform3D, position, rotation, scale)

/// Scales, then rotates, then translates.
Mat4 to_matrix(const Transform2D& transform);
Mat4 to_matrix(const Transform3D& transform);

/// An event: the entity jumped, so renderers show it at its new place at once instead of sliding it there.
struct Teleported {
    Entity entity{};
};
KEEL_REFLECT(keel::Teleported, entity)

} // namespace keel
