#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/ecs.hpp>
#include <keel/profiler/profiler.hpp>

#include <rapidjson/document.h>

#include <atomic>
#include <set>
#include <thread>

namespace {

using namespace std::chrono_literals;
using keel::Phase;
using support::mentions;
using testing::ElementsAre;
using testing::Pair;

class Profiling : public testing::Test {
public:
    void run_frames(int frames, double ticks_each = 1) {
        for (int frame = 0; frame < frames; ++frame) driver.step(world, ticks_each / 60);
    }

    keel::World world;
    keel::FixedStepDriver driver;
    keel::Profiler& profiler = keel::setup_profiler(world);
    support::ScratchFolder folder;
};

// A sleep lasts at least as long as asked, so these lower bounds hold on any machine.
TEST_F(Profiling, ASystemsTimeCountsTowardsItsPhaseAndItsFrame) {
    world.system(Phase::Render, [] {}, {.name = "draw"});
    world.system(Phase::Update,
                 [](keel::World& own) { std::this_thread::sleep_for(own.tick_count() == 2 ? 5ms : 1ms); },
                 {.name = "think"});
    run_frames(2, 2);

    const std::vector<keel::SystemProfile> systems = profiler.systems();
    ASSERT_EQ(systems.size(), 2U);
    const keel::TimeStats& think = systems[0].time;
    EXPECT_EQ(systems[0].name, "think");
    EXPECT_EQ(think.runs, 4U);
    EXPECT_GE(think.min, 1ms);
    EXPECT_GE(think.max, 5ms);
    EXPECT_GE(think.mean, 2ms);
    EXPECT_LE(think.min, think.last);
    EXPECT_LT(think.mean, think.max);
    EXPECT_EQ(systems[1].time.runs, 2U);

    EXPECT_GE(profiler.phase_time(Phase::Update).max, think.max);
    EXPECT_EQ(profiler.flush_time().runs, 4U);
    EXPECT_EQ(profiler.frames().front().ticks, 2);
    EXPECT_GE(profiler.frames().front().simulation, 6ms);
    EXPECT_GE(profiler.frame_time().max, profiler.frames().front().simulation);
}

TEST_F(Profiling, ASkippedSystemHasNoRun) {
    world.system(Phase::Update, [] {}, {.run_if = [](keel::World& own) { return own.tick_count() == 2; }});
    run_frames(3);
    EXPECT_EQ(profiler.systems().at(0).time.runs, 1U);
}

TEST_F(Profiling, SystemsThatOverlapShowOnDifferentThreads) {
    world.set_threads(2);
    std::atomic<int> arrived = 0;
    const auto meet = [&] {
        ++arrived;
        while (arrived < 2) std::this_thread::yield();
    };
    world.system(Phase::Update, meet, {.parallel = true});
    world.system(Phase::Update, meet, {.parallel = true});
    run_frames(1);
    EXPECT_NE(profiler.systems().at(0).thread, profiler.systems().at(1).thread);
}

TEST_F(Profiling, CountsStartEachFrameAtZero) {
    world.spawn();
    world.system(Phase::Update, [](keel::Profiler& own) { own.count("paths", 3); });
    run_frames(2, 2);
    EXPECT_THAT(profiler.frames().back().counts, ElementsAre(Pair("entities", 1), Pair("paths", 6)));
}

TEST_F(Profiling, ItKeepsTheLatestFramesAndStopsWhenDisabled) {
    run_frames(300);
    EXPECT_EQ(profiler.frames().size(), keel::Profiler::MAX_FRAMES);
    const auto last_end = profiler.frames().back().end;
    profiler.set_enabled(false);
    run_frames(3);
    EXPECT_EQ(profiler.frames().back().end, last_end);
}

TEST_F(Profiling, ATraceIsJsonWithASpanForEachRun) {
    const std::string name = "say \"hi\" {}\\\n";
    world.system(Phase::Update, [] { std::this_thread::sleep_for(1ms); }, {.name = name});
    profiler.set_enabled(false);
    profiler.start_trace(folder / "trace.json");
    run_frames(3);
    const std::string unfinished = support::read_file(folder / "trace.json");
    profiler.stop_trace();

    const std::string text = support::read_file(folder / "trace.json");
    EXPECT_EQ(text, unfinished + "]\n") << "a crash would have lost frames";
    rapidjson::Document trace;
    ASSERT_FALSE(trace.Parse(text.c_str()).HasParseError());
    std::multiset<std::string> names;
    for (const auto& event : trace.GetArray()) {
        names.insert(std::string(event["ph"].GetString()) + event["name"].GetString());
        if (event["name"].GetString() != name) continue;
        EXPECT_GE(event["dur"].GetDouble(), 1000);
    }
    for (const std::string& expected :
         std::vector<std::string>{"X" + name, "XUpdate", "Xflush", "Xframe", "Centities"})
        EXPECT_EQ(names.count(expected), 3U) << expected;
}

TEST_F(Profiling, ATraceThatCannotBeWrittenIsAnErrorThatNamesIt) {
    EXPECT_THAT(support::error_of([&] { profiler.start_trace(folder / "absent" / "trace.json"); }),
                mentions("trace.json", "No such file"));
}

} // namespace
