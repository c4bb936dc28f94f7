#include <keel/ecs.hpp>
#include <keel/input/input.hpp>

#include <gmock/gmock.h>

namespace touches {
namespace {

using keel::MouseButton;
using keel::TouchEvent;
using keel::TouchPhase;
using keel::Vec2;
using testing::ElementsAre;
using testing::IsEmpty;
using enum keel::TouchPhase;

class Touches : public testing::Test {
public:
    Touches() {
        world.system(keel::Phase::Update,
                     [this](const keel::InputState& state, keel::EventReader<TouchEvent> events) {
                         ticked = state;
                         for (const TouchEvent& event : events) heard.push_back(event.phase);
                     });
        world.system(keel::Phase::Render, [this](const keel::InputState& state) { drawn = state; });
    }

    void touch(int finger, TouchPhase phase, Vec2 position = {}) {
        input.inject(TouchEvent{finger, phase, position});
    }
    void frame(double ticks = 1) { driver.step(world, ticks / 60); }

    keel::World world;
    keel::FixedStepDriver driver;
    keel::Pace& pace = world.insert_resource(keel::Pace{});
    keel::Input& input = keel::setup_input(world, {800, 600});
    keel::InputState ticked;
    keel::InputState drawn;
    std::vector<TouchPhase> heard;
};

TEST_F(Touches, ALastFilterRunsAfterLaterOnesAndSeesEveryTouchEnd) {
    std::vector<std::pair<int, TouchPhase>> seen;
    input.add_filter(
        [&](const keel::DeviceEvent& event, const keel::InputState&) {
            const auto* touched = std::get_if<TouchEvent>(&event);
            if (touched) seen.emplace_back(touched->finger, touched->phase);
            return touched != nullptr;
        },
        {.is_last = true});
    input.add_filter([](const keel::DeviceEvent& event, const keel::InputState&) {
        const auto* touched = std::get_if<TouchEvent>(&event);
        return touched && touched->position.x < 0;
    });
    touch(1, Began, {-1, 0});
    touch(2, Began);
    touch(2, Ended, {-1, 0});
    touch(3, Began);
    touch(3, Ended);
    touch(4, Began);
    input.inject(keel::WindowFocusEvent{false});
    frame();
    using testing::Pair;
    EXPECT_THAT(seen, ElementsAre(Pair(2, Began), Pair(2, Cancelled), Pair(3, Began), Pair(3, Ended),
                                  Pair(4, Began), Pair(4, Cancelled)));
    EXPECT_THAT(heard, IsEmpty());
}

TEST_F(Touches, AFingerIsPressedOnceHeldAndReleasedOnce) {
    touch(7, Began, {10, 20});
    frame();
    ASSERT_EQ(ticked.fingers().size(), 1U);
    EXPECT_TRUE(ticked.finger(7)->is_pressed && ticked.finger(7)->is_down && drawn.finger(7)->is_pressed);
    EXPECT_EQ(ticked.finger(8), nullptr);

    touch(7, Moved, {15, 20});
    touch(7, Moved, {16, 22});
    frame();
    EXPECT_FALSE(ticked.finger(7)->is_pressed);
    EXPECT_EQ(ticked.finger(7)->delta, Vec2(6, 2));
    EXPECT_EQ(ticked.finger(7)->start_position, Vec2(10, 20));
    EXPECT_EQ(ticked.finger(7)->world_position, Vec2(16, 578));

    touch(7, Ended, {16, 22});
    frame();
    EXPECT_TRUE(ticked.finger(7)->is_released);
    EXPECT_FALSE(ticked.finger(7)->is_down || ticked.finger(7)->is_cancelled);
    EXPECT_EQ(ticked.finger(7)->delta, Vec2(0, 0));
    frame();
    EXPECT_TRUE(ticked.fingers().empty() && drawn.fingers().empty());
}

TEST_F(Touches, TapsBetweenTwoTicksAllShowEvenWithOneId) {
    for (const float x : {1.0F, 2.0F}) {
        touch(0, Began, {x, 0});
        touch(0, Ended, {x, 0});
        frame(0.1);
        EXPECT_EQ(drawn.fingers().size(), 1U);
    }
    frame();
    ASSERT_EQ(ticked.fingers().size(), 2U);
    for (const keel::Finger& finger : ticked.fingers())
        EXPECT_TRUE(finger.is_pressed && finger.is_released && !finger.is_down);
    EXPECT_EQ(ticked.finger(0)->position.x, 2);
    EXPECT_TRUE(ticked.is_mouse_pressed(MouseButton::Left) && ticked.is_mouse_released(MouseButton::Left));
}

TEST_F(Touches, TheFirstFingerIsTheMouseAndLandsWithNoJump) {
    touch(0, Began, {100, 200});
    touch(1, Began, {300, 300});
    frame();
    EXPECT_EQ(ticked.last_press(MouseButton::Left).position, Vec2(100, 200));
    EXPECT_EQ(ticked.mouse_delta(), Vec2(0, 0));
    EXPECT_TRUE(ticked.finger(0)->is_first && !ticked.finger(1)->is_first);

    touch(1, Moved, {0, 0});
    touch(0, Ended, {103, 200});
    frame();
    EXPECT_EQ(ticked.mouse_drag(MouseButton::Left), Vec2(3, 0));
    EXPECT_EQ(ticked.last_release(MouseButton::Left).position, Vec2(103, 200));

    touch(2, Began, {5, 5});
    touch(1, Ended);
    touch(2, Ended);
    frame();
    EXPECT_FALSE(ticked.is_mouse_pressed(MouseButton::Left)) << "another finger was still down";
    touch(3, Began, {5, 5});
    frame();
    EXPECT_TRUE(ticked.is_mouse_down(MouseButton::Left));
    EXPECT_EQ(ticked.mouse_delta(), Vec2(0, 0));
}

TEST_F(Touches, AFingerTurnsACapturedCursorWithoutMovingIt) {
    input.hold_cursor_while([] { return true; });
    touch(0, Began, {100, 200});
    touch(0, Moved, {110, 200});
    frame();
    EXPECT_EQ(ticked.mouse_position(), Vec2(0, 0));
    EXPECT_EQ(ticked.mouse_delta(), Vec2(10, 0));
    EXPECT_EQ(ticked.finger(0)->position, Vec2(110, 200));
}

TEST_F(Touches, TheWorldMovesUnderAFingerAtRest) {
    touch(0, Began, {10, 20});
    frame();
    input.inject(keel::ViewEvent{.origin = {1000, 0}});
    frame();
    EXPECT_EQ(ticked.finger(0)->world_position, Vec2(1010, -20));
}

TEST_F(Touches, LosingFocusCancelsThemForGood) {
    touch(0, Began);
    touch(1, Began);
    frame();
    input.inject(keel::WindowFocusEvent{false});
    touch(0, Moved, {9, 9});
    touch(1, Ended);
    frame();
    EXPECT_THAT(heard, ElementsAre(Began, Began, Cancelled, Cancelled));
    EXPECT_TRUE(ticked.finger(0)->is_cancelled && ticked.finger(1)->is_released);
    EXPECT_FALSE(ticked.is_mouse_down(MouseButton::Left));
    EXPECT_EQ(ticked.mouse_position(), Vec2(0, 0));
}

TEST_F(Touches, AFingerThatLandsTwiceIsCancelledInBetween) {
    touch(0, Began);
    touch(0, Began, {4, 4});
    frame();
    EXPECT_THAT(heard, ElementsAre(Began, Cancelled, Began));
    EXPECT_TRUE(ticked.finger(0)->is_first && ticked.is_mouse_down(MouseButton::Left));
}

TEST_F(Touches, AfterAPauseTheSimulationLearnsOnlyHowThingsStand) {
    touch(0, Began);
    frame();
    heard.clear();
    pace.paused = true;
    touch(0, Ended);
    for (int finger = 0; finger < 100; ++finger) {
        touch(finger, Began);
        touch(finger, Moved, {1, 1});
        touch(finger, Ended);
        frame();
        EXPECT_TRUE(drawn.finger(finger)->is_pressed);
    }
    touch(100, Began);
    for (int x = 1; x <= 100; ++x) touch(100, Moved, {x, 0});
    pace.paused = false;
    keel::TickInput drained{std::vector<keel::PlayerInput>(1)};
    input.take(drained.players.at(0));
    input.give(drained);
    frame();
    EXPECT_THAT(heard, ElementsAre(Ended, Moved));
    EXPECT_EQ(drained.players[0].device_events.size(), 5U)
        << "those two, the landing, and the mouse's place and button";
    ASSERT_EQ(ticked.fingers().size(), 2U);
    EXPECT_TRUE(ticked.finger(0)->is_released);
    EXPECT_TRUE(ticked.finger(100)->is_down && !ticked.finger(100)->is_pressed);
    EXPECT_EQ(ticked.finger(100)->position, Vec2(100, 0));
    EXPECT_EQ(ticked.finger(100)->delta, Vec2(0, 0));
}

TEST_F(Touches, AFilterThatTakesALandingHasTheWholeTouchAndNoMouseIsMade) {
    std::vector<TouchPhase> filtered;
    input.add_filter([&](const keel::DeviceEvent& event, const keel::InputState&) {
        filtered.push_back(std::get<TouchEvent>(event).phase);
        return filtered.back() == Began;
    });
    for (const TouchPhase phase : {Began, Moved, Ended}) touch(0, phase, {5, 5});
    frame();
    EXPECT_THAT(filtered, ElementsAre(Began, Moved, Ended));
    EXPECT_THAT(heard, IsEmpty());
}

TEST_F(Touches, AFilterThatTakesOnlyTheEndLeavesNoFingerDown) {
    touch(0, Began);
    input.add_filter([](const keel::DeviceEvent& event, const keel::InputState&) {
        return std::holds_alternative<TouchEvent>(event);
    });
    touch(0, Ended);
    frame();
    EXPECT_THAT(heard, ElementsAre(Began, Cancelled));
    EXPECT_FALSE(ticked.is_mouse_down(MouseButton::Left));
}

} // namespace
} // namespace touches
