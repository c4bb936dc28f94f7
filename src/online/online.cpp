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

online::Session& session_for(World& world, std::string_view call) {
    world.check_outside_simulation(call);
    return static_cast<online::Session&>(world.resource<detail::MatchDriver>());
}

} // namespace

void Online::host(const HostOptions& options) {
    session_for(world_, "Online::host").request(options);
}

void Online::join(const JoinOptions& options) {
    session_for(world_, "Online::join").request(options);
}

void Online::leave() {
    session_for(world_, "Online::leave").request(online::Session::Leaving{});
}

OnlineStatus Online::status() const {
    return session_for(world_, "Online::status").status();
}

int Online::local_player() const {
    return session_for(world_, "Online::local_player").local_player();
}

const std::string& Online::code() const {
    return session_for(world_, "Online::code").code();
}

std::uint16_t Online::hosted_port() const {
    return session_for(world_, "Online::hosted_port").hosted_port();
}

int Online::missing_players() const {
    return session_for(world_, "Online::missing_players").missing_players();
}

void Online::say(std::string_view text) {
    session_for(world_, "Online::say").say(net::plain_text(text, net::MAX_CHAT_BYTES));
}

Online& setup_online(App& app, const OnlineOptions& options) {
    World& world = app.world();
    if (auto* known = world.get_resource<Online>()) return *known;
    check_option("players", options.players, 1, MAX_PLAYERS);
    check_option("spectators", options.spectators, 0, net::MAX_SPECTATORS);
    check_option("max_input_delay", options.max_input_delay, 0, online::MAX_PREDICTED_TICKS);

    world.ensure_resource<detail::MatchControls>(world, options.players);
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
    return world.ensure_resource<Online>(world);
}

} // namespace keel
