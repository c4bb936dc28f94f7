#include "layout.hpp"

#include <algorithm>

namespace keel::ui {
namespace {

constexpr int X = 0;
constexpr int Y = 1;

float fixed_length(const Node& node, int axis) {
    return axis == X ? node.sizing.width : node.sizing.height;
}

float most_length(const Node& node, int axis) {
    const float most = axis == X ? node.sizing.max_width : node.sizing.max_height;
    return fixed_length(node, axis) > 0 ? fixed_length(node, axis) : most > 0 ? most : ENDLESS;
}

/// Whether the children follow each other on that axis.
bool runs_along(Flow flow, int axis) {
    return flow != Flow::Stack && flow != (axis == X ? Flow::Column : Flow::Row);
}

/// `visit` takes a child and the number of its track.
void for_each_child(Sheet& sheet, const Node& panel, int axis, auto visit) {
    const Container& rules = *panel.container;
    for (std::size_t index = sheet.index_of(panel) + 1, place = 0; index < panel.end; ++place) {
        Node& child = sheet.nodes[index];
        std::size_t track = runs_along(rules.flow, axis) ? place : 0;
        if (rules.flow == Flow::Grid) track = axis == X ? place % rules.columns : place / rules.columns;
        if (rules.flow == Flow::Wrap && axis == Y) track = child.line;
        visit(child, track);
        index = child.end;
    }
}

/// How much of the spare room lies before.
float share_before(Alignment alignment) {
    if (alignment == Alignment::Start) return 0;
    return alignment == Alignment::End ? 1 : 0.5F;
}

/// Of a child within its track.
Alignment alignment_of(const Node& child, const Container& rules, int axis) {
    const bool is_line = rules.flow == Flow::Row || rules.flow == Flow::Column;
    if (is_line && runs_along(rules.flow, axis)) return Alignment::Fill;
    if (child.sizing.align != Alignment::Auto) return child.sizing.align;
    if (rules.align != Alignment::Auto) return rules.align;
    return axis == X || rules.flow == Flow::Stack ? Alignment::Fill : Alignment::Center;
}

/// Of the tracks within the panel.
Alignment justification_of(const Container& rules, int axis) {
    if (axis == Y && (rules.flow == Flow::Grid || rules.flow == Flow::Wrap)) return Alignment::Start;
    if (rules.justify != Alignment::Auto) return rules.justify;
    return axis == X ? Alignment::Fill : Alignment::Start;
}

bool is_stack(const Node* node) {
    return node && node->container && node->container->flow == Flow::Stack;
}

/// Whether it scrolls before the panel around it does. The pages of a Stack that grows each do so by
/// themselves.
bool scrolls_first(const Node& node, const Node* panel) {
    const bool can_scroll = node.container || (node.content.y > 0 && !node.kind->is_control);
    const bool grows =
        (node.sizing.grow > 0 && !is_stack(&node)) || (is_stack(panel) && panel->sizing.grow > 0);
    return can_scroll && (grows || node.sizing.max_height > 0);
}

/// What a panel that scrolls shows. Its contents end short of its border.
Rect viewport_of(const Node& panel) {
    const Vec2 margin{panel.container->padding / 3};
    Rect view = inset_by(panel.rect, margin);
    for (const int axis : {X, Y}) {
        if (panel.overflow()[axis] > 0) continue;
        view.position[axis] = panel.rect.position[axis] - panel.container->gap;
        view.size[axis] = panel.rect.size[axis] + 2 * panel.container->gap;
    }
    return panel.clip ? intersection(view, *panel.clip) : view;
}

} // namespace

void Arranger::find_tracks(Sheet& sheet, const Node& panel, int axis) {
    tracks_.clear();
    for_each_child(sheet, panel, axis, [&](const Node& child, std::size_t number) {
        if (number == tracks_.size()) tracks_.emplace_back();
        Track& track = tracks_[number];
        track.natural = std::max(track.natural, child.natural[axis]);
        track.least = std::max(track.least, child.least[axis]);
        track.grow = std::max(track.grow, child.sizing.grow);
        track.is_fixed &= fixed_length(child, axis) > 0;
    });
}

void Arranger::measure_leaf(Sheet& sheet, Node& node, int axis) {
    const WidgetContext context(stage_, sheet, node);
    if (axis == Y) {
        if (node.rect.size.x >= node.natural.x) return;
        const Vec2 widths{node.natural.x, node.least.x};
        node.least = Vec2{ENDLESS};
        node.natural = {widths.x, std::ceil(node.kind->measure(context).y)};
        node.least = {widths.y, std::min(node.least.y, node.natural.y)};
        return;
    }
    const float most = most_length(node, X);
    node.rect.size = {most < ENDLESS ? most : 0, 0};
    node.least = Vec2{ENDLESS};
    node.natural = glm::ceil(node.kind->measure(context));
    node.least = glm::min(node.least, node.natural);
}

void Arranger::measure(Sheet& sheet, Node& node, int axis) {
    float& natural = node.natural[axis];
    float& least = node.least[axis];
    if (node.container) {
        const Container& rules = *node.container;
        find_tracks(sheet, node, axis);
        natural = least =
            2 * rules.padding + rules.gap * static_cast<float>(std::max<std::size_t>(tracks_.size(), 1) - 1);
        float widest = 0;
        for (const Track& track : tracks_) {
            natural += track.natural;
            least += track.least;
            widest = std::max(widest, track.natural);
        }
        if (axis == X && rules.flow == Flow::Wrap) {
            // It takes the width that it is given, and asks for no more than two menus have.
            least = widest + 2 * rules.padding;
            natural = std::max(least, std::min(natural, 2 * stage_.theme().menu_width));
        }
        if (axis == X) {
            natural = std::max(natural, rules.min_width);
            least = std::max(least, rules.min_width);
        }
    } else {
        measure_leaf(sheet, node, axis);
    }
    if (axis == Y && scrolls_first(node, sheet.parent_of(node)))
        least = std::min(least, 2 * stage_.theme().control_height);
    if (fixed_length(node, axis) > 0) natural = least = fixed_length(node, axis);
    natural = std::min(natural, most_length(node, axis));
    least = std::min(least, natural);
}

/// Returns how much room they take.
float Arranger::size_tracks(float room, float gap, Alignment justify) {
    float spare = room + gap;
    float slack = 0;
    float growth = 0;
    float flexible = 0;
    for (const Track& track : tracks_) {
        spare -= track.natural + gap;
        slack += track.natural - track.least;
        growth += track.is_fixed ? 0 : track.grow;
        flexible += track.is_fixed ? 0.0F : 1.0F;
    }
    float used = -gap;
    for (Track& track : tracks_) {
        track.size = track.natural;
        if (spare < 0 && slack > 0)
            track.size -= (track.natural - track.least) * std::min(-spare / slack, 1.0F);
        else if (spare > 0 && !track.is_fixed && growth > 0)
            track.size += spare * track.grow / growth;
        else if (spare > 0 && !track.is_fixed && justify == Alignment::Fill)
            track.size += spare / flexible;
        track.start = used + gap;
        used = track.start + track.size;
    }
    for (Track& track : tracks_) track.start += std::max(room - used, 0.0F) * share_before(justify);
    return used;
}

/// Leaves each child's position relative to the panel.
void Arranger::share(Sheet& sheet, Node& panel, int axis) {
    const Container& rules = *panel.container;
    const float room = panel.rect.size[axis] - 2 * rules.padding;
    find_tracks(sheet, panel, axis);
    if (tracks_.empty()) return;
    float used = 0;
    if (runs_along(rules.flow, axis))
        used = size_tracks(room, rules.gap, justification_of(rules, axis));
    else
        used = tracks_.front().size = std::max(room, tracks_.front().least);
    panel.content[axis] = used + 2 * rules.padding;

    for_each_child(sheet, panel, axis, [&](Node& child, std::size_t number) {
        const Track& track = tracks_[number];
        const Alignment alignment = alignment_of(child, rules, axis);
        const float size = std::min(track.size, alignment == Alignment::Fill ? most_length(child, axis)
                                                                             : child.natural[axis]);
        child.rect.size[axis] = size;
        child.rect.position[axis] =
            rules.padding + track.start + (track.size - size) * share_before(alignment);
    });
}

void Arranger::wrap(Sheet& sheet, Node& panel) {
    const Container& rules = *panel.container;
    const float room = panel.rect.size.x - 2 * rules.padding;
    const Alignment justify = rules.justify == Alignment::Auto ? Alignment::Start : rules.justify;
    std::size_t line = 0;
    for (std::size_t first = sheet.index_of(panel) + 1; first < panel.end; ++line) {
        tracks_.clear();
        float used = -rules.gap;
        for (std::size_t index = first; index < panel.end; index = sheet.nodes[index].end) {
            const Node& child = sheet.nodes[index];
            used += rules.gap + child.natural.x;
            if (used > room + 0.01F && !tracks_.empty()) break;
            tracks_.push_back({child.natural.x, child.least.x, child.sizing.grow, child.sizing.width > 0});
        }
        size_tracks(room, rules.gap, justify);
        for (const Track& track : tracks_) {
            Node& child = sheet.nodes[first];
            child.line = line;
            child.rect.position.x = rules.padding + track.start;
            child.rect.size.x = track.size;
            first = child.end;
        }
    }
}

void Arranger::measure_widths(Sheet& sheet) {
    for (std::size_t index = sheet.nodes.size(); index-- > 0;) measure(sheet, sheet.nodes[index], X);
}

void Arranger::set_width(Sheet& sheet, float width) {
    sheet.nodes.front().rect.size.x = width;
    for (Node& node : sheet.nodes) {
        if (!node.container) continue;
        if (node.container->flow == Flow::Wrap)
            wrap(sheet, node);
        else
            share(sheet, node, X);
    }
    for (std::size_t index = sheet.nodes.size(); index-- > 0;) measure(sheet, sheet.nodes[index], Y);
}

void Arranger::set_height(Sheet& sheet, float height) {
    sheet.nodes.front().rect.size.y = height;
    for (Node& node : sheet.nodes)
        if (node.container) share(sheet, node, Y);
    place(sheet);
}

void Arranger::place(Sheet& sheet) {
    sheet.nodes.front().rect.position = {};
    for (Node& node : sheet.nodes) {
        if (const Node* panel = sheet.parent_of(node)) {
            Vec2 offset = node.rect.position - Vec2(panel->scroll);
            if (sheet.is_mirrored) offset.x = panel->rect.size.x - offset.x - node.rect.size.x;
            node.rect.position = panel->rect.position + offset;
            node.clip = panel->scrolls() ? viewport_of(*panel) : panel->clip;
        }
        if (!node.scrolls()) continue;
        Scroll& kept = stage_.scrolls[node.entity];
        node.scroll = kept = glm::clamp(kept, Scroll{}, node.overflow());
        node.is_solid = true;
        // With no control inside to lead the way, keys and pads scroll it directly.
        node.is_control |= std::ranges::none_of(sheet.subtree(node), &Node::is_usable);
    }
}

} // namespace keel::ui
