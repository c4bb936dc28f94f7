#pragma once

#include <keel/actions/actions.hpp>

namespace common {

/// What the player presses for an action, as they have bound it: on the pad, if that is what they last used.
/// For render systems.
std::string control_name(const keel::Rebinder& rebinder, const keel::Actions& actions, const char* action);

} // namespace common
