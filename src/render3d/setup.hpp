// The parts of `setup_renderer_3d` that draw nothing.
#pragma once

#include <keel/ecs/world.hpp>

namespace keel::render3d {

/// Fills places::ORBIT_CONTROLS and places::FLY_CONTROLS.
void add_camera_controls(World& world);

/// Adds the environment's resources, and lets scenes hold them and the components, Python Keel's too.
void register_scene_types(World& world);

} // namespace keel::render3d
