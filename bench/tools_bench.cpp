// What `dev_tools` costs a game. Hidden, it takes a snapshot every so many ticks, so each round is long
// enough to hold several.
#include "harness.hpp"
#include "swarm/game.hpp"

namespace {

constexpr std::size_t TOOLS_FRAMES = 60;
const keel::AppConfig TOOLS_WINDOW{.width = 1280, .height = 720, .headless = true};

bench::Contender frames_of(keel::App& app, std::string name = {}) {
    return {.name = std::move(name), .run = [&app] {
                for (std::size_t frame = 0; frame < TOOLS_FRAMES; ++frame) app.frame(1.0 / 60);
            }};
}

void time_hidden_tools() {
    keel::App plain(TOOLS_WINDOW);
    keel::App tooled(TOOLS_WINDOW);
    for (keel::App* app : {&plain, &tooled}) {
        keel::setup_assets(*app, {.folder = SWARM_ASSETS});
        swarm::setup_game(*app, 10'000);
    }
    keel::dev_tools(tooled);
    bench::Contender with = frames_of(tooled);
    bench::Contender without = frames_of(plain, "Without the tools");
    with.checksum = [&] { return tooled.world().state_hash(); };
    without.checksum = [&] { return plain.world().state_hash(); };
    bench::compare({.work = "Swarm frame with the tools hidden",
                    .items = TOOLS_FRAMES,
                    .ours = with,
                    .peer = without,
                    .rounds = 5});

    // A hundredth is lost in the noise between two whole frames, so the tools are also timed alone: on the
    // same entities, with none of the game's systems.
    keel::App alone(TOOLS_WINDOW);
    keel::dev_tools(alone);
    alone.world().restore(plain.world().snapshot());
    bench::compare({.work = "The hidden tools' share of that frame",
                    .items = TOOLS_FRAMES,
                    .ours = frames_of(alone),
                    .peer = frames_of(plain, "The whole frame"),
                    .target = 0.01,
                    .rounds = 5});
}

void time_inspector(int entities) {
    keel::App app(TOOLS_WINDOW);
    for (int i = 0; i < entities; ++i) app.world().spawn(keel::Transform2D{});
    keel::dev_tools(app, {.history_seconds = 0}).set_open(keel::panels::INSPECTOR);
    bench::compare({.work = "Laying out the inspector for " + std::to_string(entities) + " entities",
                    .items = TOOLS_FRAMES,
                    .ours = frames_of(app),
                    .rounds = 5});

    bench::Clock::duration slowest{};
    const auto find_slowest = [&] {
        slowest = {};
        for (std::size_t frame = 0; frame < TOOLS_FRAMES; ++frame) {
            const bench::Clock::time_point start = bench::Clock::now();
            app.frame(1.0 / 60);
            slowest = std::max(slowest, bench::Clock::now() - start);
        }
    };
    bench::compare({.work = "Its slowest frame in a second",
                    .ours = {.run = find_slowest, .timed_part = [&] { return slowest; }},
                    .rounds = 5});
}

void run_tools_suite() {
    time_hidden_tools();
    time_inspector(1000);
    time_inspector(1'000'000);
}

const bench::Suite TOOLS_SUITE("tools", run_tools_suite);

} // namespace
