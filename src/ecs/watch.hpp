#pragma once

#include "ecs/snapshot_contents.hpp"
#include "entity_set.hpp"

#include <keel/ecs/detail/selection.hpp>

namespace keel::detail {

/// What one system has seen of one component type. It keeps a copy of each table's entities and values, row
/// for row, so that where nothing has changed, looking is a memcmp.
class Watch {
public:
    /// `writes_rows`: the system can write other components of the entities that it is told of.
    Watch(const Watcher& watcher, QueryState& query, const WatchTerm& term, bool writes_rows);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    /// Finds what is fresh and what is gone, which then counts as seen.
    void look();
    /// New or changed.
    const EntitySet& fresh() const { return fresh_; }
    /// In no order, and only for a Removed.
    std::vector<Entity>& gone() { return gone_; }
    /// A system has seen what it wrote itself.
    void accept_own_writes();

    /// Adds to `saved` if it is a simulation system's.
    void save(std::vector<Backlog>& saved);
    void before_restore();
    /// Takes the first of `saved` that was made by a watch like this one.
    void after_restore(std::vector<const Backlog*>& saved);

private:
    /// A table as it was seen. A row whose entity is null counts as not seen.
    struct Shadow {
        std::unique_ptr<Rows> rows{};
        /// The table's version, while their entities are known to be the same.
        std::optional<std::uint64_t> version{};
    };

    /// Up to 64 rows in which a shadow is out of date, with a bit for each.
    struct Block {
        std::uint32_t table = NOWHERE;
        std::size_t first = 0;
        /// The row has another entity, or only one of the two has such a row.
        std::uint64_t replaced = 0;
        std::uint64_t changed = 0;
    };

    template <class Filter>
    void compare(Filter is_wanted);
    void compare_table(const Archetype& table);
    void compare_block(const Archetype& table, std::size_t first, bool has_moved_rows);
    void follow_departures(const Block& block);
    void catch_up();
    void copy_rows(const Block& block);
    void copy_value(Rows& rows, std::size_t row, const std::byte* value);
    void append(Rows& rows, Entity entity, const std::byte* value) const;
    void forget_absent();
    void forget_simulation();
    void take_on(const Backlog& backlog);

    /// Calls `visit` with the entity and value of those of the block's `rows` that were seen.
    template <class Visit>
    void each_seen(const Block& block, std::uint64_t rows, Visit visit) const;
    const std::byte* value_in(std::uint32_t table, std::size_t row) const;
    bool is_tracked(Entity entity) const { return query_.matches(storage_.slot_of(entity).archetype); }
    std::span<const ComponentType* const> stored_types() const {
        return {&term_.type, term_.find_differences ? 1U : 0U};
    }

    WorldState& world_;
    const Storage& storage_;
    const QueryState& query_;
    WatchTerm term_;
    const ComponentRecord& record_;
    bool is_render_system_;
    bool writes_rows_;
    bool may_write_type_;
    /// By archetype index. Under NOWHERE, which has no rows, a restore puts the values that no row stands
    /// for.
    std::vector<Shadow> shadows_;
    /// Holds a copy while the value that it replaces is destroyed.
    Rows spare_;

    // From the last comparison.

    std::vector<const Archetype*> compared_;
    std::vector<Block> outdated_;
    EntitySet fresh_;
    std::vector<Entity> gone_;
};

} // namespace keel::detail
