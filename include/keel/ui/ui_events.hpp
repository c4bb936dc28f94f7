// What the player did to a widget. Render systems get each event in the same frame. Simulation systems get it
// through the input inbox, in the next tick, however long a pause lasts. Neither gets it twice.
// Online, every player's reach the simulation, where `player` says whose each is.
#pragma once

#include <keel/ecs/entity.hpp>

#include <string>
#include <variant>

namespace keel {

struct ButtonPressed {
    std::string id{};
    Entity entity{};
    int player = 0;
};
KEEL_REFLECT(keel::ButtonPressed, id, entity, player)

struct SliderChanged {
    std::string id{};
    Entity entity{};
    float value = 0;
    int player = 0;
};
KEEL_REFLECT(keel::SliderChanged, id, entity, value, player)

struct ToggleChanged {
    std::string id{};
    Entity entity{};
    bool is_on = false;
    int player = 0;
};
KEEL_REFLECT(keel::ToggleChanged, id, entity, is_on, player)

/// The player closed a menu with Escape, East or Start.
struct MenuDismissed {
    std::string id{};
    Entity entity{};
    int player = 0;
};
KEEL_REFLECT(keel::MenuDismissed, id, entity, player)

/// Of a DropDown or Tabs.
struct ChoiceChanged {
    std::string id{};
    Entity entity{};
    int selected = 0;
    int player = 0;
};
KEEL_REFLECT(keel::ChoiceChanged, id, entity, selected, player)

struct RowPressed {
    std::string id{};
    Entity entity{};
    int row = 0;
    int player = 0;
};
KEEL_REFLECT(keel::RowPressed, id, entity, row, player)

/// At each keystroke in a TextField. Only render systems get it.
struct TextEdited {
    std::string id{};
    Entity entity{};
    std::string value{};
    int player = 0;
};
KEEL_REFLECT(keel::TextEdited, id, entity, value, player)

/// The player has changed a TextField's value, and then left it or pressed Enter.
struct TextChanged {
    std::string id{};
    Entity entity{};
    std::string value{};
    int player = 0;
};
KEEL_REFLECT(keel::TextChanged, id, entity, value, player)

/// Enter in a TextField.
struct TextSubmitted {
    std::string id{};
    Entity entity{};
    std::string value{};
    int player = 0;
};
KEEL_REFLECT(keel::TextSubmitted, id, entity, value, player)

/// A Draggable was let go on a DropTarget that takes it.
struct WidgetDropped {
    std::string id{};
    Entity entity{};
    std::string target_id{};
    Entity target{};
    int player = 0;
};
KEEL_REFLECT(keel::WidgetDropped, id, entity, target_id, target, player)

/// To `Ui::confirm`. Backing out is a no.
struct QuestionAnswered {
    std::string id{};
    bool is_yes = false;
    int player = 0;
};
KEEL_REFLECT(keel::QuestionAnswered, id, is_yes, player)

using WidgetEvent =
    std::variant<ButtonPressed, SliderChanged, ToggleChanged, MenuDismissed, ChoiceChanged, RowPressed,
                 TextEdited, TextChanged, TextSubmitted, WidgetDropped, QuestionAnswered>;

} // namespace keel
