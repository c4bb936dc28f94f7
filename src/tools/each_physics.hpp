#pragma once

#include <keel/physics2d/physics2d.hpp>
#include <keel/physics3d/physics3d.hpp>

namespace keel::tools {

/// Calls `visit` with Physics2D and with Physics3D, if this build and this world have them.
template <class AnyWorld, class Visit>
void each_physics([[maybe_unused]] AnyWorld& world, [[maybe_unused]] Visit visit) {
#ifndef KEEL_NO_PHYSICS
    if (auto* physics = world.template get_resource<Physics2D>()) visit(*physics);
#ifndef KEEL_NO_3D
    if (auto* physics = world.template get_resource<Physics3D>()) visit(*physics);
#endif
#endif
}

} // namespace keel::tools
