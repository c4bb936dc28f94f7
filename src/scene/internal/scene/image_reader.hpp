#pragma once

#include <keel/ecs/world.hpp>

namespace keel::world_image {

/// The first half of `load_world_image`, which checks all and changes nothing.
Snapshot read_snapshot(const World& world, std::string_view image);

} // namespace keel::world_image
