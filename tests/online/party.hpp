// Several copies of the arena, which play on a simulated network.
#pragma once

#include "arena.hpp"
#include "net/client.hpp"
#include "simulated_network.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace online_test {

using keel::OnlineStatus;
using support::mentions;

struct PeerOptions {
    keel::AppConfig config{};
    int balls = 10;
    keel::OnlineOptions online{.players = 4};
    simulated::Route route{};
    /// Before the arena's own set-up, whose calls then change nothing that this has set up.
    std::function<void(keel::App&)> prepare = [](keel::App&) {};
};

class Peer {
public:
    Peer(simulated::Network& network, const PeerOptions& options)
        : route(std::make_shared<simulated::Route>(options.route)), app(offscreen(options.config)) {
        app.world().set_threads(1);
        options.prepare(app);
        arena::setup(app, options.balls, options.online);
        app.insert_resource(
            keel::net::Dialer{[&network, way = route](const std::string&) { return network.dial(way); }});
        app.system(keel::Phase::Render, [this](const keel::World& world) { note_events(world); });
    }

    keel::Online& online() { return app.world().resource<keel::Online>(); }
    arena::Tally& tally() { return app.world().resource<arena::Tally>(); }
    const keel::NetworkStats& stats() { return app.world().resource<keel::NetworkStats>(); }
    bool is_playing() { return online().status() == OnlineStatus::Playing; }
    bool is_offline() { return online().status() == OnlineStatus::Offline; }
    void press(keel::Key key) { app.input().inject(keel::KeyEvent{key}); }
    void release(keel::Key key) { app.input().inject(keel::KeyEvent{key, keel::Action::Release}); }

    std::shared_ptr<simulated::Route> route;
    keel::App app;
    std::optional<arena::Bot> bot;
    /// It runs no frames, as if its process had been stopped.
    bool is_stopped = false;
    double framed_at = 0;
    /// This machine's events, one a line.
    std::string events;

private:
    static keel::AppConfig offscreen(keel::AppConfig config) {
        config.headless = true;
        config.draw = !config.screenshot.empty();
        return config;
    }

    void note_events(const keel::World& world) {
        for (const auto& joined : world.read_events<keel::MatchJoined>())
            events += "joined as " + std::to_string(joined.player) + '\n';
        for (const auto& failure : world.read_events<keel::MatchFailed>())
            events += "failed: " + failure.reason + '\n';
        for (const auto& loss : world.read_events<keel::ConnectionLost>())
            events += "lost: " + loss.reason + '\n';
        for (const auto& left : world.read_events<keel::MatchLeft>()) events += "left: " + left.reason + '\n';
        for (const auto& chat : world.read_events<keel::ChatMessage>())
            events += chat.name + " says " + chat.text + '\n';
        for (const auto& desync : world.read_events<keel::Desynced>())
            events += "desync of " + std::to_string(desync.player) + '\n';
    }
};

class Party : public testing::Test {
public:
    Peer& add(const PeerOptions& options = {}) {
        Peer& peer = peers.emplace_back(network, options);
        peer.framed_at = network.now;
        return peer;
    }

    /// Returns once it has its code.
    Peer& start(const PeerOptions& options = {}, int wait_for = 1) {
        Peer& founder = add(options);
        founder.online().join({.address = "relay", .wait_for = wait_for});
        play_until([&] { return !founder.online().code().empty(); });
        code = founder.online().code();
        return founder;
    }

    /// Returns once it plays, or has failed.
    Peer& join(const PeerOptions& options = {}, keel::JoinOptions joining = {}) {
        Peer& guest = add(options);
        joining.address = "relay";
        if (joining.code.empty()) joining.code = code;
        guest.online().join(joining);
        play_until([&] { return guest.is_playing() || guest.is_offline(); });
        return guest;
    }

    /// With no goodbye.
    void kill(Peer& peer) { peer.route->is_cut = peer.is_stopped = true; }
    void remove(Peer& peer) {
        peers.remove_if([&](const Peer& other) { return &other == &peer; });
    }

    void frame() {
        network.advance(1.0 / 60);
        for (Peer& peer : peers) {
            if (peer.is_stopped) continue;
            if (peer.bot) peer.bot->act(peer.app.input());
            peer.app.frame(network.now - std::exchange(peer.framed_at, network.now));
        }
        each_frame();
    }

    void play(double seconds) {
        for (const double end = network.now + seconds; network.now < end;) frame();
    }

    /// Returns how long it took.
    double play_until(const std::function<bool()>& is_done) {
        const double began = network.now;
        while (!is_done()) {
            if (network.now - began > 40) throw std::runtime_error("waited in vain");
            frame();
        }
        return network.now - began;
    }

    /// Plays up to `last`, which is these peers' `AppConfig::ticks`.
    void expect_one_hash_at(std::uint64_t last) {
        std::set<std::uint64_t> hashes;
        for (Peer& peer : peers) {
            if (peer.is_stopped || peer.is_offline()) continue;
            play_until([&] { return peer.stats().confirmed_tick == last; });
            hashes.insert(peer.app.world().state_hash());
        }
        EXPECT_EQ(hashes.size(), 1U);
    }

    void expect_no_desync() {
        for (Peer& peer : peers) EXPECT_EQ(peer.stats().desyncs, 0U);
    }

    support::ScratchFolder folder;
    simulated::Network network;
    std::list<Peer> peers;
    std::string code;
    std::function<void()> each_frame = [] {};
};

} // namespace online_test
