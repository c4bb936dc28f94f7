#pragma once

#include <keel/ecs/world.hpp>

namespace keel {

/// Lets scenes of sprites and cameras load, ours and Python Keel's.
void register_scene_types_2d(World& world);

} // namespace keel
