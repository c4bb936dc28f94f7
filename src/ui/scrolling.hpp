// A change of scroll shows in the next layout. Until then the nodes stay where the player saw them.
#pragma once

#include "stage.hpp"

namespace keel::ui {

/// The widget or the nearest one around it that can scroll on that axis.
Hit scroller_of(Hit hit, int axis);

/// `distance` is in the sheet's units, towards the right or the bottom. False if it is at that end already.
bool scroll_by(Stage& stage, const Hit& scroller, int axis, double distance);

/// `start` and `end` are in its contents.
void scroll_to_show(Stage& stage, const Node& scroller, int axis, double start, double end);

/// Scrolls all that is around the widget.
void reveal(Stage& stage, const Hit& hit);

/// In the sheet's units.
struct ScrollBar {
    Rect track{};
    Rect thumb{};
};

ScrollBar scroll_bar_of(const Stage& stage, const Hit& scroller, int axis);

} // namespace keel::ui
