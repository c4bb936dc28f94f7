#include "touch_controls.hpp"

#include "built_ins.hpp"

#include <keel/actions/rebinder.hpp>

#include <algorithm>

namespace keel::ui {
namespace {

/// Shares of a stick's radius.
constexpr float FULL_TILT = 0.6F;
constexpr float DEAD_ZONE = 0.08F;

const Vec2* tilt_of(const WidgetContext& context) {
    const auto& tilts = Stage::of(context).tilts;
    const auto found = std::ranges::find(tilts, context.entity(), &std::pair<Entity, Vec2>::first);
    return found == tilts.end() ? nullptr : &found->second;
}

float radius_of(Vec2 size) {
    return std::min(size.x, size.y) / 2;
}

void draw_disc(const WidgetContext& context, Vec2 center, float radius, bool is_held) {
    const UiTheme& theme = context.theme();
    const Rect disc = Rect::centered(center, Vec2{2 * radius});
    context.draw_box(disc, radius, is_held ? theme.accent.with_alpha(0.7F) : theme.panel.with_alpha(0.45F));
    context.draw_box(disc, radius, theme.text.with_alpha(0.45F), 2);
}

Vec2 measure_stick(const TouchStick& /*stick*/, const WidgetContext& context) {
    return Vec2{3 * context.theme().control_height};
}

void paint_stick(const TouchStick& /*stick*/, const WidgetContext& context) {
    const float radius = radius_of(context.size());
    const Vec2* tilt = tilt_of(context);
    const Vec2 center = context.area().center();
    draw_disc(context, center, radius, false);
    draw_disc(context, center + (tilt ? *tilt : Vec2{}) * Vec2{1, -1} * radius * FULL_TILT,
              radius * (1 - FULL_TILT), tilt != nullptr);
}

Vec2 measure_touch_button(const TouchButton& /*button*/, const WidgetContext& context) {
    return Vec2{1.8F * context.theme().control_height};
}

void paint_touch_button(const TouchButton& button, const WidgetContext& context) {
    const float radius = radius_of(context.size());
    draw_disc(context, context.area().center(), radius, tilt_of(context) != nullptr);
    context.draw_icon(Rect::centered(context.area().center(), Vec2{radius}), button.icon);
    context.draw_text(context.area(), button.text);
}

} // namespace

void add_touch_controls(Ui& ui) {
    ui.add_widget<TouchStick>({.measure = measure_stick, .paint = paint_stick, .mirrors = false});
    ui.add_widget<TouchButton>(
        {.measure = measure_touch_button, .paint = paint_touch_button, .mirrors = false});
}

void TouchControls::push(const Grip& grip, Vec2 tilt, bool is_down) {
    std::erase_if(stage_.tilts, [&](const auto& held) { return held.first == grip.widget; });
    if (is_down) stage_.tilts.emplace_back(grip.widget, tilt);
    auto& controls = stage_.world->resource<Rebinder>();
    const auto& [stick, button] = std::tie(grip.stick, grip.button);
    if (!stick.x_axis.empty()) controls.push_axis(stick.x_axis, tilt.x, stick.player);
    if (!stick.y_axis.empty()) controls.push_axis(stick.y_axis, tilt.y, stick.player);
    if (!button.action.empty()) controls.push(button.action, is_down ? 1 : 0, button.player);
}

bool TouchControls::grab(std::optional<int> finger, Vec2 position) {
    release(finger);
    const Entity widget = stage_.hit_at(position).entity();
    const auto* stick = stage_.world->get<TouchStick>(widget);
    const auto* button = stage_.world->get<TouchButton>(widget);
    if (!stick && !button) return false;
    // The finger that came first keeps it.
    if (std::ranges::count(grips_, widget, &Grip::widget) > 0)
        grips_.push_back({.finger = finger});
    else
        grips_.push_back({finger, widget, stick ? *stick : TouchStick{}, button ? *button : TouchButton{}});
    return move(finger, position);
}

bool TouchControls::move(std::optional<int> finger, Vec2 position) {
    const auto grip = std::ranges::find(grips_, finger, &Grip::finger);
    if (grip == grips_.end()) return false;
    if (const Hit hit = stage_.locate(grip->widget)) {
        const Rect disc = hit.on_screen();
        const Vec2 away = (position - disc.center()) * Vec2{1, -1} / std::max(radius_of(disc.size), 1.0F);
        const float strength = clamp((length(away) - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE), 0.0F, 1.0F);
        push(*grip, strength > 0 ? clamp(away / length(away) * strength, Vec2{-1}, Vec2{1}) : Vec2{}, true);
    }
    return true;
}

bool TouchControls::release(std::optional<int> finger) {
    const auto grip = std::ranges::find(grips_, finger, &Grip::finger);
    if (grip == grips_.end()) return false;
    if (grip->widget) push(*grip, {}, false);
    grips_.erase(grip);
    return true;
}

bool TouchControls::take(const DeviceEvent& event, Vec2 cursor) {
    if (const auto* touch = std::get_if<TouchEvent>(&event)) {
        if (touch->phase == TouchPhase::Began) return grab(touch->finger, touch->position);
        return touch->phase == TouchPhase::Moved ? move(touch->finger, touch->position)
                                                 : release(touch->finger);
    }
    if (const auto* click = std::get_if<MouseButtonEvent>(&event);
        click && click->button == MouseButton::Left)
        return click->action == Action::Press ? grab(std::nullopt, cursor) : release(std::nullopt);
    if (const auto* motion = std::get_if<MouseMoveEvent>(&event)) move(std::nullopt, motion->position);
    if (const auto* focus = std::get_if<WindowFocusEvent>(&event); focus && !focus->has_focus)
        while (!grips_.empty()) release(grips_.back().finger);
    return false;
}

void TouchControls::settle() {
    for (Grip& grip : grips_) {
        const Hit hit = stage_.locate(grip.widget);
        if (!grip.widget || (hit && stage_.is_in_reach(*hit.sheet))) continue;
        push(grip, {}, false);
        grip = {.finger = grip.finger};
    }
}

} // namespace keel::ui
