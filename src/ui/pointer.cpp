#include "pointer.hpp"

#include "controls.hpp"
#include "look.hpp"

#include <utility>

namespace keel::ui {
namespace {

/// The frontmost control or background under `point`.
Hit hit_at(const PointerContext& context, Vec2 point) {
    Hit hit;
    for (const Sheet& sheet : context.sheets) {
        if (sheet.menu && !context.is_in_menu) continue;
        for (const Node& node : sheet.nodes) {
            const auto* panel = std::get_if<Panel>(&node.widget);
            const bool is_solid = panel ? panel->has_background : node.is_enabled().has_value();
            if (is_solid && sheet.on_screen(node.rect).contains(point)) hit = {&sheet, &node};
        }
    }
    return hit;
}

Entity control_of(const Hit& hit) {
    return hit.node && hit.node->is_usable() ? hit.node->entity : NULL_ENTITY;
}

float x_on(const Sheet& sheet, Vec2 screen) {
    return (screen.x - sheet.origin.x) / sheet.scale;
}

} // namespace

Entity Pointer::follow(const DeviceEvent& event, const PointerContext& context) {
    if (const auto* motion = std::get_if<MouseMoveEvent>(&event)) return move(motion->position, context);
    // The release that follows is no click.
    if (const auto* touch = std::get_if<TouchEvent>(&event);
        touch && touch->is_first && touch->phase == TouchPhase::Cancelled)
        let_go();
    const auto* click = std::get_if<MouseButtonEvent>(&event);
    if (!click || click->button != MouseButton::Left) return NULL_ENTITY;
    if (click->action == Action::Press) return press(click->position, context);
    const Entity pressed = std::exchange(held_, NULL_ENTITY);
    if (pressed && pressed == control_of(hit_at(context, click->position))) activate(context.world, pressed);
    return NULL_ENTITY;
}

Entity Pointer::move(Vec2 position, const PointerContext& context) {
    if (std::exchange(position_, position) == position) return NULL_ENTITY;
    const auto [sheet, node] = locate(context.sheets, held_);
    if (node) {
        drag(context.world, *node, x_on(*sheet, position), context.theme);
        return NULL_ENTITY;
    }
    let_go();
    return control_of(hit_at(context, position));
}

Entity Pointer::press(Vec2 position, const PointerContext& context) {
    const Hit hit = hit_at(context, position);
    held_ = control_of(hit);
    if (!held_ || !hit.node || !std::holds_alternative<Slider>(hit.node->widget)) return held_;
    const float x = x_on(*hit.sheet, position);
    // A click on a slider's name must not send it to its minimum.
    if (x < track_in(hit.node->rect, context.theme).position.x - context.theme.text_size)
        let_go();
    else
        drag(context.world, *hit.node, x, context.theme);
    return hit.node->entity;
}

void Pointer::settle(Vec2 position, const PointerContext& context) {
    const Hit hit = hit_at(context, position);
    position_ = position;
    hovered_ = control_of(hit);
    is_over_widget_ = hit.node != nullptr;
    if (!locate(context.sheets, held_).node) let_go();
}

} // namespace keel::ui
