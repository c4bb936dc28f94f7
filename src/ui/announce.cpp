#include "ui/announce.hpp"

#include <keel/input/input.hpp>

namespace keel::ui {
namespace {

/// The engine's menus hold the player's language and the code of a match, which no replay or peer may learn.
template <class Event>
bool is_private(const Event& event) {
    constexpr bool tells_more_than_a_press = requires { event.selected; } || requires { event.value.size(); };
    return std::is_same_v<Event, TextEdited> || (tells_more_than_a_press && event.id.starts_with("keel "));
}

} // namespace

void announce(World& world, const WidgetEvent& event) {
    std::visit(
        [&](const auto& typed) {
            world.emit(typed);
            if (!is_private(typed)) world.resource<Input>().inject(UiMessage{event});
        },
        event);
}

void announce_restored(World& world, const WidgetEvent& event) {
    std::visit([&](const auto& typed) { world.emit(typed); }, event);
    world.resource<Input>().inject(RestoredSetting{event});
}

void deliver(World& world, const WidgetEvent& event, int player) {
    std::visit(
        [&](auto typed) {
            typed.player = player;
            world.emit_to_simulation(std::move(typed));
        },
        event);
}

} // namespace keel::ui
