#pragma once

#include <keel/ecs/tick_kind.hpp>
#include <keel/ecs/world.hpp>
#include <keel/input/tick_input.hpp>

#include <functional>
#include <list>
#include <optional>

namespace keel {

class Rollback;

/// All that it takes to go on from between two ticks.
struct Checkpoint {
    std::uint64_t step = 0;
    Snapshot snapshot{};
};

/// One of an App's resources: the one way into a tick, for live play, replays, time travel and rollback.
class Simulation {
public:
    explicit Simulation(World& world);

    friend constexpr Side keel_side(Tag<Simulation>) { return Side::Private; }

    /// Runs the next tick on this input and nothing else. A Final one is recorded, and checked against a
    /// replay. Call it outside systems.
    void tick(const TickInput& input, TickKind kind = TickKind::Final);
    /// How many ticks lead up to the world as it is. Unlike `World::tick_count`, it goes on rising when a
    /// game restores a snapshot of its own.
    std::uint64_t step() const { return step_; }

    /// Whether a Rollback may yet run some of them again.
    bool has_unconfirmed_ticks() const;

    /// What this machine has for the next tick: the replay's input while there is one, or else the inbox's.
    /// It is good until the next call.
    const TickInput& take_input();
    /// The length of the replay, or zero.
    std::uint64_t replay_steps() const;
    /// From now on App hands each tick's input to `driver`, which decides what to run.
    void set_driver(std::function<void(const TickInput&)> driver);

    Checkpoint checkpoint() const;
    /// The same, but it throws, naming `user` and the cause, if ticks could not be repeated exactly from it.
    Checkpoint exact_checkpoint(std::string_view user) const;
    /// Goes back, to repeat the ticks since. Sounds and menus take it that the present will be reached again.
    void rewind(const Checkpoint& checkpoint);
    /// Goes to another time, to stay there. A recording cannot follow.
    void jump(const Checkpoint& checkpoint);

    /// What the last tick that `rebuilds` saved. If it could not, it rebuilt nothing, and `error` says why.
    struct Rebuild {
        std::string image{};
        std::string error{};
    };
    Rebuild take_rebuild();

    /// After each Final tick, with its input.
    void on_tick(std::function<void(const TickInput&)> hook);
    /// When something that is not input has changed the simulation, so that repeating the ticks before would
    /// not lead to it.
    void on_outside_change(std::function<void()> hook);
    /// See `App::note_outside_change`.
    void note_outside_change(std::string_view what);

private:
    friend class App;
    friend class Rollback;

    /// A tick that App's loop finds due.
    void advance();
    void load_saves(const TickInput& input);
    void rebuild();
    void begin_tick(const TickInput& input, TickKind kind);
    /// Records or replays a tick that the game began by itself, as with `World::tick`.
    void adopt_tick();
    void end_tick();
    void report_outside_change() const;

    WorldRef world_;
    std::uint64_t step_ = 0;
    /// Of the tick that is running.
    std::optional<TickKind> running_;
    /// From `begin_tick` to `end_tick`.
    bool is_tick_open_ = false;
    const Rollback* rollback_ = nullptr;
    bool wants_unconfirmed_hash_ = false;
    /// After the last tick that was predicted or corrected, while a recording wants it.
    std::optional<std::uint64_t> unconfirmed_hash_;
    TickInput taken_;
    Rebuild rebuild_;
    std::function<void(const TickInput&)> driver_;
    std::list<std::function<void(const TickInput&)>> tick_hooks_;
    std::list<std::function<void()>> change_hooks_;
};

} // namespace keel
