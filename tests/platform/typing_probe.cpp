// Prints what a window hears of the keyboard, for layouts_test.sh and browser_test.sh. F2 opens and closes a
// text area, F4 names some keys, and Ctrl+C and Ctrl+V use the clipboard.
#include <keel/actions/actions.hpp>
#include <keel/app/app.hpp>

#include <cstdio>

namespace {

using keel::Key;

void say(const std::string& text) {
    std::printf("%s|\n", text.c_str());
    std::fflush(stdout);
}

void act_on(Key key, bool has_control, keel::Window& window) {
    say(keel::to_string(key));
    if (key == Key::F2) {
        window.set_text_area(
            window.text_area() ? std::nullopt : std::optional(keel::Rect{{20, 30}, {100, 10}}), {50, 30});
    } else if (key == Key::F4) {
        std::string names = "names";
        for (const Key named : {Key::W, Key::Semicolon, Key::Minus, Key::Digit1, Key::Keypad1})
            names += ' ' + window.key_name(named);
        say(names + ' ' + keel::display_name(keel::Combination{Key::LeftControl, Key::W}, window) +
            " z=" + keel::to_string(window.key_of_letter('z')));
    } else if (has_control && key == Key::C) {
        window.set_clipboard("copied żółw");
    } else if (has_control && key == Key::V) {
        say("pasted " + window.clipboard());
    }
}

} // namespace

int main() {
    keel::App app({.title = "Typing probe"});
    keel::Window& window = app.window();
    window.set_virtual_resolution({.size = {200, 100}});
    app.input().add_filter(
        [&](const keel::DeviceEvent& event, const keel::InputState& before) {
            if (const auto* text = std::get_if<keel::TextEvent>(&event)) say("text " + text->text);
            if (const auto* focus = std::get_if<keel::WindowFocusEvent>(&event); focus && !focus->has_focus)
                say("lost focus");
            if (const auto* key = std::get_if<keel::KeyEvent>(&event);
                key && key->action != keel::Action::Release)
                act_on(key->key, before.is_key_down(Key::LeftControl), window);
            return false;
        },
        {.reads_text = false});
    keel::Composition shown;
    app.on_frame_end([&] {
        if (std::exchange(shown, window.composition()) != window.composition() && !shown.text.empty())
            say("composing " + shown.text + ' ' + std::to_string(shown.caret));
    });
    const keel::IVec2 display = window.display_size();
    say(window.can_resize() ? "display " + std::to_string(display.x) + 'x' + std::to_string(display.y)
                            : "fixed");
    return app.run();
}
