// Sizes are worked out from the leaves up, then room is shared out from the root down.
#include "ui/sheet.hpp"

#include "ui/look.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::ui {
namespace {

constexpr int MAX_NESTING = 32;

struct Branch {
    Node node{};
    std::vector<Branch> children{};
};

std::optional<Widget> visible_widget(const World& world, Entity entity) {
    std::optional<Widget> found;
    for_each_kind([&]<class Kind>(std::type_identity<Kind>) {
        if (const Kind* widget = world.get<Kind>(entity); widget && widget->visible && !found)
            found = *widget;
    });
    return found;
}

std::vector<Entity> ordered_children(const World& world, Entity panel) {
    std::vector<Entity> children = children_of(world, panel);
    std::ranges::stable_sort(children, {}, [&](Entity child) {
        return world.get_component<WidgetOrder>(child).value_or(WidgetOrder{}).index;
    });
    return children;
}

void check_slider(Entity entity, const Slider& slider) {
    const float range = slider.maximum - slider.minimum;
    if (range > 0 && slider.step >= 0 && std::isfinite(range + slider.step + slider.value)) return;
    throw Error(fmt::format("the Slider '{}' of {} needs finite numbers, a minimum below its maximum, and a "
                            "step that is not negative",
                            id_of(slider), to_string(entity)));
}

struct Arranger {
    float padding_of(const Panel& panel) const { return panel.has_background ? theme.padding : 0; }

    /// Of the children in a line, with gaps and padding.
    Vec2 packed_size(const Branch& branch, const Panel& panel) const {
        const int along = panel.flow == Flow::Row ? 0 : 1;
        Vec2 size{};
        for (const Branch& child : branch.children) {
            size[along] += child.node.rect.size[along] + (&child == branch.children.data() ? 0 : theme.gap);
            size[1 - along] = std::max(size[1 - along], child.node.rect.size[1 - along]);
        }
        return size + 2 * padding_of(panel);
    }

    Branch measure(Entity entity, Widget widget, int depth) const {
        Branch branch{{entity, std::move(widget)}};
        Node& node = branch.node;
        if (const auto* slider = std::get_if<Slider>(&node.widget)) check_slider(entity, *slider);
        const auto* panel = std::get_if<Panel>(&node.widget);
        if (!panel) {
            node.rect.size = glm::ceil(natural_size(node.widget, theme, fonts));
            return branch;
        }
        if (depth == MAX_NESTING)
            throw Error(
                fmt::format("the Panel of {} is nested more than {} deep", to_string(entity), MAX_NESTING));
        for (const Entity child : ordered_children(world, entity)) {
            if (auto inner = visible_widget(world, child))
                branch.children.push_back(measure(child, std::move(*inner), depth + 1));
        }
        node.rect.size = glm::max(packed_size(branch, *panel), {panel->min_width, 0});
        return branch;
    }

    /// A column's children fill its width. A row's share its spare width, and are centred in its height.
    void place(const Branch& branch, const Rect& rect, std::vector<Node>& nodes) const {
        nodes.push_back({branch.node.entity, branch.node.widget, rect});
        if (branch.children.empty()) return;
        const auto& panel = std::get<Panel>(branch.node.widget);
        const float share =
            (rect.size.x - packed_size(branch, panel).x) / static_cast<float>(branch.children.size());
        Vec2 next = rect.position + padding_of(panel);
        for (const Branch& child : branch.children) {
            const Vec2 size = child.node.rect.size;
            if (panel.flow == Flow::Row) {
                place(child, {{next.x, center_of(rect).y - size.y / 2}, {size.x + share, size.y}}, nodes);
                next.x += size.x + share + theme.gap;
            } else {
                place(child, {next, {rect.size.x - 2 * padding_of(panel), size.y}}, nodes);
                next.y += size.y + theme.gap;
            }
        }
    }

    const World& world;
    const UiTheme& theme;
    Fonts& fonts;
};

} // namespace

std::optional<bool> Node::is_enabled() const {
    return std::visit(
        [](const auto& kind) -> std::optional<bool> {
            if constexpr (requires { kind.enabled; })
                return kind.enabled;
            else
                return std::nullopt;
        },
        widget);
}

const Node* Sheet::find(Entity widget) const {
    const auto found = std::ranges::find(nodes, widget, &Node::entity);
    return found == nodes.end() ? nullptr : &*found;
}

Sheet lay_out_sheet(const World& world, Entity root, const UiTheme& theme, Fonts& fonts, Vec2 screen_size) {
    Sheet sheet{.menu = world.get_component<Menu>(root)};
    Panel panel = *world.get<Panel>(root);
    if (sheet.menu && panel.min_width == 0) panel.min_width = theme.menu_width;

    const Arranger arranger{world, theme, fonts};
    const Branch tree = arranger.measure(root, panel, 0);
    const Vec2 size = tree.node.rect.size;
    arranger.place(tree, {.size = size}, sheet.nodes);

    const float scale = theme.scale_on(glm::max(screen_size, 1.0F));
    const Vec2 offset = panel.offset * scale;
    const Vec2 fit = glm::max(screen_size - glm::abs(offset), 1.0F) / glm::max(size, 1.0F);
    sheet.scale = std::min({scale, fit.x, fit.y});
    sheet.origin = glm::round((screen_size - size * sheet.scale) * panel.anchor + offset);
    return sheet;
}

} // namespace keel::ui
