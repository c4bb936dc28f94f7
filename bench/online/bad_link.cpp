#include "bad_link.hpp"

#include <keel/core/error.hpp>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <chrono>

namespace bench {
namespace {

sockaddr_in on_loopback(std::uint16_t port) {
    return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
}

} // namespace

BadLink::BadLink(std::uint16_t relay_port, const keel::net::Lag& lag, std::uint64_t seed)
    : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0)) {
    const sockaddr_in any_port = on_loopback(0);
    if (bind(socket_, reinterpret_cast<const sockaddr*>(&any_port), sizeof any_port) != 0)
        throw keel::Error("cannot open a socket on loopback");
    // So that it loses no more than it is told to.
    constexpr int BUFFER_BYTES = 4 << 20;
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &BUFFER_BYTES, sizeof BUFFER_BYTES);
    thread_ = std::jthread([=, this](const std::stop_token& stop) { forward(stop, relay_port, lag, seed); });
}

BadLink::~BadLink() {
    thread_ = {};
    close(socket_);
}

std::string BadLink::address() const {
    sockaddr_in own{};
    socklen_t size = sizeof own;
    getsockname(socket_, reinterpret_cast<sockaddr*>(&own), &size);
    return "127.0.0.1:" + std::to_string(ntohs(own.sin_port));
}

void BadLink::forward(const std::stop_token& stop, std::uint16_t relay_port, const keel::net::Lag& lag,
                      std::uint64_t seed) {
    constexpr std::size_t HEADER_BYTES = 28;
    const sockaddr_in relay = on_loopback(relay_port);
    sockaddr_in peer{};
    keel::net::DelayLine up(2 * seed);
    keel::net::DelayLine down(2 * seed + 1);
    std::array<char, 4096> space{};
    while (!stop.stop_requested()) {
        pollfd waiting{socket_, POLLIN, 0};
        poll(&waiting, 1, 1);
        const double now =
            std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
        sockaddr_in from{};
        socklen_t from_size = sizeof from;
        for (ssize_t size = 0; (size = recvfrom(socket_, space.data(), space.size(), 0,
                                                reinterpret_cast<sockaddr*>(&from), &from_size)) > 0;) {
            const bool is_up = from.sin_port != relay.sin_port;
            if (is_up) peer = from;
            (is_up ? bytes_up : bytes_down) += static_cast<std::size_t>(size) + HEADER_BYTES;
            (is_up ? up : down)
                .push({{space.data(), static_cast<std::size_t>(size)}, keel::net::Delivery::Lossy}, lag, now);
        }
        const auto deliver = [&](keel::net::DelayLine& line, const sockaddr_in& to) {
            while (const auto datagram = line.pop(now))
                sendto(socket_, datagram->bytes.data(), datagram->bytes.size(), 0,
                       reinterpret_cast<const sockaddr*>(&to), sizeof to);
        };
        deliver(up, relay);
        deliver(down, peer);
    }
}

} // namespace bench
