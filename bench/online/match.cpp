// Whole games in real time, over ENet and a bad link each. The relay and each game have a thread.
// KEEL_MATCH_MINUTES sets the match's length, which is one by default.
#include "../harness.hpp"
#include "bad_link.hpp"
#include "net/server.hpp"
#include "online/arena.hpp"
#include "online/simulated_network.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <future>
#include <list>

namespace {

double seconds_since(bench::Clock::time_point start) {
    return std::chrono::duration<double>(bench::Clock::now() - start).count();
}

struct FarPlayer {
    FarPlayer(std::uint16_t relay_port, std::uint64_t seed, int balls, std::optional<std::uint64_t> last_tick)
        : link(relay_port, simulated::BAD_LINK, seed),
          app({.headless = true, .threads = 1, .ticks = last_tick, .draw = false}),
          online(arena::setup(app, balls)),
          bot(seed) {
        app.world().register_component<keel::Sprite>();
        app.world().register_component<keel::Timer>();
    }

    void frame(bool is_busy) {
        if (is_busy) bot.act(app.input());
        const bench::Clock::time_point now = bench::Clock::now();
        app.frame(std::chrono::duration<double>(now - std::exchange(framed_at, now)).count());
        if (online.status() == keel::OnlineStatus::Offline) throw keel::Error("a player is out of the match");
    }

    const keel::NetworkStats& stats() const { return app.world().resource<keel::NetworkStats>(); }

    bench::BadLink link;
    keel::App app;
    keel::Online& online;
    arena::Bot bot;
    bench::Clock::time_point framed_at = bench::Clock::now();
};

class FarMatch {
public:
    FarMatch()
        : serving_([this](const std::stop_token& stop) {
              for (; !stop.stop_requested(); std::this_thread::sleep_for(keel::net::Server::PERIOD))
                  server_.step();
          }) {}

    FarPlayer& add(int balls, std::optional<std::uint64_t> last_tick = {}) {
        return players.emplace_back(server_.port(), seeds_++, balls, last_tick);
    }

    /// Returns the seconds from asking until it plays.
    double join(FarPlayer& player) {
        const bench::Clock::time_point asked = bench::Clock::now();
        player.online.join({.address = player.link.address(), .code = players.front().online.code()});
        play_until([&] { return player.online.status() == keel::OnlineStatus::Playing; });
        return seconds_since(asked);
    }

    void play_until(const std::function<bool()>& is_done) {
        for (bench::Clock::time_point due = bench::Clock::now(); !is_done();
             std::this_thread::sleep_until(due)) {
            due = std::max(due + std::chrono::microseconds(16'667), bench::Clock::now());
            std::vector<std::future<void>> frames;
            frames.reserve(players.size());
            for (FarPlayer& player : players)
                frames.push_back(std::async(std::launch::async, &FarPlayer::frame, &player, are_bots_busy));
            for (std::future<void>& frame : frames) frame.get();
        }
    }

    void play(double seconds) {
        play_until([seconds, start = bench::Clock::now()] { return seconds_since(start) >= seconds; });
    }

private:
    keel::net::Server server_{{.address = "127.0.0.1"}, {}};
    std::jthread serving_;
    std::uint64_t seeds_ = 0;

public:
    std::list<FarPlayer> players;
    bool are_bots_busy = false;
};

void measure_match() {
    const char* chosen = std::getenv("KEEL_MATCH_MINUTES");
    const double seconds = 60 * (chosen ? std::stod(chosen) : 1);
    // With time to join, and for the last presses to arrive.
    const auto last_tick = static_cast<std::uint64_t>((seconds + 12) * keel::TICKS_PER_SECOND);
    FarMatch match;
    for (int player = 0; player < 4; ++player) match.join(match.add(200, last_tick));
    match.play(1);
    std::vector<keel::NetworkStats> before;
    for (FarPlayer& player : match.players) {
        before.push_back(player.stats());
        player.link.bytes_up = player.link.bytes_down = 0;
    }
    match.are_bots_busy = true;
    match.play(seconds);
    match.are_bots_busy = false;

    double stalled = 0;
    double up = 0;
    double down = 0;
    double frames = 0;
    double repeated = 0;
    for (auto then = before.begin(); const FarPlayer& player : match.players) {
        frames = static_cast<double>(player.stats().frames - then->frames);
        repeated = static_cast<double>(player.stats().repeated_ticks - then->repeated_ticks);
        stalled = std::max(
            stalled, static_cast<double>(player.stats().stalled_frames - then->stalled_frames) / frames);
        up = std::max(up, static_cast<double>(player.link.bytes_up));
        down = std::max(down, static_cast<double>(player.link.bytes_down));
        ++then;
    }
    std::set<std::uint64_t> hashes;
    int lost = 0;
    for (FarPlayer& player : match.players) {
        match.play_until([&] { return player.stats().confirmed_tick == last_tick; });
        hashes.insert(player.app.world().state_hash());
        const auto& seen = player.app.world().resource<arena::Tally>().seen;
        lost += std::abs(player.bot.presses -
                         seen.at(static_cast<std::size_t>(player.online.local_player())).presses);
    }
    bench::report(fmt::format("4 players, 200 bodies, {:g} min: hashes", seconds / 60),
                  static_cast<double>(hashes.size()), 1);
    bench::report("  desyncs", static_cast<double>(match.players.front().stats().desyncs), 0);
    bench::report("  lost presses", lost, 0);
    bench::report("  stalled frames in 1000, at worst", 1000 * stalled, 10);
    bench::report("  frames a second", frames / seconds);
    bench::report("  repeated ticks a frame", repeated / frames);
    bench::report("  kB/s up, at worst", up / seconds / 1000, 8);
    bench::report("  kB/s down, at worst", down / seconds / 1000, 8);
}

void measure_joining() {
    constexpr int JOINS = 15;
    FarMatch match;
    FarPlayer& founder = match.add(200);
    keel::Random random;
    for (int thing = 200; thing < 10'000; ++thing) {
        const keel::Vec2 place = random.direction() * random.uniform(0, 5000);
        const keel::Transform2D pose{place, random.uniform(0, 6)};
        founder.app.world().spawn(pose, keel::Sprite{.size = {16, 16}, .layer = random.integer(0, 3)},
                                  keel::Timer{.seconds = random.uniform(1, 9)});
    }
    match.join(founder);
    std::vector<double> times;
    double bytes = 0;
    for (int join = 0; join < JOINS; ++join) {
        match.play(1);
        times.push_back(1000 * match.join(match.add(0)));
        if (match.players.back().app.world().entity_count() < 10'000)
            throw keel::Error("the world did not arrive");
        bytes = static_cast<double>(match.players.back().link.bytes_down);
        match.players.pop_back();
    }
    std::ranges::sort(times);
    bench::report("Join 10,000 entities: median ms", std::round(times[JOINS / 2]), 2000);
    bench::report(fmt::format("  the slowest of {}", JOINS), std::round(times.back()), 2000);
    bench::report("  kB to the last who joined", std::round(bytes / 1000));
}

const bench::Suite MATCH_SUITE("match", measure_match);
const bench::Suite JOIN_SUITE("join", measure_joining);

} // namespace
