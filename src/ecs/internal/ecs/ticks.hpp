#pragma once

#include <keel/ecs/tick_kind.hpp>
#include <keel/ecs/world.hpp>

namespace keel::detail {

/// The calls that a rollback is made of.
struct Ticks {
    /// The three simulation phases, the flush and the `on_tick_end` hooks. `step` numbers the ticks, and a
    /// repeat has the number of its first run.
    static void run(World& world, TickKind kind = TickKind::Final, std::uint64_t step = 0);
    /// Restores the snapshot with its input, for ticks that are about to be repeated.
    static void rewind(World& world, const Snapshot& snapshot);
    /// What has been emitted counts as a tick's, so a pause does not drop it.
    static void keep_events(World& world);
    /// No predicted tick up to `step` will run again.
    static void confirm(World& world, std::uint64_t step);
};

} // namespace keel::detail
