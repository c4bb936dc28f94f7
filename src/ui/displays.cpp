// The widgets that only show something.
#include "built_ins.hpp"

namespace keel::ui {
namespace {

/// The lengths of a line of wrapped text.
constexpr float LEAST_EMS = 3;
constexpr float MOST_EMS = 45;

void paint_panel(const Panel& panel, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    if (!panel.has_background) return;
    if (theme.panel_skin.texture) return context.draw_skin(context.area(), theme.panel_skin);
    context.draw_box(context.area(), theme.corner_radius * 1.6F, theme.panel);
    context.draw_box(context.area(), theme.corner_radius * 1.6F, theme.border, 1);
}

Vec2 measure_words(const WidgetContext& context, std::string_view text, const WidgetText& style,
                   float width) {
    const float em = style.size.value_or(0);
    Vec2 size = context.measure(text, style, width);
    if (width == 0 && size.x > MOST_EMS * em) size = context.measure(text, style, MOST_EMS * em);
    context.allow_shrinking_to({LEAST_EMS * em, ENDLESS});
    context.set_content_height(size.y);
    return size + Vec2{0, context.theme().gap};
}

/// Text that is taller than its room scrolls.
void draw_words(const WidgetContext& context, Rect room, std::string_view text, const WidgetText& style) {
    if (const Node& node = Stage::node_of(context); node.scrolls()) {
        context.clip(context.area());
        room.position.y = static_cast<float>(-node.scroll.y);
        room.size.y = static_cast<float>(node.content.y);
    }
    context.draw_text(room, text, style);
}

WidgetText style_of(const Heading& /*heading*/, const WidgetContext& context) {
    return {.size = context.theme().heading_size, .max_lines = 0};
}

WidgetText style_of(const Caption& caption, const WidgetContext& context) {
    return {context.theme().caption_size, context.theme().caption, caption.align, caption.max_lines,
            caption.is_markup};
}

Vec2 measure_heading(const Heading& heading, const WidgetContext& context) {
    return measure_words(context, heading.text, style_of(heading, context), context.size().x);
}

void paint_heading(const Heading& heading, const WidgetContext& context) {
    draw_words(context, context.area(), heading.text, style_of(heading, context));
}

float wrap_width_of(const Caption& caption, float room) {
    return caption.wrap_width > 0 && (room == 0 || room > caption.wrap_width) ? caption.wrap_width : room;
}

Vec2 measure_caption(const Caption& caption, const WidgetContext& context) {
    return measure_words(context, caption.text, style_of(caption, context),
                         wrap_width_of(caption, context.size().x));
}

void paint_caption(const Caption& caption, const WidgetContext& context) {
    WidgetText style = style_of(caption, context);
    if (const auto* typewriter = std::as_const(context.world()).get<Typewriter>(context.entity());
        typewriter && !typewriter->is_done)
        style.revealed = static_cast<int>(typewriter->letters);
    Rect room = context.area();
    const float spare = room.size.x - wrap_width_of(caption, room.size.x);
    if (caption.align != TextAlign::Left)
        room.position.x = caption.align == TextAlign::Center ? spare / 2 : spare;
    room.size.x -= spare;
    draw_words(context, room, caption.text, style);
}

Vec2 measure_picture(const Picture& picture, const WidgetContext& context) {
    const Vec2 texels = glm::abs(Stage::of(context).region_of(picture.icon).size);
    const auto* sizing = context.world().get<Sizing>(context.entity());
    // One length settles the other.
    if (sizing && sizing->width > 0 && texels.x > 0) return texels * sizing->width / texels.x;
    if (sizing && sizing->height > 0 && texels.y > 0) return texels * sizing->height / texels.y;
    return texels;
}

void paint_picture(const Picture& picture, const WidgetContext& context) {
    context.draw_icon(context.area(), picture.icon, picture.color);
}

Vec2 measure_bar(const ProgressBar& bar, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    context.allow_shrinking_to({theme.text_size, ENDLESS});
    if (bar.text.empty()) return {theme.slider_width, theme.text_size / 2};
    const Vec2 text = context.measure(bar.text, {.size = theme.caption_size});
    return {std::max(theme.slider_width, text.x + 2 * inset_of(theme)), text.y + theme.caption_size / 2};
}

void paint_bar(const ProgressBar& bar, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    // In this order NaN shows as empty.
    const float share = std::fmin(std::fmax(bar.value / bar.maximum, 0.0F), 1.0F);
    const Rect filled{{}, context.size() * Vec2{share, 1}};
    context.draw_box(context.area(), theme.corner_radius, theme.control);
    // Light text stays legible on a darker fill.
    context.draw_box(filled, theme.corner_radius,
                     bar.text.empty() ? theme.accent : mix(theme.accent, theme.control, 0.45F));
    context.draw_text(context.area(), bar.text, {.size = theme.caption_size});
}

} // namespace

void add_displays(Ui& ui) {
    ui.add_widget<Panel>({.paint = paint_panel});
    ui.add_widget<Heading>({measure_heading, paint_heading});
    ui.add_widget<Caption>({measure_caption, paint_caption});
    ui.add_widget<Picture>({measure_picture, paint_picture});
    ui.add_widget<ProgressBar>({measure_bar, paint_bar});
}

} // namespace keel::ui
