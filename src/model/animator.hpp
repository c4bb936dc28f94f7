#pragma once

#include <keel/ecs/world.hpp>

namespace keel::model {

/// Fills places::MODEL_ANIMATION.
void add_animation_system(World& world);

} // namespace keel::model
