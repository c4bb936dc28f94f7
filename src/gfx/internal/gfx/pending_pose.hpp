#pragma once

#include <keel/ecs/world.hpp>

namespace keel::gfx {

/// For the renderers' calls that give a game a pose, which would otherwise be the origin.
inline void refuse_pending_pose(const World& world, Entity entity) {
    if (!world.is_pending(entity)) return;
    throw Error(to_string(entity) +
                " is still pending, so it is drawn nowhere yet: ask in a render system, or flush first");
}

} // namespace keel::gfx
