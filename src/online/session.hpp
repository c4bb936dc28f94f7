// This machine's way into a match and out of it: hosting, connecting, reconnecting and leaving.
#pragma once

#include "match.hpp"
#include "net/lag.hpp"
#include "net/server.hpp"
#include "threads/threads.hpp"

namespace keel::online {

class Session : public detail::MatchDriver {
public:
    struct Leaving {};
    using Request = std::variant<HostOptions, JoinOptions, Leaving>;

    /// Throws if the config's flags contradict each other.
    Session(World& world, AppConfig config, OnlineOptions options);
    ~Session() override;

    std::optional<Frame> advance(double elapsed_seconds, std::optional<std::uint64_t> last_tick) override;
    std::optional<std::uint64_t> confirmed_tick() const override;

    /// For the start of the next frame.
    void request(Request request);
    void say(std::string text);
    void emit_events(World& world);

    OnlineStatus status() const;
    int local_player() const { return player_; }
    const std::string& code() const { return code_; }
    std::uint16_t hosted_port() const { return server_ ? server_->port() : 0; }
    int missing_players() const { return missing_players_; }

private:
    using Event =
        std::variant<MatchJoined, MatchFailed, ConnectionLost, MatchLeft, ChatMessage, Desynced, Quit>;

    void obey(const Request& request);
    void host(const HostOptions& options);
    void connect();
    void take(const net::Welcome& welcome);
    void take(const net::Waiting& waiting) {
        missing_players_ = waiting.wanted - std::min(waiting.present, waiting.wanted);
    }
    void take(const net::Desync& desync);
    void take(const net::Differences& differences) { match_->desyncs().take(differences); }
    void take(const net::Chat& chat) { events_.emplace_back(ChatMessage{chat.player, chat.name, chat.text}); }
    Frame play(std::optional<std::uint64_t> last_tick);
    void follow_farewell(const net::Farewell& farewell);
    /// For any cause but the game's own wish.
    void end(const net::Farewell& farewell);
    void close();

    WorldRef world_;
    AppConfig config_;
    OnlineOptions options_;
    InputCodec codec_;
    std::optional<std::set<std::string>> loaded_at_start_;
    std::optional<Fingerprint> fingerprint_;

    std::optional<Request> request_;
    /// The command line asked for this match, so without it the run has failed.
    bool is_from_flags_ = false;
    std::vector<Event> events_;
    double now_ = 0;
    net::Lag lag_;

    bool is_host_ = false;
    JoinOptions joining_;
    std::string ticket_;
    std::string code_;
    int player_ = 0;
    int missing_players_ = 0;
    bool was_welcomed_ = false;
    /// While it tries to get back in.
    std::optional<double> lost_at_;
    double dialled_at_ = 0;

    std::unique_ptr<net::Server> server_;
    /// Runs that server apart from the frames, so that a slow host holds up nobody.
    std::optional<detail::Repeater> serving_;
    std::optional<net::Client> client_;
    std::optional<Match> match_;
};

} // namespace keel::online
