#include "ecs/ticks.hpp"
#include "support/errors.hpp"
#include "support/virtual_pad.hpp"

#include <keel/ecs.hpp>
#include <keel/input/input.hpp>
#include <keel/platform/gamepads.hpp>

#include <gmock/gmock.h>

namespace {

using keel::GamepadButton;
using keel::Vec2;
using support::error_of;
using support::mentions;
using support::VirtualPad;
using testing::ElementsAre;
using testing::Pair;

class Pads : public testing::Test {
public:
    Pads() {
        world.system(keel::Phase::Update, [this](const keel::InputState& state,
                                                 keel::EventReader<keel::GamepadConnectionEvent> events,
                                                 keel::EventReader<keel::GamepadButtonEvent> buttons,
                                                 keel::EventReader<keel::GamepadAxisEvent> axes) {
            simulated = state;
            for (const auto& event : events) plugs.emplace_back(event.pad, event.is_connected);
            button_events += buttons.size();
            axis_events += axes.size();
        });
    }

    const keel::GamepadState& frame(double seconds = 1.0 / 60) {
        gamepads.poll(input);
        // As the window does next.
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        }
        driver.step(world, seconds);
        return simulated.gamepad(0);
    }

    keel::World world;
    keel::FixedStepDriver driver;
    keel::Pace& pace = world.insert_resource(keel::Pace{});
    keel::Input& input = keel::setup_input(world);
    keel::Gamepads& gamepads = world.ensure_resource<keel::Gamepads>();
    keel::InputState simulated;
    std::vector<std::pair<int, bool>> plugs;
    std::size_t button_events = 0;
    std::size_t axis_events = 0;
};

TEST_F(Pads, APadPluggedLatePulledWithAStickHeldAndPluggedAgainResetsAndOthersKeepTheirSlots) {
    EXPECT_FALSE(frame().is_connected());
    std::optional<VirtualPad> first(std::in_place, "First");
    VirtualPad second("Second");
    EXPECT_EQ(frame().name(), "First");
    first->tilt(SDL_CONTROLLER_AXIS_LEFTX, 1);
    first->hold(SDL_CONTROLLER_BUTTON_A);
    second.hold(SDL_CONTROLLER_BUTTON_Y);
    EXPECT_EQ(frame().left_stick(), Vec2(1, 0));

    first.reset();
    const keel::GamepadState& gone = frame();
    EXPECT_FALSE(gone.is_connected() || gone.is_down(GamepadButton::South));
    EXPECT_TRUE(gone.is_released(GamepadButton::South));
    EXPECT_EQ(gone.left_stick(), Vec2(0, 0));

    first.emplace("First");
    EXPECT_EQ(frame().left_stick(), Vec2(0, 0));
    EXPECT_THAT(plugs, ElementsAre(Pair(0, true), Pair(1, true), Pair(0, false), Pair(0, true)));
    EXPECT_TRUE(simulated.gamepad(1).is_down(GamepadButton::North));
}

TEST_F(Pads, AReturningPadGetsItsOldSlotAndAFifthWaitsForOne) {
    std::array<std::optional<VirtualPad>, 5> pads;
    const std::array names{"A", "B", "C", "D", "E"};
    for (std::size_t i = 0; i < pads.size(); ++i) pads[i].emplace(names[i]);
    frame();
    EXPECT_EQ(plugs.size(), 4U);
    pads[1].reset();
    frame();
    EXPECT_EQ(simulated.gamepad(1).name(), "E");

    pads[0].reset();
    pads[3].reset();
    frame();
    pads[3].emplace("D");
    EXPECT_FALSE(frame().is_connected());
    EXPECT_TRUE(simulated.gamepad(3).is_connected());
}

TEST_F(Pads, EachPressReachesOneTickAtAnyFrameRate) {
    VirtualPad pad;
    frame();
    for (const double rate : {30.0, 144.0, 240.0}) {
        for (int i = 0; i < 200; ++i) {
            pad.hold(SDL_CONTROLLER_BUTTON_DPAD_LEFT, i % 2 == 0);
            frame(1 / rate);
        }
    }
    frame();
    EXPECT_EQ(button_events, 600U);
}

TEST_F(Pads, SticksHaveARoundDeadZoneAndYUp) {
    VirtualPad pad;
    frame();
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.1F);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.1F);
    EXPECT_EQ(frame().left_stick(), Vec2(0, 0));
    EXPECT_EQ(axis_events, 0U);

    pad.tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.6F);
    const Vec2 stick = frame().left_stick();
    EXPECT_NEAR(stick.y / stick.x, 6, 0.01);
    EXPECT_NEAR(glm::length(stick), (std::hypot(0.1, 0.6) - 0.2) / 0.8, 0.001);

    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, -1);
    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTY, 1);
    EXPECT_NEAR(frame().right_stick().y, -std::sqrt(0.5), 0.001);
    gamepads.set_dead_zones({.stick = 0.7F});
    EXPECT_EQ(frame().left_stick(), Vec2(0, 0));
}

TEST_F(Pads, TriggersRunFromZeroToOne) {
    VirtualPad pad;
    frame();
    // A device reports a trigger over the whole range of an axis.
    for (const auto& [raw, expected] : {std::pair{-0.9F, 0.0}, {0.1F, 0.5}, {1.0F, 1.0}}) {
        pad.tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, raw);
        EXPECT_NEAR(frame().axis(keel::GamepadAxis::RightTrigger), expected, 0.001);
    }
}

TEST_F(Pads, AfterAPauseTheSimulationLearnsHowPadsStandAndWhoCame) {
    VirtualPad pad;
    frame();
    pace.paused = true;
    VirtualPad other;
    frame();
    for (int i = 1; i <= 10; ++i) {
        pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, static_cast<float>(i) / 10);
        pad.hold(SDL_CONTROLLER_BUTTON_START, i % 2 == 0);
        other.hold(SDL_CONTROLLER_BUTTON_START, i % 2 == 1);
        frame();
    }
    pace.paused = false;
    const keel::GamepadState& state = frame();
    EXPECT_TRUE(state.is_down(GamepadButton::Start));
    EXPECT_FALSE(state.is_pressed(GamepadButton::Start) ||
                 simulated.gamepad(1).is_down(GamepadButton::Start));
    EXPECT_EQ(state.left_stick(), Vec2(1, 0));
    EXPECT_EQ(button_events, 0U);
    EXPECT_EQ(axis_events, 1U);
    EXPECT_THAT(plugs, ElementsAre(Pair(0, true), Pair(1, true)));
}

TEST_F(Pads, TheyRestWhileTheWindowLacksTheFocus) {
    VirtualPad pad;
    frame();
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 1);
    pad.hold(SDL_CONTROLLER_BUTTON_A);
    frame();
    input.inject(keel::WindowFocusEvent{false});
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, -1);
    pad.hold(SDL_CONTROLLER_BUTTON_B);
    EXPECT_EQ(frame().left_stick(), Vec2(0, 0));
    EXPECT_FALSE(frame().is_down(GamepadButton::South));

    input.inject(keel::WindowFocusEvent{true});
    pad.hold(SDL_CONTROLLER_BUTTON_B, false);
    EXPECT_EQ(frame().left_stick(), Vec2(-1, 0));
    EXPECT_EQ(button_events, 2U);

    input.inject(keel::WindowFocusEvent{false});
    input.inject(keel::WindowFocusEvent{true});
    frame();
    EXPECT_EQ(frame().left_stick(), Vec2(-1, 0));
}

TEST_F(Pads, ASimulationSystemRumblesOnePad) {
    VirtualPad idle;
    VirtualPad pad;
    world.system(keel::Phase::Update, [](const keel::InputState& state, keel::Gamepads& pads) {
        if (state.gamepad(1).is_pressed(GamepadButton::East))
            pads.rumble(1, {.low = 2, .high = 0.5F, .seconds = 60});
        if (state.gamepad(1).is_released(GamepadButton::East)) pads.rumble(1, {.seconds = 0});
        pads.rumble(3);
    });
    frame();
    for (const bool is_down : {true, false, false}) {
        pad.hold(SDL_CONTROLLER_BUTTON_B, is_down);
        frame();
    }
    EXPECT_THAT(pad.motors, ElementsAre(Pair(0xFFFF, 0x7FFF), Pair(0, 0)));
    EXPECT_TRUE(idle.motors.empty());
}

TEST_F(Pads, ARepeatedTickDoesNotRumbleAgain) {
    VirtualPad pad;
    world.system(keel::Phase::Update, [](keel::Gamepads& pads) { pads.rumble(0); });
    gamepads.poll(input);
    keel::detail::Ticks::run(world, keel::TickKind::Repeat);
    gamepads.poll(input);
    EXPECT_TRUE(pad.motors.empty());
    keel::detail::Ticks::run(world);
    gamepads.poll(input);
    EXPECT_EQ(pad.motors.size(), 1U);
}

TEST_F(Pads, HeadlessTheyAreNeitherReadNorRumbled) {
    VirtualPad pad;
    keel::Gamepads headless(true);
    headless.rumble(0);
    headless.poll(input);
    driver.step_once(world);
    EXPECT_TRUE(plugs.empty() && pad.motors.empty());
}

TEST_F(Pads, MisuseIsNamed) {
    EXPECT_THAT(error_of([&] { gamepads.rumble(4); }), mentions("from 0 to 3, not 4"));
    EXPECT_THAT(error_of([&] { gamepads.rumble(0, {.seconds = 200}); }), mentions("seconds, not 200"));
    EXPECT_THAT(error_of([&] { gamepads.set_dead_zones({.stick = 1}); }), mentions("dead zone"));
    EXPECT_THAT(error_of([&] { simulated.gamepad(-1); }), mentions("not -1"));
    EXPECT_THAT(error_of([&] { input.inject(keel::GamepadButtonEvent{.pad = 7}); }), mentions("not 7"));
    EXPECT_THAT(error_of([&] { input.inject(keel::GamepadAxisEvent{.value = 32767}); }),
                mentions("from -1 to 1"));
}

} // namespace
