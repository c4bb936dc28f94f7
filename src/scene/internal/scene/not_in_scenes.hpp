#pragma once

#include <keel/ecs/side.hpp>

namespace keel::detail {

/// On the root of a menu that the engine makes anew in each run. A scene of the whole world leaves it out.
struct NotInScenes {};
KEEL_PRESENTATION(NotInScenes)

} // namespace keel::detail
