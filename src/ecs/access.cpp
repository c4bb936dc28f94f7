#include <keel/ecs/access.hpp>
#include <keel/ecs/commands.hpp>

namespace keel {

void Access::add(const Use& use) {
    uses_.push_back(use);
}

void Access::reach(void (*declare)(Access&), bool may_write) {
    Access reached;
    declare(reached);
    for (Use& use : reached.uses_) use.writes = use.writes && may_write;
    include(reached);
}

void Access::commands() {
    // As a written resource, Commands has one user at a time, so ids and order never depend on timing.
    uses_.push_back({.type = &resource_type<Commands>, .writes = true, .side = Side::Simulation});
}

void Access::local_commands() {
    uses_.push_back({.type = &resource_type<LocalCommands>, .writes = true, .side = Side::Private});
}

void Access::include(const Access& other) {
    uses_.insert(uses_.end(), other.uses_.begin(), other.uses_.end());
    runs_alone_ = runs_alone_ || other.runs_alone_;
}

} // namespace keel
