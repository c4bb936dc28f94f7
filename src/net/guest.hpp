#pragma once

#include "net/connection.hpp"
#include "net/protocol.hpp"
#include "net/rate_limit.hpp"

namespace keel::net {

/// What the connections from one address share.
struct AddressLimits {
    RateLimit wrong_codes{0.5, 5};
    RateLimit new_rooms{0.1, 10};
    /// Sent to it. One that never reads cannot then fill the relay's queues alone.
    RateLimit blob_bytes{512 << 10, 2 * MAX_BLOB_BYTES};
};

/// The relay's end of a connection, with the limits that hold in a room and out of one.
class Guest {
public:
    Guest(Arrival arrival, std::shared_ptr<AddressLimits> limits, double now)
        : connection_(std::move(arrival.connection)),
          origin_(std::move(arrival.origin)),
          limits_(std::move(limits)),
          heard_at_(now) {}

    /// Throws for a message that is bad, or one too many.
    std::optional<FromPeer> receive(double now);
    void send(const FromRelay& message);
    void send_reliably(const FromRelay& message) { connection_->send(encode(message), Delivery::Reliable); }
    /// It has been asked for a blob, whose chunks then count against no rate.
    void expect_blob() {
        constexpr std::size_t CHUNKS = MAX_BLOB_BYTES / CHUNK_BYTES + 1;
        chunks_allowed_ = std::min(chunks_allowed_ + CHUNKS, 2 * CHUNKS);
    }

    bool is_closed() const { return connection_->is_closed(); }
    double heard_at() const { return heard_at_; }
    const Origin& origin() const { return origin_; }
    AddressLimits& limits() const { return *limits_; }

private:
    std::unique_ptr<Connection> connection_;
    Origin origin_;
    std::shared_ptr<AddressLimits> limits_;
    double heard_at_;
    /// A burst is what a link may deliver at once after it has been down for some seconds.
    RateLimit messages_{400, 2000};
    RateLimit bytes_{64 << 10, 256 << 10};
    std::size_t chunks_allowed_ = 0;
};

} // namespace keel::net
