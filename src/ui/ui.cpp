#include "built_ins.hpp"
#include "interaction.hpp"
#include "painting.hpp"
#include "placement.hpp"
#include "scene/save_hooks.hpp"
#include "typewriters.hpp"
#include "ui/announce.hpp"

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
    explicit Parts(World& owner) : world(owner), stage(owner) {}

    std::vector<OpenMenu>& stack() { return menus.menus; }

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

    void take_input(Vec2 cursor, float dt) {
        menus.follow_ticks();
        stack_before_frame = stack();
        interaction.run(cursor, dt);
    }

    /// Writes only on a change, so that the game can still pause by itself.
    void set_pace(Pace& pace) {
        const bool pauses = std::ranges::any_of(
            stack(), [&](const OpenMenu& menu) { return world->get<Menu>(menu.entity)->pauses; });
        if (std::exchange(is_pausing, pauses) != pauses) pace.paused = pauses;
    }

    void lay_out(float dt) {
        placer.lay_out();
        interaction.follow_layout();
        ui::run_typewriters(stage, dt);
    }

    WorldRef world;
    ui::Stage stage;
    ui::MenuStack& menus = stage.menus;
    ui::Interaction interaction{stage};
    ui::Placer placer{stage};
    ui::StagePainter painter{stage};
    /// For `find`, which games call in every frame.
    std::string untranslated;
    bool is_pausing = false;
    std::vector<OpenMenu> stack_before_frame{};
    /// The last since a tick ran.
    std::optional<MenusChanged> announced{};
    bool is_led_by_recording = false;
    /// The loaded ticks know nothing of the menus that the player has open.
    bool has_loaded = false;
};

Ui::Ui(World& world) : parts_(std::make_unique<Parts>(world)) {
    ui::add_displays(*this);
    ui::add_buttons(*this);
    ui::add_choices(*this);
    ui::add_text_field(*this);
    ui::add_touch_controls(*this);
    setup_renderer_2d(world).add_source(Space::Screen, WIDGETS_RANK,
                                        [this](Painter& painter) { parts_->painter.paint(painter); });
    world.resource<Input>().add_filter(
        [this](const DeviceEvent& event, const InputState& before) {
            return parts_->interaction.receive(event, before);
        },
        {.reads_text = false, .is_last = true});
}

Ui::~Ui() = default;

void Ui::add_kind(std::unique_ptr<detail::WidgetKind> kind) {
    auto& kinds = parts_->stage.kinds;
    const auto is_same = [&](const auto& known) { return known->type == kind->type; };
    if (std::ranges::any_of(kinds, is_same))
        throw Error(fmt::format("{} is a widget already", kind->type->name));
    kind->register_in(parts_->world);
    kinds.push_back(std::move(kind));
}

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
    return parts_->interaction.is_menu_requested();
}

void Ui::confirm(const Question& question) {
    parts_->world->check_outside_simulation("Ui::confirm");
    parts_->interaction.ask(question);
}

Entity Ui::find(std::string_view id) const {
    const World& world = parts_->world;
    Entity found = menu_called(world, id);
    for (const auto& kind : parts_->stage.kinds) {
        const auto consider = [&](Entity entity) {
            const std::string_view name = kind->facts(world, entity).name;
            if (has_phrases(name)) source_text(name, false, parts_->untranslated);
            const bool is_named =
                !name.empty() && (has_phrases(name) ? parts_->untranslated == id : name == id);
            if (is_named && (!found || entity < found)) found = entity;
        };
        // By reference, so that std::function allocates nothing.
        kind->for_each(world, std::cref(consider));
    }
    if (!found) throw Error(fmt::format("no widget or menu has the id '{}' as of the last flush", id));
    return found;
}

std::optional<Rect> Ui::rect_of(Entity widget) const {
    parts_->world->check_outside_simulation("Ui::rect_of");
    const ui::Hit hit = parts_->stage.locate(widget);
    return hit ? std::optional(hit.on_screen()) : std::nullopt;
}

Entity Ui::control_at(Vec2 screen) const {
    parts_->world->check_outside_simulation("Ui::control_at");
    return parts_->stage.control_at(screen).entity();
}

void Ui::reveal(Entity widget) {
    if (!parts_->world->is_repeating()) parts_->interaction.reveal_soon(widget);
}

Entity Ui::focused() const {
    parts_->world->check_outside_simulation("Ui::focused");
    return parts_->stage.focus();
}

void Ui::focus(Entity widget) {
    if (!parts_->world->is_repeating()) parts_->stage.focus() = widget;
    reveal(widget);
}

Entity Ui::held() const {
    parts_->world->check_outside_simulation("Ui::held");
    return parts_->stage.held;
}

bool Ui::has_mouse() const {
    parts_->world->check_outside_simulation("Ui::has_mouse");
    return parts_->interaction.has_mouse();
}

void Ui::set_theme(Handle<UiTheme> theme) {
    parts_->stage.themes.choose(theme);
}

void Ui::set_scale(float scale) {
    if (!(scale >= 0.25F && scale <= 4))
        throw Error(fmt::format("the UI's scale is from 0.25 to 4, not {}", scale));
    parts_->stage.player_scale = scale;
}

float Ui::scale() const {
    parts_->world->check_outside_simulation("Ui::scale");
    return parts_->stage.player_scale;
}

Ui& setup_ui(World& world) {
    if (Ui* known = world.get_resource<Ui>()) return *known;
    Ui& made = world.ensure_resource<Ui>(world);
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
    world.register_component<Sizing>();
    world.register_component<WidgetStyle>();
    world.register_component<Tooltip>();
    world.register_component<Draggable>();
    world.register_component<DropTarget>();
    world.register_component<Typewriter>();
    world.register_component<FollowsParent>();

    world.system(places::UI_EVENTS,
                 [](World& ticking, Ui& own, EventReader<UiMessage> messages,
                    EventReader<RestoredSetting> settings, EventReader<MenusChanged> changes) {
                     own.parts_->follow_recording(changes);
                     for (const RestoredSetting& setting : settings) ui::deliver(ticking, setting.event, 0);
                     for (const UiMessage& message : messages)
                         ui::deliver(ticking, message.event, message.player);
                 });
    world.system(places::UI_INPUT, [](Ui& own, const InputState& input, float dt) {
        own.parts_->take_input(input.mouse_position(), dt);
    });
    world.system(places::UI_LAYOUT, [](Ui& own, Pace& pace, Input& input, float dt) {
        own.parts_->announce_changes(input);
        own.parts_->menus.resolve();
        own.parts_->set_pace(pace);
        own.parts_->lay_out(dt);
    });
    return made;
}

} // namespace keel
