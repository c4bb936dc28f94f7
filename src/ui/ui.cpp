#include "controls.hpp"
#include "look.hpp"
#include "menu_stack.hpp"
#include "pointer.hpp"
#include "scene/save_hooks.hpp"
#include "theme_source.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/input/input.hpp>
#include <keel/platform/window.hpp>
#include <keel/transform/hierarchy.hpp>
#include <keel/ui/ui.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel {

using ui::menu_called;
using ui::OpenMenu;

/// Injected when a frame's render phases change the stack. A replay has no player to do that, so it follows
/// these.
struct MenusChanged {
    std::vector<std::string> open{};

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::MenusChanged, open)

namespace {

constexpr int WIDGETS_RANK = 300;

} // namespace

struct Ui::Parts {
    std::vector<OpenMenu>& stack() { return menus.menus; }
    const std::vector<OpenMenu>& stack() const { return menus.menus; }

    /// The top menu, if the player has seen it.
    const ui::Sheet* shown_menu() const {
        if (stack().empty()) return nullptr;
        const auto found = std::ranges::find(sheets, stack().back().entity, &ui::Sheet::entity);
        return found == sheets.end() ? nullptr : &*found;
    }

    ui::PointerContext pointer_context() const {
        const ui::Sheet* menu = shown_menu();
        std::span<const ui::Sheet> in_reach = sheets;
        if (!stack().empty()) in_reach = {menu, menu ? 1U : 0U};
        if (world->resource<Window>().is_cursor_captured()) in_reach = {};
        return {world, in_reach, themes.theme(), menu != nullptr};
    }

    void follow_intent(ui::Intent intent) {
        if (intent == ui::Intent::OpenOrBack && stack_before_frame.empty()) is_menu_requested = true;
        const ui::Sheet* menu = shown_menu();
        if (!menu) return;
        OpenMenu& top = stack().back();
        if (intent != ui::Intent::Back && intent != ui::Intent::OpenOrBack) {
            top.focused = ui::follow(world, *menu, ui::valid_focus(*menu, top.focused), intent);
        } else if (menu->menu->can_dismiss) {
            ui::announce(world, {MenuDismissed{top.id, top.entity}});
            stack().pop_back();
        }
    }

    void follow_recording(const EventRange<MenusChanged>& changes) {
        if (!changes.empty()) menus.of_ticks.known = changes.back().open;
        if (world->is_repeating()) return;
        const std::optional<MenusChanged> own = std::exchange(announced, std::nullopt);
        if (changes.empty() || (own && own->open == changes.back().open)) return;
        stack().clear();
        for (const std::string& id : changes.back().open)
            if (const Entity menu = menu_called(world, id)) stack().push_back({id, menu});
        is_led_by_recording = true;
    }

    void announce_changes(Input& input) {
        // A frame of several ticks may react to one of them after a later one has brought the outcome.
        if (std::exchange(is_led_by_recording, false)) stack() = stack_before_frame;
        const bool is_unchanged =
            std::ranges::equal(stack(), stack_before_frame, {}, &OpenMenu::id, &OpenMenu::id);
        if (!std::exchange(has_loaded, false) && is_unchanged) return;
        announced.emplace();
        for (const OpenMenu& menu : stack()) announced->open.push_back(menu.id);
        input.inject(*announced);
    }

    /// What the player holds was meant for whatever was on the screen when they pushed it.
    void ignore_held() {
        intent_reader.ignore_held();
        pointer.let_go();
    }

    void take_event(const DeviceEvent& event, const DeviceEvent* next) {
        // The releases that follow a loss of focus are no clicks.
        if (const auto* focus = std::get_if<WindowFocusEvent>(&event); focus && !focus->has_focus)
            ignore_held();
        const Entity pointed_at = pointer.follow(event, pointer_context());
        if (pointed_at && !stack().empty()) stack().back().focused = pointed_at;
        if (const auto intent = intent_reader.read(event, next)) follow_intent(*intent);
    }

    void take_input(std::span<const DeviceEvent> events, Vec2 cursor, float dt) {
        menus.follow_ticks();
        stack_before_frame = stack();
        is_menu_requested = false;
        const Entity shown = shown_menu() ? stack().back().entity : NULL_ENTITY;
        if (std::exchange(menu_in_use, shown) != shown) ignore_held();
        for (std::size_t index = 0; index < events.size(); ++index)
            take_event(events[index], index + 1 < events.size() ? &events[index + 1] : nullptr);
        if (const auto intent = intent_reader.repeat(dt)) follow_intent(*intent);
        pointer.settle(cursor, pointer_context());
        has_mouse = pointer.is_over_widget() || !stack_before_frame.empty();
    }

    /// Writes only on a change, so that the game can still pause by itself.
    void set_pace(Pace& pace) {
        const bool pauses = std::ranges::any_of(
            stack(), [&](const OpenMenu& menu) { return world->get<Menu>(menu.entity)->pauses; });
        if (std::exchange(is_pausing, pauses) != pauses) pace.paused = pauses;
    }

    void lay_out(Fonts& fonts, Vec2 screen_size) {
        themes.refresh(world->resource<Assets>());
        roots.clear();
        for (const auto [entity, panel, parent, menu] :
             world->query<Entity, const Panel, Optional<const Parent>, Optional<const Menu>>()) {
            const bool is_shown = menu ? !stack().empty() && stack().back().entity == entity
                                       : !(parent && world->has_component<Panel>(parent->entity));
            if (is_shown && panel.visible) roots.emplace_back(panel.layer, menu != nullptr, entity);
        }
        std::ranges::sort(roots);
        if (!roots.empty()) contents.gather(world);
        // An error must not leave a sheet half made.
        std::vector<ui::Sheet> made = std::exchange(sheets, {});
        made.resize(roots.size());
        for (std::size_t index = 0; index < roots.size(); ++index)
            ui::lay_out_sheet(made[index], std::get<Entity>(roots[index]),
                              {world, contents, themes.theme(), fonts, screen_size});
        sheets = std::move(made);
        if (const ui::Sheet* menu = shown_menu(); menu && !world->is_pending(stack().back().focused))
            stack().back().focused = ui::valid_focus(*menu, stack().back().focused);
    }

    void paint(Painter& painter, TextRenderer& text) const {
        const ui::Highlights highlights{stack().empty() ? pointer.hovered() : stack().back().focused,
                                        pointer.held()};
        for (const ui::Sheet& sheet : sheets)
            ui::paint_sheet(sheet, highlights, themes.theme(), painter, text);
    }

    WorldRef world;
    ui::MenuStack menus{world};
    ui::ThemeSource themes{};
    /// From back to front.
    std::vector<ui::Sheet> sheets{};
    /// The layer of each sheet, whether it is a menu, and its outermost panel.
    std::vector<std::tuple<int, bool, Entity>> roots{};
    ui::Contents contents{};
    ui::IntentReader intent_reader{};
    ui::Pointer pointer{};
    /// The menu that took the last frame's input, or NULL_ENTITY.
    Entity menu_in_use{};
    bool has_mouse = false;
    bool is_menu_requested = false;
    bool is_pausing = false;
    std::vector<OpenMenu> stack_before_frame{};
    /// The last since a tick ran.
    std::optional<MenusChanged> announced{};
    bool is_led_by_recording = false;
    /// The loaded ticks know nothing of the menus that the player has open.
    bool has_loaded = false;
};

Ui::Ui(World& world) : parts_(std::make_unique<Parts>(Parts{world})) {
    TextRenderer& text = setup_text(world);
    setup_renderer_2d(world).add_source(Space::Screen, WIDGETS_RANK,
                                        [this, &text](Painter& painter) { parts_->paint(painter, text); });
}

Ui::~Ui() = default;

void Ui::open(std::string_view menu) {
    parts_->menus.open(menu);
}

void Ui::close() {
    parts_->menus.close();
}

void Ui::close_all() {
    parts_->menus.close_all();
}

void Ui::close_players_menus() {
    parts_->world->check_outside_simulation("Ui::close_players_menus");
    std::erase_if(parts_->stack(), [&](const OpenMenu& menu) {
        return std::ranges::count(parts_->menus.of_ticks.open, menu.id) == 0;
    });
}

bool Ui::is_open(std::string_view menu) const {
    return parts_->menus.is_open(menu);
}

bool Ui::is_menu_requested() const {
    parts_->world->check_outside_simulation("Ui::is_menu_requested");
    return parts_->is_menu_requested;
}

Entity Ui::find(std::string_view id) const {
    const World& world = parts_->world;
    Entity found = menu_called(world, id);
    ui::for_each_kind([&]<class Kind>(std::type_identity<Kind>) {
        if constexpr (!std::is_same_v<Kind, Panel>) {
            for (const auto [entity, widget] : world.query<Entity, const Kind>())
                if (ui::id_of(widget) == id && (!found || entity < found)) found = entity;
        }
    });
    if (!found) throw Error(fmt::format("no widget or menu has the id '{}' as of the last flush", id));
    return found;
}

std::optional<Rect> Ui::rect_of(Entity widget) const {
    parts_->world->check_outside_simulation("Ui::rect_of");
    const auto [sheet, node] = ui::locate(parts_->sheets, widget);
    return node ? std::optional(sheet->on_screen(node->rect)) : std::nullopt;
}

Entity Ui::focused() const {
    parts_->world->check_outside_simulation("Ui::focused");
    return parts_->stack().empty() ? NULL_ENTITY : parts_->stack().back().focused;
}

void Ui::focus(Entity widget) {
    if (!parts_->stack().empty() && !parts_->world->is_repeating()) parts_->stack().back().focused = widget;
}

bool Ui::has_mouse() const {
    parts_->world->check_outside_simulation("Ui::has_mouse");
    return parts_->has_mouse;
}

void Ui::set_theme(Handle<UiTheme> theme) {
    parts_->themes.choose(theme);
}

Ui& setup_ui(World& world) {
    if (Ui* known = world.get_resource<Ui>()) return *known;
    Ui& made = world.ensure_resource<Ui>(world);
    ui::for_each_kind([&]<class Kind>(std::type_identity<Kind>) { world.register_component<Kind>(); });
    world.register_component<Menu>();
    world.on_add<Menu>(
        [](World& owner, Entity menu) { owner.resource<Ui>().parts_->menus.note_arrival(menu); });
    world.on_remove<Menu>(
        [](World& owner, Entity menu) { owner.resource<Ui>().parts_->menus.note_removal(menu); });
    world.keep_in_snapshots<ui::MenusOfTicks>(
        [](World& owner) {
            return std::make_shared<const ui::MenusOfTicks>(owner.resource<Ui>().parts_->menus.of_ticks);
        },
        [](World& owner, const ui::MenusOfTicks& saved) {
            owner.resource<Ui>().parts_->menus.restore(saved);
        });
    world.ensure_resource<SaveHooks>().after_load.push_back([](World& loaded) {
        Ui::Parts& parts = *loaded.resource<Ui>().parts_;
        parts.menus.follow_load();
        parts.has_loaded = true;
    });
    world.resource<SaveHooks>().keepsakes["menus"] = {
        [&menus = made.parts_->menus] { return menus.describe(); },
        [&menus = made.parts_->menus](const std::string& saved, bool has_world) {
            if (has_world) menus.reopen(saved);
        }};
    world.register_component<WidgetOrder>();

    world.system(places::UI_EVENTS, [](World& ticking, Ui& own, EventReader<UiMessage> messages,
                                       EventReader<MenusChanged> changes) {
        own.parts_->follow_recording(changes);
        for (const UiMessage& message : messages) {
            std::visit(
                [&](auto event) {
                    event.player = message.player;
                    ticking.emit_to_simulation(std::move(event));
                },
                message.event);
        }
    });
    world.system(places::UI_INPUT, [](Ui& own, const Input& input, const InputState& state, float dt) {
        own.parts_->take_input(input.frame_events(), state.mouse_position(), dt);
    });
    world.system(places::UI_LAYOUT,
                 [](Ui& own, Fonts& fonts, const Window& window, Pace& pace, Input& input) {
                     own.parts_->announce_changes(input);
                     own.parts_->menus.resolve();
                     own.parts_->set_pace(pace);
                     own.parts_->lay_out(fonts, window.canvas_size());
                 });
    return made;
}

} // namespace keel
