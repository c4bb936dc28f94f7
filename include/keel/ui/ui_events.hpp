// What the player did to a widget. Render systems get each event in the same frame. Simulation systems get it
// through the input inbox, in the next tick, however long a pause lasts. Neither gets it twice.
#pragma once

#include <keel/ecs/entity.hpp>

#include <string>

namespace keel {

struct ButtonPressed {
    std::string id{};
    Entity entity{};
};
KEEL_REFLECT(keel::ButtonPressed, id, entity)

struct SliderChanged {
    std::string id{};
    Entity entity{};
    float value = 0;
};
KEEL_REFLECT(keel::SliderChanged, id, entity, value)

struct ToggleChanged {
    std::string id{};
    Entity entity{};
    bool is_on = false;
};
KEEL_REFLECT(keel::ToggleChanged, id, entity, is_on)

/// The player closed a menu with Escape, East or Start.
struct MenuDismissed {
    std::string id{};
    Entity entity{};
};
KEEL_REFLECT(keel::MenuDismissed, id, entity)

} // namespace keel
