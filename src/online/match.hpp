// The simulation's side of a match: sends this machine's input, runs ahead on guesses, and repeats the ticks
// that the relay seals differently. It outlasts a connection.
#pragma once

#include "app/match_driver.hpp"
#include "desync_log.hpp"
#include "fingerprint.hpp"

#include <keel/app/rollback.hpp>

namespace keel::online {

/// Beyond this the game waits for the network.
inline constexpr int MAX_PREDICTED_TICKS = 40;

/// The match cannot go on for this machine, through no mistake of the game's.
class MatchError : public Error {
public:
    using Error::Error;
};

class Match {
public:
    Match(World& world, const AppConfig& config, const InputCodec& codec, const Fingerprint& fingerprint);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match();

    /// For each connection, once the relay has let it in.
    void begin(const net::Welcome& welcome);
    /// Empties the inbox into the client, if a tick is due.
    void send_input(net::Client& client);
    detail::MatchDriver::Frame play(net::Client& client, std::optional<std::uint64_t> last_tick);

    /// Whether it has ever had the match's world.
    bool has_played() const { return has_played_; }
    bool has_world() const { return has_world_; }
    std::uint64_t confirmed() const { return confirmed_; }
    DesyncLog& desyncs() { return desyncs_; }

private:
    void queue(const GameEvent& event, int player);
    void take_image(net::Client& client, std::uint64_t last_tick);
    /// The last of the sealed ticks that this frame can confirm.
    std::uint64_t last_to_confirm(net::Client& client, std::uint64_t last_tick) const;
    net::Tick input_of(std::uint64_t number, net::Client& client, std::uint64_t confirmable) const;
    TickInput decode(const net::Tick& tick) const;
    void correct_guesses(net::Client& client, std::uint64_t confirmable);
    void confirm_next(net::Client& client);
    void finish_rebuild(const net::Tick& tick, net::Client& client);
    std::uint64_t present() const { return confirmed_ + guesses_.size(); }

    WorldRef world_;
    const InputCodec& codec_;
    const Fingerprint& fingerprint_;
    NetworkStats& stats_;
    detail::MatchControls& controls_;
    Rollback rollback_;
    DesyncLog desyncs_;

    bool has_world_ = false;
    bool has_played_ = false;
    std::uint64_t confirmed_ = 0;
    /// What each tick after that last ran on.
    std::deque<net::Tick> guesses_;
    /// For the next tick that is to load one.
    std::shared_ptr<const std::string> image_;

    /// Encoded, in order. The changes of controls go first, since they must not wait behind a long event.
    std::deque<std::string> unsent_controls_;
    std::deque<std::string> unsent_events_;
    std::uint64_t sampled_for_ = 0;
    std::set<std::string_view> complained_of_;
};

} // namespace keel::online
