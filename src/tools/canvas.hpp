#pragma once

#include <keel/platform/window.hpp>

namespace keel::tools {

/// Where the game's screen lies in the window. With a virtual resolution the two differ, and panels span the
/// window, in its logical pixels.
class Canvas {
public:
    explicit Canvas(const Window& window) {
        if (window.virtual_resolution().size == IVec2{} || !window.is_visible()) return;
        const Vec2 density = Vec2(window.pixel_size()) / Vec2(window.size());
        const Rect area = window.canvas_area();
        corner_ = area.position / density;
        scale_ = area.size / density / Vec2(window.canvas_size());
    }

    Vec2 to_window(Vec2 screen) const { return corner_ + screen * scale_; }
    Rect to_window(const Rect& screen) const { return {to_window(screen.position), screen.size * scale_}; }
    Vec2 to_screen(Vec2 window) const { return (window - corner_) / scale_; }

private:
    Vec2 corner_{};
    Vec2 scale_{1, 1};
};

} // namespace keel::tools
