// A player's input on the wire: items, one after another. Each is a number that gives its kind, and then its
// value as in a world image. The first numbers are the changes of controls, and the rest the game's events.
#pragma once

#include "actions/match_controls.hpp"
#include "net/client.hpp"

namespace keel::online {

class InputCodec {
public:
    /// See `OnlineOptions::events`.
    explicit InputCodec(const std::optional<std::vector<SchemaRef>>& allowed);

    /// Changes if the events or their fields do.
    std::string fingerprint() const;

    static std::string encode(const ControlChange& change) { return net::encode(change); }
    /// Throws for a type that is not allowed, or one that claims to be another player's.
    std::string encode(const GameEvent& event, int player) const;

    /// Throws unless all of it is well formed and fit for the simulation.
    std::vector<GameEvent> decode(std::string_view bytes, int player) const;
    /// A player's bytes that are not count for nothing, on every peer alike.
    TickInput decode(const net::Tick& tick) const;

private:
    /// In the order of their names.
    std::vector<const detail::InjectedType*> types_;
};

} // namespace keel::online
