#include "core/effects.hpp"

#include <keel/states/states.hpp>

#include <map>

namespace keel::detail {
namespace {

/// By name, so that the order of set-up calls never matters.
struct StateMachines {
    std::map<std::string_view, StateMachine> by_name;
};

/// A tick with no change has no flush in its middle.
template <bool (*StateMachine::*Step)(World&)>
void step_all(World& world, const StateMachines& machines) {
    bool is_changing = false;
    for (const auto& [name, machine] : machines.by_name) is_changing |= (machine.*Step)(world);
    if (is_changing) world.flush();
}

} // namespace

bool is_new_change(std::string_view machine) {
    return is_new_effect("change of state", hash_text(machine));
}

void end_local_scopes(World& world) {
    if (const auto* machines = world.get_resource<StateMachines>())
        for (const auto& [name, machine] : machines->by_name) machine.end_local_scopes(world);
}

void add_state_machine(World& world, const StateMachine& machine) {
    if (!world.has_resource<StateMachines>()) {
        world.system(places::STATES_SWITCH, step_all<&StateMachine::switch_state>);
        world.system(places::STATES_END, step_all<&StateMachine::settle>);
    }
    world.ensure_resource<StateMachines>().by_name.emplace(machine.name, machine);
}

} // namespace keel::detail
