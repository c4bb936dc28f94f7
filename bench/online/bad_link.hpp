#pragma once

#include "net/lag.hpp"

#include <netinet/in.h>

#include <atomic>
#include <thread>

namespace bench {

/// A UDP proxy on loopback for one peer, which delays and loses whole datagrams, and counts them with their
/// IP and UDP headers.
class BadLink {
public:
    BadLink(std::uint16_t relay_port, const keel::net::Lag& lag, std::uint64_t seed);
    BadLink(const BadLink&) = delete;
    BadLink& operator=(const BadLink&) = delete;
    ~BadLink();

    /// For the peer to join.
    std::string address() const;

    std::atomic<std::uint64_t> bytes_up = 0;
    std::atomic<std::uint64_t> bytes_down = 0;

private:
    void forward(const std::stop_token& stop, std::uint16_t relay_port, const keel::net::Lag& lag,
                 std::uint64_t seed);

    int socket_;
    std::jthread thread_;
};

} // namespace bench
