#include "support/errors.hpp"

#include <keel/ecs.hpp>
#include <keel/input/input.hpp>

#include <gmock/gmock.h>

namespace {

using keel::Action;
using keel::Key;
using keel::KeyEvent;
using keel::Phase;
using keel::Vec2;
using testing::ElementsAre;
using testing::IsEmpty;

struct MenuChoice {
    int item = 0;
};
KEEL_REFLECT(MenuChoice, item)

/// What the systems of one phase have seen of the keyboard.
struct Witness {
    int presses = 0;
    int releases = 0;
    std::size_t listed = 0;
    std::vector<keel::InputState> states;
};

class Inbox : public testing::Test {
public:
    Inbox() {
        watch(Phase::Update, simulation);
        watch(Phase::Render, render);
    }

    void watch(Phase phase, Witness& witness) {
        world.system(phase, [&witness](keel::EventReader<KeyEvent> keys, const keel::InputState& state,
                                       const keel::World& in) {
            for (const KeyEvent& event : keys) {
                witness.presses += event.action == Action::Press ? 1 : 0;
                witness.releases += event.action == Action::Release ? 1 : 0;
            }
            witness.listed += in.read_events<KeyEvent>().size();
            witness.states.push_back(state);
        });
    }

    void tap(Key key) {
        input.inject(KeyEvent{key, Action::Press});
        input.inject(KeyEvent{key, Action::Release});
    }

    const keel::InputState& tick() {
        driver.step(world, 1.0 / 60);
        return simulation.states.back();
    }

    keel::World world;
    keel::FixedStepDriver driver;
    keel::Pace& pace = world.insert_resource(keel::Pace{});
    keel::Input& input = keel::setup_input(world, {800, 600});
    Witness simulation;
    Witness render;
};

class InboxAtFrameRate : public Inbox, public testing::WithParamInterface<double> {};
INSTANTIATE_TEST_SUITE_P(Hz, InboxAtFrameRate, testing::Values(30, 59.94, 144, 240));

TEST_P(InboxAtFrameRate, AThousandPressesAreSeenExactlyOnce) {
    for (int frame = 0; frame < 10'000; ++frame) {
        if (frame % 5 == 0)
            input.inject(KeyEvent{Key::Space, frame % 10 == 0 ? Action::Press : Action::Release});
        driver.step(world, 1 / GetParam());
    }
    for (const Witness* witness : {&simulation, &render}) {
        EXPECT_EQ(witness->presses, 1000);
        EXPECT_EQ(witness->releases, 1000);
        EXPECT_EQ(witness->listed, 2000U);
        EXPECT_EQ(std::ranges::count_if(witness->states,
                                        [](const auto& state) { return state.is_key_pressed(Key::Space); }),
                  1000);
        EXPECT_EQ(std::ranges::count_if(witness->states,
                                        [](const auto& state) { return state.is_key_released(Key::Space); }),
                  1000);
    }
}

TEST_F(Inbox, ATapBetweenTwoTicksShowsBothEdgesAndIsNotHeld) {
    tap(Key::A);
    driver.step(world, 0.001);
    const keel::InputState& state = tick();
    EXPECT_TRUE(state.is_key_pressed(Key::A));
    EXPECT_TRUE(state.is_key_released(Key::A));
    EXPECT_FALSE(state.is_key_down(Key::A));
    EXPECT_FALSE(tick().is_key_pressed(Key::A));
}

TEST_F(Inbox, ARepeatIsNotAPress) {
    input.inject(KeyEvent{Key::D, Action::Press});
    tick();
    input.inject(KeyEvent{Key::D, Action::Repeat});
    const keel::InputState& state = tick();
    EXPECT_FALSE(state.is_key_pressed(Key::D));
    EXPECT_EQ(state.key_axis(Key::A, Key::D), 1);
    EXPECT_EQ(simulation.listed, 2U);
}

TEST_F(Inbox, LosingFocusReleasesWhatIsHeld) {
    input.inject(KeyEvent{Key::W});
    input.inject(keel::MouseButtonEvent{keel::MouseButton::Right});
    EXPECT_TRUE(tick().is_mouse_pressed(keel::MouseButton::Right));
    input.inject(keel::WindowFocusEvent{false});
    const keel::InputState& state = tick();
    EXPECT_TRUE(state.is_key_released(Key::W));
    EXPECT_TRUE(state.is_mouse_released(keel::MouseButton::Right));
    EXPECT_FALSE(state.is_key_down(Key::W) || state.is_mouse_down(keel::MouseButton::Right) ||
                 state.has_focus());
    EXPECT_EQ(simulation.releases, 1);
    EXPECT_EQ(render.releases, 1);
}

TEST_F(Inbox, MotionScrollingAndTextAddUpOverOneTick) {
    for (const char* text : {"Ł", "ó"}) {
        input.inject(keel::MouseMoveEvent{.position = {100, 50}, .delta = {3, 4}});
        input.inject(keel::MouseScrollEvent{{0, 1}});
        input.inject(keel::TextEvent{text});
        driver.step(world, 0.001);
    }
    const keel::InputState state = tick();
    EXPECT_EQ(state.mouse_delta(), Vec2(6, 8));
    EXPECT_EQ(state.scroll(), Vec2(0, 2));
    EXPECT_EQ(state.text(), "Łó");
    EXPECT_EQ(render.states[1].text(), "ó");
    EXPECT_EQ(state.mouse_world_position(), Vec2(100, 550));

    const keel::InputState& next = tick();
    EXPECT_EQ(next.mouse_position(), Vec2(100, 50));
    EXPECT_EQ(next.mouse_delta() + next.scroll(), Vec2(0, 0));
    EXPECT_EQ(next.text(), "");
}

TEST_F(Inbox, PressesDuringAPauseReachOnlyRenderSystems) {
    input.inject(KeyEvent{Key::A});
    tick();
    pace.paused = true;
    for (int i = 0; i < 100; ++i) tap(Key::Space);
    input.inject(KeyEvent{Key::A, Action::Release});
    input.inject(KeyEvent{Key::D});
    input.inject(keel::TextEvent{"x"});
    input.inject(keel::MouseMoveEvent{{5, 6}, {5, 6}});
    input.inject(keel::WindowResizeEvent{{640, 480}});
    tick();
    EXPECT_EQ(render.presses, 102);

    pace.paused = false;
    const keel::InputState& state = tick();
    EXPECT_EQ(simulation.presses, 1);
    EXPECT_EQ(simulation.releases, 1);
    EXPECT_TRUE(state.is_key_down(Key::D) && state.is_key_released(Key::A));
    EXPECT_FALSE(state.is_key_pressed(Key::D) || state.is_key_pressed(Key::Space) ||
                 state.is_key_released(Key::Space));
    EXPECT_EQ(state.text(), "");
    EXPECT_EQ(state.mouse_position() - state.mouse_delta(), Vec2(5, 6));
    EXPECT_EQ(state.window_size(), keel::IVec2(640, 480));
}

TEST_F(Inbox, APressFromJustBeforeAPauseIsNotLost) {
    tap(Key::Space);
    pace.paused = true;
    driver.step(world, 1);
    pace.paused = false;
    EXPECT_TRUE(tick().is_key_pressed(Key::Space));
}

TEST_F(Inbox, ARenderSystemReachesTheSimulationByInjectingEvenInAPause) {
    std::vector<int> chosen;
    world.system(Phase::Update, [&](keel::EventReader<MenuChoice> choices) {
        for (const MenuChoice& choice : choices) chosen.push_back(choice.item);
    });
    world.system(Phase::Render, [](const keel::InputState& state, keel::Input& inbox) {
        if (state.is_key_pressed(Key::Enter)) inbox.inject(MenuChoice{7});
    });
    pace.paused = true;
    tap(Key::Enter);
    driver.step(world, 1);
    driver.step(world, 1);
    EXPECT_THAT(chosen, IsEmpty());
    pace.paused = false;
    driver.step(world, 1);
    EXPECT_THAT(chosen, ElementsAre(7));
}

TEST_F(Inbox, LosingFocusCentresSticksAndReleasesPadButtons) {
    input.inject(keel::GamepadAxisEvent{2, keel::GamepadAxis::LeftX, -1});
    input.inject(keel::GamepadButtonEvent{2, keel::GamepadButton::South});
    tick();
    input.inject(keel::WindowFocusEvent{false});
    const keel::GamepadState& pad = tick().gamepad(2);
    EXPECT_EQ(pad.left_stick(), Vec2(0, 0));
    EXPECT_TRUE(pad.is_released(keel::GamepadButton::South));
}

TEST_F(Inbox, ClicksAndTheWheelKnowWhereTheyHappened) {
    std::vector<Vec2> places;
    for (const Phase phase : {Phase::Update, Phase::Render}) {
        world.system(phase, [&](keel::EventReader<keel::MouseButtonEvent> clicks,
                                keel::EventReader<keel::MouseScrollEvent> turns) {
            for (const auto& click : clicks) places.push_back(click.position);
            for (const auto& turn : turns) places.push_back(turn.world_position);
        });
    }
    for (const keel::DeviceEvent& event : std::initializer_list<keel::DeviceEvent>{
             keel::MouseMoveEvent{{1, 2}}, keel::MouseButtonEvent{}, keel::ViewEvent{.origin = {100, 100}},
             keel::MouseMoveEvent{{3, 4}}, keel::MouseButtonEvent{.action = Action::Release},
             keel::MouseMoveEvent{{5, 6}}, keel::MouseScrollEvent{{0, 1}}, keel::MouseMoveEvent{{7, 8}}})
        input.inject(event);
    tick();
    EXPECT_THAT(places,
                ElementsAre(Vec2(1, 2), Vec2(3, 4), Vec2(105, 94), Vec2(1, 2), Vec2(3, 4), Vec2(105, 94)));
    for (const Witness* witness : {&simulation, &render}) {
        const keel::InputState& state = witness->states.back();
        EXPECT_EQ(state.last_press(keel::MouseButton::Left).world_position, Vec2(1, 598));
        EXPECT_EQ(state.last_release(keel::MouseButton::Left).world_position, Vec2(103, 96));
        EXPECT_EQ(state.mouse_position(), Vec2(7, 8));
    }
}

TEST_F(Inbox, ARecordedClickIsWhereTheRecordedMovesPutIt) {
    const keel::TickInput recorded{
        {{.device_events = {{keel::MouseMoveEvent{{1, 2}}}, {keel::MouseButtonEvent{}}}}}};
    input.give(recorded);
    input.inject(keel::MouseMoveEvent{{50, 50}});
    EXPECT_EQ(tick().last_press(keel::MouseButton::Left).position, Vec2(1, 2));
}

TEST_F(Inbox, TextIsWantedOnlyWhileSomethingReadsIt) {
    int reader = 0;
    world.system(Phase::Update, [&](const keel::InputState& state, const keel::World& in) {
        if (reader == 1) state.text();
        if (reader == 2) in.read_events<keel::TextEvent>();
    });
    world.system(Phase::Update, [](keel::EventReader<keel::TextEvent>) {},
                 {.run_if = [&] { return reader == 3; }});
    world.system(Phase::Render, [&](const keel::InputState& state) {
        if (reader == 4) state.text();
    });
    for (const int next : {0, 1, 0, 2, 0, 3, 0, 4, 0}) {
        reader = next;
        tick();
        EXPECT_EQ(input.is_text_wanted(), reader != 0) << reader;
        driver.step(world, 0);
        EXPECT_EQ(input.is_text_wanted(), reader != 0) << reader << ", in a frame with no tick";
    }
    reader = 1;
    tick();
    pace.paused = true;
    EXPECT_FALSE(input.is_text_wanted());
}

TEST_F(Inbox, AFilterWantsTextUnlessItSaysOtherwise) {
    const auto takes_nothing = [](const keel::DeviceEvent&, const keel::InputState&) { return false; };
    input.add_filter(takes_nothing, {.reads_text = false});
    tick();
    EXPECT_FALSE(input.is_text_wanted());
    input.add_filter(takes_nothing);
    EXPECT_TRUE(input.is_text_wanted());
}

TEST(Input, AnAxisThatNoGamepadHasIsRefusedByNumber) {
    keel::World world;
    const keel::GamepadAxisEvent event{.axis = static_cast<keel::GamepadAxis>(7)};
    EXPECT_THAT(support::error_of([&] { keel::setup_input(world, {8, 8}).inject(event); }),
                support::mentions("axes", "0 to 5, not 7"));
}

} // namespace
