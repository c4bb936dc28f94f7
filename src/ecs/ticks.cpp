#include "ecs/ticks.hpp"

#include "ecs/scope_exit.hpp"
#include "effect_ledger.hpp"

namespace keel::detail {

void Ticks::run(World& world, TickKind kind, std::uint64_t step) {
    WorldState& state = *world.state_;
    state.check_idle("a tick cannot be started");
    const auto simulate = [&] {
        world.scheduler().run(world, FIXED_DT, Activity::Simulating, true);
        state.report_tick_end();
        // Or else it would depend on the frame rate which tick first sees what the hooks queued.
        if (state.commands.has_queued()) world.flush();
        keep_events(world);
    };
    if (kind == TickKind::Final) return simulate();

    state.effects->begin_tick(kind, step);
    state.events.begin_unconfirmed_tick();
    const GatedEffects gated(state.effects.get());
    const bool was_repeating = std::exchange(state.is_repeating, kind == TickKind::Repeat);
    const ScopeExit end([&] { state.is_repeating = was_repeating; });
    try {
        simulate();
    } catch (...) {
        state.effects->end_tick(state.events);
        throw;
    }
    state.effects->end_tick(state.events);
}

void Ticks::keep_events(World& world) {
    for (const auto& channel : world.state_->events.channels())
        channel->simulation->finished = channel->simulation->size();
}

void Ticks::rewind(World& world, const Snapshot& snapshot) {
    WorldState& state = *world.state_;
    const bool was_repeating = std::exchange(state.is_repeating, true);
    const ScopeExit end([&] { state.is_repeating = was_repeating; });
    world.restore(snapshot, {.with_input = true});
}

void Ticks::confirm(World& world, std::uint64_t step) {
    world.state_->effects->confirm(step, world.state_->events);
}

} // namespace keel::detail
