// All that online play asks of sockets. Nothing here waits for the other side, unless it says so.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace keel::net {

enum class Delivery {
    /// In order, among its like.
    Reliable,
    /// It may be lost, or overtake others.
    Lossy,
};

/// One end. Destroying it closes it, after what was sent reliably.
class Connection {
public:
    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    virtual void send(std::string_view message, Delivery delivery) = 0;
    /// Lets out what was sent, and takes in what has come. A Listener does this for all of its own.
    virtual void service() {}
    virtual std::optional<std::string> receive() = 0;
    /// What came before may still wait to be received.
    virtual bool is_closed() const = 0;
};

/// For the inbox of a Connection.
inline std::optional<std::string> take_first(std::deque<std::string>& messages) {
    if (messages.empty()) return std::nullopt;
    std::string first = std::move(messages.front());
    messages.pop_front();
    return first;
}

struct Origin {
    /// With no port.
    std::string address{};
    /// A program on this machine. A browser never counts, since any site's page can make it connect.
    bool is_local_program = false;
};

struct Arrival {
    std::unique_ptr<Connection> connection{};
    Origin origin{};
};

/// It must outlive its connections.
class Listener {
public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;

    virtual std::uint16_t port() const = 0;
    /// Takes in what has come, and gives the new connections.
    virtual std::vector<Arrival> poll() = 0;
    virtual void flush() = 0;
    /// Of reliable messages that have yet to get through.
    virtual std::size_t queued_bytes() const = 0;
};

struct ListenOptions {
    /// IPv4.
    std::string address = "0.0.0.0";
    /// Zero is any that is free.
    std::uint16_t port = 0;
    std::size_t connections = 2048;
    /// Those whose X-Forwarded-For header is believed.
    std::vector<std::string> proxies{"127.0.0.1"};
};

/// Both throw in a browser.
std::unique_ptr<Listener> listen_for_udp(const ListenOptions& options);
std::unique_ptr<Listener> listen_for_websockets(const ListenOptions& options);

/// By UDP to "HOST:PORT". A browser opens a WebSocket, and also takes a "ws://" or "wss://" URL. Throws for
/// an address that cannot be used. It waits for a name to be looked up, and its destructor briefly for the
/// other side.
std::unique_ptr<Connection> connect(const std::string& address);

/// A resource that stands in for `connect`, for a match on a simulated link.
struct Dialer {
    std::function<std::unique_ptr<Connection>(const std::string& address)> dial = connect;
};

} // namespace keel::net
