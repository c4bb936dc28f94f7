#pragma once

#include <keel/core/math.hpp>
#include <keel/ecs/world.hpp>

#include <optional>

namespace keel::gfx {

/// A resource of the 3D renderer's, so that what follows an entity on the screen need not link that.
struct ScreenPositions3D {
    /// Where a point that far from the entity appears in this frame. Nothing if it is behind the camera.
    std::optional<Vec2> (*of)(const World& world, Entity entity, Vec3 offset) = nullptr;
};

} // namespace keel::gfx
