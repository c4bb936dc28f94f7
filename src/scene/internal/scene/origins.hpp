// Which entities came from a map, a model or a scene, and what that file said of them. With this a saved game
// holds only what has changed since, and a newer file can reach entities that are already in play.
#pragma once

#include "scene/staged_values.hpp"

#include <keel/ecs/world.hpp>

#include <string>

namespace keel {

/// Tells one entity of a file from the others, in any version of the file.
struct PartName {
    std::string key{};
    /// When it changes, the part counts as fresh.
    std::uint32_t stamp = 0;
};

struct GonePart {
    std::string key{};
    Entity entity{};
};

class Blueprint;

/// One spawn of one file.
struct Instance {
    std::shared_ptr<const Blueprint> blueprint{};
    /// One for each part. Those that the game has despawned stay listed.
    std::vector<Entity> entities{};
    /// Of the parts to which the file gives none.
    Entity parent{};
};

/// One version of a file, as the entities that it makes. It never changes, so any thread may build from it.
class Blueprint {
public:
    Blueprint(std::string_view its_kind, std::string its_recipe)
        : kind(its_kind), recipe(std::move(its_recipe)) {}
    Blueprint(const Blueprint&) = delete;
    Blueprint& operator=(const Blueprint&) = delete;
    virtual ~Blueprint() = default;

    virtual std::vector<PartName> parts() const = 0;
    /// Adds an entity to `values` for each part.
    virtual void build(const Instance& instance, StagedValues& values) const = 0;

    /// May give an older version's parts the keys that they have in this one.
    virtual void rekey(std::span<PartName> /*old*/) const {}

    // When an instance is brought up to this version. `fresh` have their components by then.

    virtual void before_patch(World& /*world*/, const Instance& /*instance*/,
                              std::span<const GonePart> /*gone*/) const {}
    virtual void after_patch(World& /*world*/, const Instance& /*instance*/,
                             std::span<const Entity> /*fresh*/) const {}

    const std::string_view kind;
    /// JSON from which another run finds the file again. Empty if it could not.
    const std::string recipe;
};

/// A list that only grows, and whose copies share its blocks. An instance is known by its kind and its first
/// entity, and a later one replaces an earlier.
class InstanceList {
public:
    void add(Instance instance);
    void add_end(std::string_view kind, Entity first);
    /// Oldest first, without those that were replaced or have no entity left.
    std::vector<std::shared_ptr<const Instance>> current(const std::function<bool(Entity)>& is_alive) const;
    void keep(std::span<const std::shared_ptr<const Instance>> instances);

private:
    struct Entry {
        std::string_view kind{};
        Entity first{};
        /// Null where it has ended.
        std::shared_ptr<const Instance> instance{};
    };

    void add(Entry entry);

    std::vector<std::shared_ptr<std::vector<Entry>>> blocks_;
};

struct OriginsPart final : SnapshotPart {
    explicit OriginsPart(InstanceList list) : instances(std::move(list)) {}
    std::size_t bytes() const override { return 0; }

    InstanceList instances;
};

/// A resource. It follows snapshots, but lies outside the components, so it changes no archetype and no hash.
class Origins {
public:
    /// Made on first use.
    static Origins& of(World& world);

    void record(const World& world, Instance instance);
    void forget(const World& world, std::string_view kind, Entity first);
    std::vector<std::shared_ptr<const Instance>> current(const World& world) const;

private:
    void sweep_if_due(const World& world, std::size_t added_weight);

    InstanceList instances_;
    std::size_t weight_until_sweep_ = 0;
};

} // namespace keel
