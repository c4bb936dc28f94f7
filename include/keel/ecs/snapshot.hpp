#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace keel {

namespace detail {
struct SnapshotContents;
}

struct RestoreOptions {
    /// Also puts back which keys were held, and the rest of the input as the ticks had it. The next live tick
    /// catches up with the devices.
    bool with_input = false;
    /// Also puts back the values of the local components that the simulation's entities had.
    bool with_local_components = false;
};

/// What a snapshot holds for a module whose state lies outside the components and resources, as a solver's
/// does. See `World::on_snapshot`.
class SnapshotPart {
public:
    SnapshotPart() = default;
    SnapshotPart(const SnapshotPart&) = delete;
    SnapshotPart& operator=(const SnapshotPart&) = delete;
    virtual ~SnapshotPart() = default;

    /// Not counting what it shares with earlier snapshots.
    virtual std::size_t bytes() const = 0;
    /// What would not go on exactly after a restore, such as "Box2D 3.1". Empty if all would.
    virtual std::string_view inexact_library() const { return {}; }
};

/// The simulation as it was between two ticks: its entities and their components, its resources, the solvers,
/// and the events that its systems had yet to read. It never changes, so copies share one set of values.
class Snapshot {
public:
    /// Of no world: it cannot be restored.
    Snapshot() = default;

    explicit operator bool() const { return contents_ != nullptr; }
    /// The world's `tick_count()`.
    std::uint64_t tick() const;
    /// The size of its tables and parts. What components own on the heap, such as a string's text, is not
    /// counted.
    std::size_t bytes() const;

    /// None in a snapshot that was read from a world image.
    std::span<const std::unique_ptr<const SnapshotPart>> parts() const;
    /// Null if it has none of that type.
    template <class Part>
    const Part* part() const {
        for (const auto& candidate : parts())
            if (const auto* found = dynamic_cast<const Part*>(candidate.get())) return found;
        return nullptr;
    }

private:
    friend struct detail::SnapshotContents;

    std::shared_ptr<const detail::SnapshotContents> contents_;
};

} // namespace keel
