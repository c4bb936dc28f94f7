#include "tickets.hpp"

#include "net/protocol.hpp"

#include <keel/platform/user_file.hpp>

namespace keel::online {
namespace {

constexpr std::string_view TICKETS_FILE = "match tickets.json";
/// A hello may also have the one in memory.
constexpr std::size_t MOST_KEPT = net::MAX_TICKETS - 1;

struct KeptTicket {
    std::string address{};
    std::string ticket{};
};
KEEL_REFLECT(KeptTicket, address, ticket)

struct KeptTickets {
    std::vector<KeptTicket> tickets{};
};
KEEL_REFLECT(KeptTickets, tickets)

} // namespace

std::vector<std::string> kept_tickets(const World& world, const std::string& address) {
    const Saved<KeptTickets> file(world, TICKETS_FILE);
    std::vector<std::string> tickets;
    for (const KeptTicket& kept : file->tickets)
        if (kept.address == address && tickets.size() < MOST_KEPT) tickets.push_back(kept.ticket);
    return tickets;
}

void replace_ticket(const World& world, const std::string& address, const std::string& old,
                    const std::string& ticket) {
    if (old == ticket) return;
    Saved<KeptTickets> file(world, TICKETS_FILE);
    std::vector<KeptTicket> tickets = file->tickets;
    std::erase_if(tickets,
                  [&](const KeptTicket& kept) { return kept.ticket == old || kept.ticket == ticket; });
    if (!ticket.empty()) tickets.push_back({address, ticket});
    if (tickets.size() > MOST_KEPT) tickets.erase(tickets.begin(), tickets.end() - MOST_KEPT);
    file.set({std::move(tickets)});
}

} // namespace keel::online
