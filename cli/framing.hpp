// The viewer's cameras.
#pragma once

#include <keel/ecs/world.hpp>

namespace keel::cli {

/// Spawns a 2D and a 3D camera, which the mouse steers. Call it first, so that they outrank a scene's own.
void setup_framing(World& world);

/// Fits each camera to what the world holds in its dimension. The 2D one stays fitted as the window changes.
void frame_everything(World& world);

} // namespace keel::cli
