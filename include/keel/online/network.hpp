// Two resources that `setup_online` adds. They are plain data, so the tools show them without linking a
// socket.
#pragma once

#include <keel/ecs/side.hpp>

#include <cstdint>

namespace keel {

/// Of this match, or the last.
struct NetworkStats {
    bool is_connected = false;
    /// To the relay and back, in seconds.
    float ping = 0;
    /// The share of messages that are lost, each way.
    float loss = 0;
    /// In ticks.
    int input_delay = 0;
    /// How many ticks the picture is ahead of those that will stand.
    int predicted_ticks = 0;
    std::uint64_t confirmed_tick = 0;
    std::uint64_t rollbacks = 0;
    std::uint64_t repeated_ticks = 0;
    std::uint64_t frames = 0;
    /// Those in which a tick was due, but had to wait for the network.
    std::uint64_t stalled_frames = 0;
    std::uint64_t desyncs = 0;
    /// Over this connection, without the headers of packets.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;

    friend constexpr Side keel_side(Tag<NetworkStats>) { return Side::Private; }
};

/// Makes this machine's link worse, to try a game as a far player would have it.
struct AddedLag {
    /// In seconds, half of it each way.
    float round_trip = 0;
    /// Each message takes up to this much more or less.
    float jitter = 0;
    /// From 0 to 1, each way.
    float loss = 0;

    friend constexpr Side keel_side(Tag<AddedLag>) { return Side::Private; }
};

} // namespace keel
