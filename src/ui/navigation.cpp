#include "navigation.hpp"

#include "dragging.hpp"
#include "scrolling.hpp"

#include <algorithm>

namespace keel::ui {
namespace {

constexpr float PAGE_SHARE = 0.85F;

/// While something is carried, the focus goes only where that can be put.
bool can_focus(const Stage& stage, const Node& node) {
    const Entity carried = stage.carried.entity;
    return node.is_usable() && (!carried || node.entity == carried || takes_carried(stage, node.entity));
}

/// That keys scroll. A control that scrolls sees to that itself.
Hit nearest_scroller(const Hit& focused, int axis) {
    return scroller_of(focused.node->kind->is_control ? focused.parent() : focused, axis);
}

Hit next_in_order(const Stage& stage, const Hit& from, bool is_forward) {
    std::vector<Node>& nodes = from.sheet->nodes;
    std::size_t index = from.sheet->index_of(*from.node);
    for (std::size_t tried = 0; tried < nodes.size(); ++tried) {
        index = (index + (is_forward ? 1 : nodes.size() - 1)) % nodes.size();
        if (can_focus(stage, nodes[index])) break;
    }
    return {from.sheet, &nodes[index]};
}

/// Whether it is scrolled out of view in a panel that lies within `around`.
bool is_out_of_reach(const Hit& hit, const Node& around) {
    const Rect shown = hit.node->shown();
    if (shown.size.x > 0 && shown.size.y > 0) return false;
    for (Hit panel = hit.parent(); panel && panel.node != &around; panel = panel.parent()) {
        const Rect inside = intersection(panel.node->rect, hit.node->rect);
        if (panel.node->scrolls() && (inside.size.x == 0 || inside.size.y == 0)) return true;
    }
    return false;
}

/// The nearest control in `around` that lies that way and lines up with `from`. With a `lap`, the search
/// comes round past the last one.
Hit nearest_towards(const Stage& stage, const Hit& from, const Node& around, int axis, float sign,
                    std::optional<float> lap) {
    const Rect start = from.node->rect;
    Hit best;
    float least = INFINITY;
    for (Node& node : from.sheet->subtree(around)) {
        if (!can_focus(stage, node)) continue;
        const Vec2 apart = node.rect.center() - start.center();
        const Vec2 clear = glm::abs(apart) - (node.rect.size + start.size) / 2.0F;
        const bool is_level = clear[1 - axis] < 0;
        const float ahead = apart[axis] * sign;
        if (clear[axis] < -0.5F || (ahead <= 0 && !lap)) continue;
        // Sideways, it may be at a slant only if it is more beside than above or below.
        if (axis == 0 && !is_level && (ahead <= 0 || clear.y > clear.x || lap)) continue;
        // Whole pixels, so that equals go by their order rather than by rounding.
        const float for_slant = axis == 0 ? 1e5F : 1;
        const float cost = std::round((ahead > 0 ? ahead : ahead + lap.value_or(0)) +
                                      std::max(clear[1 - axis], 0.0F) / 8 + (is_level ? 0 : for_slant));
        if (cost >= least || is_out_of_reach({from.sheet, &node}, around)) continue;
        least = cost;
        best = {from.sheet, &node};
    }
    return best;
}

/// The focus comes into a panel that scrolls at its near end, whatever part of it is in view.
Hit entered_at_end(const Stage& stage, const Hit& from, Hit found, int axis, float sign) {
    const Hit scroller = found ? scroller_of(found.parent(), axis) : Hit{};
    if (!scroller || (from.node >= scroller.node && from.sheet->index_of(*from.node) < scroller.node->end))
        return found;
    while (const Hit further = nearest_towards(stage, found, *scroller.node, axis, -sign, std::nullopt))
        found = further;
    return found;
}

/// Searches the panels that scroll around it from the inside out. It scrolls past long text before it goes
/// on.
Hit next_towards(Stage& stage, const Hit& from, int axis, float sign) {
    const Node& root = from.sheet->nodes.front();
    for (Hit around = nearest_scroller(from, axis); around; around = scroller_of(around.parent(), axis)) {
        const Hit found = nearest_towards(stage, from, *around.node, axis, sign, std::nullopt);
        const Rect view = around.node->rect;
        const float step = std::min(2 * stage.theme().control_height, view.size[axis] / 2);
        const bool is_near = found && sign * (found.node->rect.center()[axis] - view.center()[axis]) <
                                          (view.size[axis] + found.node->rect.size[axis]) / 2 + 2 * step;
        if (!is_near && scroll_by(stage, around, axis, sign * step)) return {};
        if (found) return found;
    }
    const Hit found = nearest_towards(stage, from, root, axis, sign, std::nullopt);
    const float lap = std::max(root.rect.size[axis], static_cast<float>(root.content[axis]));
    return entered_at_end(stage, from, found ? found : nearest_towards(stage, from, root, axis, sign, lap),
                          axis, sign);
}

void accept(Stage& stage, const Hit& focused) {
    if (stage.carried.entity == focused.entity()) {
        // Putting it straight back is how keys and pads press what can be dragged.
        stage.carried = {};
        stage.offer(focused, WidgetAction::Accept);
    } else if (stage.carried.entity) {
        const Entity source = stage.carried.entity;
        // What is no more than a target cannot keep the focus.
        if (drop_on(stage, focused) && !focused.node->kind->is_control &&
            draggable_of(stage, focused).node != focused.node)
            stage.focus() = source;
    } else if (draggable_of(stage, focused).node == focused.node) {
        stage.carried = {.entity = focused.entity()};
    } else {
        stage.offer(focused, WidgetAction::Accept);
    }
}

void turn_page(Stage& stage, const Hit& focused, WidgetAction action) {
    const Hit scroller = nearest_scroller(focused, 1);
    if (stage.offer(focused, action) || !scroller) return;
    const bool is_page = action == WidgetAction::PageUp || action == WidgetAction::PageDown;
    const bool is_up = action == WidgetAction::PageUp || action == WidgetAction::Home;
    const double distance =
        (is_up ? -1 : 1) * (is_page ? scroller.node->rect.size.y * PAGE_SHARE : scroller.node->content.y);
    const double before = stage.scrolls[scroller.entity()].y;
    scroll_by(stage, scroller, 1, distance);

    // The focus goes along, to the control that comes nearest to its old place in the view.
    const double moved = stage.scrolls[scroller.entity()].y - before;
    const double wanted = focused.node->rect.center().y + (is_page ? moved : distance);
    double least = INFINITY;
    for (const Node& node : scroller.sheet->subtree(*scroller.node)) {
        const Vec2 center = node.rect.center();
        const double away =
            std::abs(center.y - wanted) + std::abs(center.x - focused.node->rect.center().x) / 8;
        const bool is_in_view =
            std::abs(center.y - moved - scroller.node->rect.center().y) < scroller.node->rect.size.y / 2;
        if (!node.is_usable() || !is_in_view || away >= least) continue;
        least = away;
        stage.focus() = node.entity;
    }
}

void switch_tab(Stage& stage, Sheet& sheet, WidgetAction way) {
    const auto bar = std::ranges::find_if(sheet.nodes, [](const Node& node) {
        return node.is_usable() && node.kind->type == &component_type<Tabs>;
    });
    if (bar != sheet.nodes.end()) stage.offer({&sheet, &*bar}, way);
}

} // namespace

void navigate(Stage& stage, Intent intent) {
    Sheet* sheet = stage.scope();
    const Hit focused = sheet ? stage.locate(valid_focus(*sheet, stage.focus())) : Hit{};
    if (!focused) return;
    stage.focus() = focused.entity();
    const auto go = [&](WidgetAction action, int axis, float sign) {
        return !stage.carried.entity && stage.offer(focused, action)
                   ? Hit{}
                   : next_towards(stage, focused, axis, sign);
    };
    Hit next;
    switch (intent) {
    case Intent::Up: next = go(WidgetAction::Up, 1, -1); break;
    case Intent::Down: next = go(WidgetAction::Down, 1, 1); break;
    case Intent::Left: next = go(WidgetAction::Left, 0, -1); break;
    case Intent::Right: next = go(WidgetAction::Right, 0, 1); break;
    case Intent::Next: next = next_in_order(stage, focused, true); break;
    case Intent::Previous: next = next_in_order(stage, focused, false); break;
    case Intent::Accept: return accept(stage, focused);
    case Intent::PageUp: return turn_page(stage, focused, WidgetAction::PageUp);
    case Intent::PageDown: return turn_page(stage, focused, WidgetAction::PageDown);
    case Intent::Home: return turn_page(stage, focused, WidgetAction::Home);
    case Intent::End: return turn_page(stage, focused, WidgetAction::End);
    case Intent::TabLeft: return switch_tab(stage, *sheet, WidgetAction::Left);
    case Intent::TabRight: return switch_tab(stage, *sheet, WidgetAction::Right);
    default: return;
    }
    if (next) stage.focus() = next.entity();
    reveal(stage, next);
}

Entity valid_focus(const Sheet& sheet, Entity wanted, std::optional<Vec2> last_place) {
    const auto found = std::ranges::find(sheet.nodes, wanted, &Node::entity);
    if (found != sheet.nodes.end() && found->is_control && !found->is_hidden) return wanted;
    const auto distance_of = [&](const Node& node) {
        if (!node.is_usable()) return ENDLESS;
        return last_place ? distance(node.rect.center(), *last_place) : 0;
    };
    const auto nearest = std::ranges::min_element(sheet.nodes, {}, distance_of);
    return nearest->is_usable() ? nearest->entity : NULL_ENTITY;
}

} // namespace keel::ui
