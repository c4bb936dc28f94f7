#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace keel {

/// A world as it was between two ticks: its entities and all their components, the reflected resources, and
/// the events that simulation systems had yet to read. It never changes, so copies share one set of values.
class Snapshot {
public:
    /// Of no world: it cannot be restored.
    Snapshot() = default;

    explicit operator bool() const { return contents_ != nullptr; }
    /// The world's `tick_count()`.
    std::uint64_t tick() const;
    /// The size of its tables. What components own on the heap, such as a string's text, is not counted.
    std::size_t bytes() const;

private:
    friend class World;
    struct Contents;

    std::shared_ptr<const Contents> contents_;
};

} // namespace keel
