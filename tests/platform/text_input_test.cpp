#include "support/errors.hpp"

#include <keel/ecs.hpp>
#include <keel/input/input.hpp>
#include <keel/platform/window.hpp>

#include <SDL.h>

namespace typing {
namespace {

using keel::Composition;
using testing::ElementsAre;

/// A headless window never polls, so this is a real one.
class InputMethod : public testing::Test {
public:
    InputMethod() {
        // Only there do tests run with no display.
        if (std::string_view(SDL_GetPlatform()) == "Linux")
            SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        window.emplace(keel::WindowOptions{});
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
        input.add_filter(
            [this](const keel::DeviceEvent& event, const keel::InputState&) {
                if (const auto* text = std::get_if<keel::TextEvent>(&event)) typed.push_back(text->text);
                return false;
            },
            {.reads_text = false});
        frame();
    }

    void frame() {
        window->poll(input);
        driver.step(world, 1.0 / 60);
    }

    Composition compose(const std::string& text, int caret) {
        SDL_Event event{};
        if (text.size() < SDL_TEXTEDITINGEVENT_TEXT_SIZE) {
            event.edit.type = SDL_TEXTEDITING;
            event.edit.start = caret;
            text.copy(event.edit.text, text.size());
        } else {
            event.editExt.type = SDL_TEXTEDITING_EXT;
            event.editExt.text = SDL_strdup(text.c_str());
            event.editExt.start = caret;
        }
        SDL_PushEvent(&event);
        frame();
        return window->composition();
    }

    static void type(std::string_view piece) {
        SDL_Event event{};
        event.text.type = SDL_TEXTINPUT;
        piece.copy(event.text.text, piece.size());
        SDL_PushEvent(&event);
    }

    keel::World world;
    keel::FixedStepDriver driver;
    keel::Input& input = keel::setup_input(world);
    std::optional<keel::Window> window;
    std::vector<std::string> typed;
    keel::Rect field{{10, 10}, {100, 20}};
};

TEST_F(InputMethod, TheWindowTakesTextWhileItHasATextArea) {
    for (const bool has_area : {false, true, true, false}) {
        window->set_text_area(has_area ? std::optional(field) : std::nullopt);
        frame();
        EXPECT_EQ(SDL_IsTextInputActive() == SDL_TRUE, has_area);
    }
}

TEST_F(InputMethod, UnfinishedTextOfAnyLengthHasItsCaretInBytes) {
    window->set_text_area(field);
    frame();
    const std::string sentence = "わたしはにほんごをべんきょうしています";
    EXPECT_EQ(compose("aにほ", 2), (Composition{"aにほ", 4}));
    EXPECT_EQ(compose(sentence, 12), (Composition{sentence, 36}));
    for (const int unknown : {-1, 99}) EXPECT_EQ(compose("にほ", unknown), (Composition{"にほ", 6}));
    EXPECT_THAT(typed, testing::IsEmpty());
    window->set_text_area(std::nullopt);
    EXPECT_EQ(window->composition(), Composition());
}

TEST_F(InputMethod, FinishedTextIsOneEventAndEndsTheComposition) {
    window->set_text_area(field);
    frame();
    compose("にほん", 3);
    type("私は日本語を勉強して");
    type("います");
    frame();
    EXPECT_THAT(typed, ElementsAre("私は日本語を勉強しています"));
    EXPECT_EQ(window->composition(), Composition());
}

TEST(HeadlessWindow, HasEnglishKeyNamesNoDisplayAndACompositionForTests) {
    keel::Window window({.headless = true});
    EXPECT_EQ(window.key_name(keel::Key::LeftBracket), "Left Bracket");
    EXPECT_EQ(window.key_name(static_cast<keel::Key>(104)), "Key 104");
    EXPECT_EQ(window.display_size(), keel::IVec2());
    window.set_composition({"に", 3});
    EXPECT_EQ(window.composition().text, "に");
    EXPECT_THAT(support::error_of([&] { window.set_composition({"に", 4}); }),
                support::mentions("caret", "4"));
}

} // namespace
} // namespace typing
