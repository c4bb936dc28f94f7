#pragma once

#include <keel/render3d/camera.hpp>

#include <functional>

namespace keel::render3d {

/// The view of the active camera, which `pose_of` places in the world. Throws for one that could show
/// nothing.
View3D active_view(const World& world, Vec2 size, const std::function<Mat4(Entity)>& pose_of);

} // namespace keel::render3d
