#pragma once

#include "net/protocol.hpp"

#include <keel/ecs/world.hpp>

namespace keel::online {

/// An event in a tick's input: who sits where from now on.
struct Roster {
    std::vector<net::Occupant> seats{};
    /// Of a match. The world may come straight from another, whose arrivals had the same numbers.
    bool is_first = false;

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::online::Roster, seats, is_first)

/// Adds the Players resource, and the systems that keep it and emit its events.
void add_players(World& world, int most);

} // namespace keel::online
