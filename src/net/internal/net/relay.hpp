// Lets guests into rooms. It knows nothing of any game, of sockets or of the real time.
#pragma once

#include "net/connection.hpp"

#include <memory>

namespace keel::net {

/// For a relay inside a game, which has one room.
struct Hosting {
    std::string code{};
    /// Whoever shows this starts the room.
    std::string ticket{};
    /// No code is needed.
    bool is_open = false;
};

struct RelayOptions {
    std::size_t rooms = 512;
    std::size_t connections = 2048;
    /// Programs on this machine are not counted.
    std::size_t connections_per_address = 32;
    std::optional<Hosting> hosting{};
    /// Is told who comes and goes. No line holds a code or a ticket.
    std::function<void(std::string_view line)> log = [](std::string_view) {};
};

class Relay {
public:
    explicit Relay(RelayOptions options);
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;
    ~Relay();

    void accept(Arrival arrival);
    /// Call it every few milliseconds. `queued_bytes` is what the sockets have yet to deliver.
    void update(double elapsed_seconds, std::size_t queued_bytes = 0);
    /// Ends every match.
    void close(const std::string& reason);

    std::size_t rooms() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace keel::net
