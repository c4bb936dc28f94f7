#pragma once

#include "net/protocol.hpp"

#include <keel/ecs/world.hpp>

namespace keel::online {

/// An event in a tick's input: who sits where from now on.
struct Roster {
    std::vector<net::Occupant> seats{};

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::online::Roster, seats)

/// Adds the Players resource, and the systems that keep it and emit its events.
void add_players(World& world, int most);

} // namespace keel::online
