#pragma once

#include <keel/ecs/condition.hpp>
#include <keel/ecs/detail/system.hpp>
#include <keel/ecs/phase.hpp>

#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <source_location>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace keel {

class Scheduler;
struct Timing;

namespace detail {
class PhaseRunner;
struct Ticks;
} // namespace detail

/// Names a registered system, for others to be ordered against.
class SystemId {
public:
    SystemId() = default;
    bool operator==(const SystemId&) const = default;

    /// Counted from 1 in the order of registration, and never reused in a world.
    std::uint32_t number() const { return number_; }

private:
    friend class Scheduler;
    SystemId(const detail::WorldState* world, std::uint32_t number) : world_(world), number_(number) {}

    const detail::WorldState* world_ = nullptr;
    std::uint32_t number_ = 0;
};

/// What a system can be ordered against.
using SystemOrPlace = std::variant<SystemId, Place>;

struct SystemOptions {
    /// For messages and tools. By default, the file and line of the registration.
    std::string name{};
    std::vector<SystemOrPlace> after{};
    std::vector<SystemOrPlace> before{};
    /// Asked just before each run.
    Condition run_if{};
    /// Promises that what the function and its condition capture is safe to use beside other systems. Without
    /// this, a system with captures runs alone.
    bool parallel = false;
};

/// Runs a world's systems. Each phase has one serial order: by `after` and `before`, with ties in the order
/// of registration. Systems that do not conflict may overlap, which always gives that order's result.
class Scheduler {
public:
    explicit Scheduler(detail::WorldState& world);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler();

    /// Throws, and changes nothing, for a cycle, a dependency on another phase, or a render system that would
    /// write simulation state.
    template <class Fn>
    SystemId add(Phase phase, Fn function, const SystemOptions& options = {},
                 std::source_location site = std::source_location::current()) {
        return add_routine(phase, nullptr, detail::bind_routine<false>(std::move(function), world_, phase),
                           options, site);
    }

    /// Fills `place`, which takes one system.
    template <class Fn>
    SystemId add(const Place& place, Fn function, const SystemOptions& options = {},
                 std::source_location site = std::source_location::current()) {
        return add_routine(place.phase, &place,
                           detail::bind_routine<false>(std::move(function), world_, place.phase), options,
                           site);
    }

    /// In their serial order.
    std::vector<SystemId> systems(Phase phase) const;
    const std::string& name_of(SystemId system) const;
    /// What it and its condition touch.
    const Access& access_of(SystemId system) const;
    /// Removes every system, the engine's too.
    void clear();

    /// Runs the three simulation phases once. It does not flush.
    void tick_simulation(World& world, float dt);
    /// Runs the three render phases once.
    void tick_render(World& world, float dt);

    /// While there is a hook, everything is timed. It is called between systems, after each tick and after
    /// each frame's render phases; a phase comes after its systems. An empty function ends the timing.
    using TimingHook = std::function<void(World&, std::span<const Timing>)>;
    void on_timings(TimingHook hook) { timing_hook_ = std::move(hook); }

private:
    friend struct detail::Ticks;

    SystemId add_routine(Phase phase, const Place* place, std::unique_ptr<detail::Routine> routine,
                         const SystemOptions& options, std::source_location site);
    void run(World& world, float dt, detail::Activity activity, bool then_flush);
    void run_timed(detail::PhaseRunner& runner, Phase phase, World& world, float dt);
    Phase phase_of(SystemId system) const;

    struct Phases;
    detail::WorldState& world_;
    std::unique_ptr<Phases> phases_;
    std::uint32_t last_number_ = 0;
    TimingHook timing_hook_;
};

} // namespace keel
