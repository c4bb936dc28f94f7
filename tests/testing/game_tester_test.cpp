#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <keel/render2d/renderer2d.hpp>
#include <keel/testing/game_tester.hpp>

namespace {

using keel::Key;
using support::mentions;

class GameTester : public testing::Test {
public:
    keel::App app{{.width = 20, .height = 10, .headless = true}};
    keel::GameTester tester{app};
};

TEST_F(GameTester, ATapIsOnePressAndAPressIsHeld) {
    int presses = 0;
    int ticks_down = 0;
    app.system(keel::Phase::Update, [&](const keel::InputState& input) {
        presses += input.is_key_pressed(Key::Space) ? 1 : 0;
        ticks_down += input.is_key_down(Key::Space) ? 1 : 0;
    });
    tester.tap(Key::Space);
    tester.press(Key::Space);
    tester.advance(30);
    tester.release(Key::Space);
    tester.advance(5);
    EXPECT_EQ(presses, 2);
    EXPECT_EQ(ticks_down, 31);
}

TEST_F(GameTester, ClicksTextAndPadsReachTheSimulation) {
    std::optional<keel::Vec2> clicked;
    std::string typed;
    int connections = 0;
    app.system(keel::Phase::Update,
               [&](const keel::InputState& input, keel::EventReader<keel::GamepadConnectionEvent> plugs) {
                   if (input.is_mouse_pressed(keel::MouseButton::Left)) clicked = input.mouse_position();
                   typed += input.text();
                   connections += static_cast<int>(plugs.size());
               });
    tester.type("héllo");
    tester.press(keel::GamepadButton::South, 2);
    tester.move_axis(keel::GamepadAxis::LeftX, -1, 2);
    tester.click({7, 3});

    EXPECT_EQ(clicked, keel::Vec2(7, 3));
    EXPECT_EQ(typed, "héllo");
    EXPECT_EQ(connections, 1);
    const keel::GamepadState& pad = app.world().resource<keel::InputState>().gamepad(2);
    EXPECT_TRUE(pad.is_down(keel::GamepadButton::South));
    EXPECT_EQ(pad.left_stick().x, -1);
}

TEST_F(GameTester, AFingerLandsMovesAndLifts) {
    using enum keel::TouchPhase;
    std::vector<keel::TouchPhase> phases;
    keel::Vec2 last{};
    app.system(keel::Phase::Update, [&](keel::EventReader<keel::TouchEvent> touches) {
        for (const keel::TouchEvent& touch : touches) {
            phases.push_back(touch.phase);
            last = touch.position;
        }
    });
    tester.tap_screen({1, 2});
    tester.touch({3, 4});
    tester.touch({5, 6});
    tester.lift();
    tester.advance();
    EXPECT_THAT(phases, testing::ElementsAre(Began, Ended, Began, Moved, Ended));
    EXPECT_EQ(last, keel::Vec2(5, 6));
    EXPECT_THAT(support::error_of([&] { tester.lift(); }), mentions("finger 0", "not down"));
}

TEST_F(GameTester, WaitingEndsWithTheConditionOrAnError) {
    EXPECT_EQ(tester.advance_until([&] { return app.world().tick_count() == 12; }), 12);
    EXPECT_THAT(support::error_of([&] { tester.advance_until([] { return false; }, 5); }),
                mentions("after 5 frames"));
}

TEST_F(GameTester, AScreenshotFailsUntilItIsAcceptedAndAgainWhenThePictureChanges) {
    const support::ScratchFolder folder;
    keel::setup_renderer_2d(app);
    tester.advance();
    EXPECT_THAT(tester.compare_screenshot(folder / "start.png").difference,
                mentions("no such file", "start.actual.png"));

    std::filesystem::rename(folder / "start.actual.png", folder / "start.png");
    EXPECT_TRUE(tester.compare_screenshot(folder / "start.png"));

    app.world().spawn(keel::Transform2D{.position = {5, 5}}, keel::Sprite{.size = {2, 2}});
    tester.advance();
    EXPECT_THAT(tester.compare_screenshot(folder / "start.png").difference,
                mentions("4 of 200 pixels differ", "(4, 4)"));
    EXPECT_TRUE(tester.compare_screenshot(folder / "start.png", {.differing = 0.02}));
}

TEST(ComparePictures, ChannelsHaveAToleranceAndSizesNone) {
    const keel::Image black = support::filled(2, 2, support::BLACK);
    EXPECT_TRUE(compare_pictures(support::filled(2, 2, {0, 2, 0, 255}), black));
    EXPECT_FALSE(compare_pictures(support::filled(2, 2, {0, 3, 0, 255}), black));
    EXPECT_THAT(compare_pictures(support::filled(4, 1, support::BLACK), black).difference,
                mentions("4x1", "2x2"));
}

} // namespace
