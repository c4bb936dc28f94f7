// What each predicted tick has done outside the simulation, so that running it again does none of it twice.
#pragma once

#include "core/effects.hpp"

#include <keel/ecs/detail/event_bus.hpp>
#include <keel/ecs/tick_kind.hpp>

#include <map>
#include <mutex>
#include <unordered_map>

namespace keel::detail {

class EffectLedger final : public EffectGate {
public:
    /// `step` numbers the ticks, and a repeat has the number of its first run.
    void begin_tick(TickKind kind, std::uint64_t step);
    /// Takes the events that render systems know already out of their logs.
    void end_tick(EventBus& events);
    /// No tick up to `step` will run again, so readers of confirmed events get theirs.
    void confirm(std::uint64_t step, EventBus& events);

    bool admits(std::uint64_t key) override;

private:
    struct Fingerprint {
        /// Hashes of all of an event's fields, and of all but the floating-point ones.
        std::uint64_t exact = 0;
        std::uint64_t rough = 0;
    };
    using Counts = std::unordered_map<std::uint64_t, std::size_t>;

    struct Tick {
        /// Of all its runs so far.
        Counts effects;
        std::map<const TypeInfo*, std::vector<Fingerprint>> heard;
        /// Of its last run, for the types that have a reader of confirmed events.
        std::vector<std::unique_ptr<EventLog>> unconfirmed;
    };

    static void drop_heard(EventLog& log, std::vector<Fingerprint>& heard);

    std::map<std::uint64_t, Tick> predicted_;
    /// Null in a repeat of a tick that was not predicted.
    Tick* running_ = nullptr;
    Counts of_this_run_;
    std::mutex mutex_;
};

} // namespace keel::detail
