#include "phase_runner.hpp"

#include <keel/ecs/scheduler.hpp>
#include <keel/ecs/world.hpp>

#include <fmt/format.h>

#include <map>

namespace keel {

detail::Routine::Routine() = default;
detail::Routine::~Routine() = default;

using detail::Activity;
using detail::PhaseGraph;
using detail::System;

struct Scheduler::Phases {
    struct Entry {
        Phase phase = Phase::Update;
        std::unique_ptr<System> system;
    };

    /// By number.
    std::map<std::uint32_t, Entry> systems;
    std::array<PhaseGraph, PHASES.size()> graphs;
    /// Made when first needed after a change.
    std::array<std::optional<detail::PhaseRunner>, PHASES.size()> runners;
    /// Of the tick, or the render phases, under way.
    std::vector<Timing> timings;
};

namespace {

std::size_t index_of(Phase phase) {
    const auto index = static_cast<std::size_t>(phase);
    if (index >= PHASES.size()) throw Error(fmt::format("{} is not a phase", static_cast<int>(phase)));
    return index;
}

std::string default_name(const Place* place, std::source_location site) {
    if (place) return std::string(place->name);
    const std::string_view path = site.file_name();
    return fmt::format("{}:{}", path.substr(path.find_last_of("/\\") + 1), site.line());
}

void check_render_access(const System& system, Phase phase) {
    for (const Access::Use& use : system.access.uses()) {
        if (!use.writes || use.side != Side::Simulation) continue;
        const char* advice = "take it as const, or mark it with KEEL_PRESENTATION";
        if (use.type == &resource_type<Commands>)
            advice = "inject an event, and let a simulation system do it, or take keel::LocalCommands&";
        if (use.is_event) advice = "take keel::Input&, and inject the event";
        throw Error(fmt::format(
            "system '{}' cannot write {} in {}, since render phases never change the simulation: {}",
            system.name, use.type->name, to_string(phase), advice));
    }
}

void check_simulation_access(const System& system, Phase phase) {
    for (const Access::Use& use : system.access.uses()) {
        if (use.side != Side::Private) continue;
        throw Error(fmt::format("system '{}' cannot take {} in {}, since it would differ in a replay: move "
                                "the system to PreRender, and inject an event if the simulation must know",
                                system.name, use.type->name, to_string(phase)));
    }
}

void check_no_cycle(const PhaseGraph& graph, PhaseGraph::NodeId node) {
    std::vector<std::string> names;
    for (const PhaseGraph::NodeId member : graph.cycle_through(node)) names.push_back(graph.name_of(member));
    if (names.empty()) return;
    throw Error(
        fmt::format("system '{}' would make a cycle: '{}'", names.front(), fmt::join(names, "' before '")));
}

/// Opens and closes a tick or a frame, even when a system throws.
class ActivityScope {
public:
    ActivityScope(detail::WorldState& world, Activity activity) : world_(world) {
        if (activity == Activity::Simulating) {
            world.events.begin_tick(world.is_repeating);
            ++world.tick_count;
        } else {
            world.events.begin_render();
        }
        world.set_activity(activity);
        world.set_simulating(activity == Activity::Simulating);
    }
    ActivityScope(const ActivityScope&) = delete;
    ActivityScope& operator=(const ActivityScope&) = delete;
    ~ActivityScope() {
        if (world_.activity == Activity::Simulating)
            world_.events.end_tick();
        else
            world_.events.end_render();
        world_.set_activity(Activity::Idle);
        world_.set_simulating(was_simulating_);
    }

private:
    detail::WorldState& world_;
    bool was_simulating_ = world_.storage.is_simulating;
};

} // namespace

detail::EventLog& detail::confirmed_log_for(const Binding& binding, const EventChannel& channel) {
    if (!is_render_phase(binding.phase)) {
        throw Error(
            fmt::format("a system in {} cannot take a ConfirmedEventReader<{}>, since the simulation must "
                        "not know which ticks are confirmed: take an EventReader",
                        to_string(binding.phase), channel.type->name));
    }
    return binding.world.events.confirmed_log(*channel.type);
}

Scheduler::Scheduler(detail::WorldState& world) : world_(world), phases_(std::make_unique<Phases>()) {}

Scheduler::~Scheduler() = default;

SystemId Scheduler::add_routine(Phase phase, const Place* place, std::unique_ptr<detail::Routine> routine,
                                const SystemOptions& options, std::source_location site) {
    world_.check_idle("a system cannot be added");
    auto system = std::make_unique<System>();
    system->number = last_number_ + 1;
    system->name = options.name.empty() ? default_name(place, site) : options.name;
    system->routine = std::move(routine);
    if (options.run_if.bind_) system->condition = options.run_if.bind_(world_, phase);
    for (const detail::Routine* part : {system->routine.get(), system->condition.get()}) {
        if (!part) continue;
        system->access.include(part->access);
        if (part->has_captures && !options.parallel) system->access.run_alone();
    }
    if (is_render_phase(phase))
        check_render_access(*system, phase);
    else
        check_simulation_access(*system, phase);

    PhaseGraph graph = phases_->graphs[index_of(phase)];
    const PhaseGraph::NodeId node = place ? graph.node_of(*place) : graph.add_system(*system);
    if (place && graph[node].system)
        throw Error(fmt::format("the place '{}' already has a system", place->name));
    graph.fill(node, *system);

    const auto node_of = [&](const SystemOrPlace& other) {
        const Place* other_place = std::get_if<Place>(&other);
        const Phase other_phase = other_place ? other_place->phase : phase_of(std::get<SystemId>(other));
        if (other_phase != phase) {
            throw Error(fmt::format("system '{}' in {} cannot be ordered against '{}', which is in {}: "
                                    "phases already run in order",
                                    system->name, to_string(phase),
                                    other_place ? other_place->name : name_of(std::get<SystemId>(other)),
                                    to_string(other_phase)));
        }
        if (other_place) return graph.node_of(*other_place);
        return graph.node_of(*phases_->systems.at(std::get<SystemId>(other).number_).system);
    };
    for (const SystemOrPlace& other : options.after) graph.order(node_of(other), node);
    for (const SystemOrPlace& other : options.before) graph.order(node, node_of(other));
    check_no_cycle(graph, node);

    phases_->graphs[index_of(phase)] = std::move(graph);
    phases_->runners[index_of(phase)].reset();
    phases_->systems[++last_number_] = {phase, std::move(system)};
    return {&world_, last_number_};
}

Phase Scheduler::phase_of(SystemId system) const {
    if (system.world_ != &world_ || !phases_->systems.contains(system.number_)) {
        throw Error("a SystemId names no system that is registered in this world");
    }
    return phases_->systems.at(system.number_).phase;
}

const std::string& Scheduler::name_of(SystemId system) const {
    phase_of(system);
    return phases_->systems.at(system.number_).system->name;
}

const Access& Scheduler::access_of(SystemId system) const {
    phase_of(system);
    return phases_->systems.at(system.number_).system->access;
}

std::vector<SystemId> Scheduler::systems(Phase phase) const {
    const PhaseGraph& graph = phases_->graphs[index_of(phase)];
    std::vector<SystemId> ids;
    for (const PhaseGraph::NodeId node : graph.serial_order()) {
        if (graph[node].system) ids.push_back({&world_, graph[node].system->number});
    }
    return ids;
}

void Scheduler::clear() {
    world_.check_idle("the scheduler cannot be cleared");
    phases_ = std::make_unique<Phases>();
}

void Scheduler::tick_simulation(World& world, float dt) {
    run(world, dt, Activity::Simulating, false);
}

void Scheduler::tick_render(World& world, float dt) {
    run(world, dt, Activity::Rendering, false);
}

void Scheduler::run(World& world, float dt, Activity activity, bool then_flush) {
    if (&world.scheduler() != this) throw Error("a scheduler runs only the world that it belongs to");
    world_.check_idle("a tick cannot be started");
    const ActivityScope scope(world_, activity);
    const bool is_timed = timing_hook_ != nullptr;
    phases_->timings.clear();
    if (activity == Activity::Rendering) world_.report_render_begin();
    for (const Phase phase : PHASES) {
        if (is_render_phase(phase) != (activity == Activity::Rendering)) continue;
        std::optional<detail::PhaseRunner>& runner = phases_->runners[index_of(phase)];
        if (!runner) runner.emplace(phase, phases_->graphs[index_of(phase)]);
        if (is_timed)
            run_timed(*runner, phase, world, dt);
        else
            runner->run(world, world_.workers, dt, false);
        if (activity == Activity::Rendering) world_.flush_local();
    }
    if (then_flush) world.flush();
    if (!is_timed) return;

    std::vector<Timing>& timings = phases_->timings;
    if (then_flush) {
        timings.push_back({.kind = Timing::Kind::Flush,
                           .phase = Phase::PostUpdate,
                           .start = timings.back().end,
                           .end = Timing::Clock::now()});
    }
    // A copy, since the hook may replace itself.
    if (const TimingHook hook = timing_hook_) hook(world, timings);
}

void Scheduler::run_timed(detail::PhaseRunner& runner, Phase phase, World& world, float dt) {
    Timing whole{.kind = Timing::Kind::Phase, .phase = phase, .start = Timing::Clock::now()};
    runner.run(world, world_.workers, dt, true);
    whole.end = Timing::Clock::now();
    runner.each_timing([&](const System& system, Timing timing) {
        timing.system = {&world_, system.number};
        phases_->timings.push_back(timing);
    });
    phases_->timings.push_back(whole);
}

} // namespace keel
