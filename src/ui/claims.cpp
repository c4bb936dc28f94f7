#include "claims.hpp"

#include "core/overloaded.hpp"

#include <algorithm>

namespace keel::ui {
namespace {

/// Notes whose a press is, and says whose this action is.
bool follow_press(auto&& is_claimed, Action action, bool is_used) {
    const bool result = action == Action::Press ? is_used : static_cast<bool>(is_claimed);
    is_claimed = result && action != Action::Release;
    return result;
}

bool types_or_edits(Key key) {
    return key < Key::F1 || key > Key::Pause;
}

} // namespace

/// A menu with none, such as "Press any key", leaves the input to the game.
bool Claims::has_controls() {
    const Sheet* sheet = stage_.scope();
    return sheet && std::ranges::any_of(sheet->nodes, &Node::is_usable);
}

bool Claims::uses(std::optional<Intent> intent) {
    const Sheet* sheet = intent ? stage_.scope() : nullptr;
    if (!intent || !sheet) return false;
    if (intent == Intent::Back || intent == Intent::OpenOrBack) {
        const auto* menu = stage_.world->get<Menu>(sheet->entity());
        return !menu || menu->can_dismiss || stage_.carried.entity;
    }
    if (intent == Intent::TabLeft || intent == Intent::TabRight)
        return std::ranges::any_of(sheet->nodes,
                                   [](const Node& node) { return node.kind->type == &component_type<Tabs>; });
    return has_controls();
}

bool Claims::uses_point(Vec2 position) {
    if (stage_.window.is_cursor_captured()) return false;
    if (!stage_.is_modal()) return static_cast<bool>(stage_.hit_at(position));
    return has_controls() &&
           (stage_.dialog.root || stage_.scope()->dims || stage_.hit_at(position, {.is_in_reach = false}));
}

bool Claims::claims(const DeviceEvent& event, const InputState& before) {
    using detail::index_of;
    return std::visit(
        Overloaded{
            [&](const KeyEvent& key) {
                const bool is_used =
                    (stage_.entry.field() && types_or_edits(key.key)) || uses(intent_of(key.key, false));
                return follow_press(keys_[index_of(key.key)], key.action,
                                    is_used && !before.is_key_down(key.key));
            },
            [&](const TextEvent&) { return static_cast<bool>(stage_.entry.field()); },
            [&](const MouseButtonEvent& click) {
                return follow_press(buttons_[index_of(click.button)], click.action,
                                    uses_point(click.position) && !before.is_mouse_down(click.button));
            },
            [&](const MouseScrollEvent& wheel) { return uses_point(wheel.position); },
            // The first finger goes with its click.
            [&](const TouchEvent& touch) {
                return touch.phase == TouchPhase::Began && !touch.is_first && uses_point(touch.position);
            },
            [&](const GamepadButtonEvent& push) {
                const bool is_used =
                    !before.gamepad(push.pad).is_down(push.button) && uses(intent_of(push.button));
                return follow_press(
                    pad_buttons_.at(static_cast<std::size_t>(push.pad))[index_of(push.button)], push.action,
                    is_used);
            },
            [&](const GamepadAxisEvent& push) {
                return (push.axis == GamepadAxis::LeftX || push.axis == GamepadAxis::LeftY) &&
                       push.value != 0 && has_controls();
            },
            [](const auto&) { return false; },
        },
        event);
}

} // namespace keel::ui
