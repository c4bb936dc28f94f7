// A small ecosystem whose systems spawn, despawn, emit and draw random numbers, with enough work in them for
// the scheduler to use its threads.
#include "components.hpp"

#include <cmath>

namespace fixtures {
namespace {

struct Death {
    Position at;
};

float churn(float value) {
    for (int i = 0; i < 20; ++i) value = std::sqrt(value * value + 1) - 0.999F;
    return value;
}

void drift(Query<Position, const Velocity, keel::Without<Frozen>> movers, float dt) {
    movers.par_each(
        [dt](Position& position, const Velocity& velocity) { position.x += churn(velocity.x) * dt; });
}

void age(Query<Entity, Health> living) {
    living.each([](Entity e, Health& health) {
        health.points -= churn(static_cast<float>(e.id() % 50)) > 10 ? 2 : 1;
    });
}

void steer(Query<const Position, Velocity> movers) {
    movers.par_each(
        [](const Position& position, Velocity& velocity) { velocity.x += churn(position.x) / 100; });
}

void reap(Query<Entity, const Health, const Position> living, keel::Commands& commands,
          keel::EventWriter<Death> deaths) {
    living.each([&](Entity e, const Health& health, const Position& position) {
        if (health.points > 0) return;
        commands.despawn(e);
        deaths.emit({position});
    });
}

void freeze(Query<Entity, const Health, keel::Optional<const Frozen>> living, keel::Commands& commands) {
    for (auto [e, health, frozen] : living) {
        if (health.points % 7 != 0) continue;
        if (frozen)
            commands.remove_component<Frozen>(e);
        else
            commands.add_component(e, Frozen{});
    }
}

void breed(keel::EventReader<Death> deaths, keel::Commands& commands, keel::Random& random) {
    for (const Death& death : deaths)
        commands.spawn(death.at, Velocity{random.uniform(0, 40)}, Health{random.integer(1, 40)});
}

void tally(keel::EventReader<Death> deaths, Query<const Health> living, Score& score) {
    score.points += static_cast<int>(deaths.size());
    for (auto [health] : living) score.points = (score.points * 3 + health.points) % 1'000'003;
}

/// The hash before each tick. `frame_seconds` paces the frames.
std::vector<std::uint64_t> history(int threads, const std::function<double(World&)>& frame_seconds) {
    constexpr std::size_t TICKS = 80;
    World world;
    world.set_threads(threads);
    world.insert_resource(Score{});
    keel::Random& random = world.insert_resource(keel::Random{1});
    for (int i = 0; i < 1500; ++i)
        world.spawn(Position{}, Velocity{random.uniform(0, 40)}, Health{random.integer(1, 40)});
    world.flush();

    std::vector<std::uint64_t> hashes;
    world.system(Phase::PreUpdate, [&](const World& in) { hashes.push_back(in.state_hash()); });
    world.system(Phase::Update, breed);
    world.system(Phase::Update, drift);
    world.system(Phase::Update, age);
    world.system(Phase::Update, steer);
    world.system(Phase::Update, freeze);
    world.system(Phase::Update, tally);
    world.system(Phase::PostUpdate, reap);
    world.system(Phase::Render, [](keel::EventWriter<Death> fake, Query<const Position> all) {
        fake.emit({std::get<0>(*all.first())});
    });

    keel::FixedStepDriver driver;
    while (hashes.size() < TICKS) driver.step(world, frame_seconds(world));
    hashes.resize(TICKS);
    EXPECT_GT(world.query<Position>().entities().front().generation(), 1U);
    return hashes;
}

class Determinism : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Threads, Determinism, testing::Values(1, 2, 3, 8));

TEST_P(Determinism, EveryTickHashesAlikeUnderRandomPacingAndPauses) {
    const std::vector<std::uint64_t> steady = history(1, [](World&) { return 1.0 / 60; });
    keel::Random pacing{static_cast<std::uint64_t>(GetParam())};
    const std::vector<std::uint64_t> uneven = history(GetParam(), [&](World& world) {
        world.insert_resource(
            keel::Pace{.paused = pacing.chance(0.2F), .time_scale = pacing.uniform(0.5F, 2)});
        return pacing.uniform(0, 0.04F);
    });
    EXPECT_EQ(uneven, steady);
    EXPECT_NE(steady[78], steady[79]);
}

} // namespace
} // namespace fixtures
