#include "interaction.hpp"

#include "navigation.hpp"
#include "scrolling.hpp"
#include "ui/announce.hpp"

#include <algorithm>

namespace keel::ui {

void Interaction::tell_game(const GamepadAxisEvent& push) {
    is_telling_game_ = true;
    stage_.world->resource<Input>().inject(push);
    is_telling_game_ = false;
}

bool Interaction::receive(const DeviceEvent& event, const InputState& before) {
    if (is_telling_game_) return false;
    stage_.was_touched |= std::holds_alternative<TouchEvent>(event);
    if (touch_controls_.take(event, before.mouse_position())) return true;
    arrived_.push_back(event);
    const bool is_claimed = claims_.claims(event, before);
    if (std::holds_alternative<WindowFocusEvent>(event) ||
        std::holds_alternative<GamepadConnectionEvent>(event))
        withheld_.clear();
    const auto* push = std::get_if<GamepadAxisEvent>(&event);
    if (!push) return is_claimed;
    std::erase_if(withheld_, [&](const GamepadAxisEvent& old) {
        return old.pad == push->pad && old.axis == push->axis;
    });
    if (is_claimed) withheld_.push_back(*push);
    // The game must not go on seeing a stick where it was when the menu took it.
    if (is_claimed && before.gamepad(push->pad).axis(push->axis) != 0) tell_game({push->pad, push->axis, 0});
    return is_claimed;
}

void Interaction::send_events() {
    stage_.entry.follow(stage_);
    // A dialog answers an event with others.
    while (!stage_.events.empty()) {
        const WidgetEvent event = std::move(stage_.events.front());
        stage_.events.erase(stage_.events.begin());
        is_focus_chosen_ = true;
        has_submitted_ |= std::holds_alternative<TextSubmitted>(event);
        if (!dialogs_.obey(event)) announce(stage_.world, event);
    }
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
    // Leaving a field of the HUD by a slip would give the rest of the typing to the game.
    if (!stage_.is_modal() && stage_.is_typing() && stage_.device == Device::Keyboard &&
        (intent == Intent::Up || intent == Intent::Down))
        return;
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
    // While the on-screen keyboard is open, the arrows and Enter work that.
    const bool is_typed = key && !(stage_.dialog.root && intent) && intents_.is_heeded(key->key) &&
                          entry.take_key(stage_, *key);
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
    has_submitted_ = false;
    auto event = events_.begin();
    for (; event != events_.end() && !has_submitted_; ++event)
        take(*event, event + 1 == events_.end() ? nullptr : &event[1]);
    arrived_.insert(arrived_.begin(), event, events_.end());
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

void Interaction::reveal_soon(Entity widget) {
    if (std::ranges::count(to_reveal_, widget) == 0) to_reveal_.push_back(widget);
}

void Interaction::mend_focus() {
    Entity& focus = stage_.focus();
    if (stage_.world->is_pending(focus)) return;
    const Sheet* scope = stage_.scope();
    if (!scope && !stage_.is_modal()) focus = NULL_ENTITY;
    if (!scope) return;
    is_focus_chosen_ = focus && (is_focus_chosen_ || focus != last_focus_);
    // A menu may be filled in just after it opens, and still starts on its first control.
    if (const Hit first = stage_.locate(focus); !is_focus_chosen_ && !(first && first.node->is_usable()))
        focus = NULL_ENTITY;
    const Entity wanted = focus;
    focus = valid_focus(*scope, wanted,
                        wanted && wanted == last_focus_ ? std::optional(last_place_) : std::nullopt);
    const Hit hit = stage_.locate(last_focus_ = focus);
    if (hit) last_place_ = hit.node->rect.center();
    if (wanted && focus != wanted) reveal(stage_, hit);
}

void Interaction::follow_layout() {
    const World& world = stage_.world;
    mend_focus();
    std::erase_if(to_reveal_, [&](Entity widget) {
        reveal(stage_, stage_.locate(widget));
        return !world.is_pending(widget);
    });
    if (!claims_.has_controls()) {
        for (const GamepadAxisEvent& push : withheld_) tell_game(push);
        withheld_.clear();
    }
    if (!stage_.locate(stage_.carried.entity)) stage_.carried = {};
    // Its events wait for the next frame's input, which all render systems come after.
    stage_.entry.follow(stage_);
    const Hit field = stage_.locate(stage_.entry.field());
    stage_.window.set_text_area(field ? std::optional(field.on_screen()) : std::nullopt, stage_.caret);
    if (field) world.resource<Input>().request_text();
}

} // namespace keel::ui
