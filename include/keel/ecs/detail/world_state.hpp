#pragma once

#include <keel/ecs/commands.hpp>
#include <keel/ecs/detail/event_bus.hpp>
#include <keel/ecs/detail/nesting.hpp>
#include <keel/ecs/detail/resources.hpp>
#include <keel/ecs/detail/storage.hpp>
#include <keel/ecs/detail/workers.hpp>
#include <keel/ecs/snapshot.hpp>

#include <cstdint>

namespace keel {
using SnapshotHook = std::function<std::unique_ptr<SnapshotPart>(World&)>;
using RestoreHook = std::function<void(World&, const Snapshot&)>;
} // namespace keel

namespace keel::detail {

class ColumnHasher;
class EffectLedger;
class Watch;

template <class T>
concept KeptAsInput = requires { requires T::KEEL_IS_INPUT; };

/// From `World::keep_in_snapshots`.
struct StateKeeper {
    SchemaRef schema = nullptr;
    bool is_input = false;
    std::function<std::shared_ptr<const void>(World&)> save{};
    std::function<void(World&, const void*)> load{};
    /// Throws for a value from a world image that `load` could not take.
    void (*check)(const void*) = nullptr;
};

enum class Activity { Idle, Simulating, Rendering };

/// The parts of a world. They live on the heap, so queries and systems stay valid when a World is moved.
struct WorldState {
    explicit WorldState(World& world);
    ~WorldState();

    Workers workers;
    Resources resources;
    EventBus events;
    Storage storage;
    Commands commands;
    LocalCommands local_commands;
    std::unique_ptr<EffectLedger> effects;
    Activity activity = Activity::Idle;
    bool is_repeating = false;
    std::uint64_t tick_count = 0;
    std::list<WorldHook> on_tick_end;
    std::list<WorldHook> on_render_begin;
    std::list<StateKeeper> keepers;
    /// Of the systems, in the order of their making.
    std::vector<Watch*> watches;
    std::list<SnapshotHook> on_snapshot;
    std::list<RestoreHook> on_restore;
    int write_depth = 0;
    int loop_depth = 0;
    /// Made by the first state hash.
    std::shared_ptr<DescriptorMap<ComponentType, ColumnHasher>> column_hashers;

    void flush();
    void flush_local();
    void report_tick_end();
    void report_render_begin();
    void set_activity(Activity next);
    /// Returns what it was.
    bool set_simulating(bool is_simulating);
    /// Throws `refusal` if systems are running.
    void check_idle(std::string_view refusal) const;
    /// Throws if a render system is asking to write simulation state of this type.
    void check_write(const TypeInfo& type, Entity owner = {}) const;
    /// Destroys components, then resources, since a component may hold something that a resource lent it.
    void shut_down();
};

} // namespace keel::detail
