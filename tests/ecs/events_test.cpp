#include "components.hpp"

#include <numeric>

namespace fixtures {
namespace {

using keel::EventReader;
using keel::EventWriter;

class Events : public testing::Test {
public:
    /// Emits 0, 1, 2... one a run.
    void count_in(Phase phase) {
        world.system(phase, [this](EventWriter<Ping> pings) { pings.emit({emitted++}); });
    }

    void read_into(std::vector<int>& numbers, Phase phase, const keel::SystemOptions& options = {}) {
        world.system(
            phase,
            [&numbers](EventReader<Ping> pings) {
                for (const Ping& ping : pings) numbers.push_back(ping.number);
            },
            options);
    }

    static std::vector<int> up_to(int count) {
        std::vector<int> numbers(static_cast<std::size_t>(count));
        std::iota(numbers.begin(), numbers.end(), 0);
        return numbers;
    }

    World world;
    keel::FixedStepDriver driver;
    int emitted = 0;
    std::vector<int> in_update;
    std::vector<int> in_render;
};

class EventsAtFrameRate : public Events, public testing::WithParamInterface<double> {};
INSTANTIATE_TEST_SUITE_P(Hz, EventsAtFrameRate, testing::Values(7, 30, 59.94, 144, 240));

TEST_P(EventsAtFrameRate, EachReaderGetsEachEventOnceInOrder) {
    count_in(Phase::PostUpdate);
    read_into(in_update, Phase::Update);
    read_into(in_render, Phase::Render);
    while (emitted < 200) driver.step(world, 1 / GetParam());
    EXPECT_EQ(in_update, up_to(emitted - 1));
    EXPECT_EQ(in_render, up_to(emitted));
}

TEST_F(Events, ReadEventsGivesTheTickSoFarOrTheWholeFrame) {
    std::vector<std::size_t> sizes;
    const auto note = [&](World& in) { sizes.push_back(in.read_events<Ping>().size()); };
    world.system(Phase::PreUpdate, note);
    count_in(Phase::Update);
    world.system(Phase::PostUpdate, note);
    world.system(Phase::Render, note);
    driver.step(world, 3.0 / 60);
    EXPECT_THAT(std::exchange(sizes, {}), ElementsAre(0, 1, 0, 1, 0, 1, 3));
    driver.step(world, 0);
    EXPECT_THAT(sizes, ElementsAre(0));
}

TEST_F(Events, TickClearsWhatReadEventsShowsButNotAReadersBacklog) {
    read_into(in_update, Phase::Update);
    EXPECT_THAT(world.read_events<Score>(), IsEmpty());
    world.emit(Ping{1});
    world.emit(Ping{2});
    EXPECT_EQ(world.read_events<Ping>().back().number, 2);
    world.tick();
    EXPECT_THAT(world.read_events<Ping>(), IsEmpty());
    EXPECT_THAT(in_update, ElementsAre(1, 2));
}

TEST_F(Events, ThoseFromRenderPhasesReachOnlyRenderReaders) {
    read_into(in_update, Phase::Update);
    read_into(in_render, Phase::PreRender);
    count_in(Phase::Render);
    world.system(Phase::PostRender, [this](World& in) { in.emit(Ping{emitted++}); });
    for (int i = 0; i < 3; ++i) world.tick();
    EXPECT_THAT(in_update, IsEmpty());
    EXPECT_EQ(in_render, up_to(4));
}

TEST_F(Events, ASkippedSystemDropsItsBacklog) {
    count_in(Phase::PreUpdate);
    read_into(in_update, Phase::Update, {.run_if = [this] { return emitted % 3 == 0; }});
    for (int i = 0; i < 6; ++i) world.tick();
    EXPECT_THAT(in_update, ElementsAre(2, 5));
}

TEST_F(Events, APauseDropsWhatArrivesDuringItButNothingThatATickEmitted) {
    count_in(Phase::PostUpdate);
    read_into(in_update, Phase::Update);
    driver.step(world, 1.0 / 60);
    world.resource<keel::Pace>().paused = true;
    world.emit(Ping{-1});
    driver.step(world, 1.0 / 60);
    world.resource<keel::Pace>().paused = false;
    driver.step(world, 1.0 / 60);
    EXPECT_THAT(in_update, ElementsAre(0));
}

TEST_F(Events, EmittingWhileLoopingIsSafeAndReadNextTime) {
    std::vector<std::size_t> batches;
    world.system(Phase::Update, [&](EventReader<std::string> texts, EventWriter<std::string> out) {
        batches.push_back(texts.size());
        for (const std::string& text : texts) {
            for (int i = 0; i < 20; ++i) out.emit(text);
            EXPECT_EQ(text, std::string(40, 'x'));
        }
    });
    world.emit(std::string(40, 'x'));
    for (int i = 0; i < 3; ++i) world.tick();
    EXPECT_THAT(batches, ElementsAre(1, 20, 400));
}

TEST_F(Events, MayBeMoveOnly) {
    struct Gift {
        std::vector<std::unique_ptr<int>> contents;
    };
    int sum = 0;
    const auto open = [&](EventReader<Gift> gifts) { sum += *gifts.front().contents.at(0); };
    world.system(Phase::Update, open);
    world.system(Phase::Render, open);
    Gift gift;
    gift.contents.push_back(std::make_unique<int>(21));
    world.emit(std::move(gift));
    world.tick();
    EXPECT_EQ(sum, 42);
}

TEST_F(Events, MemoryStaysBoundedWhenNobodyReads) {
    const auto token = std::make_shared<int>();
    const auto emit = [&](EventWriter<Counted> out) { out.emit({token}); };
    world.system(Phase::Update, emit);
    world.system(Phase::Render, emit);
    world.system(Phase::Update, [](EventReader<Counted>) {}, {.run_if = [] { return false; }});
    world.system(Phase::Render, [](EventReader<Counted>) {});

    for (int i = 0; i < 5000; ++i) driver.step(world, 1.0 / 60);
    EXPECT_LT(token.use_count(), 10);
    world.resource<keel::Pace>().paused = true;
    for (int i = 0; i < 5000; ++i) driver.step(world, 1.0 / 60);
    EXPECT_LT(token.use_count(), 10);
    for (int i = 0; i < 5000; ++i) world.scheduler().tick_simulation(world, keel::FIXED_DT);
    EXPECT_LT(token.use_count(), 610);
}

} // namespace
} // namespace fixtures
