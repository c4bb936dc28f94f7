// Connections over ENet.
#include "net/connection.hpp"
#include "net/protocol.hpp"

#include <keel/core/error.hpp>

#include <enet/enet.h>
#include <enet/time.h>
#include <fmt/core.h>

#include <array>
#include <charconv>
#include <chrono>
#include <deque>
#include <span>
#include <utility>

namespace keel::net {
namespace {

/// So that a flood cannot keep the caller from its other work.
constexpr int MOST_EVENTS_PER_POLL = 4096;

class UdpHost {
public:
    UdpHost(const ENetAddress* address, std::size_t peers) {
        if (enet_initialize() != 0) throw Error("cannot start the system's sockets");
        host_ = enet_host_create(address, peers, 1, 0, 0);
        if (!host_) {
            enet_deinitialize();
            throw Error(address ? fmt::format("cannot listen on UDP port {}: it is taken, or not allowed",
                                              address->port)
                                : "cannot open a UDP socket");
        }
        host_->maximumPacketSize = MAX_MESSAGE_BYTES;
        constexpr int SOCKET_BUFFER_BYTES = 4 << 20;
        enet_socket_set_option(host_->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
        enet_socket_set_option(host_->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    }
    UdpHost(const UdpHost&) = delete;
    UdpHost& operator=(const UdpHost&) = delete;
    ~UdpHost() {
        enet_host_destroy(host_);
        enet_deinitialize();
    }

    ENetHost* operator->() const { return host_; }
    ENetHost* get() const { return host_; }
    /// Hands messages and closings to their connections.
    void poll(const std::function<void(ENetPeer&)>& on_connect) const;

    std::size_t queued_bytes = 0;

private:
    ENetHost* host_ = nullptr;
};

class UdpConnection : public Connection {
public:
    UdpConnection(UdpHost& host, ENetPeer* peer) : host_(host), peer_(peer) {
        constexpr auto TIMEOUT_MS = static_cast<enet_uint32>(SILENCE_SECONDS * 1000);
        peer->data = this;
        enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    }
    ~UdpConnection() override { close(); }

    void send(std::string_view message, Delivery delivery) override {
        if (!peer_) return;
        const bool is_reliable = delivery == Delivery::Reliable;
        ENetPacket* packet =
            enet_packet_create(message.data(), message.size(),
                               is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
        if (!packet) throw std::bad_alloc();
        if (is_reliable) {
            host_.queued_bytes += message.size();
            packet->userData = &host_;
            packet->freeCallback = [](ENetPacket* freed) {
                static_cast<UdpHost*>(freed->userData)->queued_bytes -= freed->dataLength;
            };
        }
        if (enet_peer_send(peer_, 0, packet) < 0) enet_packet_destroy(packet);
    }

    std::optional<std::string> receive() override { return take_first(inbox_); }
    bool is_closed() const override { return !peer_; }

    void deliver(const ENetPacket& packet) {
        inbox_.emplace_back(reinterpret_cast<const char*>(packet.data), packet.dataLength);
    }

    /// ENet reuses the peer for the next connection.
    ENetPeer* detach() {
        if (peer_) peer_->data = nullptr;
        return std::exchange(peer_, nullptr);
    }

    void close() {
        if (ENetPeer* peer = detach()) enet_peer_disconnect_later(peer, 0);
    }

private:
    UdpHost& host_;
    ENetPeer* peer_;
    std::deque<std::string> inbox_;
};

/// ENet is slow to repeat a new connection's packets, and waits twice as long each time. A handshake has
/// several and a world image hundreds, of which some are lost twice, so their first repeats are brought
/// forward.
void hasten_repeats(ENetPeer& peer) {
    constexpr enet_uint16 HASTENED_ATTEMPTS = 3;
    constexpr enet_uint32 GUESSED_ROUND_TRIP_MS = 150;
    const bool is_measured = peer.roundTripTime != ENET_PEER_DEFAULT_ROUND_TRIP_TIME;
    const enet_uint32 patience_ms = (is_measured ? peer.roundTripTime : GUESSED_ROUND_TRIP_MS) * 5 / 4 + 40;
    ENetList* sent = &peer.sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        if (command.sendAttempts <= HASTENED_ATTEMPTS)
            command.roundTripTimeout = std::min(command.roundTripTimeout, patience_ms);
        const enet_uint32 due = command.sentTime + command.roundTripTimeout;
        if (ENET_TIME_LESS(due, peer.nextTimeout)) peer.nextTimeout = due;
    }
}

/// Before each poll, since ENet sets some of this anew whenever any peer comes or goes.
void tune(ENetPeer& peer) {
    hasten_repeats(peer);
    // The handshake checks that these are as both sides proposed.
    if (peer.state != ENET_PEER_STATE_CONNECTED) return;
    // It would take jitter for congestion, and drop ticks.
    peer.packetThrottleDeceleration = 0;
    // Four times what it negotiates, which saves a world image some round trips.
    peer.windowSize = 256 << 10;
}

void UdpHost::poll(const std::function<void(ENetPeer&)>& on_connect) const {
    for (ENetPeer& peer : std::span(host_->peers, host_->peerCount))
        if (peer.state != ENET_PEER_STATE_DISCONNECTED) tune(peer);
    for (int count = 0; count < MOST_EVENTS_PER_POLL; ++count) {
        // An error is about one datagram, such as one that is too long, and leaves the event empty.
        ENetEvent event{};
        if (enet_host_service(host_, &event, 0) == 0) break;
        auto* connection = event.peer ? static_cast<UdpConnection*>(event.peer->data) : nullptr;
        if (event.type == ENET_EVENT_TYPE_DISCONNECT && connection) connection->detach();
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (connection) connection->deliver(*event.packet);
            enet_packet_destroy(event.packet);
        }
        if (event.type == ENET_EVENT_TYPE_CONNECT) on_connect(*event.peer);
    }
}

class UdpListener : public Listener {
public:
    explicit UdpListener(const ENetAddress& address, std::size_t connections) : host_(&address, connections) {
        host_->maximumWaitingData = 64 * MAX_MESSAGE_BYTES;
    }

    std::uint16_t port() const override { return host_->address.port; }

    std::vector<Arrival> poll() override {
        std::vector<Arrival> arrivals;
        host_.poll([&](ENetPeer& peer) {
            std::array<char, 16> digits{};
            enet_address_get_host_ip(&peer.address, digits.data(), digits.size());
            const std::string address = digits.data();
            arrivals.push_back(
                {std::make_unique<UdpConnection>(host_, &peer), {address, address.starts_with("127.")}});
        });
        return arrivals;
    }

    void flush() override { enet_host_flush(host_.get()); }
    std::size_t queued_bytes() const override { return host_.queued_bytes; }

private:
    UdpHost host_;
};

class UdpClient : public Connection {
public:
    explicit UdpClient(const ENetAddress& relay)
        : host_(nullptr, 1), link_(host_, enet_host_connect(host_.get(), &relay, 1, 0)) {}

    /// The last words need the socket until they are acknowledged.
    ~UdpClient() override {
        using Clock = std::chrono::steady_clock;
        constexpr std::chrono::milliseconds PATIENCE{300};
        link_.close();
        const Clock::time_point deadline = Clock::now() + PATIENCE;
        while (host_->peers->state != ENET_PEER_STATE_DISCONNECTED && Clock::now() < deadline) {
            ENetEvent event{};
            if (enet_host_service(host_.get(), &event, 5) > 0 && event.packet)
                enet_packet_destroy(event.packet);
        }
    }

    void send(std::string_view message, Delivery delivery) override {
        if (is_connected_)
            link_.send(message, delivery);
        else if (delivery == Delivery::Reliable)
            early_.emplace_back(message);
    }

    void service() override {
        host_.poll([this](ENetPeer&) {
            is_connected_ = true;
            for (const std::string& message : std::exchange(early_, {}))
                link_.send(message, Delivery::Reliable);
        });
    }

    std::optional<std::string> receive() override { return link_.receive(); }
    bool is_closed() const override { return link_.is_closed(); }

private:
    UdpHost host_;
    UdpConnection link_;
    bool is_connected_ = false;
    std::vector<std::string> early_;
};

ENetAddress look_up(const std::string& host, std::uint16_t port) {
    ENetAddress address{.host = ENET_HOST_ANY, .port = port};
    if (enet_initialize() != 0) throw Error("cannot start the system's sockets");
    const int result = enet_address_set_host(&address, host.c_str());
    enet_deinitialize();
    if (result != 0) throw Error(fmt::format("cannot find an IPv4 address for {:?}", host));
    return address;
}

} // namespace

std::unique_ptr<Listener> listen_for_udp(const ListenOptions& options) {
    return std::make_unique<UdpListener>(look_up(options.address, options.port), options.connections);
}

std::unique_ptr<Connection> connect(const std::string& address) {
    if (address.find("://") != std::string::npos)
        throw Error(fmt::format("{:?} is an address for browsers: give the relay's HOST:PORT", address));
    const std::size_t colon = address.rfind(':');
    const char* end = address.data() + address.size();
    std::uint16_t port = 0;
    if (colon == std::string::npos || colon == 0 ||
        std::from_chars(address.data() + colon + 1, end, port).ptr != end || port == 0)
        throw Error(
            fmt::format("an address is HOST:PORT, such as 192.168.1.20:7777, and {:?} is not", address));
    return std::make_unique<UdpClient>(look_up(address.substr(0, colon), port));
}

} // namespace keel::net
