// A peer's end of one connection to a relay. It knows input only as bytes.
#pragma once

#include "net/connection.hpp"
#include "net/match_clock.hpp"
#include "net/rate_limit.hpp"
#include "net/record_stream.hpp"

#include <utility>

namespace keel::net {

/// A tick's whole input, as the relay sealed it or as a peer guesses it.
struct Tick {
    std::uint64_t number = 0;
    /// In the order of their players.
    std::vector<PlayerBytes> inputs{};
    Duty duty = Duty::None;
    std::vector<Occupant> roster{};

    bool operator==(const Tick&) const = default;
};
KEEL_REFLECT(keel::net::Tick, number, inputs, duty, roster)

struct ReceivedBlob {
    std::uint64_t tick = 0;
    std::string bytes{};
};

class Client {
public:
    /// The text in each has been made plain.
    using Notice = std::variant<Welcome, Waiting, Desync, Differences, Chat>;

    /// Times are in seconds, from any start.
    Client(std::unique_ptr<Connection> connection, const Hello& hello, int most_input_delay, double now);

    /// Takes in what has come, and moves the clock.
    void receive(double now);
    /// Lets out what is due. Call it as soon as there is input, and again after any other message.
    void flush();
    void send(const FromPeer& message);
    void send_blob(Blob blob, std::uint64_t tick, std::string_view bytes);

    /// Nothing until it is let in.
    const std::optional<Welcome>& welcome() const { return welcome_; }
    /// Why the connection is over, if it is.
    const std::optional<Farewell>& farewell() const { return farewell_; }
    std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }
    /// The last that has arrived whole, until the caller resets it.
    std::optional<ReceivedBlob>& blob(Blob kind) { return whole_.at(static_cast<std::size_t>(kind)); }

    /// Those that are sealed, in order. The caller pops them.
    std::deque<Tick>& ticks() { return ticks_; }
    std::uint64_t last_sealed() const { return last_sealed_; }
    /// For a later tick: our own input that should land in it, and no change from anybody else.
    Tick guess(std::uint64_t number) const;

    /// False while earlier input has used up the allowance.
    bool can_submit() const;
    /// Up to MAX_INPUT_BYTES.
    void submit(std::uint64_t tick, std::string bytes);

    const MatchClock& clock() const { return clock_; }
    /// Of whole messages, without the headers of any layer below.
    std::uint64_t bytes_sent() const { return bytes_sent_; }
    std::uint64_t bytes_received() const { return bytes_received_; }

private:
    void take(Farewell farewell);
    void take(Records records);
    void take(const Pong& pong) { clock_.note_pong(pong, now_); }
    void take(Welcome welcome);
    void take(const Waiting& waiting) { notices_.emplace_back(waiting); }
    void take(const Chunk& chunk);
    void take(Desync desync);
    void take(Differences differences);
    void take(Chat chat);
    void add_tick(TickRecord record);

    std::unique_ptr<Connection> connection_;
    double now_;
    double silence_ = 0;
    double flushed_at_ = 0;
    std::optional<Welcome> welcome_;
    std::optional<Farewell> farewell_;
    std::vector<Notice> notices_;
    /// By kind.
    std::array<ReceivedBlob, 2> partial_;
    std::array<std::optional<ReceivedBlob>, 2> whole_;

    MatchClock clock_;
    RecordReceiver incoming_{1 << 20};
    /// They can overtake the welcome, which says what tick they begin with.
    std::vector<std::string> unnumbered_;
    std::deque<Tick> ticks_;
    std::uint64_t last_sealed_ = 0;

    RecordSender outgoing_;
    /// What is in no sealed tick yet.
    std::deque<StampedInput> pending_;
    std::size_t pending_bytes_ = 0;
    bool has_new_input_ = false;
    RateLimit input_rate_{INPUT_BYTES_PER_SECOND, 2 * INPUT_BYTES_PER_SECOND};

    std::uint64_t bytes_sent_ = 0;
    std::uint64_t bytes_received_ = 0;
};

} // namespace keel::net
