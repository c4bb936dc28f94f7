// A ticket takes a seat back. The last few are kept in the user's settings folder, so that they outlast a
// crash, or the reloading of a page.
#pragma once

#include <keel/ecs/world.hpp>

namespace keel::online {

/// Only those that this relay gave, since another could use them. The newest is last.
std::vector<std::string> kept_tickets(const World& world, const std::string& address);
/// Keeps `ticket` in place of `old`. Either may be empty.
void replace_ticket(const World& world, const std::string& address, const std::string& old,
                    const std::string& ticket);

} // namespace keel::online
