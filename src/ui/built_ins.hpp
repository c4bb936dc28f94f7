// The engine's own widgets. The parts of a control keep their proportion to its text.
#pragma once

#include "stage.hpp"

#include <keel/ui/ui.hpp>

namespace keel::ui {

/// Panel comes first, so it is the first of the stage's kinds.
void add_displays(Ui& ui);
void add_buttons(Ui& ui);
void add_choices(Ui& ui);
void add_text_field(Ui& ui);
void add_touch_controls(Ui& ui);

inline float inset_of(const UiTheme& theme) {
    return theme.text_size * 0.8F;
}

/// All of its height, between its insets.
inline Rect inner_area(const WidgetContext& context) {
    return inset_by(context.area(), {inset_of(context.theme()), 0});
}

/// Cuts that much off the end of `room`, and returns it.
inline Rect cut_end(Rect& room, float width) {
    width = std::min(width, room.size.x);
    room.size.x -= width;
    return {{end_of(room).x, room.position.y}, {width, room.size.y}};
}

inline Rect cut_start(Rect& room, float width) {
    width = std::min(width, room.size.x);
    const Rect part{room.position, {width, room.size.y}};
    room = {{end_of(part).x, room.position.y}, {room.size.x - width, room.size.y}};
    return part;
}

/// Of a control that has this text, and that much beside it. Short of room, the text and any value end in an
/// ellipsis.
Vec2 measure_control(const WidgetContext& context, std::string_view text, float beside_text,
                     float value_width = 0);

/// A control's plate without its rim.
void draw_background(const WidgetContext& context);

/// The background of what is lit, as a button or a row is.
void draw_highlight(const WidgetContext& context, const Rect& rect);

/// An icon, a text and a value at the end, as a button or a row has.
struct Line {
    Icon icon{};
    std::string_view text{};
    std::string_view value{};
    bool is_lit = false;
    bool is_markup = false;
    float alpha = 1;
};
float width_beside_text(const WidgetContext& context, const Line& line);
void draw_line(const WidgetContext& context, Rect room, const Line& line);

} // namespace keel::ui
