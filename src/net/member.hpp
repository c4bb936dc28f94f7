#pragma once

#include "guest.hpp"
#include "net/record_stream.hpp"

#include <list>

namespace keel::net {

/// A guest in a room.
struct Member {
    Guest guest;
    /// Counts from 1 in each room, so the lowest has been there longest.
    std::uint32_t arrival = 0;
    int player = SPECTATOR;
    std::string name{};
    /// Once set, it is sent, and the member goes.
    std::optional<Farewell> farewell{};

    RecordSender ticks{};
    RecordReceiver inputs{32 << 10};
    /// Those that wait for their ticks.
    std::deque<StampedInput> queue{};
    std::size_t queued_bytes = 0;
    RateLimit input_rate{2 * INPUT_BYTES_PER_SECOND, 8 * INPUT_BYTES_PER_SECOND};
    RateLimit chat_rate{1, 5};

    /// Whether it has the match's world, and the tick since which it has had it.
    bool has_world = false;
    std::uint64_t world_since = 0;
    double worldless_since = 0;
    /// For the next tick.
    Duty duty = Duty::None;
    std::uint64_t hashed_tick = 0;
    std::uint64_t agreed_tick = 0;
    /// The last at which it was the odd one out, until it has said how.
    std::optional<std::uint64_t> odd_tick{};
    RateLimit restores{0.05, 5};
    int failed_images = 0;
};

/// In the order of their arrival.
using Members = std::list<Member>;

} // namespace keel::net
