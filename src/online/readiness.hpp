#pragma once

#include <keel/app/config.hpp>
#include <keel/ecs/world.hpp>

namespace keel::online {

/// Throws, naming the system or the type, for a mistake in the game that would spoil any match.
void check_fit_for_a_match(World& world, const AppConfig& config);

} // namespace keel::online
