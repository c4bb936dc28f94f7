#include "gathering.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace keel::ui {
namespace {

constexpr int MAX_NESTING = 32;

/// A heading and a caption each have one size of text. Other widgets keep theirs in proportion.
void resize_text(UiTheme& theme, float size, bool is_caption) {
    theme.caption_size = is_caption ? size : theme.caption_size * size / std::max(theme.text_size, 1.0F);
    theme.text_size = theme.heading_size = size;
}

UiTheme restyled(UiTheme theme, const WidgetStyle& style, bool is_caption) {
    theme.font = style.font.value_or(theme.font);
    theme.border = style.border.value_or(theme.border);
    theme.accent = style.accent.value_or(theme.accent);
    theme.corner_radius = style.corner_radius.value_or(theme.corner_radius);
    theme.padding = style.padding.value_or(theme.padding);
    theme.gap = style.gap.value_or(theme.gap);
    if (style.text_size) resize_text(theme, *style.text_size, is_caption);
    if (style.text) theme.text = theme.caption = *style.text;
    if (style.background) {
        theme.panel = theme.control = *style.background;
        theme.panel_skin = theme.control_skin = {};
    }
    if (style.skin) theme.panel_skin = theme.control_skin = *style.skin;
    return theme;
}

[[noreturn]] void refuse_widget(const Stage& stage, const Node& node, std::string_view problem) {
    throw Error(fmt::format("the widget '{}' of {}: {}", stage.id_of(node), to_string(node.entity), problem));
}

bool is_sound(const Sizing& sizing) {
    return std::ranges::all_of(
        std::array{sizing.width, sizing.height, sizing.max_width, sizing.max_height, sizing.grow},
        [](float number) { return number >= 0 && number <= MOST_LENGTH; });
}

/// Nothing for another kind of widget.
std::optional<bool> needs_touch(const World& world, const WidgetKind& kind, Entity entity) {
    if (kind.type == &component_type<TouchStick>) return world.get<TouchStick>(entity)->needs_touch;
    if (kind.type == &component_type<TouchButton>) return world.get<TouchButton>(entity)->needs_touch;
    return std::nullopt;
}

} // namespace

void Gatherer::survey() {
    const World& world = stage_.world;
    links_.clear();
    for (std::size_t kind = 0; kind < stage_.kinds.size(); ++kind) {
        stage_.kinds[kind]->for_each(world, [this, kind](Entity entity) {
            const World& seen = stage_.world;
            const auto* order = seen.get<WidgetOrder>(entity);
            if (const auto* parent = seen.get<Parent>(entity))
                links_.push_back({parent->entity, order ? order->index : 0, entity, kind});
        });
    }
    if (!std::ranges::is_sorted(links_)) std::ranges::sort(links_);
    // An entity with two widgets shows only one.
    links_.erase(std::ranges::unique(links_, {}, &Link::widget).begin(), links_.end());
}

void Gatherer::gather(Sheet& sheet, Entity root) {
    sheet.nodes.clear();
    sheet.styles.clear();
    sheet.has_touch_controls = false;
    add_node(sheet, {.widget = root}, Node::NONE);
    add_children(sheet, 0, std::nullopt, 1);
}

/// False if it is not visible.
bool Gatherer::add_node(Sheet& sheet, const Link& link, std::size_t parent) {
    const World& world = stage_.world;
    const Entity entity = link.widget;
    const WidgetKind& kind = *stage_.kinds[link.kind];
    const WidgetKind::Facts facts = kind.facts(world, entity);
    const std::optional<bool> waits_for_touch = needs_touch(world, kind, entity);
    if (!facts.is_visible || (waits_for_touch == true && !stage_.was_touched)) return false;
    // Thumbs do not change sides with the language.
    if (waits_for_touch.has_value()) {
        sheet.has_touch_controls = true;
        sheet.is_mirrored = false;
    }

    Node& node = sheet.nodes.emplace_back();
    node.entity = entity;
    node.kind = &kind;
    node.parent = parent;
    node.end = sheet.nodes.size();
    const bool is_target = world.has_component<DropTarget>(entity);
    node.is_control =
        kind.is_control || world.has_component<Draggable>(entity) || (is_target && stage_.carried.entity);
    node.is_solid = node.is_control || is_target || waits_for_touch.has_value();
    node.is_enabled = facts.is_enabled;
    if (const auto* sizing = world.get<Sizing>(entity)) {
        node.sizing = *sizing;
        if (!is_sound(*sizing)) refuse_widget(stage_, node, "the numbers of a Sizing are from 0 to 100000");
    }
    if (const auto* style = world.get<WidgetStyle>(entity)) {
        node.style = sheet.styles.size();
        sheet.styles.push_back(restyled(stage_.theme(), *style, kind.type == &component_type<Caption>));
        if (const std::string problem = problem_with(sheet.styles.back()); !problem.empty())
            refuse_widget(stage_, node, "with its WidgetStyle, " + problem);
    }
    if (kind.type != &component_type<Panel>) return true;

    const Panel& panel = *world.get<Panel>(entity);
    if (panel.flow == Flow::Grid && panel.columns < 1)
        refuse_widget(stage_, node, "a grid needs at least one column");
    const UiTheme& theme = stage_.theme_of(sheet, node);
    const bool is_padded =
        panel.has_background || (node.style != Node::NONE && world.get<WidgetStyle>(entity)->padding);
    node.container = {panel.flow,      static_cast<std::size_t>(panel.columns), panel.align, panel.justify,
                      panel.min_width, is_padded ? theme.padding : 0,           theme.gap};
    node.is_solid |= panel.has_background;
    return true;
}

/// With a `page`, the other children are hidden.
void Gatherer::add_children(Sheet& sheet, std::size_t parent, std::optional<int> page, int depth) {
    const World& world = stage_.world;
    const Entity panel = sheet.nodes[parent].entity;
    if (depth > MAX_NESTING)
        throw Error(
            fmt::format("the Panel of {} is nested more than {} deep", to_string(panel), MAX_NESTING));
    const Tabs* bar = nullptr;
    for (int place = 0; const Link& link : std::ranges::equal_range(links_, panel, {}, &Link::panel)) {
        const bool is_hidden = sheet.nodes[parent].is_hidden || page.value_or(place) != place;
        ++place;
        const Tabs* before = std::exchange(bar, stage_.kinds[link.kind]->type == &component_type<Tabs>
                                                    ? world.get<Tabs>(link.widget)
                                                    : nullptr);
        if (!add_node(sheet, link, parent)) continue;
        Node& node = sheet.nodes.back();
        node.is_hidden = is_hidden;
        if (!node.container) continue;
        const bool has_pages = before && node.container->flow == Flow::Stack;
        add_children(sheet, sheet.nodes.size() - 1,
                     has_pages ? std::optional(before->selected) : std::nullopt, depth + 1);
    }
    sheet.nodes[parent].end = sheet.nodes.size();
}

} // namespace keel::ui
