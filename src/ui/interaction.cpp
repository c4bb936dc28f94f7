#include "interaction.hpp"

#include "navigation.hpp"
#include "scrolling.hpp"
#include "ui/announce.hpp"

namespace keel::ui {

bool Interaction::receive(const DeviceEvent& event, const InputState& before) {
    if (is_centring_stick_) return false;
    stage_.was_touched |= std::holds_alternative<TouchEvent>(event);
    if (touch_controls_.take(event, before.mouse_position())) return true;
    arrived_.push_back(event);
    if (!claims_.claims(event, before)) return false;
    // The game must not go on seeing a stick where it was when the menu took it.
    if (const auto* push = std::get_if<GamepadAxisEvent>(&event);
        push && before.gamepad(push->pad).axis(push->axis) != 0) {
        is_centring_stick_ = true;
        stage_.world->resource<Input>().inject(GamepadAxisEvent{push->pad, push->axis, 0});
        is_centring_stick_ = false;
    }
    return true;
}

void Interaction::send_events() {
    stage_.entry.follow(stage_);
    // A dialog answers an event with others.
    for (std::size_t index = 0; index < stage_.events.size(); ++index) {
        const WidgetEvent event = std::move(stage_.events[index]);
        if (!dialogs_.obey(event)) announce(stage_.world, event);
    }
    stage_.events.clear();
    if (const Entity owner = std::exchange(stage_.wants_dialog, NULL_ENTITY)) dialogs_.open_for(owner);
}

void Interaction::go_back() {
    if (stage_.carried.entity) {
        if (stage_.scope()) stage_.focus() = stage_.carried.entity;
        pointer_.let_go();
        stage_.carried = {};
    } else if (stage_.dialog.root) {
        dialogs_.dismiss();
    } else if (!stage_.is_modal()) {
        stage_.panel_focus = NULL_ENTITY;
    } else if (const auto* menu = stage_.world->get<Menu>(stage_.menus.menus.back().entity);
               menu && menu->can_dismiss) {
        const MenuDismissed dismissal{stage_.menus.menus.back().id, stage_.menus.menus.back().entity};
        stage_.menus.menus.pop_back();
        // What was typed comes first.
        stage_.entry.follow(stage_);
        stage_.events.emplace_back(dismissal);
    }
}

void Interaction::follow(Intent intent) {
    if (intent == Intent::OpenOrBack && !was_modal_ && !stage_.scope() && !stage_.carried.entity)
        is_menu_requested_ = true;
    const bool is_back = intent == Intent::Back || intent == Intent::OpenOrBack;
    if (!stage_.scope() && !(is_back && stage_.carried.entity)) return;
    stage_.rest_seconds = 0;
    if (is_back)
        go_back();
    else
        navigate(stage_, intent);
}

/// What the player holds was meant for whatever was on the screen when they pushed it.
void Interaction::ignore_held() {
    intents_.ignore_held();
    pointer_.let_go();
    stage_.carried = {};
}

void Interaction::take(const DeviceEvent& event, const DeviceEvent* next) {
    if (const auto* focus = std::get_if<WindowFocusEvent>(&event); focus && !focus->has_focus) ignore_held();
    if (pointer_.follow(event)) dialogs_.dismiss();
    const std::optional<Intent> intent = intents_.read(event, next);
    TextEntry& entry = stage_.entry;
    entry.modifiers = intents_.modifiers();
    if (const auto* typed = std::get_if<TextEvent>(&event)) entry.type(stage_, typed->text);
    const auto* key = std::get_if<KeyEvent>(&event);
    if (intent && stage_.scope()) stage_.device = key ? Device::Keyboard : Device::Pad;
    const bool is_typed =
        key && !stage_.dialog.root && intents_.is_heeded(key->key) && entry.take_key(stage_, *key);
    if (intent && !is_typed) follow(*intent);
    send_events();
}

void Interaction::run(Vec2 cursor, float dt) {
    was_modal_ = stage_.is_modal();
    is_menu_requested_ = false;
    // A panel gets the focus by a click, which must go on.
    const Sheet* scope = was_modal_ ? stage_.scope() : nullptr;
    if (const Entity root = scope ? scope->entity() : NULL_ENTITY; std::exchange(scope_in_use_, root) != root)
        ignore_held();
    stage_.rest_seconds += dt;
    stage_.entry.seconds += dt;
    stage_.entry.clicked_seconds_ago += dt;
    send_events();

    events_.clear();
    events_.swap(arrived_);
    for (std::size_t index = 0; index < events_.size(); ++index)
        take(events_[index], index + 1 < events_.size() ? &events_[index + 1] : nullptr);
    if (const auto intent = intents_.repeat(dt)) follow(*intent);
    pointer_.settle(cursor, dt);
    dialogs_.settle();
    touch_controls_.settle();
    send_events();
    has_mouse_ = pointer_.is_over_widget() || was_modal_;
}

void Interaction::ask(const Question& question) {
    dialogs_.ask(question);
}

void Interaction::follow_layout() {
    const World& world = stage_.world;
    Entity& focus = stage_.focus();
    if (!world.is_pending(focus)) {
        if (const Sheet* scope = stage_.scope())
            focus = valid_focus(*scope, focus);
        else if (!stage_.is_modal())
            focus = NULL_ENTITY;
    }
    if (!world.is_pending(to_reveal_)) reveal(stage_, stage_.locate(std::exchange(to_reveal_, NULL_ENTITY)));
    if (!stage_.locate(stage_.carried.entity)) stage_.carried = {};
    // Its events wait for the next frame's input, which all render systems come after.
    stage_.entry.follow(stage_);
    const Hit field = stage_.locate(stage_.entry.field());
    stage_.window.set_text_area(field ? std::optional(field.on_screen()) : std::nullopt, stage_.caret);
    if (field) world.resource<Input>().request_text();
}

} // namespace keel::ui
