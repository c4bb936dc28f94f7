#pragma once

#include <keel/render3d/camera.hpp>

#include <functional>

namespace keel::render3d {

/// The view of the active camera, which `pose_of` places in the world. Throws for one that could show
/// nothing.
View3D active_view(const World& world, Vec2 size, const std::function<Mat4(Entity)>& pose_of);
/// The same for one camera, and for none.
View3D view_of(const Camera3D& camera, const Mat4& pose, Vec2 size, Entity owner);
View3D default_view(Vec2 size);

/// Makes the active camera part of each tick's input.
void add_camera_reports(World& world);

} // namespace keel::render3d
