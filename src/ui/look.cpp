#include "look.hpp"

#include "core/overloaded.hpp"

#include <fmt/core.h>

namespace keel::ui {
namespace {

constexpr float DISABLED_ALPHA = 0.4F;

// The parts of a control keep their proportion to its text.

float inset(const UiTheme& theme) {
    return theme.text_size * 0.8F;
}

float knob_size(const UiTheme& theme) {
    return theme.text_size * 0.9F;
}

Vec2 switch_size(const UiTheme& theme) {
    return theme.text_size * Vec2{2.2F, 1.2F};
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

TextLabel label_of(const std::string& text, float size, Color color, const UiTheme& theme) {
    return {.text = text,
            .font = theme.font,
            .size = size,
            .color = color,
            .align = TextAlign::Center,
            .vertical_align = VerticalAlign::Middle};
}

TextLabel label_of(const Heading& heading, const UiTheme& theme) {
    return label_of(heading.text, theme.heading_size, theme.text, theme);
}

TextLabel label_of(const Caption& caption, const UiTheme& theme) {
    TextLabel label = label_of(caption.text, theme.caption_size, theme.caption, theme);
    label.wrap_width = caption.wrap_width;
    return label;
}

TextLabel label_of(const auto& control, const UiTheme& theme) {
    return label_of(control.text, theme.text_size, theme.text, theme);
}

/// Draws one node.
struct Brush {
    void box(const Rect& area, float radius, Color color, float outline = 0) const {
        const Rect shown = sheet.on_screen(area);
        color.a *= alpha;
        painter.draw(
            RoundedBox{shown.center(), shown.size, 0, radius * sheet.scale, outline * sheet.scale, color},
            {.layer = sheet.panel().layer});
    }

    void pill(Vec2 center, Vec2 size, Color color) const {
        box(Rect::centered(center, size), size.y / 2, color);
    }

    void write(TextLabel label, float x, TextAlign align = TextAlign::Center) const {
        label.color.a *= alpha;
        label.align = align;
        label.layer = sheet.panel().layer;
        text.paint(painter, label, Affine2D::of(sheet.on_screen({{x, middle.y}, {1, 1}})));
    }

    /// What sliders and toggles share.
    void plate(const auto& control) const {
        box(rect, theme.corner_radius, theme.control);
        if (is_lit) box(rect, theme.corner_radius, theme.accent, 2);
        write(label_of(control, theme), rect.position.x + inset(theme), TextAlign::Left);
    }

    void operator()(const Panel& panel) const {
        if (!panel.has_background) return;
        box(rect, theme.corner_radius * 1.6F, theme.panel);
        box(rect, theme.corner_radius * 1.6F, theme.border, 1);
    }

    void operator()(const Heading& heading) const { write(label_of(heading, theme), middle.x); }
    void operator()(const Caption& caption) const { write(label_of(caption, theme), middle.x); }

    void operator()(const Button& button) const {
        box(rect, theme.corner_radius,
            is_lit ? mix(theme.accent, theme.control, is_held ? 0.3F : 0) : theme.control);
        TextLabel label = label_of(button, theme);
        if (is_lit) label.color = theme.text_on_accent;
        if (button.value.empty()) return write(label, middle.x);
        write(label, rect.position.x + inset(theme), TextAlign::Left);
        write(
            label_of(button.value, theme.caption_size, is_lit ? theme.text_on_accent : theme.caption, theme),
            inner_right(), TextAlign::Right);
    }

    void operator()(const Slider& slider) const {
        plate(slider);
        const Rect track = track_in(rect, theme);
        const float filled =
            track.size.x *
            clamp((slider.value - slider.minimum) / (slider.maximum - slider.minimum), 0.0F, 1.0F);
        const float thickness = knob_size(theme) / 3;
        pill(track.center(), track.size + thickness, theme.panel);
        pill(track.position + Vec2{filled / 2, 0}, Vec2{filled, 0} + thickness, theme.accent);
        pill(track.position + Vec2{filled, 0}, Vec2{knob_size(theme)}, theme.text);
        write(label_of(readout_of(slider), theme.caption_size, theme.caption, theme), inner_right(),
              TextAlign::Right);
    }

    void operator()(const Toggle& toggle) const {
        plate(toggle);
        const Vec2 size = switch_size(theme);
        const Vec2 center{inner_right() - size.x / 2, middle.y};
        const Vec2 travel{(size.x - size.y) / 2, 0};
        pill(center, size, toggle.is_on ? theme.accent : theme.panel);
        pill(toggle.is_on ? center + travel : center - travel, Vec2{knob_size(theme)},
             toggle.is_on ? theme.text_on_accent : theme.caption);
    }

    float inner_right() const { return rect.position.x + rect.size.x - inset(theme); }

    const Sheet& sheet;
    const UiTheme& theme;
    Painter& painter;
    TextRenderer& text;
    Rect rect;
    bool is_lit = false;
    bool is_held = false;
    float alpha = 1;
    Vec2 middle = rect.center();
};

} // namespace

Vec2 natural_size(const Widget& widget, const UiTheme& theme, Fonts& fonts) {
    const auto text_size = [&](const auto& kind) { return fonts.measure(label_of(kind, theme)).size; };
    const auto control_size = [&](const auto& control, float beside_text) {
        const Vec2 size = text_size(control);
        return Vec2{size.x + beside_text + 2 * inset(theme),
                    std::max(theme.control_height, size.y + theme.gap)};
    };
    return std::visit(
        Overloaded{
            [](const Panel&) { return Vec2{}; },
            [&](const Heading& heading) { return text_size(heading) + Vec2{0, theme.gap}; },
            [&](const Caption& caption) { return text_size(caption) + Vec2{0, theme.gap}; },
            [&](const Button& button) {
                if (button.value.empty()) return control_size(button, 0);
                const Vec2 value = fonts.measure(label_of(button.value, theme.caption_size, {}, theme)).size;
                return control_size(button, inset(theme) + value.x);
            },
            [&](const Slider& slider) {
                return control_size(slider, 2 * inset(theme) + theme.slider_width + readout_width(theme));
            },
            [&](const Toggle& toggle) { return control_size(toggle, inset(theme) + switch_size(theme).x); },
        },
        widget);
}

Rect track_in(const Rect& rect, const UiTheme& theme) {
    const float right = rect.position.x + rect.size.x - inset(theme) - readout_width(theme);
    return {{right - theme.slider_width, rect.center().y}, {theme.slider_width, 0}};
}

void paint_sheet(const Sheet& sheet, const Highlights& highlights, const UiTheme& theme, Painter& painter,
                 TextRenderer& text) {
    if (sheet.menu && sheet.menu->dims)
        painter.draw(Quad2D{.shape = Affine2D::of(painter.bounds()), .color = theme.dim},
                     {.layer = sheet.panel().layer});
    for (const Node& node : sheet.nodes) {
        const float alpha = node.is_enabled() == false ? DISABLED_ALPHA : 1;
        std::visit(Brush{sheet, theme, painter, text, node.rect, node.entity == highlights.lit,
                         node.entity == highlights.held, alpha},
                   node.widget);
    }
}

} // namespace keel::ui
