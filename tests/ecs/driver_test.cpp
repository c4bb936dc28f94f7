#include "components.hpp"

#include <cmath>

namespace fixtures {
namespace {

class Driver : public testing::Test {
public:
    int step(double seconds) { return driver.step(world, seconds); }
    float alpha() const { return world.resource<keel::RenderState>().alpha; }

    World world;
    keel::FixedStepDriver driver;
    keel::Pace& pace = world.insert_resource(keel::Pace{});
};

TEST_F(Driver, AFrameOfOneSixtiethAlwaysRunsOneTick) {
    for (int i = 0; i < 100'000; ++i) ASSERT_EQ(step(1.0 / 60), 1);
}

TEST_F(Driver, OneSecondIsSixtyTicksAtAnyFrameRate) {
    for (const int rate : {10, 30, 75, 144, 240, 1000}) {
        int ticks = 0;
        for (int frame = 0; frame < rate; ++frame) ticks += step(1.0 / rate);
        EXPECT_EQ(ticks, 60) << rate;
    }
}

TEST_F(Driver, SimulationGetsTheFixedStepAndRenderingTheRealOne) {
    std::vector<float> steps;
    world.system(Phase::Update, [&](float dt) { steps.push_back(dt); });
    world.system(Phase::Render, [&](float dt, const keel::RenderState& state) {
        steps.insert(steps.end(), {dt, state.frame_dt});
    });
    step(0.04);
    EXPECT_THAT(steps, ElementsAre(keel::FIXED_DT, keel::FIXED_DT, 0.04F, 0.04F));
    EXPECT_NEAR(alpha(), 0.4, 1e-6);
}

TEST_F(Driver, EachTickEndsWithAFlush) {
    std::vector<std::size_t> counts;
    world.system(Phase::Update, [&](World& in) {
        counts.push_back(in.entity_count());
        in.spawn();
    });
    step(3.0 / 60);
    EXPECT_THAT(counts, ElementsAre(0, 1, 2));
}

TEST_F(Driver, AtMostTenTicksRunAfterAMinutesSuspension) {
    EXPECT_EQ(step(60), 10);
    EXPECT_EQ(step(0), 0);
    EXPECT_EQ(step(1.0 / 60), 1);
}

TEST_F(Driver, TimeScaleChangesHowOftenTicksRun) {
    pace.time_scale = 0.25;
    EXPECT_EQ(step(7.0 / 60), 1);
    EXPECT_NEAR(alpha(), 0.75, 1e-6);
    pace.time_scale = 2;
    EXPECT_EQ(step(1.0 / 60), 2);
}

TEST_F(Driver, APauseStopsTicksAtOnceAndRenderingGoesOn) {
    int frames = 0;
    world.system(Phase::Update, [](keel::Pace& own) { own.paused = true; });
    world.system(Phase::Render, [&] { ++frames; });
    EXPECT_EQ(step(5.0 / 60), 1);
    EXPECT_EQ(step(1), 0);
    EXPECT_EQ(driver.step_once(world), 0);
    EXPECT_EQ(frames, 3);
    EXPECT_EQ(alpha(), 1);
    pace.paused = false;
    EXPECT_EQ(step(0), 0);
}

TEST_F(Driver, NonsenseTimesAreErrors) {
    EXPECT_THAT(error_of([&] { step(-1); }), mentions("elapsed"));
    EXPECT_THAT(error_of([&] { step(NAN); }), mentions("elapsed"));
    pace.time_scale = -1;
    EXPECT_THAT(error_of([&] { step(0); }), mentions("time_scale"));
}

} // namespace
} // namespace fixtures
