// What the player did to a widget. Render systems get each event in the same frame. Simulation systems get it
// through the input inbox, in the next tick, however long a pause lasts. Neither gets it twice.
// Online, every player's reach the simulation, where `player` says whose each is.
#pragma once

#include <keel/ecs/entity.hpp>

#include <string>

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

} // namespace keel
