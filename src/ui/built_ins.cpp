#include "built_ins.hpp"

namespace keel::ui {
namespace {

/// Text is not cut shorter than this.
constexpr float SHORTEST_EMS = 5;

float icon_size(const UiTheme& theme) {
    return theme.text_size * 1.6F;
}

float width_of_icon(const UiTheme& theme, const Icon& icon) {
    return icon.texture ? icon_size(theme) + inset_of(theme) * 0.7F : 0;
}

WidgetText style_of_value(const UiTheme& theme, const Line& line) {
    const Color color = line.is_lit ? theme.text_on_accent : theme.caption;
    return {theme.caption_size, color.with_alpha(color.a * line.alpha), TextAlign::Right, 1, line.is_markup};
}

} // namespace

Vec2 measure_control(const WidgetContext& context, std::string_view text, float beside_text,
                     float value_width) {
    const UiTheme& theme = context.theme();
    const Vec2 size = context.measure(text);
    const float rest = beside_text + 2 * inset_of(theme);
    const float shortest = SHORTEST_EMS * theme.text_size;
    context.allow_shrinking_to(
        {std::min(size.x, shortest) + std::min(value_width, shortest) + rest, ENDLESS});
    return {size.x + value_width + rest, std::max(theme.control_height, size.y + theme.gap)};
}

void draw_background(const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    if (theme.control_skin.texture) return context.draw_skin(context.area(), theme.control_skin);
    context.draw_box(context.area(), theme.corner_radius, theme.control);
}

void draw_highlight(const WidgetContext& context, const Rect& rect) {
    const UiTheme& theme = context.theme();
    if (theme.lit_skin.texture) return context.draw_skin(rect, theme.lit_skin);
    context.draw_box(rect, theme.corner_radius,
                     mix(theme.accent, theme.control, context.is_held() ? 0.3F : 0));
}

float width_beside_text(const WidgetContext& context, const Line& line) {
    const UiTheme& theme = context.theme();
    const float value =
        line.value.empty() ? 0 : inset_of(theme) + context.measure(line.value, style_of_value(theme, line)).x;
    return width_of_icon(theme, line.icon) + value;
}

void draw_line(const WidgetContext& context, Rect room, const Line& line) {
    const UiTheme& theme = context.theme();
    if (line.icon.texture) {
        const Rect part = cut_start(room, width_of_icon(theme, line.icon));
        const float size = icon_size(theme);
        context.draw_icon({{part.position.x, part.center().y - size / 2}, Vec2{size}}, line.icon,
                          {1, 1, 1, line.alpha});
    }
    if (!line.value.empty()) {
        const WidgetText style = style_of_value(theme, line);
        const float wanted = context.measure(line.value, style).x;
        // Where both are long, they share the room.
        const float for_text = wanted > room.size.x / 2 && !line.text.empty()
                                   ? std::min(context.measure(line.text).x + inset_of(theme), room.size.x / 2)
                                   : 0;
        context.draw_text(cut_end(room, std::min(wanted, room.size.x - for_text)), line.value, style);
        cut_end(room, inset_of(theme) / 2);
    }
    const Color color = line.is_lit ? theme.text_on_accent : theme.text;
    context.draw_text(room, line.text,
                      {.color = color.with_alpha(color.a * line.alpha),
                       .align = TextAlign::Left,
                       .is_markup = line.is_markup});
}

} // namespace keel::ui
