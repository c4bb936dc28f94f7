#pragma once

#include "net/relay.hpp"

#include <chrono>

namespace keel::net {

/// A relay on real sockets and the real time. UDP and WebSocket share the port's number.
class Server {
public:
    /// How often `step` should be called.
    static constexpr std::chrono::milliseconds PERIOD{2};

    Server(ListenOptions sockets, RelayOptions relay);

    std::uint16_t port() const { return udp_->port(); }
    void step();
    /// Ends every match, and waits for up to two seconds until the peers have heard.
    void close(const std::string& reason);

private:
    using Clock = std::chrono::steady_clock;

    std::size_t queued_bytes() const { return udp_->queued_bytes() + websockets_->queued_bytes(); }

    std::unique_ptr<Listener> udp_;
    std::unique_ptr<Listener> websockets_;
    Relay relay_;
    Clock::time_point stepped_at_ = Clock::now();
};

} // namespace keel::net
