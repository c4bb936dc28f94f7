#include "support/errors.hpp"
#include "support/files.hpp"
#include "tools/desk.hpp"

namespace recorded {

struct Runner {
    float distance = 0;
    int echoes = 0;
};
KEEL_REFLECT(Runner, distance, echoes)

struct Echo {};

namespace {

using keel::Action;
using keel::Key;
using keel::Phase;
using support::log_of;
using support::mentions;

/// Each tick reads held keys, and an event from the tick before: a pause must lose neither.
keel::Entity set_up(keel::App& app) {
    keel::setup_renderer_2d(app);
    app.system(Phase::PostUpdate, [](keel::EventWriter<Echo> echoes) { echoes.emit({}); });
    app.system(Phase::Update, [](keel::Query<Runner> runners, const keel::InputState& input,
                                 keel::EventReader<Echo> echoes) {
        for (auto [runner] : runners) {
            runner.distance += input.key_axis(Key::A, Key::D) + input.mouse_position().x;
            runner.echoes += static_cast<int>(echoes.size());
        }
    });
    return app.world().spawn(Runner{});
}

class Recording : public testing::Test {
protected:
    /// Returns the last hash.
    std::uint64_t record(const std::function<void(support::Desk&)>& play) const {
        support::Desk desk({}, {.width = 1100, .height = 600, .record = file});
        const keel::Entity runner = set_up(desk.app);
        desk.frames(3);
        desk.tools.select(runner);
        play(desk);
        desk.frames(3);
        return desk.world.state_hash();
    }

    /// In the same game without the tools. Returns the last hash, or nothing if one differed.
    std::optional<std::uint64_t> replay() const {
        keel::App app({.headless = true, .replay = file});
        set_up(app);
        return app.run() == 0 ? std::optional(app.world().state_hash()) : std::nullopt;
    }

    support::ScratchFolder folder;
    std::filesystem::path file = folder / "run.replay";
};

TEST_F(Recording, ReplaysThroughPausesStepsAndSlowMotion) {
    const auto play = [](support::Desk& desk) {
        desk.app.input().inject(keel::KeyEvent{Key::D, Action::Press});
        for (const Key panel : {Key::F1, Key::F2, Key::F3, Key::F4}) desk.tap(panel);
        desk.click("Pause");
        desk.app.input().inject(keel::KeyEvent{Key::D, Action::Release});
        desk.app.input().inject(keel::KeyEvent{Key::A, Action::Press});
        desk.move_to({500, 300});
        desk.click("Step");
        desk.click("0.5×");
        desk.click("Resume");
    };
    std::uint64_t hash = 0;
    EXPECT_EQ(log_of([&] { hash = record(play); }), "");
    EXPECT_EQ(replay(), hash);
}

TEST_F(Recording, WarnsOfAnEditWhichTheReplayThenBlames) {
    const auto play = [](support::Desk& desk) {
        desk.tap(Key::F1);
        desk.fill_in("distance", "-5");
    };
    EXPECT_THAT(log_of([&] { record(play); }), mentions("an inspector edit cannot be recorded"));
    EXPECT_THAT(log_of([&] { EXPECT_FALSE(replay()); }), mentions("leaves out an inspector edit"));
}

TEST_F(Recording, WarnsOfAJumpInTimeWhichTheReplayThenBlames) {
    const auto play = [](support::Desk& desk) {
        desk.tap(Key::F4);
        desk.click("‹");
        desk.click("Resume");
    };
    EXPECT_THAT(log_of([&] { record(play); }), mentions("a jump in time cannot be recorded"));
    EXPECT_THAT(log_of([&] { EXPECT_FALSE(replay()); }), mentions("leaves out a jump in time"));
}

TEST_F(Recording, CanBeScrubbedInBothDirectionsAndStillBeChecked) {
    const std::uint64_t hash = record([](support::Desk& desk) {
        for (const Action action : {Action::Press, Action::Release, Action::Press}) {
            desk.app.input().inject(keel::KeyEvent{Key::D, action});
            desk.frames(100);
        }
    });
    support::Desk desk({.history_seconds = 1}, {.replay = file});
    const keel::Entity runner = set_up(desk.app);
    desk.tap(Key::F4);
    const auto scrub_to = [&](float along) {
        const keel::Vec2 place = keel::mix(desk.find("‹"), desk.find("›"), along);
        desk.drag(place - keel::Vec2{1, 0}, place);
        return desk.world.get<Runner>(runner)->distance;
    };
    EXPECT_GT(scrub_to(0.9F), 150);
    EXPECT_LT(scrub_to(0.1F), 50);
    EXPECT_EQ(scrub_to(0.5F), 100);
    desk.click("Resume");
    EXPECT_THAT(log_of([&] { EXPECT_EQ(desk.app.run(), 0); }), mentions("the hashes match, up to tick 306"));
    EXPECT_EQ(desk.world.state_hash(), hash);
}

TEST_F(Recording, CanBeSteppedThroughAndStillBeChecked) {
    const std::uint64_t hash = record([](support::Desk& desk) {
        desk.tap(Key::D);
        desk.frames(50);
    });
    support::Desk desk({}, {.replay = file});
    set_up(desk.app);
    desk.tap(Key::F4);
    desk.click("Pause");
    const std::uint64_t paused_at = desk.world.tick_count();
    desk.click("Step");
    EXPECT_EQ(desk.world.tick_count(), paused_at + 1);
    EXPECT_THAT(log_of([&] { EXPECT_EQ(desk.app.run(), 0); }), mentions("the hashes match, up to tick 60"));
    EXPECT_EQ(desk.world.state_hash(), hash);
}

} // namespace
} // namespace recorded
