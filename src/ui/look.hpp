// How large each kind of widget is, and how it is drawn.
#pragma once

#include "sheet.hpp"

#include <keel/text/text_renderer.hpp>

namespace keel::ui {

struct Highlights {
    /// Focused in a menu, or under the cursor elsewhere.
    Entity lit{};
    /// Under a mouse button that is down.
    Entity held{};
};

/// Not for panels.
Vec2 natural_size(const Widget& widget, const UiTheme& theme, Fonts& fonts);

/// The line along which the knob moves, in a slider that fills `rect`.
Rect track_in(const Rect& rect, const UiTheme& theme);

void paint_sheet(const Sheet& sheet, const Highlights& highlights, const UiTheme& theme, Painter& painter,
                 TextRenderer& text);

} // namespace keel::ui
