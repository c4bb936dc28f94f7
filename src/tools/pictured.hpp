// Where entities are in the picture, by the components that show them.
#pragma once

#include "viewpoint.hpp"

#include <keel/core/color.hpp>

namespace keel::tools {

struct Pick {
    Entity entity{};
    /// In the world.
    Vec3 point{};
};

/// The frontmost sprite, mesh or billboard of the viewpoint's world at a point of the window.
std::optional<Pick> pick_pictured(const World& world, const Viewpoint& viewpoint, Vec2 cursor);

/// Draws a box around the entity's sprite or mesh, or around each mesh of its model.
void outline_pictured(const World& world, const Viewpoint& viewpoint, Entity entity, Color color);

} // namespace keel::tools
