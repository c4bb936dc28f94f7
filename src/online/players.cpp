#include "actions/match_controls.hpp"
#include "roster.hpp"

#include <keel/online/players.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {

bool Players::has(int player) const {
    return player >= 0 && player < MAX_PLAYERS && seats[static_cast<std::size_t>(player)].arrival != 0;
}

int Players::count() const {
    return MAX_PLAYERS - static_cast<int>(std::ranges::count(seats, 0U, &detail::Seat::arrival));
}

const std::string& Players::name_of(int player) const {
    if (player < 0 || player >= MAX_PLAYERS)
        throw Error(fmt::format("players are numbered from 0 to {}, not {}", MAX_PLAYERS - 1, player));
    return seats[static_cast<std::size_t>(player)].name;
}

void Players::dismiss(int player) {
    if (!is_online && player > 0 && has(player)) seats[static_cast<std::size_t>(player)].is_dismissed = true;
}

namespace online {
namespace {

constexpr Place COUCH_PLAYERS{"players on one screen", Phase::PreUpdate, places::TICK_ACTIONS.rank + 1};

/// The arrival of whoever plays on this machine with no match.
constexpr std::uint32_t ON_THIS_MACHINE = std::numeric_limits<std::uint32_t>::max();

net::Occupant local_occupant(int player) {
    return {ON_THIS_MACHINE, fmt::format("Player {}", player + 1)};
}

struct Usher {
    void give_seat(int player, const net::Occupant& to) const {
        detail::Seat& seat = players.seats.at(static_cast<std::size_t>(player));
        if (seat.arrival == to.arrival) return;
        controls.bring_to_rest(player);
        // Player 0 is the same to the game, whether a match begins around them or ends.
        const bool goes_on = player == 0 && seat.arrival != 0 && to.arrival != 0 &&
                             (seat.arrival == ON_THIS_MACHINE || to.arrival == ON_THIS_MACHINE);
        if (seat.arrival != 0 && !goes_on) leaves.emit({player, to.has_dropped});
        if (to.arrival != 0 && !goes_on) joins.emit({player, to.name, to.has_dropped});
        seat = {to.arrival, to.arrival != 0 ? to.name : seat.name};
    }

    Players& players;
    detail::MatchControls& controls;
    EventWriter<PlayerJoined> joins;
    EventWriter<PlayerLeft> leaves;
};

void follow_roster(Players& players, detail::MatchControls& controls, const Input& input,
                   EventReader<Roster> rosters, EventWriter<PlayerJoined> joins,
                   EventWriter<PlayerLeft> leaves) {
    const Usher usher{players, controls, joins, leaves};
    const bool was_online = std::exchange(players.is_online, input.is_online());
    const bool has_match_ended =
        was_online && (!players.is_online || (!rosters.empty() && rosters.back().is_first));
    for (int player = 0; player < MAX_PLAYERS; ++player) {
        const auto index = static_cast<std::size_t>(player);
        if (player == 0 && (has_match_ended || (!players.is_online && !players.has(0))))
            usher.give_seat(player, local_occupant(player));
        else if (has_match_ended || players.seats[index].is_dismissed)
            usher.give_seat(player, {});
        if (rosters.empty()) continue;
        const std::vector<net::Occupant>& seats = rosters.back().seats;
        usher.give_seat(player, index < seats.size() ? seats[index] : net::Occupant{});
    }
}

} // namespace

void add_players(World& world, int most) {
    world.insert_resource(Players{});
    world.system(places::PLAYERS, follow_roster);
    world.system(COUCH_PLAYERS, [most](Players& players, detail::MatchControls& controls,
                                       const Actions* actions, EventWriter<PlayerJoined> joins,
                                       EventWriter<PlayerLeft> leaves) {
        for (int player = 1; actions && !players.is_online && player < most; ++player) {
            if (!players.has(player) && detail::MatchControls::is_any_pressed(*actions, player))
                Usher{players, controls, joins, leaves}.give_seat(player, local_occupant(player));
        }
    });
}

} // namespace online
} // namespace keel
