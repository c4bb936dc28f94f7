#pragma once

#include <keel/ecs/world.hpp>

namespace keel::detail {

/// What a simulation system's Changed, Added or Removed had yet to tell it.
struct Backlog {
    WatchKind kind = WatchKind::Changed;
    const ComponentType* type = nullptr;
    /// New or changed, by ascending id.
    std::vector<Entity> fresh{};
    /// Those that have changed or gone, in no order. For a Changed, with the values that the system saw.
    std::shared_ptr<const Rows> seen{};
};

struct SnapshotContents {
    struct Resource {
        const ResourceType* type = nullptr;
        BoxedValue value{nullptr, nullptr};
    };
    /// From `World::keep_in_snapshots`.
    struct Kept {
        SchemaRef schema = nullptr;
        std::shared_ptr<const void> value{};
        bool is_input = false;
    };

    std::uint64_t tick = 0;
    SavedStorage storage;
    std::vector<Resource> resources;
    std::vector<SavedEvents> events;
    std::vector<Backlog> backlogs;
    std::vector<Kept> kept;
    std::vector<std::unique_ptr<const SnapshotPart>> parts;

    /// Throws for an empty snapshot.
    static const SnapshotContents& of(const Snapshot& snapshot);
    static Snapshot wrap(std::shared_ptr<const SnapshotContents> contents);
    /// For finding the types that a world image names.
    static const WorldState& state_of(const World& world) { return *world.state_; }
    static WorldState& state_of(World& world) { return *world.state_; }
};

} // namespace keel::detail
