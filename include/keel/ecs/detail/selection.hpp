#pragma once

#include <keel/ecs/access.hpp>
#include <keel/ecs/detail/query_state.hpp>
#include <keel/ecs/detail/same_value.hpp>

namespace keel::detail {

class Watch;
struct WorldState;

enum class WatchKind : std::uint8_t { Changed, Added, Removed };

/// A Changed, Added or Removed, with its type erased.
struct WatchTerm {
    WatchKind kind = WatchKind::Changed;
    const ComponentType* type = nullptr;
    /// The entities to keep track of. Null for those of the query that has this term.
    const QueryShape* among = nullptr;
    /// Null if values play no part.
    FindDifferences find_differences = nullptr;
};

/// The system that a watch is for.
struct Watcher {
    WorldState& world;
    const Access& access;
    bool is_render_system = false;
    bool has_captures = false;
};

/// The rows of a query that pass its Changed and Added terms, in one run of a system.
class Selection {
public:
    Selection(const Watcher& watcher, QueryState& query, std::span<const WatchTerm> terms, bool writes_rows);
    ~Selection();

    void before_run();
    void after_run();

    // As in QueryState.

    bool contains(Entity entity);
    std::size_t count() { return entities_by_id().size(); }
    Entity lowest_entity() { return count() > 0 ? entities_.front() : NULL_ENTITY; }
    Entity only_entity(std::string_view query);
    std::span<const RowPlace> rows_by_id();
    const std::vector<Entity>& entities_by_id();
    void for_each_block(Workers& workers, const std::function<void(RowRun)>& body);

private:
    /// Again after a flush, which a system that takes the world may ask for.
    void find_rows();

    QueryState& query_;
    std::vector<std::unique_ptr<Watch>> watches_;
    std::vector<Entity> entities_;
    std::vector<RowPlace> rows_;
    /// Of `rows_`.
    Epoch epoch_{};
};

/// The entities of a Removed, in one run of a system.
class Departures {
public:
    Departures(const Watcher& watcher, const WatchTerm& term);
    ~Departures();

    /// By ascending id.
    std::span<const Entity> find();

private:
    std::unique_ptr<Watch> watch_;
};

} // namespace keel::detail
