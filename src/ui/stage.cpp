#include "stage.hpp"

#include <keel/translation/translations.hpp>

#include <algorithm>

namespace keel::ui {

Stage::Stage(World& owner)
    : world(owner),
      text(setup_text(owner)),
      fonts(setup_fonts(owner)),
      assets(setup_assets(owner)),
      window(owner.resource<Window>()) {}

Rect Stage::mirrored(const WidgetContext& context, const Rect& rect) {
    if (!context.is_mirrored()) return rect;
    return {{context.size().x - end_of(rect).x, rect.position.y}, rect.size};
}

Rect Stage::region_of(const Icon& icon) const {
    const Texture* texture = icon.texture ? assets.get(icon.texture) : nullptr;
    if (!texture) return {};
    return icon.region.size == Vec2{} ? Rect{.size = {texture->image.width, texture->image.height}}
                                      : icon.region;
}

Hit Stage::locate(Entity widget) {
    if (!widget) return {};
    for (Sheet& sheet : shown()) {
        const auto found = std::ranges::find(sheet.nodes, widget, &Node::entity);
        if (found != sheet.nodes.end() && !found->is_hidden) return {&sheet, &*found};
    }
    return {};
}

bool Stage::is_in_reach(const Sheet& sheet) {
    // A menu among the sheets may have closed since it was drawn.
    if (sheet.role > Role::Panel) return is_modal() && &sheet == scope();
    if (dialog.root || menus.menus.empty()) return !dialog.root;
    const auto* menu = world->get<Menu>(menus.menus.back().entity);
    return menu && !menu->is_exclusive;
}

Hit Stage::hit_at(Vec2 screen, HitRules rules) {
    if (window.is_cursor_captured()) return {};
    Hit hit;
    for (Sheet& sheet : shown()) {
        if ((rules.is_in_reach || sheet.role > Role::Panel) && !is_in_reach(sheet)) continue;
        const Vec2 point = sheet.from_screen(screen);
        for (Node& node : sheet.nodes) {
            const bool counts = !node.is_hidden && (node.is_solid || !rules.is_solid);
            if (counts && node.shown().contains(point)) hit = {&sheet, &node};
        }
    }
    return hit;
}

Hit Stage::control_at(Vec2 screen) {
    Hit hit = hit_at(screen);
    while (hit && !hit.node->is_control) hit = hit.parent();
    return hit && hit.node->is_usable() ? hit : Hit{};
}

std::string Stage::id_of(const Node& node) const {
    return source_text(node.kind->facts(world, node.entity).name);
}

Sheet* Stage::scope() {
    if (!is_modal()) return locate(panel_focus).sheet;
    const auto on_screen = shown();
    const auto found =
        std::ranges::find(on_screen, dialog.root ? dialog.root : menus.menus.back().entity, &Sheet::entity);
    return found == on_screen.end() ? nullptr : &*found;
}

Entity& Stage::focus() {
    if (dialog.root) return dialog.focused;
    return menus.menus.empty() ? panel_focus : menus.menus.back().focused;
}

bool Stage::offer(const Hit& hit, WidgetAction action, Vec2 screen) {
    if (!hit || !hit.node->kind->facts(world, hit.entity()).is_enabled) return false;
    const WidgetContext context(*this, *hit.sheet, *hit.node);
    const Vec2 inside = hit.sheet->from_screen(screen) - hit.node->rect.position;
    if (context.is_mirrored() && (action == WidgetAction::Left || action == WidgetAction::Right))
        action = action == WidgetAction::Left ? WidgetAction::Right : WidgetAction::Left;
    return hit.node->kind->handle({action, mirrored(context, {inside, {}}).position}, context);
}

Painter& Stage::canvas() const {
    if (!painter) throw Error("a widget draws only in its `paint` function");
    return *painter;
}

void Stage::flush_drawing() {
    for (const auto& [quad, layer] : waiting_icons) canvas().draw(quad, {.layer = layer});
    waiting_icons.clear();
    text.flush(canvas());
}

void Stage::set_clip(const std::optional<Rect>& clip) {
    if (clip == painter->clip()) return;
    flush_drawing();
    painter->set_clip(clip);
}

} // namespace keel::ui
