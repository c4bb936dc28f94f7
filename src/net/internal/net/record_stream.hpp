// Numbered records over lossy messages. A retransmission would come a round trip late, which is many ticks,
// so each record goes out in several messages in a row, and is asked for again only if all of them are lost.
#pragma once

#include "net/protocol.hpp"

#include <deque>
#include <map>

namespace keel::net {

class RecordSender {
public:
    void push(std::string record) {
        backlog_bytes_ += record.size();
        unacknowledged_.push_back({std::move(record)});
    }
    /// Throws if the other side claims more than there are.
    void acknowledge(std::uint64_t received, double now);

    /// What to send now, about once a tick. It is one message, unless there is much to say or to repair.
    std::vector<Records> take_due(double now);
    /// For a last word.
    std::vector<Records> take_all(double now);
    std::size_t backlog() const { return unacknowledged_.size(); }
    std::size_t backlog_bytes() const { return backlog_bytes_; }

private:
    struct Entry {
        std::string record{};
        int sends = 0;
        double first_sent = 0;
        double last_sent = 0;
        bool is_repaired = false;
    };

    /// Moves `index` past as many as fit a datagram.
    Records take_batch(std::size_t& index, std::size_t end, double now);

    std::deque<Entry> unacknowledged_;
    std::size_t backlog_bytes_ = 0;
    std::uint64_t acknowledged_ = 0;
    double round_trip_ = 0.25;
    /// Once for each word from the other side, so that a silent one is not flooded.
    bool may_repair_ = false;
};

class RecordReceiver {
public:
    /// Of those that wait for an earlier one. More are dropped, and come again.
    explicit RecordReceiver(std::size_t most_early_bytes) : most_early_bytes_(most_early_bytes) {}

    /// Gives those that are new and next in order.
    std::vector<std::string> receive(Records message);
    std::uint64_t received() const { return received_; }

private:
    std::size_t most_early_bytes_;
    std::uint64_t received_ = 0;
    std::map<std::uint64_t, std::string> early_;
    std::size_t early_bytes_ = 0;
};

} // namespace keel::net
