// The simulation as bytes that any platform reads, with exact ids. docs/rollback.md gives the format.
#pragma once

#include <keel/ecs/world.hpp>

#include <string>

namespace keel {

/// The version that is written, and the newest that is read.
inline constexpr int WORLD_IMAGE_VERSION = 1;

/// Between ticks, as for a snapshot. Throws, naming it, for a type or field that an image cannot carry.
std::string save_world_image(const World& world);

/// Replaces the simulation, and leaves what is local alone. Solvers are built anew, so worlds that load one
/// image go on alike, though not exactly as the one that saved it. The bytes need not be trusted: if they are
/// refused, nothing has changed.
void load_world_image(World& world, std::string_view image);

} // namespace keel
