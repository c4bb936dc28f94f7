#include "net/client.hpp"

#include "net/words.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::net {
namespace {

/// Far beyond any match, and exact as a double.
constexpr std::uint64_t MAX_TICK = std::uint64_t{1} << 40;
/// More than pile up while an image is on its way.
constexpr auto MAX_UNPLAYED_TICKS = static_cast<std::size_t>(1.5 * IMAGE_SECONDS * TICK_RATE);
/// A frame that takes longer than this is no fault of the relay's.
constexpr double LONGEST_COUNTED_FRAME = 1;

void check_player(int player) {
    if (player < SPECTATOR || player >= MAX_SEATS) throw Error(fmt::format("there is no seat {}", player));
}

} // namespace

Client::Client(std::unique_ptr<Connection> connection, const Hello& hello, int most_input_delay, double now)
    : connection_(std::move(connection)), now_(now), clock_(most_input_delay) {
    send(hello);
}

void Client::send(const FromPeer& message) {
    const std::string bytes = encode(message);
    bytes_sent_ += bytes.size();
    connection_->send(bytes, delivery_of(bytes));
}

void Client::send_blob(Blob blob, std::uint64_t tick, std::string_view bytes) {
    do {
        const std::string_view part = bytes.substr(0, CHUNK_BYTES);
        bytes.remove_prefix(part.size());
        send(Chunk{blob, tick, bytes.empty(), std::string(part)});
    } while (!bytes.empty());
}

void Client::receive(double now) {
    silence_ += std::min(now - std::exchange(now_, now), LONGEST_COUNTED_FRAME);
    connection_->service();
    try {
        while (const auto bytes = farewell_ ? std::nullopt : connection_->receive()) {
            silence_ = 0;
            bytes_received_ += bytes->size();
            std::visit([this]<class Message>(Message&& message) { take(std::forward<Message>(message)); },
                       decode<FromRelay>(*bytes));
        }
    } catch (const Error& error) {
        farewell_ = {Ending::Refused, fmt::format("the relay sent a bad message: {}", error.what())};
    }
    if (!farewell_ && (connection_->is_closed() || silence_ > SILENCE_SECONDS))
        farewell_ = {Ending::Dropped,
                     welcome_ ? "the connection to the relay was lost" : "no relay answers there"};
    clock_.advance(now);
}

void Client::flush() {
    if (welcome_ && !farewell_) {
        const double wait = (outgoing_.backlog() > 0 ? 0.75 : 2.75) / TICK_RATE;
        if (std::exchange(has_new_input_, false) || now_ - flushed_at_ >= wait) {
            flushed_at_ = now_;
            std::vector<Records> due = outgoing_.take_due(now_);
            if (due.empty()) due.emplace_back();
            for (Records& records : due) {
                records.received = incoming_.received();
                send(std::move(records));
            }
            if (const std::optional<Ping> ping = clock_.take_ping(now_)) send(*ping);
        }
    }
    connection_->service();
}

void Client::take(Farewell farewell) {
    farewell.reason = plain_text(farewell.reason, MAX_REASON_BYTES);
    farewell_ = std::move(farewell);
}

void Client::take(Welcome welcome) {
    if (welcome_) throw Error("it is a second welcome");
    check_player(welcome.player);
    if (welcome.first_tick == 0 || welcome.first_tick > MAX_TICK)
        throw Error("its first tick is out of range");
    welcome.code = normal_code(welcome.code);
    welcome.ticket = normal_code(welcome.ticket);
    last_sealed_ = welcome.first_tick - 1;
    notices_.emplace_back(*(welcome_ = std::move(welcome)));
    for (const std::string& record : std::exchange(unnumbered_, {})) add_tick(decode<TickRecord>(record));
}

void Client::take(Records records) {
    outgoing_.acknowledge(records.received, now_);
    for (std::string& record : incoming_.receive(std::move(records))) {
        if (ticks_.size() + unnumbered_.size() >= MAX_UNPLAYED_TICKS) {
            farewell_ = {Ending::Dropped, "this machine cannot keep up with the match"};
            return;
        }
        if (welcome_)
            add_tick(decode<TickRecord>(record));
        else
            unnumbered_.push_back(std::move(record));
    }
}

void Client::add_tick(TickRecord record) {
    if (record.own_inputs > pending_.size()) throw Error("a tick has input that was never sent");
    if (record.duty > Duty::LoadImage || std::ssize(record.roster) > MAX_SEATS)
        throw Error("a tick is out of range");
    if (record.own_inputs > 0) record.inputs.push_back({static_cast<std::uint8_t>(welcome_->player)});
    for (; record.own_inputs > 0; --record.own_inputs, pending_.pop_front()) {
        record.inputs.back().bytes += pending_.front().bytes;
        pending_bytes_ -= pending_.front().bytes.size();
    }
    std::ranges::sort(record.inputs, {}, &PlayerBytes::player);
    if (std::ranges::adjacent_find(record.inputs, {}, &PlayerBytes::player) != record.inputs.end())
        throw Error("a tick has a player twice");
    for (const PlayerBytes& input : record.inputs) check_player(input.player);
    for (Occupant& occupant : record.roster) occupant.name = plain_text(occupant.name, MAX_NAME_BYTES);
    ticks_.push_back({++last_sealed_, std::move(record.inputs), record.duty, std::move(record.roster)});
}

void Client::take(const Chunk& chunk) {
    if (chunk.blob > Blob::Listing) throw Error("a chunk is of no known kind");
    ReceivedBlob& partial = partial_.at(static_cast<std::size_t>(chunk.blob));
    // The relay has given up on one sender, and asked another.
    if (partial.tick != chunk.tick) partial = {chunk.tick};
    if (partial.bytes.size() + chunk.bytes.size() > MAX_BLOB_BYTES) throw Error("its chunks never end");
    partial.bytes += chunk.bytes;
    if (chunk.is_last) blob(chunk.blob) = std::exchange(partial, {});
}

void Client::take(Desync desync) {
    check_player(desync.player);
    desync.name = plain_text(desync.name, MAX_NAME_BYTES);
    notices_.emplace_back(std::move(desync));
}

void Client::take(Differences differences) {
    differences.text = plain_lines(differences.text, MAX_REASON_BYTES);
    notices_.emplace_back(std::move(differences));
}

void Client::take(Chat chat) {
    check_player(chat.player);
    notices_.emplace_back(
        Chat{plain_text(chat.text, MAX_CHAT_BYTES), chat.player, plain_text(chat.name, MAX_NAME_BYTES)});
}

Tick Client::guess(std::uint64_t number) const {
    Tick tick{number};
    for (const StampedInput& input : pending_) {
        // What has missed its tick will get the next.
        if (std::max(input.tick, last_sealed_ + 1) != number) continue;
        if (tick.inputs.empty()) tick.inputs.push_back({static_cast<std::uint8_t>(welcome_->player)});
        tick.inputs.back().bytes += input.bytes;
    }
    return tick;
}

bool Client::can_submit() const {
    constexpr std::size_t MOST_PENDING = 512;
    return input_rate_.has(MAX_INPUT_BYTES, now_) && pending_.size() < MOST_PENDING &&
           pending_bytes_ < 8 * MAX_INPUT_BYTES;
}

void Client::submit(std::uint64_t tick, std::string bytes) {
    input_rate_.spend(static_cast<double>(bytes.size()), now_);
    pending_bytes_ += bytes.size();
    pending_.push_back({pending_.empty() ? tick : std::max(tick, pending_.back().tick), std::move(bytes)});
    outgoing_.push(encode(pending_.back()));
    has_new_input_ = true;
}

} // namespace keel::net
