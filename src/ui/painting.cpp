#include "painting.hpp"

#include "dragging.hpp"
#include "ecs/scope_exit.hpp"
#include "scrolling.hpp"

namespace keel::ui {
namespace {

constexpr float DISABLED_ALPHA = 0.4F;
constexpr float CARRIED_ALPHA = 0.9F;
constexpr float TOOLTIP_SECONDS = 0.45F;
constexpr float TOOLTIP_EMS = 18;

std::optional<Rect> clip_of(const Sheet& sheet, const Node& node) {
    return node.clip ? std::optional(sheet.on_screen(*node.clip)) : std::nullopt;
}

bool do_overlap(const Container& rules) {
    return rules.flow == Flow::Stack || rules.gap < 0;
}

bool has_area(const Rect& rect) {
    return rect.size.x > 0 && rect.size.y > 0;
}

} // namespace

bool is_tooltip_due(const Stage& stage) {
    return stage.tooltip.part && stage.rest_seconds >= TOOLTIP_SECONDS && !stage.carried.entity;
}

void StagePainter::paint_node(const Sheet& sheet, Node& node, float alpha) {
    const WidgetContext context(stage_, sheet, node, node.is_enabled ? alpha : alpha * DISABLED_ALPHA);
    // Before the widget, which may offer one for a part of itself.
    if (const auto* tooltip = std::as_const(*stage_.world).get<Tooltip>(node.entity))
        context.offer_tooltip(context.area(), tooltip->text, tooltip->is_markup);
    node.kind->paint(context);

    const UiTheme& theme = context.theme();
    const Rect around = node.kind->is_control
                            ? context.area()
                            : inset_by(context.area(), Vec2{-std::max(theme.gap, 0.0F) / 3});
    const bool is_lit = node.is_control && !node.kind->is_control && context.is_lit();
    const bool is_target = stage_.carried.entity && node.is_enabled && takes_carried(stage_, node.entity) &&
                           stage_.is_in_reach(sheet);
    if (!is_lit && !is_target) return;
    // The widget may have narrowed it.
    stage_.set_clip(clip_of(sheet, node));
    context.draw_box(around, theme.corner_radius, theme.accent.with_alpha(is_lit ? 1 : 0.4F), 2);
}

void StagePainter::paint_scroll_bar(const Hit& scroller, int axis) {
    const Sheet& sheet = *scroller.sheet;
    const auto [track, thumb] = scroll_bar_of(stage_, scroller, axis);
    const Color color = stage_.theme_of(sheet, *scroller.node).caption;
    for (const auto& [part, alpha] : {std::pair{track, 0.15F}, {thumb, 0.8F}}) {
        const Rect shown = sheet.on_screen(part);
        stage_.canvas().draw(RoundedBox{shown.center(), shown.size, 0, ENDLESS, 0, color.with_alpha(alpha)},
                             {.layer = sheet.layer});
    }
}

void StagePainter::paint_sheet(Sheet& sheet) {
    const Rect screen{{}, stage_.canvas().view().size};
    if (sheet.dims)
        stage_.canvas().draw(Quad2D{.shape = Affine2D::of(screen), .color = stage_.theme().dim},
                             {.layer = sheet.layer});
    const auto begin = [&](const Node& node) {
        if (node.is_hidden || !has_area(intersection(sheet.on_screen(node.shown()), screen))) return false;
        stage_.set_clip(clip_of(sheet, node));
        return true;
    };
    std::size_t end_of_carried = 0;
    for (Node& node : sheet.nodes) {
        if (node.entity == stage_.carried.entity) end_of_carried = node.end;
        if (!begin(node)) continue;
        if (const Node* panel = sheet.parent_of(node);
            panel && panel->container && do_overlap(*panel->container))
            stage_.flush_drawing();
        paint_node(sheet, node, sheet.index_of(node) < end_of_carried ? DISABLED_ALPHA : 1);
    }
    stage_.flush_drawing();
    for (Node& node : sheet.nodes) {
        if (!node.scrolls() || !begin(node)) continue;
        for (const int axis : {0, 1})
            if (node.overflow()[axis] > 0) paint_scroll_bar({&sheet, &node}, axis);
    }
    stage_.set_clip(std::nullopt);
}

void StagePainter::paint_carried(int layer) {
    const Hit carried = stage_.locate(stage_.carried.entity);
    if (!carried) return;
    const Rect home = carried.on_screen();
    Vec2 corner = stage_.cursor - stage_.carried.grip.value_or(Vec2{});
    if (const Hit focused = stage_.locate(stage_.focus()); focused && !stage_.carried.grip)
        corner = focused.on_screen().position +
                 Vec2{1, -1} * stage_.theme().text_size * 0.7F * focused.sheet->scale;

    overlay_.styles = carried.sheet->styles;
    overlay_.layer = layer;
    overlay_.is_mirrored = carried.sheet->is_mirrored;
    overlay_.scale = carried.sheet->scale;
    overlay_.origin = carried.sheet->origin + corner - home.position;
    for (Node& node : carried.sheet->subtree(*carried.node)) {
        if (node.is_hidden) continue;
        node.kind->paint({stage_, overlay_, node, CARRIED_ALPHA});
        stage_.set_clip(std::nullopt);
    }
}

void StagePainter::paint_tooltip(int layer) {
    const TooltipOffer& offer = stage_.tooltip;
    if (std::exchange(tooltip_part_, offer.part) != offer.part) stage_.rest_seconds = 0;
    const Hit owner = offer.part && is_tooltip_due(stage_) ? stage_.locate(offer.entity) : Hit{};
    if (!owner) return;
    const UiTheme& theme = stage_.theme();
    overlay_.layer = layer;
    overlay_.is_mirrored = owner.sheet->is_mirrored;
    overlay_.scale = owner.sheet->scale;
    Node node{.kind = stage_.kinds.front().get()};
    const WidgetContext context(stage_, overlay_, node);

    const Vec2 screen = stage_.canvas().view().size;
    const Vec2 margin = theme.caption_size * Vec2{0.8F, 0.6F};
    const WidgetText style{
        .size = theme.caption_size, .align = TextAlign::Left, .max_lines = 0, .is_markup = offer.is_markup};
    const float width = std::min(TOOLTIP_EMS * theme.caption_size, screen.x / overlay_.scale - 2 * margin.x);
    node.rect.size = glm::ceil(context.measure(offer.text, style, width)) + 2.0F * margin;

    // A finger would hide one below it.
    const Rect& part = *offer.part;
    const Vec2 size = node.rect.size * overlay_.scale;
    const float gap = margin.y / 2 * overlay_.scale;
    const bool fits_above = part.position.y - gap >= size.y;
    const bool is_above =
        fits_above && (stage_.device == Device::Touch || end_of(part).y + gap + size.y > screen.y);
    const Vec2 corner{part.center().x - size.x / 2,
                      is_above ? part.position.y - gap - size.y : end_of(part).y + gap};
    overlay_.origin = glm::round(glm::max(glm::min(corner, screen - size), 0.0F));

    const Color fill = mix(theme.panel, Color{0, 0, 0}, 0.25F).with_alpha(1);
    context.draw_box({{0, gap / 2}, node.rect.size}, theme.corner_radius * 0.7F, {0, 0, 0, 0.3F});
    context.draw_box(context.area(), theme.corner_radius * 0.7F, fill);
    context.draw_box(context.area(), theme.corner_radius * 0.7F, mix(theme.border, theme.caption, 0.4F), 1);
    context.draw_text(inset_by(context.area(), margin), offer.text, style);
}

void StagePainter::paint(Painter& painter) {
    stage_.painter = &painter;
    const detail::ScopeExit done([this] {
        stage_.painter = nullptr;
        stage_.waiting_icons.clear();
    });
    stage_.tooltip.part.reset();
    for (Sheet& sheet : stage_.shown()) paint_sheet(sheet);
    const int front = stage_.shown().empty() ? 0 : stage_.shown().back().layer;
    paint_carried(front);
    paint_tooltip(front);
    stage_.flush_drawing();
}

} // namespace keel::ui
