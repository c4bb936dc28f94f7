#pragma once

#include <keel/ui/modifiers.hpp>
#include <keel/ui/widgets.hpp>

#include <concepts>
#include <functional>

namespace keel {

/// The engine's widgets, and those that `Ui::add_widget` takes.
template <class W>
concept Widget = requires(W widget) {
    { widget.id } -> std::same_as<std::string&>;
    { widget.visible } -> std::same_as<bool&>;
};

/// A widget that is yet to be spawned. Any widget converts to one.
class WidgetTree {
public:
    template <Widget Leaf>
    WidgetTree(Leaf leaf) {
        add(std::move(leaf));
    }
    WidgetTree(const Panel& panel, std::vector<WidgetTree> inside);
    WidgetTree(const WidgetTree& other);
    WidgetTree(WidgetTree&& other) noexcept;
    WidgetTree& operator=(WidgetTree other) noexcept;
    ~WidgetTree();

    /// Any component, for the outermost entity.
    template <class Component>
    void add(Component component) {
        add_part([component = std::move(component)](Commands& commands, Entity entity) {
            commands.add_component(entity, component);
        });
    }

    /// As a child of a Panel that exists already, or of none.
    Entity spawn(Commands& commands, Entity panel = NULL_ENTITY, int order = 0) const;

private:
    using Part = std::function<void(Commands&, Entity)>;

    void add_part(Part part);

    std::vector<Part> parts_;
    std::vector<WidgetTree> children_;
};

/// `with(Button{"Sell"}, Tooltip{"For half its price"}, Sizing{.grow = 1})`
template <class... Components>
WidgetTree with(WidgetTree widget, Components... components) {
    (widget.add(std::move(components)), ...);
    return widget;
}

/// Plain groups, with no background.
WidgetTree row(std::vector<WidgetTree> children);
WidgetTree column(std::vector<WidgetTree> children);
WidgetTree grid(int columns, std::vector<WidgetTree> children);
WidgetTree wrapped(std::vector<WidgetTree> children);
/// The bar over its pages, one for each title. It is as large as the largest needs.
WidgetTree tabs(Tabs bar, std::vector<WidgetTree> pages);

/// They return the outermost entity, whose despawning takes the rest. The entities are local, unless a tick
/// spawns them: then they come and go with its rollbacks.
Entity spawn_panel(Commands& commands, const Panel& panel, std::vector<WidgetTree> children);
Entity spawn_menu(Commands& commands, Menu menu, std::vector<WidgetTree> children, const Panel& panel = {});
Entity spawn_panel(World& world, const Panel& panel, std::vector<WidgetTree> children);
Entity spawn_menu(World& world, Menu menu, std::vector<WidgetTree> children, const Panel& panel = {});

/// Widgets that stand on a point `offset` from `target` in the world, and go when it does.
Entity spawn_over(Commands& commands, Entity target, Vec3 offset, std::vector<WidgetTree> children);
Entity spawn_over(World& world, Entity target, Vec3 offset, std::vector<WidgetTree> children);

} // namespace keel
