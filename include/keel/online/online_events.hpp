// What happens to this machine in a match. Only render systems get these; ticks get PlayerJoined and
// PlayerLeft.
#pragma once

#include <keel/core/reflect.hpp>

#include <cstdint>
#include <string>

namespace keel {

/// In place of a player's number.
inline constexpr int SPECTATOR = -1;

/// The relay has let this machine in, for the first time or after a ConnectionLost.
struct MatchJoined {
    int player = 0;
    std::string code{};
};
KEEL_REFLECT(keel::MatchJoined, player, code)

/// Hosting or joining came to nothing, and the game goes on as it was.
struct MatchFailed {
    std::string reason{};
};
KEEL_REFLECT(keel::MatchFailed, reason)

/// The engine tries to get back in. MatchJoined or MatchLeft follows.
struct ConnectionLost {
    std::string reason{};
};
KEEL_REFLECT(keel::ConnectionLost, reason)

/// The match's world goes on offline, with this machine as player 0.
struct MatchLeft {
    /// Empty after `Online::leave`.
    std::string reason{};
};
KEEL_REFLECT(keel::MatchLeft, reason)

/// From `Online::say`, this machine's too. Both texts are UTF-8 with no control characters.
struct ChatMessage {
    int player = 0;
    std::string name{};
    std::string text{};
};
KEEL_REFLECT(keel::ChatMessage, player, name, text)

/// One peer's world differed from the others' at this tick, and is being restored.
struct Desynced {
    std::uint64_t tick = 0;
    int player = 0;
};
KEEL_REFLECT(keel::Desynced, tick, player)

} // namespace keel
