// Who is playing, as the simulation sees it. It works the same online and on one screen.
#pragma once

#include <keel/input/input.hpp>

#include <array>

namespace keel {

namespace places {
/// Players come and go.
inline constexpr Place PLAYERS{"players", Phase::PreUpdate, -895};
} // namespace places

/// An event. Offline, player 0 joins in the first tick, and each other at the first press of their actions.
struct PlayerJoined {
    int player = 0;
    std::string name{};
    /// They had dropped, and have their number back.
    bool is_returning = false;
};
KEEL_REFLECT(keel::PlayerJoined, player, name, is_returning)

struct PlayerLeft {
    int player = 0;
    /// The connection was lost, and their number is kept for them.
    bool may_return = false;
};
KEEL_REFLECT(keel::PlayerLeft, player, may_return)

namespace detail {

struct Seat {
    /// Differs for each connection. Zero is nobody.
    std::uint32_t arrival = 0;
    std::string name{};
    bool is_dismissed = false;
};
KEEL_REFLECT(keel::detail::Seat, arrival, name, is_dismissed)

} // namespace detail

/// A resource of the simulation's.
struct Players {
    /// Any number may be asked about.
    bool has(int player) const;
    int count() const;
    /// Of one who is here, or was the last to be.
    const std::string& name_of(int player) const;
    /// Makes a player who shares this screen leave in the next tick. Player 0 stays, and so do all in a
    /// match.
    void dismiss(int player);

    // Written by the engine.

    /// Whether this tick is one of a match.
    bool is_online = false;
    std::array<detail::Seat, MAX_PLAYERS> seats{};
};
KEEL_REFLECT(keel::Players, is_online, seats)
KEEL_NEEDS(Players, keel::setup_online)

} // namespace keel
