// Buttons, toggles and sliders.
#include "built_ins.hpp"

#include <fmt/core.h>

namespace keel::ui {
namespace {

constexpr float KEY_STEPS = 20;

Vec2 measure_button(const Button& button, const WidgetContext& context) {
    if (button.text.empty()) return Vec2{context.theme().control_height};
    return measure_control(context, button.text, width_beside_text(context, {.icon = button.icon}),
                           width_beside_text(context, {.value = button.value}));
}

void paint_icon_button(const Button& button, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const float margin = std::min(context.size().x, context.size().y) / (context.is_held() ? 7.0F : 8.0F);
    context.draw_plate();
    context.draw_icon(inset_by(context.area(), Vec2{margin}), button.icon);
    const Rect corner{{0, context.size().y - 1.4F * theme.caption_size},
                      {context.size().x - theme.caption_size / 3, 1.4F * theme.caption_size}};
    context.draw_text(
        corner, button.value,
        {.size = theme.caption_size, .align = TextAlign::Right, .outline = theme.caption_size / 10});
}

void paint_button(const Button& button, const WidgetContext& context) {
    if (button.text.empty()) return paint_icon_button(button, context);
    const bool is_lit = context.is_lit();
    if (is_lit)
        draw_highlight(context, context.area());
    else
        context.draw_plate();
    if (button.icon.texture || !button.value.empty())
        return draw_line(context, inner_area(context), {button.icon, button.text, button.value, is_lit});
    const UiTheme& theme = context.theme();
    // Where it is narrow, its text may come close to its edges.
    context.draw_text(inset_by(context.area(), {inset_of(theme) / 4, 0}), button.text,
                      {.color = is_lit ? theme.text_on_accent : theme.text});
}

bool handle_button(Button& /*button*/, const WidgetInput& input, const WidgetContext& context) {
    if (input.is_press()) context.announce(ButtonPressed{});
    return input.is_press();
}

float knob_size(const UiTheme& theme) {
    return theme.text_size * 0.9F;
}

void draw_pill(const WidgetContext& context, Vec2 center, Vec2 size, Color color) {
    context.draw_box(Rect::centered(center, size), size.y / 2, color);
}

Vec2 switch_size(const UiTheme& theme) {
    return theme.text_size * Vec2{2.2F, 1.2F};
}

Vec2 measure_toggle(const Toggle& toggle, const WidgetContext& context) {
    return measure_control(context, toggle.text, inset_of(context.theme()) + switch_size(context.theme()).x);
}

void paint_toggle(const Toggle& toggle, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const Vec2 size = switch_size(theme);
    Rect room = inner_area(context);
    const Vec2 center = cut_end(room, size.x).center();
    const Vec2 travel{(size.x - size.y) / 2, 0};
    context.draw_plate();
    draw_pill(context, center, size, toggle.is_on ? theme.accent : theme.panel);
    draw_pill(context, toggle.is_on ? center + travel : center - travel, Vec2{knob_size(theme)},
              toggle.is_on ? theme.text_on_accent : theme.caption);
    context.draw_text(room, toggle.text, {.align = TextAlign::Left});
}

bool handle_toggle(Toggle& toggle, const WidgetInput& input, const WidgetContext& context) {
    if (!input.is_press()) return false;
    toggle.is_on = !toggle.is_on;
    context.announce(ToggleChanged{.is_on = toggle.is_on});
    return true;
}

float readout_width(const UiTheme& theme) {
    return theme.caption_size * 3 + knob_size(theme) / 2;
}

std::string readout_of(const Slider& slider) {
    if (slider.minimum == 0 && slider.maximum == 1) return fmt::format("{:.0f}%", slider.value * 100);
    const bool is_whole = slider.step > 0
                              ? std::fmod(slider.step, 1.0F) == 0 && std::fmod(slider.value, 1.0F) == 0
                              : slider.maximum - slider.minimum >= 20;
    return fmt::format("{:.{}f}", slider.value, is_whole ? 0 : 2);
}

/// The line along which the knob moves.
Rect track_of(const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const float right = context.size().x - inset_of(theme) - readout_width(theme);
    return {{right - theme.slider_width, context.size().y / 2}, {theme.slider_width, 0}};
}

Vec2 measure_slider(const Slider& slider, const WidgetContext& context) {
    const float range = slider.maximum - slider.minimum;
    if (!(range > 0 && slider.step >= 0 && std::isfinite(range + slider.step + slider.value))) {
        throw Error(fmt::format(
            "the Slider '{}' of {} needs finite numbers, a minimum below its maximum, and a "
            "step that is not negative",
            source_text(slider.id.empty() ? slider.text : slider.id), to_string(context.entity())));
    }
    const UiTheme& theme = context.theme();
    return measure_control(context, slider.text,
                           2 * inset_of(theme) + theme.slider_width + readout_width(theme));
}

void paint_slider(const Slider& slider, const WidgetContext& context) {
    const UiTheme& theme = context.theme();
    const Rect track = track_of(context);
    const float filled =
        track.size.x * clamp((slider.value - slider.minimum) / (slider.maximum - slider.minimum), 0.0F, 1.0F);
    const float thickness = knob_size(theme) / 3;
    context.draw_plate();
    draw_pill(context, track.center(), track.size + thickness, theme.panel);
    draw_pill(context, track.position + Vec2{filled / 2, 0}, Vec2{filled, 0} + thickness, theme.accent);
    draw_pill(context, track.position + Vec2{filled, 0}, Vec2{knob_size(theme)}, theme.text);
    Rect room = inner_area(context);
    context.draw_text(room, readout_of(slider), {theme.caption_size, theme.caption, TextAlign::Right});
    cut_end(room, readout_width(theme) + theme.slider_width + inset_of(theme));
    context.draw_text(room, slider.text, {.align = TextAlign::Left});
}

/// Snaps to whole steps from the minimum, so that errors never add up.
void slide_to(Slider& slider, float value, float step, const WidgetContext& context) {
    if (value < slider.maximum && step > 0)
        value = slider.minimum + std::round((value - slider.minimum) / step) * step;
    value = clamp(value, slider.minimum, slider.maximum);
    if (std::exchange(slider.value, value) != value) context.announce(SliderChanged{.value = value});
}

bool handle_slider(Slider& slider, const WidgetInput& input, const WidgetContext& context) {
    using enum WidgetAction;
    if (input.action == Left || input.action == Right) {
        const float step = slider.step > 0 ? slider.step : (slider.maximum - slider.minimum) / KEY_STEPS;
        slide_to(slider, slider.value + (input.action == Left ? -step : step), step, context);
        return true;
    }
    const Rect track = track_of(context);
    const float along = input.position.x - track.position.x;
    // A click on a slider's name must not send it to its minimum.
    if (input.action != Drag && !(input.action == Grab && along >= -context.theme().text_size)) return false;
    slide_to(slider, glm::mix(slider.minimum, slider.maximum, along / std::max(track.size.x, 1.0F)),
             slider.step, context);
    return true;
}

} // namespace

void add_buttons(Ui& ui) {
    ui.add_widget<Button>({measure_button, paint_button, handle_button});
    ui.add_widget<Slider>({measure_slider, paint_slider, handle_slider});
    ui.add_widget<Toggle>({measure_toggle, paint_toggle, handle_toggle});
}

} // namespace keel::ui
