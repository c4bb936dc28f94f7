#pragma once

#include <keel/ecs/archetype.hpp>
#include <keel/ecs/detail/descriptor_map.hpp>
#include <keel/ecs/detail/entity_table.hpp>
#include <keel/ecs/detail/exposures.hpp>
#include <keel/ecs/detail/workers.hpp>

#include <array>
#include <atomic>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <span>
#include <vector>

namespace keel {

using WorldHook = std::function<void(World&)>;
using ComponentHook = std::function<void(World&, Entity)>;
using DespawnHook = std::function<void(World&, std::span<const Entity>)>;

struct HookOptions {
    /// Runs it for local entities too. A hook for a local type always does.
    bool local_too = false;
};

namespace detail {

template <class Function>
struct Hook {
    Function run;
    HookOptions options;
};
/// A list, because a hook may add a hook.
template <class Function>
using Hooks = std::list<Hook<Function>>;

class QueryState;
struct QueryShape;

/// Notes in which tables the values of one type are handed out for writing.
struct Lender {
    /// An Epoch, but a type of its own, so that a compiler knows that writing one changes nothing else.
    enum class Stamp : std::uint32_t {};

    void lend(std::uint32_t archetype) const {
        // A store to an address that is still being fetched would hold up the next lookups, so most make
        // none.
        if (stamps[archetype] == static_cast<Stamp>(now)) [[likely]]
            return;
        // A `par_each` has noted all of its tables beforehand, since its threads would race here.
        if (!is_in_par_each) stamps[archetype] = static_cast<Stamp>(now);
    }

    Stamp* stamps = nullptr;
    Epoch now{};
};

/// What one world knows of one component type.
struct ComponentRecord {
    /// Where an entity goes on gaining or losing this type. The two archetypes list their columns in the same
    /// order, so the whole move plan is the place of the column that only one of them has.
    struct Edge {
        Archetype* to = nullptr;
        std::size_t column = 0;
    };

    const ComponentType* type = nullptr;
    /// Counted in the order of registration; columns are sorted by it.
    std::size_t order = 0;
    /// By archetype index: the start of the column, or null. A tag borrows the address of the entity column.
    std::vector<std::byte*> columns;
    /// By archetype index.
    std::vector<Edge> edges;
    /// By archetype index: when one of its values was last handed out for writing.
    std::vector<Lender::Stamp> lent;
    Hooks<ComponentHook> on_add;
    Hooks<ComponentHook> on_remove;
    Hooks<ComponentHook> on_write;
    /// Only for a Watched type: the simulation's entities, then the local ones.
    std::array<Exposures, 2> exposures;
    /// `register_component` named it, as the set-up call that serves it does.
    bool is_expected = false;
    /// From `declare_component`.
    std::vector<const ComponentType*> expected_beside;

    void expose(Entity entity) { exposures[entity.is_local()].add(entity); }
};

/// Where the values of one kind of spawn go.
struct SpawnPlan {
    Archetype* archetype = nullptr;
    /// For each queued column, the archetype's.
    std::vector<const Column*> columns{};
    /// Of the archetype's types, for their hooks.
    std::vector<const ComponentRecord*> records{};
};

/// The simulation's entities.
struct SavedStorage {
    struct Table {
        std::vector<const ComponentType*> types;
        std::shared_ptr<const Rows> rows;
    };

    /// In the order in which queries go through them.
    std::vector<Table> tables{};
    EntityTable::Saved ids{};
};

/// Entities and their components. It changes shape only during a flush, so systems may read it in parallel.
class Storage {
public:
    explicit Storage(World& owner);
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    ~Storage();

    EntityTable entities{Side::Simulation};
    EntityTable local_entities{Side::Local};
    /// True while the simulation's code runs, whose queries pass local entities by.
    bool is_simulating = false;
    Epoch epoch{1};
    /// Handed to hooks; kept up to date when the world moves.
    World* world;
    /// Loops over queries that are under way. A flush would pull the rows from under them.
    std::atomic<int> iterations = 0;

    EntityTable& table_of(Side side) { return side == Side::Simulation ? entities : local_entities; }
    EntityTable& table_of(const Archetype& archetype) {
        return archetype.is_local() ? local_entities : entities;
    }
    /// Its archetype is NOWHERE unless `entity` is alive.
    const Slot& slot_of(Entity entity) const {
        const std::span<const Slot> slots = entities.slots();
        if (entity.id() < slots.size() && slots[entity.id()].generation == entity.generation()) [[likely]]
            return slots[entity.id()];
        return local_entities.find(entity);
    }
    bool is_pending(Entity entity) const {
        return (entity.is_local() ? local_entities : entities).is_pending(entity);
    }

    /// Whether its tables are likely to outgrow a core's own caches, so that asking for rows ahead pays.
    bool is_large() const { return entities.slots().size() > 30'000; }

    Lender lender_of(ComponentRecord& record) const { return {record.lent.data(), epoch}; }
    void next_epoch() { epoch = Epoch{static_cast<std::uint32_t>(epoch) + 1}; }

    ComponentRecord* find(const ComponentType& type) const { return components_.find(type); }
    ComponentRecord& record_of(const ComponentType& type);
    const std::vector<std::unique_ptr<ComponentRecord>>& records() const { return components_.values(); }
    const std::vector<std::unique_ptr<Archetype>>& archetypes() const { return archetypes_; }
    Archetype& archetype_of(std::span<const ComponentType* const> types);
    /// The entity with the lowest id in a table that has rows.
    Entity lowest_in(const Archetype& archetype) const;

    QueryState& query(const QueryShape& shape) {
        QueryState* cached = queries_.find(shape);
        return cached ? *cached : create_query(shape);
    }

    void add_remove_hook(const ComponentType& type, Hook<ComponentHook> hook);
    void add_despawn_hook(Hook<DespawnHook> hook);

    /// Gives every reserved id a slot.
    void make_slots(Side side);

    SpawnPlan plan_spawn(std::span<const ComponentType* const> types, const Rows& queued);
    // Each applies rows [next, last) of queued commands, and leaves their values destroyed. If memory runs
    // out, `next` is left at the first that was not applied.
    void spawn(const SpawnPlan& plan, Rows& queued, std::size_t& next, std::size_t last);
    void despawn(const Rows& queued, std::size_t& next, std::size_t last);
    void put(ComponentRecord& record, const Rows& queued, std::size_t& next, std::size_t last, bool may_add);
    void remove(ComponentRecord& record, const Rows& queued, std::size_t& next, std::size_t last);

    /// Runs the write hooks of the Watched components that were exposed.
    void report_exposed_writes(Side side);
    /// A hook that throws must not leave a flush half done, so the first such error waits here.
    std::exception_ptr take_hook_error();
    /// Destroys every component, without hooks.
    void clear();
    void shrink_to_fit();

    /// Every component must be copyable, and no entity pending.
    SavedStorage save() const;
    /// If it throws, no entity has changed. `before_change` is called once nothing more can fail. With
    /// `keeps_local`, a local component keeps its value, unless its entity has lost it or died since.
    void restore(const SavedStorage& saved, bool keeps_local, const std::function<void()>& before_change);

private:
    QueryState& create_query(const QueryShape& shape);
    Archetype& create_archetype(std::vector<const ComponentType*> types);
    ComponentRecord::Edge create_edge(ComponentRecord& record, std::uint32_t from);
    void grow(Archetype& archetype, std::size_t count);
    void publish_columns(const Archetype& archetype);
    /// Puts a table that is about to get its first row after those that have had some.
    void rank_next(Archetype& archetype);
    void swap_ranks(Archetype& one, Archetype& other);
    /// A saved table on its way back.
    struct Incoming;
    /// Null unless the table is known to be as a snapshot holds it.
    std::shared_ptr<const Rows> unchanged_copy(const Archetype& archetype) const;
    void remember_copy(const Archetype& archetype, const std::shared_ptr<const Rows>& rows) const;
    void keep_local_values(const Incoming& incoming);
    void restore_rows(Incoming& incoming);
    /// Moves rows for `spawn`, `despawn`, `put` and `remove`.
    class Changes;

    DescriptorMap<ComponentType, ComponentRecord> components_;
    DescriptorMap<QueryShape, QueryState> queries_;
    std::vector<std::unique_ptr<Archetype>> archetypes_;
    /// The simulation's, by rank: first those that have had rows, in the order of their first. Going by use
    /// and not by creation lets a restore forget the tables that only a discarded future had.
    std::vector<Archetype*> ranked_;
    std::size_t used_count_ = 0;
    /// Archetypes by their sorted types; defined in the source to keep <map> out of every game.
    struct ArchetypeIndex;
    std::unique_ptr<ArchetypeIndex> archetype_index_;
    /// In the order in which each got its first remove hook.
    std::vector<const ComponentRecord*> hooked_on_remove_;
    std::vector<ComponentRecord*> watched_;
    Hooks<DespawnHook> on_despawn_;
    std::exception_ptr hook_error_;
};

} // namespace detail
} // namespace keel
