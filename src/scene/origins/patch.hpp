// Brings an instance from one version of its file to another: after a hot reload, or when a save is loaded.
#pragma once

#include "scene/origins.hpp"

namespace keel {

using TypeList = std::vector<const ComponentType*>;

/// What a save holds of a blueprint.
struct Outline {
    std::vector<PartName> parts{};
    /// The distinct sets of components that it gives, and each part's place among them.
    std::vector<TypeList> type_sets{};
    std::vector<std::size_t> type_set_of{};

    /// The instance's values begin at `first`.
    static Outline of(const Blueprint& blueprint, const StagedValues& values, std::size_t first);
};

/// The values that instances were given. Where several gave an entity one type, the newest counts.
class BaseValues {
public:
    /// Returns where the instance's entities begin in `values`.
    std::size_t add(const Instance& instance);
    /// Null if there is none.
    void* find(Entity entity, const ComponentType& type) const;
    bool has(Entity entity) const;

    StagedValues values;

private:
    struct Link {
        Entity entity{};
        /// Counted from 1.
        std::size_t older = 0;
    };

    /// One for each entity of `values`, and by id the newest of them, counted from 1.
    std::vector<Link> links_;
    std::vector<std::size_t> newest_;
};

/// It serves every instance of the old version.
class Patch {
public:
    static constexpr std::size_t NEW_PART = std::numeric_limits<std::size_t>::max();

    Patch(Outline old, std::shared_ptr<const Blueprint> blueprint);

    /// `new_entity` gives the ids of the parts that the old version lacks.
    Instance follow(std::span<const Entity> old_entities, Entity parent,
                    const std::function<Entity()>& new_entity) const;
    std::size_t old_part_of(std::size_t part) const { return old_parts_[part]; }
    std::size_t old_size() const { return old_.parts.size(); }
    std::size_t new_size() const { return old_parts_.size(); }
    std::size_t count_new_parts() const;

    /// Whether `queue` and `finish` would have anything to do.
    bool changes_parts(const StagedValues& values, std::size_t first) const;
    /// Whether a part has both lost a component and gained another.
    bool swaps_components(const StagedValues& values, std::size_t first) const;
    /// Queues the components and despawns by which the two versions differ. It moves from `values`, in which
    /// the instance begins at `first`.
    void queue(World& world, const Instance& instance, std::span<const Entity> old_entities,
               const StagedValues& values, std::size_t first) const;
    /// After the flush.
    void finish(World& world, const Instance& instance) const;

private:
    /// How many of its components a part that is not new has lost, and gained.
    std::pair<std::size_t, std::size_t> count_changes(std::size_t part,
                                                      std::span<const ComponentValue> after) const;

    Outline old_;
    std::shared_ptr<const Blueprint> blueprint_;
    /// For each of the new version's parts.
    std::vector<std::size_t> old_parts_;
    /// Among the old version's parts, and among the new one's.
    std::vector<std::size_t> gone_;
    std::vector<std::size_t> fresh_;
};

} // namespace keel
