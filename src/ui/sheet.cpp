// Sizes are worked out from the leaves up, then room is shared out from the root down.
#include "sheet.hpp"

#include "look.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::ui {
namespace {

constexpr int MAX_NESTING = 32;

void check_slider(Entity entity, const Slider& slider) {
    const float range = slider.maximum - slider.minimum;
    if (range > 0 && slider.step >= 0 && std::isfinite(range + slider.step + slider.value)) return;
    throw Error(fmt::format("the Slider '{}' of {} needs finite numbers, a minimum below its maximum, and a "
                            "step that is not negative",
                            id_of(slider), to_string(entity)));
}

struct Arranger : LayoutContext {
    float padding_of(const Panel& panel) const { return panel.has_background ? theme.padding : 0; }

    void for_each_child(std::size_t parent, auto visit) const {
        const std::size_t last = parent + nodes[parent].descendants;
        for (std::size_t child = parent + 1; child <= last; child += 1 + nodes[child].descendants)
            visit(child);
    }

    /// Of the children in a line, with gaps and padding.
    Vec2 packed_size(std::size_t index) const {
        const auto& panel = std::get<Panel>(nodes[index].widget);
        const int along = panel.flow == Flow::Row ? 0 : 1;
        Vec2 size{};
        for_each_child(index, [&](std::size_t child) {
            size[along] += nodes[child].rect.size[along] + (child == index + 1 ? 0 : theme.gap);
            size[1 - along] = std::max(size[1 - along], nodes[child].rect.size[1 - along]);
        });
        return size + 2 * padding_of(panel);
    }

    /// False if the entity has no visible widget.
    bool add_node(Entity entity) {
        const std::size_t index = used;
        for_each_kind([&]<class Kind>(std::type_identity<Kind>) {
            const Kind* widget = world.get<Kind>(entity);
            if (!widget || !widget->visible || used > index) return;
            if (used++ == nodes.size()) nodes.emplace_back();
            nodes[index].entity = entity;
            nodes[index].widget = *widget;
            nodes[index].descendants = 0;
        });
        return used > index;
    }

    void measure(Entity entity, int depth) {
        const std::size_t index = used;
        if (!add_node(entity)) return;
        if (const auto* slider = std::get_if<Slider>(&nodes[index].widget)) check_slider(entity, *slider);
        if (!std::holds_alternative<Panel>(nodes[index].widget)) {
            nodes[index].rect.size = glm::ceil(natural_size(nodes[index].widget, theme, fonts));
            return;
        }
        if (depth == MAX_NESTING)
            throw Error(
                fmt::format("the Panel of {} is nested more than {} deep", to_string(entity), MAX_NESTING));
        for (const Contents::Link& link : contents.of(entity)) measure(link.widget, depth + 1);
        Node& node = nodes[index];
        node.descendants = used - index - 1;
        node.rect.size = glm::max(packed_size(index), {std::get<Panel>(node.widget).min_width, 0});
    }

    /// A column's children fill its width. A row's share its spare width, and are centred in its height.
    void place(std::size_t index, Rect rect) const {
        nodes[index].rect = rect;
        if (nodes[index].descendants == 0) return;
        const auto& panel = std::get<Panel>(nodes[index].widget);
        float children = 0;
        for_each_child(index, [&](std::size_t) { ++children; });
        const float share = (rect.size.x - packed_size(index).x) / children;
        Vec2 next = rect.position + padding_of(panel);
        for_each_child(index, [&](std::size_t child) {
            const Vec2 size = nodes[child].rect.size;
            if (panel.flow == Flow::Row) {
                place(child, {{next.x, rect.center().y - size.y / 2}, {size.x + share, size.y}});
                next.x += size.x + share + theme.gap;
            } else {
                place(child, {next, {rect.size.x - 2 * padding_of(panel), size.y}});
                next.y += size.y + theme.gap;
            }
        });
    }

    std::vector<Node>& nodes;
    std::size_t used = 0;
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

Hit locate(std::span<const Sheet> sheets, Entity widget) {
    if (!widget) return {};
    for (const Sheet& sheet : sheets)
        if (const Node* node = sheet.find(widget)) return {&sheet, node};
    return {};
}

void Contents::gather(const World& world) {
    links_.clear();
    for_each_kind([&]<class Kind>(std::type_identity<Kind>) {
        world.query<Entity, const Parent, Optional<const WidgetOrder>, With<Kind>>().each(
            [&](Entity entity, const Parent& parent, const WidgetOrder* order) {
                links_.push_back({parent.entity, order ? order->index : 0, entity});
            });
    });
    std::ranges::sort(links_);
    // An entity with two widgets shows only one.
    links_.erase(std::ranges::unique(links_).begin(), links_.end());
}

std::span<const Contents::Link> Contents::of(Entity panel) const {
    return std::ranges::equal_range(links_, panel, {}, &Link::panel);
}

void lay_out_sheet(Sheet& sheet, Entity root, const LayoutContext& context) {
    const auto& [world, contents, theme, fonts, screen_size] = context;
    Arranger arranger{context, sheet.nodes};
    arranger.measure(root, 0);
    sheet.nodes.resize(arranger.used);
    if (const Menu* menu = world.get<Menu>(root))
        sheet.menu = *menu;
    else
        sheet.menu.reset();

    const Panel& panel = sheet.panel();
    Vec2 size = sheet.nodes.front().rect.size;
    if (sheet.menu && panel.min_width == 0) size.x = std::max(size.x, theme.menu_width);
    arranger.place(0, {.size = size});

    const float scale = theme.scale_on(glm::max(screen_size, 1.0F));
    const Vec2 offset = panel.offset * scale;
    const Vec2 fit = glm::max(screen_size - glm::abs(offset), 1.0F) / glm::max(size, 1.0F);
    sheet.scale = std::min({scale, fit.x, fit.y});
    sheet.origin = glm::round((screen_size - size * sheet.scale) * panel.anchor + offset);
}

} // namespace keel::ui
