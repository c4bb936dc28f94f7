#pragma once

#include <keel/ecs/world.hpp>

#include <cstdint>

namespace keel {

/// The state hash that replays hold up to version 3. It mixes each row's fields in turn, and is slow.
std::uint64_t old_state_hash(const World& world);

} // namespace keel
