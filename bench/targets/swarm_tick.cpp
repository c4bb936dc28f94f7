// Built for every platform: prints the median time of a tick of Swarm on one thread, in nanoseconds.
#include <swarm/game.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

int main() {
    keel::App app({.width = 1280, .height = 720, .headless = true, .threads = 1, .draw = false});
    keel::setup_assets(app, {.folder = SWARM_ASSETS, .hot_reload = false});
    swarm::setup_game(app, 10'000);
    app.frame(keel::FIXED_DT);
    app.input().inject(keel::ChangeState{common::Screen::Game});

    // A browser's clock is coarse, so each sample is of several ticks. Its compiler needs some to warm up.
    using Clock = std::chrono::steady_clock;
    constexpr int TICKS_A_SAMPLE = 10;
    std::vector<Clock::duration> samples(30);
    for (Clock::duration& sample : samples) {
        const Clock::time_point start = Clock::now();
        for (int tick = 0; tick < TICKS_A_SAMPLE; ++tick) app.frame(keel::FIXED_DT);
        sample = (Clock::now() - start) / TICKS_A_SAMPLE;
    }
    if (app.world().resource<common::Round>().ticks_played == 0) throw keel::Error("no round was played");
    std::ranges::sort(samples);
    std::printf("%.0f\n", std::chrono::duration<double, std::nano>(samples[samples.size() / 2]).count());
}
