#include "net/record_stream.hpp"

#include <keel/core/error.hpp>

namespace keel::net {
namespace {

constexpr int LEAST_SENDS = 2;
/// While the message stays within `CHEAP_BYTES`, which is about the size of its headers.
constexpr int MOST_SENDS = 4;
constexpr std::size_t CHEAP_BYTES = 48;
constexpr std::size_t BATCH_BYTES = 1100;

std::size_t memory_of(const std::string& record) {
    constexpr std::size_t NODE_BYTES = 64;
    return record.size() + NODE_BYTES;
}

} // namespace

void RecordSender::acknowledge(std::uint64_t received, double now) {
    if (received > acknowledged_ + unacknowledged_.size()) throw Error("it acknowledges what was never sent");
    may_repair_ = true;
    for (; acknowledged_ < received; unacknowledged_.pop_front()) {
        const Entry& entry = unacknowledged_.front();
        backlog_bytes_ -= entry.record.size();
        if (++acknowledged_ == received && !entry.is_repaired)
            round_trip_ += (now - entry.first_sent - round_trip_) / 16;
    }
}

Records RecordSender::take_batch(std::size_t& index, std::size_t end, double now) {
    Records batch{.first = acknowledged_ + index};
    for (std::size_t bytes = 0; index < end; ++index) {
        Entry& entry = unacknowledged_[index];
        bytes += entry.record.size() + 1;
        if (bytes > BATCH_BYTES && !batch.records.empty()) break;
        if (entry.sends++ == 0) entry.first_sent = now;
        entry.last_sent = now;
        batch.records.push_back(entry.record);
    }
    return batch;
}

std::vector<Records> RecordSender::take_due(double now) {
    std::size_t recent = unacknowledged_.size();
    for (std::size_t bytes = 0; recent > 0; --recent) {
        const Entry& entry = unacknowledged_[recent - 1];
        bytes += entry.record.size() + 1;
        if (entry.sends >= (bytes <= CHEAP_BYTES ? MOST_SENDS : LEAST_SENDS)) break;
    }
    std::vector<Records> due;
    for (std::size_t index = recent; index < unacknowledged_.size();)
        due.push_back(take_batch(index, unacknowledged_.size(), now));
    if (!may_repair_) return due;

    // Acknowledgements wait for up to three ticks.
    const double stale = now - 1.25 * round_trip_ - 4 / TICK_RATE;
    std::size_t first = 0;
    while (first < recent && unacknowledged_[first].last_sent > stale) ++first;
    if (first == recent) return due;
    may_repair_ = false;
    std::size_t end = first;
    due.push_back(take_batch(end, recent, now));
    for (; first < end; ++first) unacknowledged_[first].is_repaired = true;
    return due;
}

std::vector<Records> RecordSender::take_all(double now) {
    std::vector<Records> all;
    for (std::size_t index = 0; index < unacknowledged_.size();)
        all.push_back(take_batch(index, unacknowledged_.size(), now));
    return all;
}

std::vector<std::string> RecordReceiver::receive(Records message) {
    std::vector<std::string> ready;
    for (std::uint64_t number = message.first; std::string & record : message.records) {
        if (number == received_) {
            ready.push_back(std::move(record));
            ++received_;
        } else if (number > received_ && early_bytes_ < most_early_bytes_ && !early_.contains(number)) {
            early_bytes_ += memory_of(record);
            early_[number] = std::move(record);
        }
        ++number;
    }
    for (auto next = early_.begin(); next != early_.end() && next->first <= received_;
         next = early_.erase(next)) {
        early_bytes_ -= memory_of(next->second);
        if (next->first < received_) continue;
        ready.push_back(std::move(next->second));
        ++received_;
    }
    return ready;
}

} // namespace keel::net
