#include <keel/ecs.hpp>
#include <keel/input/input.hpp>
#include <keel/platform/window.hpp>

#include <SDL.h>
#include <gmock/gmock.h>

namespace screens {
namespace {

using keel::Vec2;
using testing::ElementsAre;

/// A headless window never polls, so this is a real one.
class TouchScreen : public testing::Test {
public:
    TouchScreen() {
        // Only there do tests run with no display.
        if (std::string_view(SDL_GetPlatform()) == "Linux")
            SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        window.emplace(keel::WindowOptions{.size = {400, 200}});
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
        input.add_filter([this](const keel::DeviceEvent& event, const keel::InputState&) {
            if (const auto* touch = std::get_if<keel::TouchEvent>(&event)) {
                fingers.push_back(touch->finger);
                positions.push_back(touch->position);
            }
            return false;
        });
    }

    void send(Uint32 type, SDL_TouchID screen, SDL_FingerID finger, Vec2 share = {}) {
        SDL_Event event{};
        event.tfinger.type = type;
        event.tfinger.touchId = screen;
        event.tfinger.fingerId = finger;
        event.tfinger.x = share.x;
        event.tfinger.y = share.y;
        SDL_PushEvent(&event);
        window->poll(input);
    }

    keel::World world;
    keel::Input& input = keel::setup_input(world);
    std::optional<keel::Window> window;
    std::vector<int> fingers;
    std::vector<Vec2> positions;
};

TEST_F(TouchScreen, TouchesAreNumberedAsTheyLandWhateverTheSystemCallsThem) {
    constexpr SDL_FingerID LARGE = SDL_FingerID{1} << 40;
    send(SDL_FINGERMOTION, 1, 5);
    send(SDL_FINGERDOWN, 1, LARGE);
    send(SDL_FINGERDOWN, 2, LARGE);
    send(SDL_FINGERUP, 1, LARGE);
    send(SDL_FINGERDOWN, 1, LARGE);
    send(SDL_FINGERMOTION, 2, LARGE);
    EXPECT_THAT(fingers, ElementsAre(0, 1, 0, 2, 1));
}

TEST_F(TouchScreen, PositionsAreOnTheCanvas) {
    send(SDL_FINGERDOWN, 1, 1, {0.5F, 0.25F});
    window->set_virtual_resolution({.size = {50, 50}});
    send(SDL_FINGERMOTION, 1, 1, {0.5F, 0.25F});
    EXPECT_THAT(positions, ElementsAre(Vec2(window->size()) * Vec2(0.5F, 0.25F), Vec2(25, 12.5F)));
}

TEST_F(TouchScreen, SdlMakesNoSecondMouse) {
    EXPECT_FALSE(SDL_GetHintBoolean(SDL_HINT_TOUCH_MOUSE_EVENTS, SDL_TRUE));
    EXPECT_FALSE(SDL_GetHintBoolean(SDL_HINT_MOUSE_TOUCH_EVENTS, SDL_TRUE));
}

} // namespace
} // namespace screens
