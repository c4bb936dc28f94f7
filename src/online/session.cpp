#include "session.hpp"

#include "net/words.hpp"
#include "readiness.hpp"
#include "tickets.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel::online {
namespace {

static_assert(net::TICK_RATE == TICKS_PER_SECOND && net::MAX_SEATS == MAX_PLAYERS &&
              net::SPECTATOR == SPECTATOR);

/// No new attempt begins after this long.
constexpr double RECONNECT_SECONDS = 8;
constexpr double REDIAL_SECONDS = 1;
constexpr std::size_t HOSTED_CONNECTIONS = 128;

std::optional<Session::Request> request_of(const OnlineFlags& flags) {
    if (flags.host && !flags.join.empty()) throw Error("a game takes --host or --join, not both");
    if (flags.open && !flags.host) throw Error("--open goes with --host");
    if (flags.spectate && flags.join.empty()) throw Error("--spectate goes with --join");
    if (flags.host)
        return HostOptions{*flags.host, flags.open, flags.wait_for, flags.room, flags.player_name};
    if (!flags.join.empty())
        return JoinOptions{flags.join, flags.room, flags.player_name, flags.spectate, flags.wait_for};
    if (!flags.room.empty() || flags.wait_for != 1)
        throw Error("--room and --wait-for go with --host or --join");
    return std::nullopt;
}

net::Lag one_way_of(const AddedLag& added) {
    const auto within = [](float value, double most) {
        return value > 0 ? std::min<double>(value, most) : 0;
    };
    return {within(added.round_trip, 4) / 2, within(added.jitter, 1), within(added.loss, 1)};
}

} // namespace

Session::Session(World& world, AppConfig config, OnlineOptions options)
    : world_(world),
      config_(std::move(config)),
      options_(std::move(options)),
      codec_(options_.events),
      request_(request_of(config_.online)),
      is_from_flags_(request_.has_value()) {}

Session::~Session() {
    close();
}

void Session::request(Request request) {
    request_ = std::move(request);
    is_from_flags_ = false;
}

void Session::say(std::string text) {
    if (client_ && client_->welcome()) client_->send(net::Chat{std::move(text)});
}

void Session::emit_events(World& world) {
    for (Event& event : std::exchange(events_, {}))
        std::visit([&](auto& typed) { world.emit(std::move(typed)); }, event);
}

OnlineStatus Session::status() const {
    if (request_)
        return std::holds_alternative<Leaving>(*request_) ? OnlineStatus::Offline : OnlineStatus::Connecting;
    if (!match_) return OnlineStatus::Offline;
    if (lost_at_) return OnlineStatus::Reconnecting;
    if (!was_welcomed_) return OnlineStatus::Connecting;
    if (missing_players_ > 0) return OnlineStatus::Waiting;
    return match_->has_played() && match_->has_world() ? OnlineStatus::Playing : OnlineStatus::Loading;
}

std::optional<std::uint64_t> Session::confirmed_tick() const {
    if (!match_) return std::nullopt;
    return match_->has_played() ? match_->confirmed() : 0;
}

void Session::obey(const Request& request) {
    if (was_welcomed_) events_.emplace_back(MatchLeft{});
    close();
    if (std::holds_alternative<Leaving>(request)) return;
    check_fit_for_a_match(world_, config_);
    is_host_ = std::holds_alternative<HostOptions>(request);
    try {
        if (!is_host_) joining_ = std::get<JoinOptions>(request);
        if (!config_.replay.empty()) throw Error("a replay cannot go online");
        if (!fingerprint_) fingerprint_.emplace(world_, config_, options_, codec_, *loaded_at_start_);
        if (is_host_) host(std::get<HostOptions>(request));
        world_->resource<NetworkStats>() = {};
        match_.emplace(world_, config_, codec_, *fingerprint_);
        connect();
    } catch (const std::runtime_error& error) {
        end({net::Ending::Refused, error.what()});
    }
}

void Session::host(const HostOptions& options) {
    const std::string code = options.code.empty() ? net::random_code() : net::normal_code(options.code);
    if (code.empty()) throw Error("a match's code needs letters or digits");
    ticket_ = net::random_ticket();
    server_ = std::make_unique<net::Server>(
        net::ListenOptions{.port = options.port, .connections = HOSTED_CONNECTIONS},
        net::RelayOptions{.connections = HOSTED_CONNECTIONS,
                          .hosting = net::Hosting{code, ticket_, options.is_open}});
    serving_.emplace(net::Server::PERIOD, [server = server_.get()] {
        server->step();
        return true;
    });
    joining_ = {.address = fmt::format("127.0.0.1:{}", server_->port()),
                .name = options.name,
                .wait_for = options.wait_for};
    log_info(fmt::format("hosting on port {}, {}", server_->port(),
                         options.is_open ? "open to anyone" : "in private"));
}

void Session::connect() {
    net::Hello hello{.code = net::normal_code(joining_.code),
                     .traits = fingerprint_->traits(),
                     .name = net::plain_text(joining_.name, net::MAX_NAME_BYTES),
                     .is_spectator = joining_.is_spectator,
                     .tickets =
                         ticket_.empty() ? kept_tickets(world_, joining_.address) : std::vector{ticket_},
                     .has_world = match_->has_played(),
                     .seats = options_.players,
                     .spectators = options_.spectators,
                     .wait_for = joining_.wait_for};
    auto connection = world_->ensure_resource<net::Dialer>().dial(joining_.address);
    dialled_at_ = now_;
    client_.emplace(std::make_unique<net::LaggyConnection>(std::move(connection), lag_, now_), hello,
                    options_.max_input_delay, now_);
}

void Session::take(const net::Welcome& welcome) {
    // A host's seat goes with its relay.
    if (!is_host_) replace_ticket(world_, joining_.address, ticket_, welcome.ticket);
    ticket_ = welcome.ticket;
    code_ = joining_.code = welcome.code;
    player_ = welcome.player;
    missing_players_ = 0;
    lost_at_.reset();
    match_->begin(welcome);
    events_.emplace_back(MatchJoined{player_, code_});
    if (!std::exchange(was_welcomed_, true) && welcome.is_founder)
        log_info(fmt::format("the match's code is {0}, so others join with --room {0}", code_));
    else
        log_info(player_ == SPECTATOR ? "watching the match"
                                      : fmt::format("joined the match as player {}", player_));
}

void Session::take(const net::Desync& desync) {
    ++world_->resource<NetworkStats>().desyncs;
    events_.emplace_back(Desynced{desync.tick, desync.player});
    match_->desyncs().take(desync, *client_);
}

Session::Frame Session::play(std::optional<std::uint64_t> last_tick) {
    net::Client& client = *client_;
    client.receive(now_);
    for (const net::Client::Notice& notice : client.take_notices())
        std::visit([this](const auto& typed) { take(typed); }, notice);
    if (!client.welcome()) {
        client.flush();
        return {};
    }
    match_->send_input(client);
    client.flush();
    match_->desyncs().take_listing(client);
    const Frame frame = match_->play(client, last_tick);
    client.flush();

    auto& stats = world_->resource<NetworkStats>();
    stats.ping = static_cast<float>(client.clock().round_trip());
    stats.loss = static_cast<float>(client.clock().loss());
    stats.input_delay = client.clock().input_delay();
    stats.bytes_sent = client.bytes_sent();
    stats.bytes_received = client.bytes_received();
    return frame;
}

void Session::follow_farewell(const net::Farewell& farewell) {
    if (farewell.ending != net::Ending::Dropped || !was_welcomed_) return end(farewell);
    if (!lost_at_) {
        lost_at_ = now_;
        log_warning(fmt::format("{}; trying to get back in", farewell.reason));
        events_.emplace_back(ConnectionLost{farewell.reason});
    } else if (now_ - *lost_at_ > RECONNECT_SECONDS) {
        return end({farewell.ending, "the connection to the relay was lost"});
    }
    if (now_ - dialled_at_ < REDIAL_SECONDS) return;
    try {
        connect();
    } catch (const Error&) {
        // With no network, its name cannot be looked up either.
        dialled_at_ = now_;
    }
}

std::optional<Session::Frame> Session::advance(double elapsed_seconds,
                                               std::optional<std::uint64_t> last_tick) {
    if (!loaded_at_start_) loaded_at_start_ = loaded_files(world_);
    // The offline driver names that mistake.
    if (!(elapsed_seconds >= 0 && std::isfinite(elapsed_seconds))) return std::nullopt;
    now_ += elapsed_seconds;
    if (request_) obey(*std::exchange(request_, std::nullopt));
    std::optional<Frame> frame;
    if (match_) {
        lag_ = one_way_of(world_->resource<AddedLag>());
        try {
            const std::uint64_t before = match_->confirmed();
            frame = play(last_tick);
            // The ticks that came with a farewell are played first.
            if (client_->farewell() && match_->confirmed() == before && confirmed_tick() != last_tick)
                follow_farewell(net::Farewell(*client_->farewell()));
        } catch (const MatchError& error) {
            end({net::Ending::Refused, error.what()});
            frame.emplace();
        }
    }
    world_->ensure_resource<Pace>().is_online = match_.has_value();
    world_->resource<NetworkStats>().is_connected = was_welcomed_ && !lost_at_;
    return frame;
}

void Session::end(const net::Farewell& farewell) {
    const bool was_in = match_ && match_->has_played();
    const std::string what = was_in     ? "the match has ended"
                             : is_host_ ? "cannot host"
                                        : fmt::format("cannot join {:?}", joining_.address);
    const std::string message = fmt::format("{}: {}", what, farewell.reason);
    // The seat may still be had back, so its ticket stays in the file.
    if (farewell.ending == net::Ending::Dropped) ticket_.clear();
    close();
    // With a window, the player can go on alone. A run with none, or with a last tick, was for this match.
    const bool ends_run =
        std::exchange(is_from_flags_, false) && (!was_in || config_.headless || config_.ticks);
    if (ends_run && (!was_in || farewell.ending != net::Ending::Closed || config_.ticks))
        throw Error(message);
    log_warning(message);
    if (was_in)
        events_.emplace_back(MatchLeft{farewell.reason});
    else
        events_.emplace_back(MatchFailed{farewell.reason});
    if (ends_run) events_.emplace_back(Quit{});
}

void Session::close() {
    match_.reset();
    if (client_) client_->send(net::Leave{});
    client_.reset();
    serving_.reset();
    if (server_) server_->close("the host has left");
    if (!is_host_) replace_ticket(world_, joining_.address, ticket_, "");
    server_.reset();
    ticket_.clear();
    code_.clear();
    player_ = missing_players_ = 0;
    was_welcomed_ = false;
    lost_at_.reset();
}

} // namespace keel::online
