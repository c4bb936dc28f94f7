#include <keel/transform/hierarchy.hpp>
#include <keel/ui/widgets.hpp>

namespace keel {
namespace {

void spawn_children(Commands& commands, Entity parent, std::vector<WidgetTree> children) {
    for (int index = 0; WidgetTree & child : children) {
        const auto spawn = [&](auto& widget) {
            return commands.spawn(std::move(widget), Parent{parent}, WidgetOrder{index++});
        };
        spawn_children(commands, std::visit(spawn, child.widget), std::move(child.children));
    }
}

} // namespace

WidgetTree::WidgetTree(const Panel& panel, std::vector<WidgetTree> inside)
    : widget(panel), children(std::move(inside)) {}

WidgetTree row(std::vector<WidgetTree> children) {
    return {{.flow = Flow::Row, .has_background = false}, std::move(children)};
}

WidgetTree column(std::vector<WidgetTree> children) {
    return {{.flow = Flow::Column, .has_background = false}, std::move(children)};
}

Entity spawn_panel(Commands& commands, const Panel& panel, std::vector<WidgetTree> children) {
    Commands& of_its_side = commands.local_unless_simulating();
    const Entity entity = of_its_side.spawn(panel);
    spawn_children(of_its_side, entity, std::move(children));
    return entity;
}

Entity spawn_menu(Commands& commands, Menu menu, std::vector<WidgetTree> children, const Panel& panel) {
    const Entity entity = spawn_panel(commands, panel, std::move(children));
    commands.add_component(entity, std::move(menu));
    return entity;
}

Entity spawn_panel(World& world, const Panel& panel, std::vector<WidgetTree> children) {
    return spawn_panel(world.commands(), panel, std::move(children));
}

Entity spawn_menu(World& world, Menu menu, std::vector<WidgetTree> children, const Panel& panel) {
    return spawn_menu(world.commands(), std::move(menu), std::move(children), panel);
}

} // namespace keel
