#include "harness.hpp"

#include <keel/ecs.hpp>

#include <cmath>
#include <thread>

namespace {

struct Counter {
    std::uint64_t count = 0;
};

template <int N>
struct Orbit {
    float phase = 0;
};

using Counters = keel::Query<Counter>;

void count_up(Counters counters) {
    counters.each([](Counter& counter) { ++counter.count; });
}

void compare_trivial_systems() {
    constexpr std::size_t SYSTEMS = 1000;
    keel::World scheduled;
    keel::World called;
    std::vector<std::function<void()>> functions;
    for (std::size_t i = 0; i < SYSTEMS; ++i) {
        scheduled.system(keel::Phase::Update, count_up);
        functions.emplace_back([counters = called.query<Counter>()] { count_up(counters); });
    }
    for (keel::World* world : {&scheduled, &called}) {
        world->spawn(Counter{});
        world->flush();
    }
    const auto call_all = [&] {
        for (const auto& function : functions) function();
    };
    bench::compare({.work = "One of 1000 trivial systems",
                    .items = SYSTEMS,
                    .ours = {.run = [&] { scheduled.tick(); },
                             .checksum = [&] { return scheduled.query_one<Counter>()->count; }},
                    .peer = bench::Contender{.name = "std::function",
                                             .run = call_all,
                                             .checksum = [&] { return called.query_one<Counter>()->count; }},
                    .target = 3,
                    .rounds = 1001});
}

constexpr std::size_t HEAVY_ROWS = 20'000;

[[gnu::noinline]] float churn(float phase) {
    for (int i = 0; i < 50; ++i) phase = std::sqrt(phase * phase + 1);
    return phase;
}

template <int N>
void churn_all(keel::Query<Orbit<N>> orbits) {
    orbits.each([](Orbit<N>& orbit) { orbit.phase = churn(orbit.phase); });
}

template <int N>
void churn_in_parallel(keel::Query<Orbit<N>> orbits) {
    orbits.par_each([](Orbit<N>& orbit) { orbit.phase = churn(orbit.phase); });
}

/// Both do the same serial work, so 90% of the bare threads' speed-up is a ratio of 1 / 0.9.
template <class First, class Second>
void compare_with_bare_threads(const std::string& work, First first_system, Second second_system) {
    keel::World world;
    world.set_threads(2);
    for (std::size_t i = 0; i < HEAVY_ROWS; ++i) world.spawn(Orbit<0>{}, Orbit<1>{});
    world.flush();
    world.system(keel::Phase::Update, first_system);
    world.system(keel::Phase::Update, second_system);
    const auto our_checksum = [&] {
        std::uint64_t sum = 0;
        world.query<const Orbit<0>, const Orbit<1>>().each(
            [&](const Orbit<0>& first, const Orbit<1>& second) {
                sum += std::bit_cast<std::uint32_t>(first.phase) +
                       std::uint64_t{std::bit_cast<std::uint32_t>(second.phase)};
            });
        return sum;
    };

    std::vector<float> phases(2 * HEAVY_ROWS);
    const auto churn_half = [&](std::size_t first) {
        for (float& phase : std::span(phases).subspan(first, HEAVY_ROWS)) phase = churn(phase);
    };
    const auto on_bare_threads = [&] {
        const std::jthread other(churn_half, HEAVY_ROWS);
        churn_half(0);
    };
    const auto bare_checksum = [&] {
        std::uint64_t sum = 0;
        for (const float phase : phases) sum += std::bit_cast<std::uint32_t>(phase);
        return sum;
    };
    bench::compare({.work = work,
                    .ours = {.run = [&] { world.tick(); }, .checksum = our_checksum},
                    .peer = bench::Contender{"two bare threads", on_bare_threads, {}, bare_checksum},
                    .target = 1 / 0.9,
                    .rounds = 101});
}

void run_scheduler_suite() {
    compare_trivial_systems();
    compare_with_bare_threads("Two independent heavy systems", churn_all<0>, churn_all<1>);
    // Writing both types keeps the scheduler from helping.
    const auto both = [](keel::Query<Orbit<0>> first, keel::Query<Orbit<1>> second) {
        churn_in_parallel(first);
        churn_in_parallel(second);
    };
    compare_with_bare_threads("Compute-bound par_each", both, [] {});
}

const bench::Suite SCHEDULER_SUITE("scheduler", run_scheduler_suite);

} // namespace
