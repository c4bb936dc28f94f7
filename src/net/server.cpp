#include "net/server.hpp"

#include <keel/core/error.hpp>

#include <thread>
#include <utility>

namespace keel::net {

Server::Server(ListenOptions sockets, RelayOptions relay) : relay_(std::move(relay)) {
    // A number that is free for UDP may be taken for TCP.
    constexpr int MOST_TRIES = 16;
    const std::uint16_t asked = sockets.port;
    for (int tries = 1; !websockets_; ++tries) {
        sockets.port = asked;
        udp_ = listen_for_udp(sockets);
        sockets.port = udp_->port();
        try {
            websockets_ = listen_for_websockets(sockets);
        } catch (const Error&) {
            if (asked != 0 || tries == MOST_TRIES) throw;
        }
    }
}

void Server::step() {
    for (Listener* listener : {udp_.get(), websockets_.get()})
        for (Arrival& arrival : listener->poll()) relay_.accept(std::move(arrival));
    const Clock::time_point now = Clock::now();
    relay_.update(std::chrono::duration<double>(now - std::exchange(stepped_at_, now)).count(),
                  queued_bytes());
    udp_->flush();
    websockets_->flush();
}

void Server::close(const std::string& reason) {
    // A closing follows the last message by a step or two.
    constexpr std::chrono::milliseconds LEAST{20};
    constexpr std::chrono::seconds MOST{2};
    const Clock::time_point start = Clock::now();
    do {
        relay_.close(reason);
        step();
        std::this_thread::sleep_for(PERIOD);
    } while (Clock::now() - start < (queued_bytes() > 0 ? MOST : LEAST));
}

} // namespace keel::net
