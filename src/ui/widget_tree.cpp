#include <keel/ui/widget_tree.hpp>

namespace keel {

WidgetTree::WidgetTree(const Panel& panel, std::vector<WidgetTree> inside) : children_(std::move(inside)) {
    add(panel);
}

WidgetTree::WidgetTree(const WidgetTree& other) = default;
WidgetTree::WidgetTree(WidgetTree&& other) noexcept = default;
WidgetTree::~WidgetTree() = default;

WidgetTree& WidgetTree::operator=(WidgetTree other) noexcept {
    parts_.swap(other.parts_);
    children_.swap(other.children_);
    return *this;
}

void WidgetTree::add_part(Part part) {
    parts_.push_back(std::move(part));
}

Entity WidgetTree::spawn(Commands& commands, Entity panel, int order) const {
    Commands& of_its_side = commands.local_unless_simulating();
    const Entity entity = panel ? of_its_side.spawn(Parent{panel}, WidgetOrder{order}) : of_its_side.spawn();
    for (const Part& add_to : parts_) add_to(of_its_side, entity);
    for (int index = 0; const WidgetTree& child : children_) child.spawn(of_its_side, entity, index++);
    return entity;
}

WidgetTree row(std::vector<WidgetTree> children) {
    return {{.flow = Flow::Row, .has_background = false}, std::move(children)};
}

WidgetTree column(std::vector<WidgetTree> children) {
    return {{.flow = Flow::Column, .has_background = false}, std::move(children)};
}

WidgetTree grid(int columns, std::vector<WidgetTree> children) {
    return {{.flow = Flow::Grid, .has_background = false, .columns = columns}, std::move(children)};
}

WidgetTree wrapped(std::vector<WidgetTree> children) {
    return {{.flow = Flow::Wrap, .has_background = false}, std::move(children)};
}

WidgetTree tabs(Tabs bar, std::vector<WidgetTree> pages) {
    WidgetTree stack({.flow = Flow::Stack, .has_background = false}, std::move(pages));
    return column({std::move(bar), with(std::move(stack), Sizing{.grow = 1})});
}

Entity spawn_panel(Commands& commands, const Panel& panel, std::vector<WidgetTree> children) {
    return WidgetTree(panel, std::move(children)).spawn(commands);
}

Entity spawn_menu(Commands& commands, Menu menu, std::vector<WidgetTree> children, const Panel& panel) {
    return with(WidgetTree(panel, std::move(children)), std::move(menu)).spawn(commands);
}

Entity spawn_over(Commands& commands, Entity target, Vec3 offset, std::vector<WidgetTree> children) {
    WidgetTree panel({.anchor = {0.5F, 1}, .has_background = false}, std::move(children));
    return with(std::move(panel), FollowsParent{offset}).spawn(commands, target);
}

Entity spawn_panel(World& world, const Panel& panel, std::vector<WidgetTree> children) {
    return spawn_panel(world.commands(), panel, std::move(children));
}

Entity spawn_menu(World& world, Menu menu, std::vector<WidgetTree> children, const Panel& panel) {
    return spawn_menu(world.commands(), std::move(menu), std::move(children), panel);
}

Entity spawn_over(World& world, Entity target, Vec3 offset, std::vector<WidgetTree> children) {
    return spawn_over(world.commands(), target, offset, std::move(children));
}

} // namespace keel
