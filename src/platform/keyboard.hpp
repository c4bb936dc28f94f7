// What the system adds to a keyboard's keys: its layout, its input method and the clipboard. SDL has these on
// a desktop, in keyboard_desktop.cpp, and none in a browser, in keyboard_web.cpp.
#pragma once

#include <keel/platform/window.hpp>

namespace keel {

/// Only a window that is shown has one.
class Keyboard {
public:
    Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard(); // NOLINT(performance-trivially-destructible): on the web it has work to do.

    /// What the key types with no modifier. Zero if that is nothing, or unknown.
    static char32_t character_of(Key key);

    /// From the caret to the far corner of its field, in the window's logical pixels. None also drops what
    /// the user was composing.
    void set_text_area(const std::optional<Rect>& area, const Window& window);
    /// Once a frame, after SDL's events, for what they did not tell.
    void update(Composition& composition) const;

    static std::string clipboard();
    static void set_clipboard(const std::string& text);

private:
    std::optional<Rect> area_;
};

} // namespace keel
