#pragma once

#include <keel/ecs/world.hpp>

namespace keel {

/// Names each entity on the cycle of Parent components that `member` is on.
Error cycle_error(const World& world, Entity member);

} // namespace keel
