#pragma once

#include <keel/actions/actions.hpp>
#include <keel/platform/window.hpp>

namespace common {

/// What the player presses for an action, as they have bound it: on the pad, if that is what they last used.
/// For render systems.
std::string control_name(const keel::Rebinder& rebinder, const keel::Actions& actions,
                         const keel::Window& window, const char* action);

} // namespace common
