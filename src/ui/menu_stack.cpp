#include "menu_stack.hpp"

#include <keel/assets/json.hpp>
#include <keel/input/input.hpp>
#include <keel/ui/widgets.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel::ui {
namespace {

/// Whether it still has its entity, which a copy with the same id must not take from it.
bool is_bound(const World& world, const OpenMenu& open) {
    const auto* menu = world.get<Menu>(open.entity);
    return menu && menu->id == open.id && world.has_component<Panel>(open.entity);
}

[[noreturn]] void refuse_unknown_menu(const World& world, std::string_view id) {
    std::vector<std::string_view> known;
    for (const auto [menu] : world.query<const Menu, With<Panel>>()) known.emplace_back(menu.id);
    throw Error(fmt::format(
        "Ui::open was given '{}', but no Menu with a Panel has that id as of the last flush. There are: {}",
        id, known.empty() ? "none" : fmt::to_string(fmt::join(known, ", "))));
}

std::string_view id_in_stack(const std::string& id) {
    return id;
}

std::string_view id_in_stack(const OpenMenu& menu) {
    return menu.id;
}

} // namespace

Entity menu_called(const World& world, std::string_view id) {
    for (const auto [entity, menu] : world.query<Entity, const Menu, With<Panel>>())
        if (menu.id == id) return entity;
    return NULL_ENTITY;
}

template <class Change>
void MenuStack::apply(Change change) {
    detail::check_outside_par_each("a change of menus");
    if (!world_->is_rendering()) change(of_ticks.known);
    if (world_->is_repeating()) return change(of_ticks.open);
    follow_ticks();
    change(menus);
    if (!world_->is_simulating()) return;
    change(of_ticks.open);
    followed_ = of_ticks.open;
}

void MenuStack::open(std::string_view id) {
    apply([&]<class Entry>(std::vector<Entry>& stack) {
        const auto known =
            std::ranges::find_if(stack, [&](const Entry& entry) { return id_in_stack(entry) == id; });
        if (known != stack.end())
            stack.erase(known + 1, stack.end());
        else if constexpr (std::is_same_v<Entry, OpenMenu>)
            stack.push_back({std::string(id), menu_called(world_, id)});
        else
            stack.emplace_back(id);
    });
}

void MenuStack::close() {
    apply([](auto& stack) {
        if (!stack.empty()) stack.pop_back();
    });
}

void MenuStack::close_all() {
    apply([](auto& stack) { stack.clear(); });
}

bool MenuStack::is_open(std::string_view id) const {
    if (!world_->is_simulating()) return std::ranges::count(menus, id, &OpenMenu::id) > 0;
    // The players of a match each have their own menus.
    return std::ranges::count(world_->resource<Input>().is_online() ? of_ticks.open : of_ticks.known, id) > 0;
}

void MenuStack::restore(const MenusOfTicks& saved) {
    of_ticks = saved;
    for (const std::string& id : std::exchange(lost_, {})) std::erase(followed_, id);
}

void MenuStack::follow_load() {
    const auto is_in = [](const std::vector<std::string>& ids) {
        return [&ids](const auto& menu) { return std::ranges::count(ids, id_in_stack(menu)) > 0; };
    };
    std::erase_if(of_ticks.open, std::not_fn(is_in(of_ticks.known)));
    of_ticks.known = of_ticks.open;
    std::erase_if(menus, is_in(followed_));
    for (const std::string& id : of_ticks.known) {
        const Entity menu = menu_called(world_, id);
        if (menu && std::ranges::count(menus, id, &OpenMenu::id) == 0) menus.push_back({id, menu});
    }
    followed_ = of_ticks.open;
}

std::string MenuStack::describe() const {
    std::vector<std::string> ids(menus.size());
    std::ranges::transform(menus, ids.begin(), &OpenMenu::id);
    return to_json(ids);
}

void MenuStack::reopen(const std::string& description) {
    menus.clear();
    for (const std::string& id : parse_json<std::vector<std::string>>(description, "the old game's menus"))
        if (const Entity menu = menu_called(world_, id)) menus.push_back({id, menu});
}

void MenuStack::follow_ticks() {
    if (followed_ == of_ticks.open) return;
    const auto has = [](const std::vector<std::string>& ids, const std::string& id) {
        return std::ranges::count(ids, id) > 0;
    };
    std::erase_if(
        menus, [&](const OpenMenu& menu) { return has(followed_, menu.id) && !has(of_ticks.open, menu.id); });
    for (const std::string& id : of_ticks.open) {
        const Entity menu = menu_called(world_, id);
        if (menu && !has(followed_, id) && std::ranges::count(menus, id, &OpenMenu::id) == 0)
            menus.push_back({id, menu});
    }
    followed_ = of_ticks.open;
}

void MenuStack::note_arrival(Entity menu) {
    std::erase(lost_, world_->get<Menu>(menu)->id);
    for (OpenMenu& open : menus)
        if (open.id == world_->get<Menu>(menu)->id && !is_bound(world_, open)) open.entity = menu;
}

void MenuStack::note_removal(Entity menu) {
    if (!world_->is_rendering()) std::erase(of_ticks.known, world_->get<Menu>(menu)->id);
}

void MenuStack::resolve() {
    for (auto menu = menus.begin(); menu != menus.end();) {
        const Entity before = menu->entity;
        if (!is_bound(world_, *menu)) menu->entity = menu_called(world_, menu->id);
        if (menu->entity != NULL_ENTITY) {
            ++menu;
            continue;
        }
        const std::string id = std::move(menu->id);
        menu = menus.erase(menu);
        if (std::ranges::count(followed_, id) > 0) lost_.push_back(id);
        if (before == NULL_ENTITY) refuse_unknown_menu(world_, id);
    }
}

} // namespace keel::ui
