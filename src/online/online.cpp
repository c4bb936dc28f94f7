#include "net/words.hpp"
#include "roster.hpp"
#include "session.hpp"

#include <fmt/core.h>

namespace keel {
namespace {

constexpr Place CONFIRMED_QUITS{"confirmed quits", Phase::PreRender, places::ONLINE_EVENTS.rank + 1};

void check_option(std::string_view name, int value, int least, int most) {
    if (value < least || value > most)
        throw Error(fmt::format("OnlineOptions::{} is from {} to {}, not {}", name, least, most, value));
}

} // namespace

online::Session& Online::session(std::string_view call) const {
    world_->check_outside_simulation(call);
    return session_;
}

void Online::host(const HostOptions& options) {
    session("Online::host").request(options);
}

void Online::join(const JoinOptions& options) {
    session("Online::join").request(options);
}

void Online::leave() {
    session("Online::leave").request(online::Session::Leaving{});
}

OnlineStatus Online::status() const {
    return session("Online::status").status();
}

int Online::local_player() const {
    return session("Online::local_player").local_player();
}

const std::string& Online::code() const {
    return session("Online::code").code();
}

std::uint16_t Online::hosted_port() const {
    return session("Online::hosted_port").hosted_port();
}

int Online::missing_players() const {
    return session("Online::missing_players").missing_players();
}

void Online::say(std::string_view text) {
    session("Online::say").say(net::plain_text(text, net::MAX_CHAT_BYTES));
}

Online& setup_online(App& app, const OnlineOptions& options) {
    World& world = app.world();
    if (auto* known = world.get_resource<Online>()) return *known;
    check_option("players", options.players, 1, MAX_PLAYERS);
    check_option("spectators", options.spectators, 0, net::MAX_SPECTATORS);
    check_option("max_input_delay", options.max_input_delay, 0, online::MAX_PREDICTED_TICKS);

    world.ensure_resource<actions::MatchControls>(world, options.players);
    online::add_players(world, options.players);
    world.ensure_resource<NetworkStats>();
    world.ensure_resource<AddedLag>();
    auto made = std::make_unique<online::Session>(world, app.config(), options);
    online::Session& session = *made;
    world.insert_resource<detail::MatchDriver>(std::move(made));
    world.system(places::ONLINE_EVENTS, [&session](World& rendering) { session.emit_events(rendering); });
    // App passes over the Quit of a tick that may yet be undone.
    world.system(CONFIRMED_QUITS,
                 [](ConfirmedEventReader<Quit> confirmed, const Pace& pace, EventWriter<Quit> quits) {
                     if (pace.is_online && !confirmed.empty()) quits.emit(confirmed.front());
                 });
    return world.ensure_resource<Online>(world, session);
}

} // namespace keel
